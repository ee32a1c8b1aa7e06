//! The standard traits of a tree that is a row of numbers.

/// Gives `$tree`, which has `len` and `get`, the iterator `$iter`, and through it `Debug`,
/// equality and `Default`, so that all of them see the logical contents and never the layout.
macro_rules! impl_row_traits {
    ($tree:ident, $iter:ident, $item:ty) => {
        #[doc = concat!("The iterator of [`", stringify!($tree), "::iter`].")]
        #[derive(Clone, Debug)]
        pub struct $iter<'a> {
            tree: &'a $tree,
            indices: std::ops::Range<usize>,
        }

        impl Iterator for $iter<'_> {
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
        }

        impl DoubleEndedIterator for $iter<'_> {
            fn next_back(&mut self) -> Option<$item> {
                self.indices.next_back().map(|index| self.tree.get(index))
            }
        }

        impl ExactSizeIterator for $iter<'_> {}

        impl std::iter::FusedIterator for $iter<'_> {}

        impl<'a> IntoIterator for &'a $tree {
            type Item = $item;
            type IntoIter = $iter<'a>;

            fn into_iter(self) -> $iter<'a> {
                $iter { tree: self, indices: 0..self.len() }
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

        impl Default for $tree {
            fn default() -> Self {
                Self::zeros(0)
            }
        }
    };
}

pub(super) use impl_row_traits;
