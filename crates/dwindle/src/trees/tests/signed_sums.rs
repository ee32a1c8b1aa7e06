use super::{all_or_nothing, all_ranges, batch};
use crate::OverflowError::{Overflow, Underflow};
use crate::testing::{Random, around, on_every_backend};
use crate::{OverflowError, SignedSums};

/// Puts `value` at `index`, if the values of its sign then add up to an `i64`.
fn put(model: &mut [i64], index: usize, value: i128) -> Result<(), OverflowError> {
    let others = model[..index].iter().chain(&model[index + 1..]).map(|&other| i128::from(other));
    let sum = value + others.filter(|other| other.signum() == value.signum()).sum::<i128>();
    i64::try_from(sum).map_err(|_| if sum > 0 { Overflow } else { Underflow })?;
    model[index] = value as i64;
    Ok(())
}

fn set(model: &mut [i64], (index, value): (usize, i64)) -> Result<(), OverflowError> {
    put(model, index, value.into())
}

fn add(model: &mut [i64], (index, delta): (usize, i64)) -> Result<(), OverflowError> {
    put(model, index, i128::from(model[index]) + i128::from(delta))
}

#[test]
fn all_ranges_of_small_sizes() {
    on_every_backend(|| {
        for len in (0..=50).chain([257]) {
            let mut random = Random::new(len as u64);
            let model: Vec<i64> = (0..len).map(|_| random.any() as i64 >> 9).collect();
            let tree: SignedSums = model.iter().collect();
            assert_eq!((tree.len(), tree.is_empty()), (len, len == 0));
            for range in all_ranges(len) {
                assert_eq!(tree.prefix_sum(range.end), model[..range.end].iter().sum());
                assert_eq!(tree.sum(range.clone()), model[range].iter().sum());
            }
        }
    });
}

#[test]
fn random_operations_up_to_the_limits() {
    on_every_backend(|| {
        for len in around(&[2, 16, 64, 256, 4096]) {
            let mut random = Random::new(len as u64);
            let mut model: Vec<i64> = (0..len).map(|_| random.any() as i64 >> 60).collect();
            let mut tree = SignedSums::from(model.clone());
            for shift in
                (0..if len > 1000 { 40 } else { 300 }).map(|step| [40, 6, 0][step / 10 % 3])
            {
                operate(&mut random, shift, &mut tree, &mut model);
                let range = random.range(model.len());
                assert_eq!(tree.sum(range.clone()), model[range].iter().sum());
                assert_eq!(tree.total(), model.iter().sum());
            }
            let ends = batch(&mut random, |random| random.index(model.len() + 1));
            let mut sums = vec![1; ends.len()];
            tree.prefix_sum_many(&ends, &mut sums);
            assert!(sums.into_iter().eq(ends.iter().map(|&end| model[..end].iter().sum())));
            assert!(tree.iter().eq(model));
        }
    });
}

fn operate(random: &mut Random, shift: u32, tree: &mut SignedSums, model: &mut Vec<i64>) {
    let len = model.len();
    let update = |random: &mut Random| (random.index(len.max(1)), random.any() as i64 >> shift);
    let (index, value) = update(random);
    let updates = batch(random, update);
    match if model.is_empty() { 0 } else { random.index(8) } {
        0 | 1 => {
            model.push(0);
            let expected = set(model, (len, value)).inspect_err(|_| model.truncate(len));
            assert_eq!(tree.push(value), expected);
        }
        2 => assert_eq!(tree.pop(), model.pop()),
        3 => {
            tree.truncate(len - index % 3);
            model.truncate(len - index % 3);
        }
        4 => assert_eq!(tree.add(index, value), add(model, (index, value))),
        5 => {
            let old = model[index];
            assert_eq!(tree.set(index, value), set(model, (index, value)).map(|()| old));
        }
        6 => assert_eq!(tree.add_many(&updates), all_or_nothing(model, &updates, add)),
        _ => assert_eq!(tree.set_many(&updates), all_or_nothing(model, &updates, set)),
    }
}

#[test]
fn each_sign_may_reach_its_limit_and_no_further() {
    let mut tree = SignedSums::from([i64::MAX - 1, i64::MIN + 1, 0, 0]);
    assert_eq!((tree.add(2, 2), tree.add(3, -2)), (Err(Overflow), Err(Underflow)));
    assert_eq!((tree.add(2, 1), tree.add(3, -1)), (Ok(()), Ok(())));
    assert_eq!(
        (tree.add(0, 2), tree.add(1, -2), tree.total()),
        (Err(Overflow), Err(Underflow), -1)
    );
    assert_eq!(SignedSums::try_from_iter([i64::MAX, -1, 1]), Err(Overflow));
    assert_eq!(SignedSums::try_from_iter([i64::MIN, 1, -1]), Err(Underflow));

    // Changes that cancel may go on for ever.
    let mut alternating = SignedSums::zeros(2);
    for delta in [1 << 61, -1 << 61].repeat(20) {
        assert_eq!(
            (alternating.add(0, delta), alternating.add_many(&[(1, delta)])),
            (Ok(()), Ok(()))
        );
    }
    assert_eq!(alternating.add_many(&[(0, i64::MAX), (1, 1)]), Err(Overflow));
    assert!(alternating.iter().eq([0, 0]));
}
