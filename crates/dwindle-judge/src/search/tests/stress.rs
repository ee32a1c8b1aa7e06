use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use dwindle_notation::Attack;

use super::fake::{self, FAKE, Fake, Function, program, twice};
use crate::diagnose::Unanswered::{Absent, TooSlow};
use crate::diagnose::{Kind, Verdict};
use crate::search::*;
use crate::{Error, Result};

const HOUR: Duration = Duration::from_secs(3600);
const UNHURRIED: Budget =
    Budget { small_tests: 1000, search_time: HOUR, shrink_time: HOUR, tries_attacks: true };
const ALL: usize = fake::SMALL + fake::MEDIUM.len() + fake::LARGEST.len() + 1;

const BRUTE: Fake = Fake { answer: |n| if n <= 200 { Ok(twice(n)) } else { Err(TooSlow) }, ..FAKE };

type Found = Result<(Summary, Outcome)>;

fn stress(fake: Fake, runner: Function, budget: Budget, job: impl Fn(Stress) -> Found) -> Found {
    let judge = Judge { problem: &fake.problem(), runner: &runner };
    job(Stress { judge, budget, on_phase: &|_| {} })
}

fn search(fake: Fake, runner: Function) -> Found {
    stress(fake, runner, UNHURRIED, |stress| stress.search())
}

fn replay(fake: Fake, runner: Function, n: u64) -> Found {
    let budget = Budget { shrink_time: Duration::ZERO, ..UNHURRIED };
    stress(fake, runner, budget, |stress| stress.replay(vec![fake::test(n)], 1))
}

#[track_caller]
fn passed(found: Found) -> Summary {
    let (summary, Outcome::Passed) = found.unwrap() else { panic!("it did not pass") };
    summary
}

#[track_caller]
fn unchecked(found: Found) -> (Summary, Gap) {
    let (summary, Outcome::Unchecked(gap)) = found.unwrap() else { panic!("it is not unchecked") };
    (summary, gap)
}

#[track_caller]
fn failed(found: Found) -> Box<Counterexample> {
    let (_, Outcome::Failed(found)) = found.unwrap() else { panic!("it did not fail") };
    found
}

fn reach(coverage: &Coverage) -> (usize, u64) {
    (coverage.inputs, coverage.greatest[0].greatest)
}

#[test]
fn a_right_program_passes_as_far_as_the_reference_can_answer() {
    let summary = passed(search(FAKE, program(twice)));
    assert_eq!((reach(&summary.accepted), summary.cuts), ((ALL, 1000), Vec::new()));
    let summary = passed(search(BRUTE, program(twice)));
    assert_eq!([reach(&summary.accepted), reach(&summary.too_slow)], [(ALL - 3, 200), (3, 1000)]);
    assert!(!summary.accepted.may_enclose(&summary.too_slow));
    let has_a_gap = Fake { answer: |n| if n == 400 { Err(TooSlow) } else { Ok(twice(n)) }, ..FAKE };
    let summary = passed(search(has_a_gap, program(twice)));
    assert!(summary.accepted.may_enclose(&summary.too_slow));
}

#[test]
fn nothing_passes_that_was_not_checked() {
    let (summary, _) = unchecked(search(Fake { answer: |_| Err(Absent), ..FAKE }, program(twice)));
    assert_eq!((summary.accepted.inputs, summary.unanswered.inputs), (0, ALL));
    let lacks_one = Fake { answer: |n| if n == 7 { Err(Absent) } else { Ok(twice(n)) }, ..FAKE };
    let gap = |fake| unchecked(search(fake, program(twice))).1;
    assert!(matches!(gap(lacks_one), Gap::NoAnswer(Origin::Seed(7), Absent)));
    assert!(matches!(gap(Fake { answer: |_| Err(TooSlow), ..FAKE }), Gap::TooSlow));
    assert!(matches!(gap(Fake { drops: |_| true, ..FAKE }), Gap::NoInput));
    assert!(matches!(unchecked(replay(BRUTE, program(twice), 1000)).1, Gap::TooSlow));
}

#[test]
fn the_first_failure_is_shrunk_to_a_valid_input() {
    let late = || program(|n| twice(n.min(150)));
    let found = failed(search(FAKE, late()));
    assert_eq!((&*found.trial.test.input, &found.origin), (&b"151"[..], &Origin::Seed(400)));
    let found = failed(search(Fake { drops: |n| n % 10 != 0, ..FAKE }, late()));
    assert_eq!(found.trial.test.input, b"160");
}

#[test]
fn a_size_at_which_all_were_dropped_is_not_tried() {
    let summary = passed(search(Fake { drops: |n| n > 100, ..FAKE }, program(twice)));
    assert_eq!([reach(&summary.tried()), reach(&summary.dropped)], [(ALL - 4, 100), (4, 1000)]);
    assert_eq!(summary.first_drop.as_deref(), Some("it is 400"));
}

#[test]
fn an_empty_output_fails_unless_some_answer_was_empty() {
    let mute = || program(|n| if n > 500 { String::new() } else { twice(n) });
    assert_eq!(failed(search(BRUTE, mute())).trial.test.input, b"501");
    assert_eq!(failed(replay(BRUTE, mute(), 501)).trial.verdict, Verdict::EmptyOutput);

    let answer = |n| if n == 9 { Ok(String::new()) } else { (BRUTE.answer)(n) };
    passed(search(
        Fake { answer, ..FAKE },
        program(|n| if n > 500 || n == 9 { String::new() } else { twice(n) }),
    ));
}

