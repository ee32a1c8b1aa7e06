//! The standard traits of a tree that is a row of numbers.

use std::ops::Range;

use super::{PrefixSums, RangeMin};

/// The numbers of a tree, in order. `Tree` is the tree itself, or a reference to it.
#[derive(Clone, Debug)]
pub struct Items<Tree> {
    pub(super) tree: Tree,
    pub(super) indices: Range<usize>,
}

/// The iterator of [`PrefixSums::iter`].
#[derive(Clone, Debug)]
pub struct Weights<'a> {
    pub(super) tree: &'a PrefixSums,
    pub(super) indices: Range<usize>,
}

/// The iterator of [`RangeMin::iter`].
#[derive(Clone, Debug)]
pub struct Values<'a> {
    pub(super) tree: &'a RangeMin,
    pub(super) indices: Range<usize>,
}

/// Makes `$tree`, a row or a reference to one, iterable by `$iter`.
macro_rules! impl_iteration {
    ($tree:ty, $iter:ty, $item:ty $(, $lifetime:lifetime)?) => {
        impl<$($lifetime)?> IntoIterator for $tree {
            type Item = $item;
            type IntoIter = $iter;

            fn into_iter(self) -> Self::IntoIter {
                Self::IntoIter { indices: 0..self.len(), tree: self }
            }
        }

        impl<$($lifetime)?> Iterator for $iter {
            type Item = $item;

            fn next(&mut self) -> Option<$item> {
                self.indices.next().map(|index| self.tree.get(index))
            }

            fn nth(&mut self, n: usize) -> Option<$item> {
                self.indices.nth(n).map(|index| self.tree.get(index))
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.indices.size_hint()
            }

            fn count(self) -> usize {
                self.len()
            }

            fn last(mut self) -> Option<$item> {
                self.next_back()
            }
        }

        impl<$($lifetime)?> DoubleEndedIterator for $iter {
            fn next_back(&mut self) -> Option<$item> {
                self.indices.next_back().map(|index| self.tree.get(index))
            }

            fn nth_back(&mut self, n: usize) -> Option<$item> {
                self.indices.nth_back(n).map(|index| self.tree.get(index))
            }
        }

        impl<$($lifetime)?> ExactSizeIterator for $iter {}

        impl<$($lifetime)?> std::iter::FusedIterator for $iter {}
    };
}

/// Gives `$tree`, which has `zeros`, `len`, `get` and `truncate`, its iterators, and through them
/// `Debug`, equality and `Hash`, so that all of them see the logical contents and never the layout.
macro_rules! impl_row_traits {
    ($tree:ident, $borrowing_iter:ty, $item:ty) => {
        $crate::trees::row::impl_iteration!($tree, $crate::iter::Items<$tree>, $item);
        $crate::trees::row::impl_iteration!(&'a $tree, $borrowing_iter, $item, 'a);

        impl $tree {
            /// Empties the row, and keeps the memory. O(log n).
            pub fn clear(&mut self) {
                self.truncate(0);
            }
        }

        impl std::fmt::Debug for $tree {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_list().entries(self).finish()
            }
        }

        impl PartialEq for $tree {
            fn eq(&self, other: &Self) -> bool {
                self.len() == other.len() && self.iter().eq(other)
            }
        }

        impl Eq for $tree {}

        impl std::hash::Hash for $tree {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                state.write_usize(self.len());
                // No tree holds a NaN or a negative zero, so equal numbers have equal bytes.
                self.iter().for_each(|item| state.write(&item.to_ne_bytes()));
            }
        }

        impl Default for $tree {
            fn default() -> Self {
                Self::zeros(0)
            }
        }
    };
}

/// Lets `$tree` be made from a vector, an array or a slice, as it is collected.
macro_rules! impl_from_lists {
    ($tree:ident, $item:ty) => {
        impl From<&[$item]> for $tree {
            /// Collects the items, and panics where [`from_iter`](Self::from_iter) does.
            #[track_caller]
            fn from(items: &[$item]) -> Self {
                Self::from_iter(items.iter().copied())
            }
        }

        impl From<Vec<$item>> for $tree {
            /// Collects the items, and panics where [`from_iter`](Self::from_iter) does.
            #[track_caller]
            fn from(items: Vec<$item>) -> Self {
                Self::from(items.as_slice())
            }
        }

        impl<const N: usize> From<[$item; N]> for $tree {
            /// Collects the items, and panics where [`from_iter`](Self::from_iter) does.
            #[track_caller]
            fn from(items: [$item; N]) -> Self {
                Self::from(items.as_slice())
            }
        }
    };
}

/// Lets `$tree` collect references, and be extended by them.
///
/// A tree that was released without this can never have it. While `FromIterator` has one item type,
/// `words.map(|word| word.parse().unwrap()).collect()` infers that type; with two it is an error.
macro_rules! impl_from_references {
    ($tree:ident, $item:ty) => {
        impl<'a> FromIterator<&'a $item> for $tree {
            /// Collects copies of the items, and panics where that does.
            #[track_caller]
            fn from_iter<I: IntoIterator<Item = &'a $item>>(items: I) -> Self {
                Self::from_iter(items.into_iter().copied())
            }
        }

        impl<'a> Extend<&'a $item> for $tree {
            /// Appends copies of the items, and panics where that does.
            #[track_caller]
            fn extend<I: IntoIterator<Item = &'a $item>>(&mut self, items: I) {
                self.extend(items.into_iter().copied());
            }
        }
    };
}

pub(super) use {impl_from_lists, impl_from_references, impl_iteration, impl_row_traits};
