//! The problems that users bring: where their inputs come from, and who says what is right.

mod checker;
pub mod compare;
mod described;
mod filter;
mod generator;
mod interactor;
mod jury;
mod mixed;
mod nonsense;
mod oracle;
mod pace;
mod package;
mod pairing;
mod referee;
mod reference;
mod root;
mod settings;
mod stored;
mod style;
mod testlib;

pub use self::described::Described;
pub use self::filter::Filter;
pub use self::mixed::GroupPlan;
pub use self::pairing::{Stray, answers_beside, has_role, stored_answer};
pub use self::root::{Exclusion, OWN_FILE, Root};
pub use self::settings::{Given, Purpose, Settings, refuse_part_of_problem};
pub use self::style::Style;
