//! Library Checker's "Point Add Range Sum", on [`PrefixSums`].
//!
//! The input is `N Q`, the N weights, and Q queries. `0 p x` adds x to weight p, and `1 l r` prints
//! the sum of `l..r`. Positions count from 0.
//!
//! ```text
//! $ echo 3 2  1 2 3  0 1 10  1 0 2 | cargo run --example point_add_range_sum
//! 13
//! ```

mod common;

use std::io::Write;
use std::process::ExitCode;

use common::{Input, Result};
use dwindle::PrefixSums;

fn main() -> ExitCode {
    common::main(answer_queries)
}

fn answer_queries(input: &mut Input, output: &mut dyn Write) -> Result<()> {
    let len = input.read("N", 1..=usize::MAX)?;
    let queries = input.read("Q", 0..=usize::MAX)?;
    let weights = (0..len).map(|_| input.read("a weight", 0..=u64::MAX));
    let mut weights = PrefixSums::try_from_iter(weights.collect::<Result<Vec<_>>>()?)?;

    for _ in 0..queries {
        if input.read("a query's kind", 0..=1)? == 0 {
            let position = input.read("p", 0..=len - 1)?;
            weights.add(position, input.read("x", 0..=u64::MAX)?)?;
        } else {
            let start = input.read("l", 0..=len)?;
            let end = input.read("r", start..=len)?;
            writeln!(output, "{}", weights.sum(start..end))?;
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
    fn sums_follow_additions() {
        assert_eq!(outcome("3 4\n1 2 3\n1 0 3\n0 1 10\n1 0 2\n1 3 3\n"), "6\n13\n0\n");
    }

    #[test]
    fn bad_input_is_explained() {
        assert_eq!(outcome("3 1  1 2"), "error: the input ends before a weight");
        assert_eq!(outcome("1 0  5  6"), r#"error: the input should have ended before "6""#);
        assert_eq!(
            outcome("2 1  5 5  0 2 1"),
            r#"error: p must be a whole number from 0 to 1, not "2""#
        );
        assert!(outcome("2 1  5 5  1 2 1").starts_with("error: r must be"));
        assert!(outcome("1 1  1  0 0 18446744073709551615").starts_with("error: overflow"));
    }
}
