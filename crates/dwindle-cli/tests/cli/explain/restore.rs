//! The traces of restore.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{assert_snapshot, explain, input_of, numbers, numbers_after, seeded, solve};
use crate::support::dwindle;

pub const SAMPLE: &str = "5\n0 1 1 1 10\n";
const METHODS: &[&str] = &["fast", "range-min"];

fn permutation() -> impl Strategy<Value = Vec<u64>> {
    (1..40_u64).prop_flat_map(|len| Just((1..=len).collect::<Vec<_>>()).prop_shuffle())
}

fn earlier_and_smaller(permutation: &[u64], index: usize) -> Vec<u64> {
    permutation[..index].iter().copied().filter(|&earlier| earlier < permutation[index]).collect()
}

fn sums_of(permutation: &[u64]) -> Vec<u64> {
    (0..permutation.len()).map(|at| earlier_and_smaller(permutation, at).iter().sum()).collect()
}

#[test]
fn snapshots() {
    for method in METHODS {
        for (name, limit, input, status) in [
            ("sample", "all", SAMPLE, 0),
            ("limit", "2", "7 0 0 6 0 13 3 10", 0),
            ("impossible", "all", "4 0 0 2 3", 1),
            ("too-large", "all", "2 0 18446744073709551615", 1),
        ] {
            let run = explain(&format!("restore --method {method} --limit {limit}"), input);
            assert_eq!(run.status, Some(status), "{run:#?}");
            assert_snapshot(&format!("restore-{method}-{name}"), &(run.stdout + &run.stderr));
        }
    }
}

#[test]
fn chinese_labels_line_up() {
    let trace = explain("restore --method range-min --lang zh", "3 0 0 3").output();
    assert_snapshot("restore-range-min-zh", &trace);
}

#[test]
fn the_step_that_fails_is_shown_however_late_it_comes() {
    let mut sums = vec![0; 1000];
    sums[0] = 1;
    for method in METHODS {
        let run = explain(&format!("restore --method {method}"), &input_of(&sums));
        assert_eq!(run.status, Some(1));
        let (_, ending) = run.stdout.split_once("Steps 21 to 999 are left out.").unwrap();
        assert!(ending.contains("Step 1000:") && ending.contains("nothing fits"), "{ending}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_trace_ends_in_the_answer(hidden in permutation(), method in select(METHODS)) {
        let input = input_of(&sums_of(&hidden));
        let trace = explain(&format!("restore --method {method} --limit all"), &input).output();
        let mut placed = vec![0; hidden.len()];
        for step in numbers_after(", so p_", &trace[trace.find("Step 1:").unwrap()..]) {
            placed[step[0] as usize - 1] = step[1];
        }
        prop_assert_eq!(placed, hidden);
        prop_assert_eq!(numbers_after("Permutation:", &trace), [solve("restore", &input)]);
    }

    #[test]
    fn the_check_writes_out_every_sum(hidden in permutation()) {
        let sums = sums_of(&hidden);
        let trace = explain("restore --limit all", &input_of(&sums)).output();
        let checks: Vec<_> = trace.lines().filter(|line| line.starts_with("  p_")).collect();
        prop_assert_eq!(checks.len(), hidden.len());
        for (index, check) in checks.into_iter().enumerate() {
            let mut expected = earlier_and_smaller(&hidden, index);
            if expected.len() != 1 {
                expected.push(sums[index]);
            }
            prop_assert_eq!(&numbers(check)[3..], expected);
        }
    }

    #[test]
    fn nothing_fits_exactly_when_solve_refuses(
        hidden in permutation(),
        (typo, sum) in (any::<Index>(), prop_oneof![0..4_u64, 0..300_u64, any::<u64>()]),
        (method, limit) in (select(METHODS), 1..50),
    ) {
        let mut sums = sums_of(&hidden);
        *typo.get_mut(&mut sums) = sum;
        let input = input_of(&sums);
        let solved = dwindle(format!("solve restore --method {method}"), &input);
        let run = explain(&format!("restore --method {method} --limit {limit}"), &input);
        prop_assert_eq!(run.status, solved.status);
        prop_assert_eq!(run.stdout.contains("nothing fits"), solved.status == Some(1));
        prop_assert_eq!(run.stderr.lines().next(), solved.stderr.lines().next());
    }
}
