//! The problems, and the registry through which everything else sees them.

pub mod queue;
pub mod restore;

use crate::problem::Problem;
use crate::problem::contest::Contest;

pub static ALL: &[&Problem] = &[&queue::PROBLEM, &restore::PROBLEM];

/// The problems on which other people's solutions can be tested.
pub static CONTESTS: &[&Contest] = &[&queue::CONTEST, &restore::CONTEST];
