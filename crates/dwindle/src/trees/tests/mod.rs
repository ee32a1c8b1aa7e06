//! Each tree against a plain `Vec`.

mod prefix_sums;
mod range_min;
mod rank_set;

use std::ops::{Bound, Range};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::{PrefixSums, RangeMin, RankSet};

fn all_ranges(len: usize) -> impl Iterator<Item = Range<usize>> {
    (0..=len).flat_map(|end| (0..=end).map(move |start| start..end))
}

fn panic_message<T>(action: impl FnOnce() -> T) -> String {
    let payload = catch_unwind(AssertUnwindSafe(action)).err().expect("a panic");
    *payload.downcast().expect("a formatted message")
}

#[test]
fn bad_indices_panic_and_say_why() {
    let (mut sums, mut set, mut min) = (PrefixSums::zeros(3), RankSet::new(3), RangeMin::zeros(3));
    for message in [
        panic_message(|| sums.get(3)),
        panic_message(|| sums.add(3, 1)),
        panic_message(|| sums.subtract(3, 0)),
        panic_message(|| sums.set(3, 1)),
        panic_message(|| set.insert(3)),
        panic_message(|| set.remove(3)),
        panic_message(|| min.get(3)),
        panic_message(|| min.set(3, 1)),
    ] {
        assert_eq!(message, "index 3 is out of range for length 3");
    }
    for message in [
        panic_message(|| sums.prefix_sum(4)),
        panic_message(|| sums.sum(..=3)),
        panic_message(|| set.count(..4)),
        panic_message(|| min.add(..4, 1)),
        panic_message(|| min.min(..4)),
        panic_message(|| min.leftmost_min(..4)),
        panic_message(|| min.last_at_most(..4, 0)),
    ] {
        assert_eq!(message, "range 0..4 is out of range for length 3");
    }
    let backward = (Bound::Excluded(1), Bound::Excluded(1));
    assert_eq!(panic_message(|| sums.sum(backward)), "range starts at 2 but ends at 1");
    assert!(panic_message(|| sums.sum(..=usize::MAX)).contains("out of range"));
    assert!(panic_message(|| RankSet::from_iter([usize::MAX])).contains("above u32::MAX"));
}

#[test]
fn trees_have_the_standard_traits() {
    fn empty<T: Clone + Default + Eq + Send + Sync + std::fmt::Debug>() -> String {
        assert_eq!(T::default(), T::default().clone());
        format!("{:?}", T::default())
    }
    assert_eq!(
        [empty::<PrefixSums>(), empty::<RangeMin>(), empty::<RankSet>()],
        ["[]", "[]", "{}"]
    );

    let row = PrefixSums::from_iter([4, 5, 6]);
    assert_ne!(row, PrefixSums::from_iter([4, 5, 7]));
    assert_ne!(row, PrefixSums::from_iter([4, 5]));
    assert_eq!(
        (row.iter().len(), row.iter().nth(1), row.iter().next_back()),
        (3, Some(5), Some(6))
    );

    let mut set = RankSet::new(500);
    set.extend([3, 70]);
    assert_eq!(set, RankSet::from_iter([70, 3, 3]));
    assert_ne!(set, RankSet::from_iter([3, 71]));
    assert_ne!(set, RankSet::from_iter([3]));
}
