use super::*;
use crate::testing::{Random, all_permutations};

#[test]
fn reads_as_its_list_and_prints_from_one() {
    let permutation = Permutation::try_from(vec![2, 0, 1]).unwrap();
    assert_eq!((permutation[0], &permutation[1..]), (2, &[0, 1][..]));
    assert_eq!(permutation.as_ref(), [2, 0, 1]);
    assert!(permutation.iter().eq([2, 0, 1]) && permutation.clone().into_iter().eq(&permutation));
    assert_eq!(
        format!("{permutation}|{permutation:2}|{}", Permutation::default()),
        "3 1 2| 3  1  2|"
    );
    assert_eq!(Vec::from(permutation), [2, 0, 1]);
    assert!(Permutation::try_from(vec![1, 2]).is_err());
}

#[test]
fn composing_rearranges_as_one_permutation_after_the_other() {
    let rearranged =
        |items: &[char], by: &[u32]| Vec::from_iter(by.iter().map(|&at| items[at as usize]));
    let (items, all) = (['a', 'b', 'c', 'd'], all_permutations(4));
    for (outer, inner) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
        let both = Permutation::new_unchecked(outer.clone())
            .compose(&Permutation::new_unchecked(inner.clone()));
        assert_eq!(
            rearranged(&items, both.as_slice()),
            rearranged(&rearranged(&items, outer), inner)
        );
    }
}

#[test]
fn sorting_keeps_equal_items_in_order() {
    for len in [0, 1, 10, 500] {
        let mut random = Random::new(len);
        let items: Vec<u64> = (0..len).map(|_| random.up_to(5)).collect();
        let holders =
            |value| (0..).zip(&items).filter(move |pair| *pair.1 == value).map(|pair| pair.0);
        assert!(Permutation::sorting(&items).iter().eq((0..=5).flat_map(holders)));
        let falling = Permutation::sorting_by(&items, |one, other| other.cmp(one));
        assert!(falling.iter().eq((0..=5).rev().flat_map(holders)));
    }
}
