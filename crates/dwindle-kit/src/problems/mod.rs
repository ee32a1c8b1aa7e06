//! The problems, and the registry through which everything else sees them.

pub mod queue;
pub mod restore;

use crate::problem::contest::Contest;

pub static CONTESTS: &[&Contest] = &[&queue::CONTEST, &restore::CONTEST];

pub fn named(name: &str) -> Option<&'static Contest> {
    CONTESTS.iter().copied().find(|contest| contest.problem.name == name)
}
