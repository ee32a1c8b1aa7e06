//! The solvers on every shape of `dwindle gen`, against their own time on random input.

use super::Workbench;
use crate::problem::{PROBLEMS, Problem};
use crate::race::{Race, heading, size, timed};

const LEN: usize = 1_000_000;

pub fn run(bench: &Workbench) {
    heading(&format!("Shapes, {}", size(LEN)), "element");
    for Problem { name: problem, solve, solve_by_peer: peer, .. } in PROBLEMS {
        let instance_of = |shape: &str| {
            bench.generate(problem, LEN, shape);
            bench.instance()
        };
        let random = instance_of("random");
        for shape in shapes_of(bench, problem).iter().filter(|&shape| shape != "random") {
            let instance = instance_of(shape);
            assert!(solve(&instance) == peer(&instance), "{problem}, {shape}: the peer disagrees");
            Race::new(format!("{problem}, `{shape}`"), LEN)
                .enter("dwindle", || solve(&instance))
                .yardstick("`random`", || timed(|| solve(&random)).0)
                .run();
        }
    }
}

/// Taken from the help, so that a new shape cannot go unmeasured.
fn shapes_of(bench: &Workbench, problem: &str) -> Vec<String> {
    let help =
        String::from_utf8(bench.dwindle(&["gen", "--help"]).output().unwrap().stdout).unwrap();
    let (_, list) = help.split_once(&format!("Shapes of {problem}:\n")).expect("a list of shapes");
    list.lines().map_while(|line| line.split_whitespace().next().map(String::from)).collect()
}
