//! queue as Nowcoder sets it.

#[cfg(test)]
#[path = "../../../solutions/queue/fast.rs"]
#[clippy::msrv = "1.41"]
#[expect(dead_code, reason = "its `main` is for the judge")]
mod standalone;

use std::time::Duration;

use super::statement::statement;
use super::words::Words;
use super::{PROBLEM, shapes};
use crate::problem::contest::{
    Bounds, Contest, Group, Jury, Limits, Mistake, Resources, Shrinkable, Solution, source_file,
};

pub static CONTEST: Contest = Contest {
    problem: &PROBLEM,
    // Second-hand: our copy of the statement has no bounds, and these are a contestant's.
    limits: Limits { len: 1000, values: Bounds { least: 1, most: 10_u64.pow(18) } },
    native_resources: Resources { time: Duration::from_secs(1), megabytes: 256 },
    other_resources: Resources { time: Duration::from_secs(2), megabytes: 512 },
    runs_windows: false,
    has_free_values: true,
    samples: &[&[2, 2, 6, 4, 5]],
    shapes: shapes::ALL,
    shrinkable: Shrinkable { of_instance: <[u64]>::to_vec, to_instance: <[u64]>::to_vec },
    why_wrong,
    groups: &[
        Group {
            len: 10,
            spread: 99,
            shapes: Some(&["random", "small", "mixed", "near-ties"]),
            ..Group::new("small", 15, 7)
        },
        // Playing every round is still fast enough here.
        Group {
            spread: 99_999,
            shapes: Some(&["random", "small", "mixed", "rising", "near-ties"]),
            ..Group::new("long", 25, 5)
        },
        // Only a short line can hold values so large that every quotient of them is inexact.
        Group {
            len: 8,
            shapes: Some(&["small", "near-ties", "rounding"]),
            ..Group::new("large-values", 25, 9)
        },
        Group { shapes: Some(&["random", "near-ties", "rounding"]), ..Group::new("full", 35, 9) },
    ],
    solutions: &[
        Solution { method: "fast", file: source_file!("solutions/queue", "fast.rs") },
        Solution { method: "fast", file: source_file!("solutions/queue", "fast.cpp") },
        Solution { method: "fast", file: source_file!("solutions/queue", "fast.py") },
        Solution { method: "fast", file: source_file!("solutions/queue", "Main.java") },
        Solution { method: "simulate", file: source_file!("solutions/queue", "simulate.cpp") },
    ],
    jury: Jury {
        uuid: "85c9a835-ead9-43a1-8a6c-449ab1e2ddee",
        statement,
        validator: source_file!("jury/queue", "validate.cpp").text,
        submissions: &[
            ("wrong_answer", source_file!("jury/queue", "frozen_ranks.cpp")),
            ("partially_accepted", source_file!("jury/queue", "round_by_round.cpp")),
            ("time_limit_exceeded", source_file!("jury/queue", "exact_zero.cpp")),
        ],
    },
};

fn why_wrong(&Mistake { instance, expected, found, index, language }: &Mistake) -> String {
    let schedule = dwindle::queue::schedule(instance).expect("the instance has an answer");
    let [(due, due_round), (named, named_round)] = [expected, found].map(|order| {
        let person = order.as_slice()[index] as usize;
        (person + 1, schedule.departures()[person].round)
    });
    match due_round == named_round {
        true => Words(language).same_round(due, named, due_round),
        false => Words(language).later_round(due, due_round, named, named_round),
    }
}

#[cfg(test)]
mod tests {
    use dwindle::queue::{self, MAX_PATIENCE};

    use super::*;
    use crate::cases::Recipe;

    #[test]
    fn the_standalone_solution_agrees_with_the_library() {
        for shape in CONTEST.shapes {
            for most in [3, 100, 1 << 32, MAX_PATIENCE] {
                for (seed, len) in (0..).zip((1..40).chain([3000])) {
                    let recipe = Recipe { shape, len, values: Bounds { least: 0, most }, seed };
                    let patience: Vec<_> = recipe.draw().collect();
                    let expected = queue::solve(&patience).unwrap();
                    let found = standalone::leaving_order(&patience);
                    assert!(expected.one_based().map(|n| n as usize).eq(found), "{patience:?}");
                }
            }
        }
    }
}
