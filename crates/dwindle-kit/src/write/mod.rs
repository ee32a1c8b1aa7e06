//! Numbers and tables to bytes.

mod printer;
mod table;

pub use self::printer::Printer;
pub use self::table::Table;
