//! A case, spelled as the arguments that give it.

use dwindle_kit::cases::{Case, Recipe};
use dwindle_kit::problem::contest::Contest;

/// Which sample this is, or the command that prints it.
pub fn of(case: Case, contest: &Contest) -> String {
    let Recipe { shape, len, values, seed } = match case {
        Case::Sample(index) => return format!("sample {}", index + 1),
        Case::Generated(recipe) => recipe,
    };
    let (problem, shape, usual) = (contest.problem.name, shape.name, contest.limits.values);
    let mut command = format!("dwindle gen {problem} -n {len} --shape {shape} --seed {seed}");
    if values.least != usual.least {
        command += &format!(" --min {}", values.least);
    }
    if values.most != usual.most {
        command += &format!(" --max {}", values.most);
    }
    command
}
