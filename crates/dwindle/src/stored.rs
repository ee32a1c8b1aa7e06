//! The serde forms, which the crate's docs list and `tests/stored.rs` pins.
//!
//! Each is read through `Vec`, which limits what it reserves, whatever length the input claims.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{FloatWeights, Permutation, PrefixSums, RangeMin, RankSet, SignedSums};

/// Stores `$type` as the sequence of its items, from which `$build` makes it again or refuses.
macro_rules! impl_sequence {
    ($type:ty, $item:ty, $build:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.iter().map(|item| item as $item))
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $build(Vec::<$item>::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

impl_sequence!(PrefixSums, u64, Self::try_from_iter);
impl_sequence!(SignedSums, i64, Self::try_from_iter);
impl_sequence!(FloatWeights, f64, Self::try_from_iter);
impl_sequence!(RangeMin, i64, Self::try_from);
impl_sequence!(RankSet, u32, set_of);
impl_sequence!(Permutation, u32, Self::from_zero_based);

fn set_of(members: Vec<u32>) -> Result<RankSet, &'static str> {
    if members.contains(&u32::MAX) {
        return Err("a member of a set must be below 4294967295");
    }
    Ok(members.into_iter().map(|member| member as usize).collect())
}

#[cfg(feature = "rank")]
impl Serialize for crate::codes::Rank {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "rank")]
impl<'de> Deserialize<'de> for crate::codes::Rank {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
