use std::ops::Range;

use super::all_ranges;
use crate::OverflowError::{Overflow, Underflow};
use crate::testing::{Random, around, on_every_backend};
use crate::{OverflowError, RangeMin};

fn compare(tree: &RangeMin, model: &[i64], range: Range<usize>, threshold: i64) {
    let at_most = |limit| range.clone().filter(move |&index| model[index] <= limit);
    let least = model[range.clone()].iter().copied().min();
    assert_eq!(tree.min(range.clone()), least);
    let leftmost = least.and_then(|least| at_most(least).next());
    let rightmost = least.and_then(|least| at_most(least).next_back());
    assert_eq!(tree.leftmost_min(range.clone()), leftmost.zip(least));
    assert_eq!(tree.rightmost_min(range.clone()), rightmost.zip(least));
    assert_eq!(tree.first_at_most(range.clone(), threshold), at_most(threshold).next());
    assert_eq!(tree.last_at_most(range.clone(), threshold), at_most(threshold).next_back());
}

fn add(values: &mut [i64], delta: i64) -> Result<(), OverflowError> {
    if values.iter().any(|value| value.checked_add(delta).is_none()) {
        return Err(if delta > 0 { Overflow } else { Underflow });
    }
    values.iter_mut().for_each(|value| *value += delta);
    Ok(())
}

#[test]
fn all_ranges_of_small_sizes() {
    on_every_backend(|| {
        for len in (0..=50).chain([257]) {
            let mut random = Random::new(len as u64);
            let mut small = || random.up_to(6) as i64 - 3;
            let mut model: Vec<i64> = (0..len).map(|_| small()).collect();
            let mut tree: RangeMin = model.iter().copied().collect();
            assert_eq!((tree.len(), tree.is_empty()), (len, len == 0));
            all_ranges(len).for_each(|range| compare(&tree, &model, range, small()));
            for range in all_ranges(len) {
                let delta = small();
                assert_eq!(tree.add(range.clone(), delta), add(&mut model[range], delta));
                assert_eq!(tree.min(..), model.iter().copied().min());
            }
            assert!(tree.iter().eq(model));
        }
    });
}

fn operate(len: usize, number: impl Fn(&mut Random) -> i64) {
    let mut random = Random::new(len as u64);
    let mut model: Vec<i64> = (0..len).map(|_| number(&mut random)).collect();
    let mut tree: RangeMin = model.iter().copied().collect();
    for _ in 0..if len > 5000 { 100 } else { 600 } {
        let (range, index, value) = (random.range(len), random.index(len), number(&mut random));
        match random.up_to(2) {
            0 => assert_eq!(tree.set(index, value), std::mem::replace(&mut model[index], value)),
            _ => assert_eq!(tree.add(range.clone(), value), add(&mut model[range], value)),
        }
        compare(&tree, &model, random.range(len), number(&mut random));
    }
    assert!(tree.iter().eq(model));
}

#[test]
fn random_operations_with_ties_and_at_the_limits() {
    const EDGES: [i64; 8] = [i64::MIN, i64::MIN + 1, -1, 0, 0, 1, i64::MAX - 1, i64::MAX];
    on_every_backend(|| {
        for len in around(&[2, 16, 256, 4096, 65536]) {
            operate(len, |random| random.up_to(8) as i64 - 4);
            operate(len, |random| random.any() as i64 >> random.up_to(63));
            operate(len, |random| EDGES[random.index(EDGES.len())]);
        }
    });
}

#[test]
fn grows_and_shrinks_with_and_without_tracking_maxima() {
    on_every_backend(|| {
        for (len, shift) in around(&[1, 16, 256, 4096]).flat_map(|len| [(len, 60), (len, 0)]) {
            let mut random = Random::new(len as u64);
            let number = |random: &mut Random| random.any() as i64 >> shift;
            let (mut tree, mut model) = (RangeMin::new(), Vec::new());
            for _ in 0..20 {
                let more: Vec<_> =
                    (0..random.index(len + 9)).map(|_| number(&mut random)).collect();
                model.extend(&more);
                tree.extend(more);
                let (range, delta) = (random.range(model.len()), number(&mut random) / 64);
                assert_eq!(tree.add(range.clone(), delta), add(&mut model[range], delta));
                compare(&tree, &model, random.range(model.len()), number(&mut random));

                let kept = [len, random.index(len + 1)][random.index(2)];
                tree.truncate(kept);
                model.truncate(kept);
                compare(&tree, &model, 0..model.len(), i64::MAX);
                assert_eq!(tree.pop(), model.pop());
                assert!(tree.iter().eq(model.iter().copied()));
            }
        }
    });
}

#[test]
fn overflow_is_judged_by_the_range_alone_and_to_the_unit() {
    let mut tree = RangeMin::zeros(3);
    tree.set(0, i64::MAX - 1);
    tree.set(2, i64::MIN + 1);
    assert_eq!((tree.add(..1, 2), tree.add(2.., -2)), (Err(Overflow), Err(Underflow)));
    assert_eq!((tree.add(..1, 1), tree.add(2.., -1)), (Ok(()), Ok(())));
    assert_eq!((tree.add(1..2, i64::MAX), tree.add(..2, i64::MIN)), (Ok(()), Ok(())));
    assert!(tree.iter().eq([-1, -1, i64::MIN]));

    let mut growing = RangeMin::zeros(1);
    let results = [(); 4].map(|()| growing.add(.., 1 << 61));
    assert_eq!(results, [Ok(()), Ok(()), Ok(()), Err(Overflow)]);
}
