//! Each tree against a plain `Vec`.

mod float_weights;
mod prefix_sums;
mod range_min;
mod rank_set;
mod signed_sums;
mod traits;

use std::ops::{Bound, Range};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::testing::Random;
use crate::{FloatWeights, PrefixSums, RangeMin, RankSet, SignedSums};

fn all_ranges(len: usize) -> impl Iterator<Item = Range<usize>> {
    (0..=len).flat_map(|end| (0..=end).map(move |start| start..end))
}

/// A batch that is as often shorter than the group size and prefetch distance as it is longer.
fn batch<T>(random: &mut Random, mut query: impl FnMut(&mut Random) -> T) -> Vec<T> {
    let most = [3, 20, 70, 300][random.index(4)];
    (0..random.up_to(most)).map(|_| query(random)).collect()
}

/// Makes every update to `model`, or none.
fn all_or_nothing<T: Clone, Update: Copy, Error>(
    model: &mut Vec<T>,
    updates: &[Update],
    update: impl Fn(&mut [T], Update) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut changed = model.clone();
    updates.iter().try_for_each(|&each| update(&mut changed, each))?;
    *model = changed;
    Ok(())
}

fn panic_message<T>(action: impl FnOnce() -> T) -> String {
    let payload = catch_unwind(AssertUnwindSafe(action)).err().expect("a panic");
    *payload.downcast().expect("a formatted message")
}

#[test]
fn bad_indices_panic_and_say_why() {
    let (mut sums, mut min) = (PrefixSums::zeros(3), RangeMin::zeros(3));
    let (mut signed, mut floats) = (SignedSums::zeros(3), FloatWeights::zeros(3));
    for message in [
        panic_message(|| sums.get(3)),
        panic_message(|| sums.add(3, 1)),
        panic_message(|| sums.subtract(3, 0)),
        panic_message(|| sums.set(3, 1)),
        panic_message(|| sums.add_many(&[(0, 1), (3, 1)])),
        panic_message(|| sums.subtract_many(&[(3, 0)])),
        panic_message(|| sums.set_many(&[(0, 1), (3, 1)])),
        panic_message(|| signed.get(3)),
        panic_message(|| signed.add(3, 1)),
        panic_message(|| signed.set(3, 1)),
        panic_message(|| signed.add_many(&[(0, 1), (3, 1)])),
        panic_message(|| signed.set_many(&[(0, 1), (3, 1)])),
        panic_message(|| floats.get(3)),
        panic_message(|| floats.set(3, 1.0)),
        panic_message(|| floats.set_many(&[(0, 1.0), (3, 1.0)])),
        panic_message(|| min.get(3)),
        panic_message(|| min.set(3, 1)),
    ] {
        assert_eq!(message, "index 3 is out of range for length 3");
    }
    for message in [
        panic_message(|| sums.prefix_sum(4)),
        panic_message(|| sums.sum(..=3)),
        panic_message(|| sums.prefix_sum_many(&[4], &mut [0])),
        panic_message(|| signed.prefix_sum(4)),
        panic_message(|| signed.sum(..4)),
        panic_message(|| floats.prefix_sum(4)),
        panic_message(|| floats.prefix_sum_many(&[4], &mut [0.0])),
        panic_message(|| min.add(..4, 1)),
        panic_message(|| min.min(..4)),
        panic_message(|| min.leftmost_min(..4)),
        panic_message(|| min.last_at_most(..4, 0)),
    ] {
        assert_eq!(message, "range 0..4 is out of range for length 3");
    }
    for message in [
        panic_message(|| sums.prefix_sum_many(&[0, 0], &mut [0])),
        panic_message(|| sums.search_many(&[0, 0], &mut [None])),
        panic_message(|| floats.prefix_sum_many(&[0, 0], &mut [0.0])),
        panic_message(|| floats.sample_many(&[0.0, 0.0], &mut [None])),
    ] {
        assert_eq!(message, "a batch of 2 cannot fill a buffer of 1");
    }
    assert_eq!((sums.total(), signed.total(), floats.total()), (0, 0, 0.0));

    let backward = (Bound::Excluded(1), Bound::Excluded(1));
    assert_eq!(panic_message(|| sums.sum(backward)), "range starts at 2 but ends at 1");
    assert!(panic_message(|| sums.sum(..=usize::MAX)).contains("out of range"));
    assert!(panic_message(|| RankSet::from_iter([usize::MAX])).contains("above u32::MAX"));
    assert!(panic_message(|| RankSet::new(0).insert(u32::MAX as usize)).contains("above u32::MAX"));
}
