//! Bytes to numbers and back, and messages that point into the bytes.

mod diagnostic;
mod printer;
pub mod read;
pub mod shell;
pub mod strict;
pub mod table;
pub mod wording;

pub use self::diagnostic::{Diagnostic, Spot, printable};
pub use self::printer::Printer;
