use std::collections::BTreeSet;
use std::ops::Bound;

use super::all_ranges;
use crate::RankSet;
use crate::testing::{Random, around, on_every_backend};

/// `members` is sorted. `value` is asked about both as a value and as a rank.
fn compare_at(set: &RankSet, members: &[usize], value: usize) {
    let below = members.partition_point(|&member| member < value);
    let through = members.partition_point(|&member| member <= value);
    assert_eq!((set.len(), set.is_empty()), (members.len(), members.is_empty()));
    assert_eq!(set.contains(value), through > below);
    assert_eq!(set.rank(value), below);
    assert_eq!(set.select(value), members.get(value).copied());
    assert_eq!(set.predecessor(value), members[..below].last().copied());
    assert_eq!(set.successor(value), members.get(through).copied());
    assert_eq!(set.floor(value), members[..through].last().copied());
    assert_eq!(set.ceiling(value), members.get(below).copied());
    assert_eq!(
        [set.first(), set.last()],
        [members.first(), members.last()].map(|end| end.copied())
    );
}

#[test]
fn all_values_and_ranges_of_small_sizes() {
    on_every_backend(|| {
        for universe in 0..=130 {
            let mut random = Random::new(universe as u64);
            let sparseness = [0, 1, 30][universe % 3];
            let members: Vec<_> = (0..universe).filter(|_| random.up_to(sparseness) == 0).collect();
            let mut set = RankSet::new(universe);
            set.extend(members.iter().copied());
            assert_eq!(set.universe(), universe);
            for value in (0..universe + 70).chain([usize::MAX]) {
                compare_at(&set, &members, value);
            }
            for range in all_ranges(universe + 2) {
                let inside = members.iter().filter(|member| range.contains(member));
                assert_eq!(set.count(range.clone()), inside.clone().count());
                assert!(universe % 16 > 2 || set.range(range.clone()).eq(inside.copied()));
            }
        }
    });
}

#[test]
fn random_operations_on_full_and_sparse_sets() {
    on_every_backend(|| {
        for universe in around(&[2, 64, 1024, 16384, 262_144]) {
            let mut random = Random::new(universe as u64);
            operate(&mut random, RankSet::full(universe), (0..universe).collect());
            operate(&mut random, RankSet::new(universe), Vec::new());
            let thirds = || (0..universe).step_by(3);
            operate(&mut random, thirds().rev().collect(), thirds().collect());
        }
    });
}

fn operate(random: &mut Random, mut set: RankSet, mut members: Vec<usize>) {
    for _ in 0..500 {
        let value = random.index(set.universe());
        let place = members.binary_search(&value);
        match random.up_to(3) {
            0 => assert_eq!(set.remove(value), place.map(|at| members.remove(at)).is_ok()),
            1 => {
                let rank = random.index(members.len() + 1);
                let expected = (rank < members.len()).then(|| members.remove(rank));
                assert_eq!(set.remove_nth(rank), expected);
            }
            _ => assert_eq!(
                set.insert(value),
                place.map_err(|at| members.insert(at, value)).is_err()
            ),
        }
        compare_at(&set, &members, random.index(set.universe()));
        compare_at(&set, &members, random.index(members.len() + 1));
    }
    assert_eq!(set.iter().len(), members.len());
    assert!(set.iter().eq(members.iter().copied()));
    assert!(set.iter().rev().eq(members.into_iter().rev()));
}

#[test]
fn grows_on_insert_and_answers_beyond_its_universe() {
    on_every_backend(|| {
        let mut random = Random::new(1);
        let (mut set, mut model) = (RankSet::default(), BTreeSet::new());
        for bound in (0..2100).map(|step| 1 << (step / 100)) {
            let [value, other] = [bound, 2 * bound].map(|bound| random.index(bound));
            assert_eq!(set.insert(value), model.insert(value));
            assert_eq!(set.remove(other), model.remove(&other));
            if random.up_to(200) == 0 {
                let kept = random.index(model.len() + 2);
                set.truncate(kept);
                model = model.into_iter().take(kept).collect();
            }
            compare_at(&set, &Vec::from_iter(model.iter().copied()), other);
            assert_eq!(set.count(other..=usize::MAX), model.range(other..).count());
        }
        assert!(!set.remove(usize::MAX));
        let backward = (Bound::Included(1000), Bound::Excluded(1));
        assert_eq!((set.count(backward), set.range(backward).next()), (0, None));

        let universe = set.universe();
        set.clear();
        compare_at(&set, &[], 0);
        assert_eq!(set.universe(), universe);
    });
}

#[test]
fn iterators_skip_from_both_ends() {
    fn skip_randomly(
        random: &mut Random,
        mut members: impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone,
        mut model: impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone,
    ) {
        for _ in 0..30 {
            let (ours, theirs) = (|| members.clone(), || model.clone());
            assert_eq!([ours().len(), ours().count()], [theirs().len(); 2]);
            assert_eq!([ours().last(), ours().max()], [theirs().last(); 2]);
            assert_eq!(ours().min(), theirs().next());
            let skipped = [0, 1, random.index(60)][random.index(3)];
            match random.index(2) {
                0 => assert_eq!(members.nth(skipped), model.nth(skipped)),
                _ => assert_eq!(members.nth_back(skipped), model.nth_back(skipped)),
            }
        }
    }
    on_every_backend(|| {
        for seed in 0..30 {
            let mut random = Random::new(seed);
            let model: Vec<usize> = (0..3000).filter(|_| random.up_to(seed) == 0).collect();
            let (set, range) = (RankSet::from(model.as_slice()), random.range(3100));
            let inside: Vec<_> = model.iter().copied().filter(|at| range.contains(at)).collect();
            skip_randomly(&mut random, set.range(range), inside.into_iter());
            skip_randomly(&mut random, set.into_iter(), model.into_iter());
        }
    });
}

#[test]
fn iteration_from_both_ends_meets_once() {
    let set = RankSet::from_iter([1, 100, 1000]);
    let mut members = set.iter();
    let seen = [members.next(), members.next_back(), members.next(), members.next_back()];
    assert_eq!(seen, [Some(1), Some(1000), Some(100), None]);
    assert_eq!(set.universe(), 1001);
}
