//! queue as Nowcoder sets it.

#[cfg(test)]
#[path = "../../../solutions/queue/fast.rs"]
#[clippy::msrv = "1.41"]
#[expect(dead_code, reason = "its `main` is for the judge")]
mod standalone;

use super::words::Words;
use super::{PROBLEM, shapes};
use crate::problem::contest::{Bounds, Contest, Limits, Mistake, Shrinkable};

pub static CONTEST: Contest = Contest {
    problem: &PROBLEM,
    // Second-hand: our copy of the statement has no bounds, and these are a contestant's.
    limits: Limits { len: 1000, values: Bounds { least: 1, most: 10_u64.pow(18) } },
    has_free_values: true,
    samples: &[&[2, 2, 6, 4, 5]],
    shapes: shapes::ALL,
    shrinkable: Shrinkable { of_instance: <[u64]>::to_vec, to_instance: <[u64]>::to_vec },
    why_wrong,
    source: include_str!("../../../solutions/queue/fast.rs"),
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
