//! The Josephus problem (CSES 2163), on [`RankSet`].
//!
//! The input is `n k`. Going round a circle of `1..=n`, skip k and remove the next, until nobody is
//! left. The output is the order of removal.
//!
//! ```text
//! $ echo 7 2 | cargo run --example josephus
//! 3 6 2 7 5 1 4
//! ```

mod common;

use std::io::Write;
use std::process::ExitCode;

use common::{Input, Result};
use dwindle::{MAX_LEN, RankSet};

fn main() -> ExitCode {
    common::main(count_out)
}

fn count_out(input: &mut Input, output: &mut dyn Write) -> Result<()> {
    let mut circle = RankSet::full(input.read("n", 1..=MAX_LEN)?);
    let skip = input.read("k", 0..=usize::MAX)?;

    let mut rank = 0;
    while !circle.is_empty() {
        rank = (rank + skip % circle.len()) % circle.len();
        let removed = circle.remove_nth(rank).expect("the rank is below the length");
        write!(output, "{}{}", removed + 1, if circle.is_empty() { '\n' } else { ' ' })?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    fn outcome(text: &str) -> String {
        super::common::outcome(super::count_out, text)
    }

    #[test]
    fn everyone_is_counted_out_in_order() {
        assert_eq!(outcome("7 2"), "3 6 2 7 5 1 4\n");
        assert_eq!(outcome("3 0"), "1 2 3\n");
        assert_eq!(outcome(&format!("3 {}", usize::MAX)), "1 3 2\n");
    }

    #[test]
    fn bad_input_is_explained() {
        assert_eq!(outcome("7"), "error: the input ends before k");
        assert!(outcome("0 2").starts_with("error: n must be a whole number from 1 to"));
        assert!(outcome("7 -2").starts_with("error: k must be"));
    }
}
