//! dwindle against its peers, in one run, with every answer checked.

mod codes;
mod inputs;
mod peers;
mod race;
mod solvers;
mod trees;

use clap::{Parser, ValueEnum};

/// Times dwindle and its peers in turn, checks every answer, and prints Markdown tables.
#[derive(Parser)]
struct Options {
    /// The tables to print [default: all]
    tables: Vec<Table>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    /// Both solvers, from numbers in memory to the final order
    Solvers,
    /// The public trees, one call at a time
    Trees,
    /// Lehmer codes and ranks
    Codes,
}

fn main() {
    let Options { tables } = Options::parse();
    println!("Back end: {}", dwindle::Backend::active());
    for table in if tables.is_empty() { Table::value_variants() } else { &tables } {
        match table {
            Table::Solvers => solvers::run(),
            Table::Trees => trees::run(),
            Table::Codes => codes::run(),
        }
    }
}
