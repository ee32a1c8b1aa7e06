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
            for range in all_ranges(universe) {
                let inside = members.iter().filter(|member| range.contains(member));
                assert_eq!(set.count(range.clone()), inside.count());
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
fn iteration_from_both_ends_meets_once() {
    let set = RankSet::from_iter([1, 100, 1000]);
    let mut members = set.iter();
    let seen = [members.next(), members.next_back(), members.next(), members.next_back()];
    assert_eq!(seen, [Some(1), Some(1000), Some(100), None]);
    assert_eq!(set.universe(), 1001);
}
