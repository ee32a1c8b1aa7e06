//! A `Clone` that reuses memory.

/// `Clone` for a struct, field by field. The derived `clone_from` would allocate afresh.
macro_rules! impl_clone {
    ([$($generics:tt)*] $type:ty { $($field:ident),+ }) => {
        impl<$($generics)*> Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),+ }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)+
            }
        }
    };
    ($type:ident $fields:tt) => {
        impl_clone!([] $type $fields);
    };
}

pub(super) use impl_clone;
