//! The problems that users bring: where their inputs come from, and who says what is right.

mod checker;
pub mod compare;
mod described;
mod filter;
mod folder;
mod generator;
mod jury;
mod nonsense;
mod oracle;
mod pace;
mod reference;
mod settings;
mod testlib;

pub use self::described::Described;
pub use self::filter::Filter;
pub use self::folder::answers_beside;
pub use self::settings::{Given, Purpose, Settings};