#[test]
fn a_stage_that_time_cuts_short_is_listed() {
    let hurried = Budget { search_time: Duration::ZERO, ..UNHURRIED };
    let summary = passed(stress(FAKE, program(twice), hurried, |stress| stress.search()));
    let cut = |stage, is_checked, after| Cut { stage, is_checked, after };
    let expected =
        [cut(Stage::Medium, false, 1), cut(Stage::Largest, true, 1), cut(Stage::Small, false, 2)];
    assert_eq!((summary.cuts, reach(&summary.accepted)), (expected.into(), (6, 1000)));
}

#[test]
fn the_reference_s_overflow_is_excused_only_if_it_also_happens_where_both_agree() {
    let late = || program(|n| twice(n.min(30)));
    let lately = Fake { overflows: |n| n > 27, ..FAKE };
    for excused in [Fake { overflows: |n| n > 3, ..FAKE }, Fake { factor: |_| 131, ..lately }] {
        let found = failed(search(excused, late()));
        assert_eq!((&*found.trial.test.input, found.overflows.len()), (&b"31"[..], 1));
    }
    for blamed in [lately, Fake { overflows: |n| n > 30, factor: |_| 131, ..FAKE }] {
        let Err(Error::Jury(error)) = search(blamed, late()) else { panic!("it is not blamed") };
        assert!(error.message.starts_with("the reference brute failed on line 3: 520093696 * "));
        assert_eq!(error.input, b"31");
    }
}

#[test]
fn two_programs_that_overflow_alike_pass_only_if_it_is_a_hash() {
    let (product, narrow) = (Fake { overflows: |n| n > 9, ..FAKE }, || Function(twice, |n| n > 9));
    assert!(matches!(search(product, narrow()), Err(Error::Jury(_))));
    passed(search(product, program(twice)));
    passed(search(Fake { factor: |_| 131, ..product }, narrow()));
}

#[test]
fn the_program_s_overflow_is_a_warning_only_where_its_output_is_checked() {
    let overflows = || Function(twice, |n| n > 900);
    assert_eq!(passed(search(FAKE, overflows())).warnings.len(), 1);
    let Counterexample { trial, .. } = &*failed(search(BRUTE, overflows()));
    assert_eq!(
        (&trial.verdict, &*trial.test.input),
        (&Verdict::Undefined(Kind::Overflow), &b"901"[..])
    );
}

#[test]
fn an_overflow_that_the_program_also_has_where_it_is_right_stays_a_warning() {
    assert_eq!(passed(search(BRUTE, Function(twice, |n| n > 3))).warnings.len(), 1);
}

#[test]
fn empty_answers_alone_pass_nothing() {
    let empty = Fake { answer: |_| Ok(String::new()), ..FAKE };
    assert!(matches!(search(empty, program(|_| String::new())), Err(Error::Usage { .. })));
    let one_empty = Fake { answer: |n| Ok(if n == 9 { String::new() } else { twice(n) }), ..FAKE };
    passed(replay(one_empty, program(|_| String::new()), 9));
}

#[test]
fn a_lack_of_time_thins_the_medium_stage_and_keeps_its_greatest_size() {
    let hurried = Budget { search_time: Duration::ZERO, ..UNHURRIED };
    let wrong_once = program(|n| twice(if n == 400 { 0 } else { n }));
    assert_eq!(
        failed(stress(FAKE, wrong_once, hurried, |it| it.search())).trial.test.input,
        b"400"
    );
}

#[test]
fn an_attack_comes_last_and_is_named_only_if_it_explains_the_verdict() {
    let attacked = || program(|n| twice(if n == fake::ATTACK { 0 } else { n }));
    assert_eq!(failed(search(FAKE, attacked())).attack, Some(Attack::HashModulo2To64));
    let found = failed(search(Fake { attack: Attack::UnorderedMap, ..FAKE }, attacked()));
    assert_eq!((found.origin, found.attack), (Origin::Seed(fake::ATTACK), None));
    passed(stress(FAKE, attacked(), Budget { tries_attacks: false, ..UNHURRIED }, |it| {
        it.search()
    }));

    let also_wrong = program(|n| twice(if n == fake::ATTACK || n == 999 { 0 } else { n }));
    let found = failed(search(FAKE, also_wrong));
    assert_eq!((found.origin, found.attack), (Origin::Seed(999), None));
}

#[test]
fn a_failure_that_comes_by_chance_is_not_lost_when_the_next_run_passes() {
    static RUNS: AtomicUsize = AtomicUsize::new(0);
    let is_unlucky =
        program(|n| match n == 9 && RUNS.fetch_add(1, Ordering::Relaxed).is_multiple_of(50) {
            true => twice(0),
            false => twice(n),
        });
    let found = failed(search(FAKE, is_unlucky));
    assert_eq!((&*found.trial.test.input, found.intermittent.is_some()), (&b"9"[..], true));
}

#[test]
fn one_answer_to_every_input_passes_nothing() {
    let (no, always_no) =
        (Fake { answer: |_| Ok("NO".into()), ..FAKE }, || program(|_| "NO".into()));
    assert!(matches!(search(no, always_no()), Err(Error::Usage { .. })));
    passed(replay(no, always_no(), 9));
}

#[test]
fn a_search_is_exhaustive_only_if_it_has_drawn_every_small_input() {
    for (small_tests, is_exhaustive) in [(fake::SMALL, true), (fake::SMALL - 1, false)] {
        let budget = Budget { small_tests, ..UNHURRIED };
        let summary = passed(stress(FAKE, program(twice), budget, |stress| stress.search()));
        assert_eq!(summary.is_exhaustive, is_exhaustive);
    }
}
