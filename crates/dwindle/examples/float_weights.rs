//! Sampling by weights that change, on [`FloatWeights`].
//!
//! The input is `n q`, the n weights, and q queries. `0 i w` sets weight i to w, and `1 u` prints
//! the index that covers the fraction u of the total, for 0 ≤ u < 1. Indices count from 0.
//!
//! ```text
//! $ echo 3 3  0.5 0 1.5  1 0.5  0 1 1e9  1 0.5 | cargo run --example float_weights
//! 2
//! 1
//! ```

mod common;

use std::io::Write;
use std::ops::Range;
use std::process::ExitCode;

use common::{Input, Result};
use dwindle::FloatWeights;

fn main() -> ExitCode {
    common::main(answer_queries)
}

fn answer_queries(input: &mut Input, output: &mut dyn Write) -> Result<()> {
    let len = input.read("n", 1..=usize::MAX)?;
    let queries = input.read("q", 0..=usize::MAX)?;
    let weights = (0..len).map(|_| read_weight(input));
    let mut weights = FloatWeights::try_from(weights.collect::<Result<Vec<_>>>()?)?;

    for _ in 0..queries {
        if input.read("a query's kind", 0..=1)? == 0 {
            let index = input.read("i", 0..=len - 1)?;
            weights.set(index, read_weight(input)?)?;
        } else {
            let fraction = read_float(input, "u", 0.0..1.0, "from 0 to below 1")?;
            let index =
                weights.sample(fraction).ok_or("every weight is 0, so none can be drawn")?;
            writeln!(output, "{index}")?;
        }
    }
    Ok(())
}

fn read_weight(input: &mut Input) -> Result<f64> {
    read_float(input, "a weight", 0.0..f64::INFINITY, "that is finite and not negative")
}

fn read_float(input: &mut Input, name: &str, range: Range<f64>, rule: &str) -> Result<f64> {
    let token = input.token(name)?;
    let number = token.parse().ok().filter(|number| range.contains(number));
    Ok(number.ok_or_else(|| format!("{name} must be a number {rule}, not {token:?}"))?)
}

#[cfg(test)]
mod tests {
    fn outcome(text: &str) -> String {
        super::common::outcome(super::answer_queries, text)
    }

    #[test]
    fn draws_follow_the_current_weights() {
        assert_eq!(outcome("\u{feff}3 3\r\n0.5 0 1.5\r\n1 0.5\r\n0 1 1e9\r\n1 0.5\r\n"), "2\n1\n");
        let spike = "3 5  1 1 0  0 2 1e300  0 2 0  1 0  1 0.5  1 0.9999999999999999";
        assert_eq!(outcome(spike), "0\n1\n1\n");
    }

    #[test]
    fn bad_input_is_explained() {
        for weight in ["-1", "nan", "inf", "1e999", "0,5"] {
            let rule = "a weight must be a number that is finite and not negative";
            let message = format!("error: {rule}, not {weight:?}");
            assert_eq!(outcome(&format!("1 0  {weight}")), message);
            assert_eq!(outcome(&format!("1 1  1  0 0 {weight}")), message);
        }
        for (text, message) in [
            ("1 1  1  1 1", r#"u must be a number from 0 to below 1, not "1""#),
            ("1 1  1  0 1 1", r#"i must be a whole number from 0 to 0, not "1""#),
            ("1 1  0  1 0.5", "every weight is 0, so none can be drawn"),
            ("2 0  1e308 1e308", "overflow: the total of the weights would be infinite"),
            ("99999999999 0  1", "the input ends before a weight"),
        ] {
            assert_eq!(outcome(text), format!("error: {message}"));
        }
    }
}
