//! The standard traits.

use std::fmt::Debug;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use crate::{FloatWeights, PrefixSums, RangeMin, RankSet, SignedSums};

fn hash(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// Checks a tree against the list of its items, which `item` makes from rising numbers.
fn behaves_as_a_list<Tree, Item>(
    item: fn(u16) -> Item,
    truncate: fn(&mut Tree, usize),
    clear: fn(&mut Tree),
) where
    Tree: Clone + Debug + Default + Eq + Hash + Send + Sync + Extend<Item> + FromIterator<Item>,
    Tree: TryFrom<Vec<Item>, Error: Debug> + TryFrom<[Item; 2], Error: Debug>,
    Tree: IntoIterator<Item = Item, IntoIter: DoubleEndedIterator + ExactSizeIterator + Clone>,
    Item: Copy + Debug + PartialEq,
{
    let list: Vec<Item> = (0..300).map(item).collect();
    let tree = Tree::try_from(list.clone()).unwrap();
    let items = || tree.clone().into_iter();
    assert_eq!(Vec::from_iter(items()), list);
    assert_eq!([items().len(), items().count()], [300; 2]);
    let picked = [items().nth(7), items().nth_back(7), items().next_back(), items().last()];
    assert_eq!(picked, [7, 292, 299, 299].map(|at| Some(list[at])));

    // Equality and hashes depend on the items, and not on how the tree was built.
    let (pair, mut cut) = (Tree::try_from([item(0), item(1)]).unwrap(), tree.clone());
    truncate(&mut cut, 2);
    assert_eq!((&cut, hash(&cut)), (&pair, hash(&pair)));
    for other in [Tree::from_iter([item(0), item(2)]), Tree::from_iter([item(0)])] {
        assert!(other != pair && hash(&other) != hash(&pair));
    }

    for mut copy in [Tree::default(), (0..5000).map(item).collect()] {
        copy.clone_from(&tree);
        copy.extend([item(300)]);
        assert_eq!(copy, (0..=300).map(item).collect());
        clear(&mut copy);
        assert_eq!((&copy, hash(&copy)), (&Tree::default(), hash(&Tree::default())));
    }
}

#[test]
fn every_tree_behaves_as_a_list() {
    crate::testing::on_every_backend(|| {
        behaves_as_a_list(u64::from, PrefixSums::truncate, PrefixSums::clear);
        behaves_as_a_list(|number| 9 - i64::from(number), SignedSums::truncate, SignedSums::clear);
        behaves_as_a_list(f64::from, FloatWeights::truncate, FloatWeights::clear);
        behaves_as_a_list(|number| 9 - i64::from(number), RangeMin::truncate, RangeMin::clear);
        behaves_as_a_list(usize::from, RankSet::truncate, RankSet::clear);
    });
}

#[test]
fn debug_shows_the_items() {
    let trees: [&dyn Debug; 5] = [
        &PrefixSums::from([1, 2]),
        &SignedSums::from([-1]),
        &FloatWeights::from_iter([0.5]),
        &RangeMin::new(),
        &RankSet::from([70, 3, 3]),
    ];
    assert_eq!(format!("{trees:?}"), "[[1, 2], [-1], [0.5], [], {3, 70}]");
}
