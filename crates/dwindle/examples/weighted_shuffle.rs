//! Weighted sampling without replacement, on [`PrefixSums`].
//!
//! The input is `n seed` and n positive weights. The output is `1..=n` in a random order, in which
//! each is drawn from those that are left with a chance in proportion to its weight.
//!
//! ```text
//! $ echo 3 7  1 1000000 1000 | cargo run --example weighted_shuffle
//! 2 3 1
//! ```

mod common;

use std::io::Write;
use std::process::ExitCode;

use common::{Input, Result};
use dwindle::PrefixSums;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

fn main() -> ExitCode {
    common::main(shuffle)
}

fn shuffle(input: &mut Input, output: &mut dyn Write) -> Result<()> {
    let len = input.read("n", 1..=usize::MAX)?;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(input.read("the seed", 0..=u64::MAX)?);
    let weights = (0..len).map(|_| input.read("a weight", 1..=u64::MAX));
    let mut weights = PrefixSums::try_from_iter(weights.collect::<Result<Vec<_>>>()?)?;

    while weights.total() > 0 {
        let target = uniform_below(weights.total(), &mut random);
        let (drawn, _) = weights.search(target).expect("the target is below the total");
        // A weight of zero is never found again.
        weights.set(drawn, 0)?;
        write!(output, "{}{}", drawn + 1, if weights.total() == 0 { '\n' } else { ' ' })?;
    }
    Ok(())
}

/// Draws just enough bits, and again if they spell too much, which leaves no bias.
fn uniform_below(bound: u64, random: &mut impl Rng) -> u64 {
    loop {
        let number = random.next_u64() >> bound.leading_zeros();
        if number < bound {
            return number;
        }
    }
}

#[cfg(test)]
mod tests {
    fn outcome(text: &str) -> String {
        super::common::outcome(super::shuffle, text)
    }

    #[test]
    fn draws_follow_the_weights() {
        assert_eq!(outcome("3 7  1 1000000 1000"), "2 3 1\n");
        // Three quarters are expected, with a standard deviation of 27.
        let seeds = (0..4000).filter(|seed| outcome(&format!("2 {seed}  3 1")) == "1 2\n");
        assert!((2900..3100).contains(&seeds.count()));
    }

    #[test]
    fn bad_input_is_explained() {
        assert!(outcome("2 7  1 0").starts_with("error: a weight must be"));
        assert!(outcome("2 7  1 18446744073709551615").starts_with("error: overflow"));
    }
}
