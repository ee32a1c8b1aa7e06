//! The notation, through its public interface.

mod advice;
mod attacks;
mod caps;
mod coverage;
mod errors;
mod full_size;
mod listing;
mod measures;
mod model;
mod properties;
mod shrinking;
mod small;
mod stored;
mod themes;

use std::ops::ControlFlow::{Break, Continue};

use dwindle_notation::{Description, Recipe};

/// The first so many of the largest inputs are the same kinds for every description.
const PRESETS: usize = 24;

fn parse(text: &str) -> Description {
    Description::parse(text).unwrap_or_else(|error| panic!("{text}: {error:?}"))
}

/// The input, which must be valid.
fn made(description: &Description, Recipe { size, seed }: Recipe) -> String {
    let input = description.make(Some(size), seed).unwrap();
    assert_eq!(description.validate(&input), Ok(()), "{}", description.text());
    String::from_utf8(input).unwrap()
}

fn lines(input: &[u8]) -> Vec<Vec<i64>> {
    let line = |line: &str| line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    str::from_utf8(input).unwrap().lines().map(line).collect()
}

/// The smallest input that is found to fail, within so many offers.
fn shrunk(
    description: &Description,
    mut best: Vec<u8>,
    mut offers: usize,
    mut fails: impl FnMut(&[u8]) -> bool,
) -> String {
    let key = |input: &[u8]| {
        (str::from_utf8(input).unwrap().split_whitespace().count(), input.len(), input.to_vec())
    };
    loop {
        let before = best.clone();
        let flow = description.shrink(&before, &mut |input| {
            let Some(left) = offers.checked_sub(1) else { return Break(()) };
            offers = left;
            let is_taken = input == best || fails(&input) && key(&input) < key(&best);
            if is_taken {
                best = input;
            }
            Continue(is_taken)
        });
        if flow.is_break() || best == before {
            return String::from_utf8(best).unwrap();
        }
    }
}
