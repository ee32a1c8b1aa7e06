//! Making a list of numbers shorter and smaller while it keeps some property.
//!
//! Every search works up from the smallest candidate. When the property is that a program runs out
//! of time, the candidates that lack it are the cheap ones.

use std::ops::ControlFlow::{self, Continue};

/// Numbers that depend on each other can creep down by turns almost for ever.
const SWEEPS: usize = 6;

/// A list that is still longer than this needs its length, so it is only cut into a few pieces.
const LONG: usize = 1000;
const FEW_PIECES: usize = 16;

/// Shrinks `numbers`, of which `holds` is true, never to nothing and no number below `least`.
///
/// The result is the last list of which `holds` was true. It may break to end the search early.
pub fn shrink<B>(
    numbers: Vec<u64>,
    least: u64,
    holds: impl FnMut(&[u64]) -> ControlFlow<B, bool>,
) -> ControlFlow<B> {
    let mut shrinker = Shrinker { numbers, least, holds };
    for _ in 0..SWEEPS {
        let before = shrinker.numbers.clone();
        shrinker.keep_a_prefix()?;
        shrinker.lower_the_ceiling()?;
        shrinker.drop_pieces()?;
        shrinker.scale_down()?;
        shrinker.lower_each()?;
        if shrinker.numbers == before {
            break;
        }
    }
    Continue(())
}

struct Shrinker<F> {
    numbers: Vec<u64>,
    least: u64,
    holds: F,
}

impl<B, F: FnMut(&[u64]) -> ControlFlow<B, bool>> Shrinker<F> {
    fn keep_a_prefix(&mut self) -> ControlFlow<B> {
        self.minimise(1, self.numbers.len() as u64, |numbers, len| numbers[..len as usize].to_vec())
    }

    fn lower_the_ceiling(&mut self) -> ControlFlow<B> {
        let greatest = self.numbers.iter().copied().max().unwrap_or(0);
        self.minimise(self.least, greatest, |numbers, ceiling| {
            numbers.iter().map(|&number| number.min(ceiling)).collect()
        })
    }

    fn drop_pieces(&mut self) -> ControlFlow<B> {
        let mut size = self.numbers.len() / 2;
        while size > 0 && self.numbers.len() <= LONG.max(size * FEW_PIECES) {
            let mut start = 0;
            while start < self.numbers.len() && size < self.numbers.len() {
                let end = self.numbers.len().min(start + size);
                if !self.offer([&self.numbers[..start], &self.numbers[end..]].concat())? {
                    start = end;
                }
            }
            size /= 2;
        }
        Continue(())
    }

    /// Keeps the ratios between the numbers, which lowering one at a time would upset.
    fn scale_down(&mut self) -> ControlFlow<B> {
        let least = self.least;
        let halve = |&number: &u64| number.div_ceil(2).max(least).min(number);
        loop {
            let halved: Vec<_> = self.numbers.iter().map(halve).collect();
            if halved == self.numbers || !self.offer(halved)? {
                return Continue(());
            }
        }
    }

    fn lower_each(&mut self) -> ControlFlow<B> {
        if self.numbers.len() <= LONG {
            for index in 0..self.numbers.len() {
                self.minimise(self.least, self.numbers[index], |numbers, lower| {
                    [&numbers[..index], &[lower], &numbers[index + 1..]].concat()
                })?;
            }
        }
        Continue(())
    }

    /// Finds a low setting in `low..high` for which `edit` keeps the property: by strides that
    /// double until one does, and then by bisection.
    fn minimise(
        &mut self,
        mut low: u64,
        mut high: u64,
        edit: impl Fn(&[u64], u64) -> Vec<u64>,
    ) -> ControlFlow<B> {
        let mut stride = 0_u64;
        while low < high {
            let setting = low + stride.min((high - low) / 2);
            match self.offer(edit(&self.numbers, setting))? {
                true => high = setting,
                false => low = setting + 1,
            }
            stride = stride.saturating_mul(2).max(1);
        }
        Continue(())
    }

    fn offer(&mut self, candidate: Vec<u64>) -> ControlFlow<B, bool> {
        let holds = (self.holds)(&candidate)?;
        if holds {
            self.numbers = candidate;
        }
        Continue(holds)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow::Break;

    use super::*;

    /// The result, and how many candidates it took.
    fn shrunk(numbers: Vec<u64>, least: u64, holds: fn(&[u64]) -> bool) -> (Vec<u64>, usize) {
        let (mut best, mut tries) = (numbers.clone(), 0);
        let _ = shrink::<()>(numbers, least, |candidate| {
            tries += 1;
            if holds(candidate) {
                best = candidate.to_vec();
            }
            Continue(holds(candidate))
        });
        (best, tries)
    }

    #[test]
    fn nothing_goes_below_one_number_or_the_least_value() {
        assert_eq!(shrunk(vec![u64::MAX, 8, 9], 5, |_| true).0, [5]);
        assert_eq!(shrunk(vec![0, 8, 9], 5, |numbers| numbers.len() > 1).0, [0, 5]);
    }

    #[test]
    fn two_numbers_that_matter_are_found_among_many() {
        let mut numbers: Vec<_> = (1000..6000).collect();
        numbers[4321] = 77;
        let (best, tries) = shrunk(numbers, 1, |numbers| !numbers.is_sorted());
        assert_eq!(best, [2, 1]);
        assert!(tries < 300, "{tries}");
    }

    #[test]
    fn thresholds_of_length_and_value_are_found_exactly_and_soon() {
        let holds = |numbers: &[u64]| numbers.len() > 4096 && numbers[0] > 1 << 53;
        let (best, tries) = shrunk(vec![1 << 60; 20_000], 1, holds);
        assert_eq!((best.len(), best[0]), (4097, (1 << 53) + 1));
        assert!(tries < 400, "{tries}");
    }

    #[test]
    fn numbers_in_proportion_shrink_together() {
        let holds = |numbers: &[u64]| matches!(*numbers, [a, b] if b == 3 * a);
        assert_eq!(shrunk(vec![1 << 40, 3 << 40], 1, holds).0, [1, 3]);
    }

    #[test]
    fn a_break_ends_the_search() {
        let mut tries = 0;
        let flow = shrink(vec![9; 9], 1, |_| {
            tries += 1;
            Break("late")
        });
        assert_eq!((flow, tries), (Break("late"), 1));
    }
}
