//! restore as Codeforces sets it.

#[cfg(test)]
#[path = "../../../solutions/restore/fast.rs"]
#[clippy::msrv = "1.41"]
#[expect(dead_code, reason = "its `main` is for the judge")]
mod standalone;

use std::time::Duration;

use dwindle::restore;

use super::statement::statement;
use super::words::Words;
use super::{PROBLEM, shapes};
use crate::problem::contest::{
    Bounds, Contest, Group, Jury, Limits, Mistake, Resources, Shrinkable, Solution, source_file,
};

pub static CONTEST: Contest = Contest {
    problem: &PROBLEM,
    // The sums need no bound of their own: they must be those of a permutation.
    limits: Limits { len: 200_000, values: Bounds { least: 0, most: u64::MAX } },
    // Second-hand: our copy of the statement has neither.
    native_resources: Resources { time: Duration::from_secs(2), megabytes: 256 },
    other_resources: Resources { time: Duration::from_secs(2), megabytes: 256 },
    // Trees hold the sum of all the values, even where no given sum comes near it.
    reach: |sums| (1..=sums.len() as u64).sum(),
    has_free_values: false,
    samples: &[&[0, 0, 0], &[0, 1], &[0, 1, 1, 1, 10]],
    shapes: shapes::ALL,
    // Hardly any edit of the sums leaves them possible, but any numbers have an order.
    shrinkable: Shrinkable { of_instance: hidden_elements, to_instance: sums_of_ranks },
    why_wrong,
    groups: &[
        Group { name: "small", points: 15, tests: 14, len: Some(20), choices: None },
        // Quadratic time is still fast enough here.
        Group { name: "medium", points: 25, tests: 9, len: Some(1000), choices: None },
        // Every sum still fits in 31 bits.
        Group { name: "long", points: 20, tests: 5, len: Some(65_000), choices: None },
        Group { name: "full", points: 40, tests: 8, len: None, choices: None },
    ],
    solutions: &[
        Solution { method: "fast", file: source_file!("solutions/restore", "fast.rs") },
        Solution { method: "fast", file: source_file!("solutions/restore", "fast.cpp") },
        Solution { method: "fast", file: source_file!("solutions/restore", "fast.py") },
        Solution { method: "fast", file: source_file!("solutions/restore", "Main.java") },
        Solution { method: "range-min", file: source_file!("solutions/restore", "range_min.cpp") },
    ],
    jury: Jury {
        statement,
        validator: source_file!("jury/restore", "validate.cpp").text,
        submissions: &[
            ("wrong_answer", source_file!("jury/restore", "sorted_sums.cpp")),
            ("partially_accepted", source_file!("jury/restore", "quadratic.cpp")),
            ("time_limit_exceeded", source_file!("jury/restore", "every_permutation.cpp")),
        ],
    },
};

fn hidden_elements(sums: &[u64]) -> Vec<u64> {
    let hidden = restore::solve(sums).expect("the instance has an answer");
    hidden.one_based().map(u64::from).collect()
}

/// The sums of the permutation that is ordered as `keys` are, with equal keys rising.
fn sums_of_ranks(keys: &[u64]) -> Vec<u64> {
    let mut positions: Vec<u32> = (0..keys.len() as u32).collect();
    positions.sort_by_key(|&position| keys[position as usize]);
    restore::sums(&shapes::permutation(positions).inverse())
}

/// A wrong element can fit its own sum, so the evidence may lie to the right of it.
fn why_wrong(&Mistake { instance, found, language, .. }: &Mistake) -> String {
    let sums = restore::sums(found);
    let index = sums.iter().zip(instance).position(|(sum, given)| sum != given);
    let index = index.expect("no two permutations have the same sums");
    Words(language).wrong_sum(found.as_slice()[index] + 1, index + 1, sums[index], instance[index])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::Recipe;

    #[test]
    fn the_standalone_solution_agrees_with_the_library() {
        for shape in CONTEST.shapes {
            for (seed, len) in (0..).zip((1..70).chain([100_000])) {
                let recipe = Recipe { shape, len, values: CONTEST.limits.values, seed };
                let sums: Vec<_> = recipe.draw().collect();
                let found = standalone::restore(&sums).into_iter().map(|element| element as u64);
                assert!(found.eq(hidden_elements(&sums)), "{} of {len}", shape.name);
            }
        }
    }

    #[test]
    fn keys_with_gaps_and_ties_stand_for_their_order() {
        assert_eq!(hidden_elements(&sums_of_ranks(&[70, 0, 9, 0])), [4, 1, 3, 2]);
    }
}
