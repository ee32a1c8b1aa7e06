//! How the solvers' time for an element grows from 10^7 elements to 10^8.

use dwindle::Permutation;

use crate::problem::PROBLEMS;
use crate::race::{Race, heading, size, timed};

const SMALL: usize = 10_000_000;
const GROWTH: u32 = 10;

pub fn run() {
    heading("Scale", "element");
    for problem in PROBLEMS {
        let [small, large] = [SMALL, SMALL * GROWTH as usize].map(problem.random_instance);
        let mut answer = Vec::new();
        Race::new(format!("{}, {}", problem.name, size(large.len())), large.len())
            .enter("dwindle", || answer = (problem.solve)(&large))
            .yardstick(&size(SMALL), || timed(|| (problem.solve)(&small)).0 * GROWTH)
            .run();
        for (instance, answer) in [(&large, answer), (&small, (problem.solve)(&small))] {
            let answer = Permutation::from_zero_based(answer).expect("the answer is a permutation");
            assert!((problem.is_answer)(instance, &answer), "{}: a wrong answer", problem.name);
        }
    }
}
