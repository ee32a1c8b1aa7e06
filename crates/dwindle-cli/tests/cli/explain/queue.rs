//! The trace of queue, and `--round`.

use proptest::collection::vec;
use proptest::prelude::*;

use super::{assert_snapshot, explain, input_of, numbers, numbers_after, seeded, solve};

pub const SAMPLE: &str = "5\n2 2 6 4 5\n";

/// The rule, played with no short cuts.
struct Game {
    /// Each person in line, from 1, with their patience.
    line: Vec<(u64, u64)>,
}

impl Game {
    fn new(patience: &[u64]) -> Self {
        Self { line: (1..).zip(patience.to_vec()).filter(|&(_, left)| left > 0).collect() }
    }

    /// Plays a round, and gives the patience in line after each turn.
    fn play_round(&mut self) -> Vec<Vec<u64>> {
        let (mut states, mut place) = (Vec::new(), 0);
        while let Some((_, left)) = self.line.get_mut(place) {
            if *left > place as u64 + 1 {
                *left -= place as u64 + 1;
                place += 1;
            } else {
                self.line.remove(place);
            }
            states.push(self.line.iter().map(|&(_, left)| left).collect());
        }
        states
    }
}

/// The lines that a trace should show: one for each turn, or one for a run of quiet rounds.
fn states_to_show(patience: &[u64]) -> Vec<Vec<u64>> {
    let mut game = Game::new(patience);
    let (mut shown, mut was_quiet) = (vec![patience.to_vec()], false);
    while !game.line.is_empty() {
        let mut states = game.play_round();
        let is_quiet = states.len() == game.line.len();
        if is_quiet {
            states.drain(..states.len() - 1);
        }
        if is_quiet && was_quiet {
            shown.pop();
        }
        shown.append(&mut states);
        was_quiet = is_quiet;
    }
    shown
}

fn any_patience() -> impl Strategy<Value = u64> {
    prop_oneof![0..4_u64, 0..100_u64, 0..=i64::MAX as u64]
}

#[test]
fn snapshots() {
    for (name, args, input) in [
        ("queue-sample", "queue", SAMPLE),
        ("queue-sample-zh", "queue --lang zh", SAMPLE),
        ("queue-extremes", "queue", "3 1000000000000000000 0 9223372036854775807"),
        ("queue-limit", "queue --limit 2", SAMPLE),
        ("queue-round", "queue --round 1", SAMPLE),
        ("queue-round-limit", "queue --round 0 --limit 2", SAMPLE),
    ] {
        assert_snapshot(name, &explain(args, input).output());
    }
}

#[test]
fn a_distant_round_is_exact() {
    let input = "2 1000000000000000000 9000000000000000000";
    let line = explain("queue --round 999999999999999999", input).output();
    let rows: Vec<_> = line.lines().skip(2).map(numbers).collect();
    assert_eq!(rows, [[1, 1, 1], [2, 2, 7_000_000_000_000_000_002]]);
}

#[test]
fn a_limited_round_of_a_long_line_counts_only_its_front() {
    // Only the last of every 30,000 people gets through the first round.
    let patience = Vec::from_iter((1..=300_000).map(|at| if at % 30_000 == 0 { 100 } else { 1 }));
    let show =
        |limit| explain(&format!("queue --round 1 --limit {limit}"), &input_of(&patience)).output();
    for (limit, counted, more) in [
        (1, "2 of the first 65536 of 300000 people", "leaves out at least 1 more"),
        (2, "10 of 300000 people", "leaves out 8 more"),
    ] {
        let text = show(limit);
        assert!(text.contains(counted) && text.contains(more), "{text}");
        assert_eq!(text.lines().nth(2).map(numbers), Some(vec![1, 30_000, 99]));
    }
}

#[test]
fn every_round_after_the_last_is_empty() {
    for round in ["5", "99999999999999999999999999"] {
        let line = explain(&format!("queue --round {round}"), SAMPLE).output();
        assert_eq!(line, "Nobody is in line: the last one left in round 5.\n");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_trace_ends_in_the_answer(patience in vec(any_patience(), 0..30)) {
        let input = input_of(&patience);
        let (trace, answer) = (explain("queue --limit all", &input).output(), solve("queue", &input));
        let departures = trace.lines().filter(|line| line.contains(" and leaves"));
        prop_assert_eq!(&departures.map(|line| numbers(line)[0]).collect::<Vec<_>>(), &answer);
        prop_assert_eq!(numbers(trace.lines().last().unwrap()), answer);
    }

    #[test]
    fn the_trace_shows_every_state(patience in vec(1..80_u64, 0..12)) {
        let trace = explain("queue", &input_of(&patience)).output();
        prop_assert_eq!(numbers_after("[", &trace), states_to_show(&patience));
    }

    #[test]
    fn a_round_shows_who_is_left(patience in vec(0..200_u64, 0..30), round in 0..40) {
        let mut game = Game::new(&patience);
        for _ in 0..round {
            game.play_round();
        }
        let expected = (1..).zip(game.line).map(|(rank, (person, left))| vec![rank, person, left]);
        let line = explain(&format!("queue --round {round}"), &input_of(&patience)).output();
        let rows: Vec<_> = line.lines().skip(2).map(numbers).collect();
        prop_assert_eq!(rows, expected.collect::<Vec<_>>());
    }
}
