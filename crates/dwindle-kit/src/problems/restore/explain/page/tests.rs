//! The trees that the pages draw, against the library.

use dwindle::restore::{self, Method, Trace};
use dwindle::{Permutation, PrefixSums, RangeMin};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::fenwick_tree::FenwickTree;
use super::scene::Stage;
use super::segment_tree::SegmentTree;
use super::{Data, TREE_LIMIT};
use crate::problem::explanation::Options;
use crate::problems::restore::explain::story::Story;
use crate::wording::Language;

fn permutation(most: usize) -> impl Strategy<Value = Vec<u32>> {
    (1..=most as u32).prop_flat_map(|len| Just((1..=len).collect::<Vec<_>>()).prop_shuffle())
}

/// Half of them have one sum changed, which mostly makes them impossible.
fn sums() -> impl Strategy<Value = Vec<u64>> {
    let typo = prop::option::of((any::<Index>(), prop_oneof![0..20_u64, any::<u64>()]));
    (permutation(TREE_LIMIT), typo).prop_map(|(hidden, typo)| {
        let mut sums = restore::sums(&Permutation::from_one_based(hidden).unwrap());
        if let Some((index, sum)) = typo {
            *index.get_mut(&mut sums) = sum;
        }
        sums
    })
}

/// Checks each node of every scene against the library's state at that scene.
fn check_pictures(sums: &[u64], method: Method, due: impl Fn(&Trace, usize, usize) -> String) {
    let options = Options { limit: TREE_LIMIT, language: Language::English };
    let Data { nodes, scenes, .. } = Data::of(&Story::new(sums, method, options).unwrap());
    assert!(nodes.len() >= sums.len());
    for scene in scenes {
        let steps_done = match scene.stage {
            Stage::Start => 0,
            Stage::Search(index) | Stage::Placed(index) | Stage::Stuck(index) => index,
            Stage::Check(_) | Stage::Answer => sums.len(),
            // An update may be only partly done.
            Stage::Update(_) => continue,
        };
        let mut trace = Trace::new(sums, method).unwrap();
        trace.by_ref().take(steps_done).for_each(drop);
        let picture = &scene.view.picture;
        for (node, state) in nodes.iter().zip(picture) {
            let above = std::iter::successors(node.parent, |&parent| nodes[parent].parent);
            let tags = above.filter_map(|ancestor| picture[ancestor].tag.as_ref());
            let owed: i128 = tags.map(|tag| tag.parse::<i128>().unwrap()).sum();
            let value =
                state.value.parse().map_or("∞".into(), |own: i128| (own + owed).to_string());
            assert_eq!(value, due(&trace, node.first, node.last), "{}", scene.view.caption);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(17),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn the_segment_tree_agrees_with_range_min(
        values in vec(0..9_u64, 1..40),
        updates in vec((any::<[Index; 2]>(), -5..5_i64), 1..30),
    ) {
        let mut tree = SegmentTree::new(&values);
        let mut library: RangeMin = values.iter().map(|&value| value as i64).collect();
        for (ends, change) in updates {
            let mut ends = ends.map(|end| end.index(values.len()));
            ends.sort_unstable();
            tree.add(ends[0] + 1..=ends[1] + 1, change.into(), &mut |_, _| {});
            library.add(ends[0]..=ends[1], change).unwrap();
            let found = (tree.rightmost_min(&mut |_, _| {}) - 1, tree.min[1] as i64);
            prop_assert_eq!(Some(found), library.rightmost_min(..));
        }
    }

    #[test]
    fn the_fenwick_tree_agrees_with_prefix_sums(removals in permutation(40), target in any::<Index>()) {
        let mut tree = FenwickTree::new(removals.len());
        let mut library: PrefixSums = (1..=removals.len() as u64).collect();
        for value in removals {
            let target = target.index(library.sum(..) as usize) as u64;
            prop_assert_eq!(Some(tree.descend(target, drop)), library.search(target));
            tree.remove(value as usize, |_, _| {});
            library.set(value as usize - 1, 0).unwrap();
        }
    }

    #[test]
    fn a_node_and_the_tags_above_it_make_the_least_remainder(sums in sums()) {
        check_pictures(&sums, Method::RangeMin, |trace, first, last| {
            let least = (first - 1..last).filter_map(|position| trace.remainder(position)).min();
            least.map_or("∞".into(), |least| least.to_string())
        });
    }

    #[test]
    fn a_fenwick_node_holds_its_unused_values(sums in sums()) {
        check_pictures(&sums, Method::Fast, |trace, first, last| {
            (first..=last).filter(|&value| trace.is_unused(value as u32)).sum::<usize>().to_string()
        });
    }
}
