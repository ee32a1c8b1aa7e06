use std::cell::Cell;

use super::{all_or_nothing, all_ranges, batch};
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
fn batches_answer_as_a_list_does_and_change_all_or_nothing() {
    on_every_backend(|| {
        for len in around(&[2, 8, 16, 64, 256, 512, 4096, 65536]) {
            let mut random = Random::new(len as u64);
            let mut model: Vec<u64> = (0..len).map(|_| random.up_to(9)).collect();
            let mut tree = PrefixSums::from(model.as_slice());
            for _ in 0..if len > 1000 { 6 } else { 40 } {
                update_in_a_batch(&mut random, &mut tree, &mut model);
                query_in_batches(&mut random, &tree, &model);
            }
            assert!(tree.iter().eq(model));
        }
    });
    let mut found = [Some((1, 1)); 2];
    PrefixSums::zeros(5).search_many(&[0, 1], &mut found);
    assert_eq!(found, [None; 2]);
}

fn update_in_a_batch(random: &mut Random, tree: &mut PrefixSums, model: &mut Vec<u64>) {
    let most = [1, 1000, u64::MAX / 40][random.index(3)];
    let updates = batch(random, |random| (random.index(model.len()), random.up_to(most)));
    let total = Cell::new(model.iter().sum::<u64>());
    let operation = random.index(3);
    let expected = all_or_nothing(model, &updates, |model, (index, operand)| {
        let (old, wide) = (i128::from(model[index]), i128::from(operand));
        let new = [old + wide, old - wide, wide][operation];
        if new < 0 {
            return Err(Underflow);
        }
        total.set(u64::try_from(i128::from(total.get()) - old + new).or(Err(Overflow))?);
        model[index] = new as u64;
        Ok(())
    });
    let update = [PrefixSums::add_many, PrefixSums::subtract_many, PrefixSums::set_many][operation];
    assert_eq!(update(tree, &updates), expected);
}

fn query_in_batches(random: &mut Random, tree: &PrefixSums, model: &[u64]) {
    let mut running = vec![0];
    model.iter().for_each(|weight| running.push(running[running.len() - 1] + weight));
    assert_eq!(tree.total(), running[model.len()]);

    let ends = batch(random, |random| random.index(running.len()));
    let mut sums = vec![1; ends.len()];
    tree.prefix_sum_many(&ends, &mut sums);
    assert!(sums.into_iter().eq(ends.iter().map(|&end| running[end])));

    let beyond = tree.total().saturating_add(tree.total() / 8);
    let targets = batch(random, |random| random.up_to(beyond));
    let mut found = vec![Some((0, 0)); targets.len()];
    tree.search_many(&targets, &mut found);
    for (target, found) in targets.into_iter().zip(found) {
        let index = running.partition_point(|&sum| sum <= target) - 1;
        assert_eq!(found, (index < model.len()).then(|| (index, target - running[index])));
    }
}

#[test]
fn truncates_to_any_length_and_grows_again() {
    on_every_backend(|| {
        let mut random = Random::new(1);
        for len in around(&[1, 8, 16, 64, 256, 512, 4096, 5000]) {
            let mut model: Vec<u64> = (0..5000).map(|_| random.up_to(9)).collect();
            let mut tree = PrefixSums::from(model.clone());
            tree.truncate(len);
            model.truncate(len);
            for more in [0, 1, 600] {
                model.extend(1..=more);
                tree.extend(1..=more);
                query_in_batches(&mut random, &tree, &model);
                assert!(tree.iter().eq(model.iter().copied()));
            }
        }
    });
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
