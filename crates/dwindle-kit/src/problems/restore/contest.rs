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
    runs_windows: true,
    has_free_values: false,
    samples: &[&[0, 0, 0], &[0, 1], &[0, 1, 1, 1, 10]],
    shapes: shapes::ALL,
    // Hardly any edit of the sums leaves them possible, but any numbers have an order.
    shrinkable: Shrinkable { of_instance: keys, to_instance: sums_of_keys },
    why_wrong,
    groups: &[
        Group { len: 20, ..Group::new("small", 15, 11) },
        // Quadratic time is still fast enough here.
        Group { len: 1000, ..Group::new("medium", 25, 7) },
        // Every sum still fits in 31 bits.
        Group { len: 65_000, ..Group::new("long", 20, 5) },
        Group::new("full", 40, 7),
    ],
    solutions: &[
        Solution { method: "fast", file: source_file!("solutions/restore", "fast.rs") },
        Solution { method: "fast", file: source_file!("solutions/restore", "fast.cpp") },
        Solution { method: "fast", file: source_file!("solutions/restore", "fast.py") },
        Solution { method: "fast", file: source_file!("solutions/restore", "Main.java") },
        Solution { method: "range-min", file: source_file!("solutions/restore", "range_min.cpp") },
    ],
    jury: Jury {
        uuid: "b41d41ee-4911-4aab-b62d-8d43ce19c85b",
        statement,
        validator: source_file!("jury/restore", "validate.cpp").text,
        submissions: &[
            ("wrong_answer", source_file!("jury/restore", "sorted_sums.cpp")),
            ("partially_accepted", source_file!("jury/restore", "quadratic.cpp")),
            ("time_limit_exceeded", source_file!("jury/restore", "every_permutation.cpp")),
        ],
    },
};

/// The greater an element, the lower its key, so that equal keys give sums of 0.
fn keys(sums: &[u64]) -> Vec<u64> {
    let hidden = restore::solve(sums).expect("the instance has an answer");
    hidden.one_based().map(|element| sums.len() as u64 - u64::from(element)).collect()
}

fn sums_of_keys(keys: &[u64]) -> Vec<u64> {
    let mut positions: Vec<u32> = (0..keys.len() as u32).collect();
    positions.sort_by_key(|&position| keys[position as usize]);
    positions.reverse();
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
                let found = standalone::restore(&sums).into_iter().map(|element| element as u32);
                let expected = restore::solve(&sums).unwrap();
                assert!(found.eq(expected.one_based()), "{} of {len}", shape.name);
            }
        }
    }

    #[test]
    fn keys_with_gaps_and_ties_stand_for_their_order() {
        assert_eq!(keys(&sums_of_keys(&[70, 0, 9, 0])), [3, 0, 2, 1]);
    }
}
