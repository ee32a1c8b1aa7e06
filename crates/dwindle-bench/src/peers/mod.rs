//! The same problems, solved as a good contestant would with the usual tools. Like ours, each
//! answer counts from 0. None of them checks its input.

mod treap;

use ac_library::{LazySegtree, MapMonoid, Min};
use ftree::FenwickTree;

pub use self::treap::queue_on_treap;

/// Range add with range minimum, for `ac-library-rs`.
pub struct AddMin;

impl MapMonoid for AddMin {
    type M = Min<i64>;
    type F = i64;

    fn identity_map() -> i64 {
        0
    }

    /// It wraps only in the tree's padding, which no query or search ever reports.
    fn mapping(delta: &i64, least: &i64) -> i64 {
        least.wrapping_add(*delta)
    }

    fn composition(outer: &i64, inner: &i64) -> i64 {
        outer + inner
    }
}

pub fn restore_on_ftree(sums: &[u64]) -> Vec<u32> {
    let mut unused: FenwickTree<u64> = (1..=sums.len() as u64).collect();
    let mut elements = vec![0; sums.len()];
    for (element, &sum) in elements.iter_mut().zip(sums).rev() {
        let index = unused.index_of(sum + 1);
        unused.sub_at(index, index as u64 + 1);
        *element = index as u32;
    }
    elements
}

pub fn restore_on_lazy_segtree(sums: &[u64]) -> Vec<u32> {
    let len = sums.len();
    let mut tree: LazySegtree<AddMin> =
        sums.iter().map(|&sum| sum as i64).collect::<Vec<_>>().into();
    let mut elements = vec![0; len];
    for element in 0..len as u32 {
        let position = tree.min_left(len, |least| least > 0) - 1;
        elements[position] = element;
        tree.set(position, i64::MAX);
        tree.apply_range(position + 1.., -i64::from(element + 1));
    }
    elements
}

/// A Fenwick tree of `len` ones.
pub fn all_unused(len: usize) -> FenwickTree<u32> {
    std::iter::repeat_n(1, len).collect()
}

pub fn remove_nth_on_ftree(unused: &mut FenwickTree<u32>, rank: u32) -> usize {
    let index = unused.index_of(rank + 1);
    unused.sub_at(index, 1);
    index
}

pub fn lehmer_on_ftree(elements: &[u32]) -> Vec<u32> {
    let mut unused = all_unused(elements.len());
    let digit = |&element: &u32| {
        unused.sub_at(element as usize, 1);
        unused.prefix_sum(element as usize, 0)
    };
    elements.iter().map(digit).collect()
}

pub fn from_lehmer_on_ftree(code: &[u32]) -> Vec<u32> {
    let mut unused = all_unused(code.len());
    code.iter().map(|&digit| remove_nth_on_ftree(&mut unused, digit) as u32).collect()
}
