use super::all_ranges;
use crate::OverflowError::{Overflow, Underflow};
use crate::PrefixSums;
use crate::testing::{Random, around, on_every_backend};

fn search(weights: &[u64], mut target: u64) -> Option<(usize, u64)> {
    for (index, &weight) in weights.iter().enumerate() {
        if target < weight {
            return Some((index, target));
        }
        target -= weight;
    }
    None
}

#[test]
fn all_ranges_and_targets_of_small_sizes() {
    on_every_backend(|| {
        for len in (0..=50).chain(around(&[256])) {
            let mut random = Random::new(len as u64);
            let weights: Vec<u64> = (0..len).map(|_| random.up_to(3)).collect();
            let tree: PrefixSums = weights.iter().copied().collect();
            assert_eq!((tree.len(), tree.is_empty()), (len, len == 0));
            for range in all_ranges(len) {
                assert_eq!(tree.sum(range.clone()), weights[range].iter().sum());
            }
            for target in 0..tree.total() + 2 {
                assert_eq!(tree.search(target), search(&weights, target));
            }
        }
    });
}

#[test]
fn random_operations_up_to_the_limits() {
    on_every_backend(|| {
        for len in around(&[1, 16, 256, 4096, 65536]) {
            let mut random = Random::new(len as u64);
            let mut model: Vec<u64> = (0..len).map(|_| random.up_to(9)).collect();
            let mut tree: PrefixSums = model.iter().copied().collect();
            for _ in 0..600 {
                operate(&mut random, &mut tree, &mut model);
                let range = random.range(model.len());
                assert_eq!(tree.sum(range.clone()), model[range].iter().sum());
                let target = random.up_to(tree.total());
                assert_eq!(tree.search(target), search(&model, target));
            }
            assert!(tree.iter().eq(model));
        }
    });
}

fn operate(random: &mut Random, tree: &mut PrefixSums, model: &mut Vec<u64>) {
    let room = u64::MAX - model.iter().sum::<u64>();
    let amount = [random.scaled(), random.scaled(), room, room.saturating_add(1)][random.index(4)];
    let fits = |old: u64| if amount <= room + old { Ok(()) } else { Err(Overflow) };
    let operation = random.up_to(4);
    if operation == 0 || model.is_empty() {
        return assert_eq!(tree.push(amount), fits(0).map(|()| model.push(amount)));
    }
    let index = random.index(model.len());
    let weight = &mut model[index];
    match operation {
        1 => assert_eq!(tree.pop(), model.pop()),
        2 => assert_eq!(tree.add(index, amount), fits(0).map(|()| *weight += amount)),
        3 => assert_eq!(
            tree.set(index, amount),
            fits(*weight).map(|()| std::mem::replace(weight, amount))
        ),
        _ => {
            let expected = weight.checked_sub(amount).map(|rest| *weight = rest).ok_or(Underflow);
            assert_eq!(tree.subtract(index, amount), expected);
        }
    }
}

#[test]
fn grows_and_shrinks_through_every_height() {
    on_every_backend(|| {
        let mut tree = PrefixSums::new();
        for _ in 0..2 {
            for weight in 1..=70_000_u64 {
                tree.extend([weight]);
                assert_eq!(tree.search(weight * (weight - 1) / 2), Some((weight as usize - 1, 0)));
            }
            assert_eq!(tree, (1..=70_000).collect());
            assert!(std::iter::from_fn(|| tree.pop()).eq((1..=70_000).rev()));
        }
    });
}

#[test]
fn building_refuses_a_total_that_overflows() {
    assert_eq!(PrefixSums::try_from_iter([u64::MAX, 0]).map(|tree| tree.total()), Ok(u64::MAX));
    assert_eq!(PrefixSums::try_from_iter([u64::MAX, 1, 0]), Err(Overflow));
    assert!(Overflow.to_string().starts_with("overflow"));
    assert!(Underflow.to_string().starts_with("underflow"));
}
