//! Range add with range minimum, on [`RangeMin`].
//!
//! The input is `N Q`, the N values, and Q queries. `0 l r x` adds x to each of `l..r`, and `1 l r`
//! prints the least of `l..r`. Positions count from 0, and values may be negative.
//!
//! ```text
//! $ echo 3 2  1 2 3  0 1 3 -5  1 0 3 | cargo run --example range_add_range_min
//! -3
//! ```

mod common;

use std::io::Write;
use std::process::ExitCode;

use common::{Input, Result};
use dwindle::RangeMin;

fn main() -> ExitCode {
    common::main(answer_queries)
}

fn answer_queries(input: &mut Input, output: &mut dyn Write) -> Result<()> {
    let len = input.read("N", 1..=usize::MAX)?;
    let queries = input.read("Q", 0..=usize::MAX)?;
    let values = (0..len).map(|_| input.read("a value", i64::MIN..=i64::MAX));
    let mut values: RangeMin = values.collect::<Result<_>>()?;

    for _ in 0..queries {
        let kind = input.read("a query's kind", 0..=1)?;
        let start = input.read("l", 0..=len)?;
        let end = input.read("r", start..=len)?;
        if kind == 0 {
            values.add(start..end, input.read("x", i64::MIN..=i64::MAX)?)?;
        } else {
            let least = values.min(start..end).ok_or("an empty range has no minimum")?;
            writeln!(output, "{least}")?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    fn outcome(text: &str) -> String {
        super::common::outcome(super::answer_queries, text)
    }

    #[test]
    fn minima_follow_additions() {
        assert_eq!(outcome("3 4\n1 2 3\n1 1 3\n0 1 3 -5\n1 0 3\n1 0 1\n"), "2\n-3\n1\n");
    }

    #[test]
    fn bad_input_is_explained() {
        assert!(outcome("1 1  5  2 0 1").starts_with("error: a query's kind must be"));
        assert!(outcome("1 1  5  1 0 2").starts_with("error: r must be"));
        assert_eq!(outcome("1 1  5  1 1 1"), "error: an empty range has no minimum");
        assert!(outcome("1 1  -1  0 0 1 -9223372036854775808").starts_with("error: underflow"));
    }
}
