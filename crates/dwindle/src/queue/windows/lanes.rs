//! What the passes need of a vector of 64-bit lanes, at each back end's own width.

use fearless_simd::prelude::*;

pub(super) type Lanes<S> = <S as Simd>::u64s;
pub(super) type Mask<S> = <S as Simd>::mask64s;

/// The most lanes in a vector: a cache line of them.
pub(super) const LINE: usize = 8;

/// Whether a whole vector lies in `values` at both `places`. This one test lets the compiler drop
/// every other bounds check of a pass.
#[inline(always)]
pub(super) fn fit<S: Simd>(values: &[u64], places: [usize; 2]) -> bool {
    values
        .len()
        .checked_sub(Lanes::<S>::LEN)
        .is_some_and(|last| places[0] <= last && places[1] <= last)
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, values: &[u64]) -> Lanes<S> {
    Lanes::<S>::from_slice(simd, &values[..Lanes::<S>::LEN])
}

#[inline(always)]
pub(super) fn store<S: Simd>(lanes: Lanes<S>, values: &mut [u64]) {
    lanes.store_slice(&mut values[..Lanes::<S>::LEN]);
}

/// Where `left < right`, given that both are below 2^63: AVX2 compares only signed lanes.
#[inline(always)]
pub(super) fn less<S: Simd>(left: Lanes<S>, right: Lanes<S>) -> Mask<S> {
    left.bitcast::<S::i64s>().simd_lt(right.bitcast::<S::i64s>())
}

/// Every bit of the `chosen` lanes.
#[inline(always)]
pub(super) fn ones<S: Simd>(chosen: Mask<S>) -> Lanes<S> {
    chosen.to_vector().bitcast()
}

#[inline(always)]
pub(super) fn count<S: Simd>(chosen: Mask<S>) -> usize {
    let bits = chosen.to_bitmask();
    // Not every back end with two lanes can count bits.
    (if Lanes::<S>::LEN == 2 { bits - bits / 2 } else { bits.count_ones().into() }) as usize
}

/// The inclusive prefix sums of `values`, starting from `total`, which is then advanced.
#[inline(always)]
pub(super) fn running_sums<S: Simd>(total: &mut Lanes<S>, mut values: Lanes<S>) -> Lanes<S> {
    values += values.shift_elements_right::<1>(0);
    values += values.shift_elements_right::<2>(0);
    values += values.shift_elements_right::<4>(0);
    let sums = *total + values;
    *total += values[Lanes::<S>::LEN - 1];
    sums
}

/// [`running_sums`] of a one in each `chosen` lane. A table is quicker than moving lanes.
#[inline(always)]
pub(super) fn running_counts<S: Simd>(total: &mut Lanes<S>, chosen: Mask<S>) -> Lanes<S> {
    #[repr(align(64))]
    struct Table([[u64; LINE]; 1 << LINE]);
    static COUNTS: Table = {
        let mut rows = [[0; LINE]; 1 << LINE];
        let mut cell = 0;
        while cell < LINE << LINE {
            let (bits, lane) = (cell / LINE, cell % LINE);
            rows[bits][lane] = (bits % (2 << lane)).count_ones() as u64;
            cell += 1;
        }
        Table(rows)
    };
    let row = &COUNTS.0[usize::from(chosen.to_bitmask() as u8)];
    let counts = *total + load(total.token(), row);
    *total += row[LINE - 1];
    counts
}

/// Moves the `chosen` lanes to the front, and leaves anything in the others. With two lanes a
/// select is enough, and is cheaper than the byte shuffle that the general `compress` may use.
#[inline(always)]
pub(super) fn compress<S: Simd>(values: Lanes<S>, chosen: Mask<S>) -> Lanes<S> {
    if Lanes::<S>::LEN == 2 {
        return chosen.select(values, Lanes::<S>::splat(values.token(), values[1]));
    }
    #[cfg(target_arch = "x86_64")]
    if Lanes::<S>::LEN == 4
        && let Some(avx2) = values.token().level().as_avx2()
    {
        return load(values.token(), &compress_four(avx2, values.as_slice(), chosen.to_bitmask()));
    }
    values.compress(chosen)
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// [`compress`] in one shuffle. The general one also clears the other lanes.
    #[inline(always)]
    fn compress_four(avx2: Avx2, values: &[u64], chosen: u64) -> [u64; 4] {
        use fearless_simd::{u32x8, u64x4};

        use crate::trees::node::Node;

        /// For each mask, the 32-bit halves of its lanes.
        static HALVES: [Node<u32, 8>; 16] = {
            let mut rows = [Node([0; 8]); 16];
            let mut cell = 0_usize;
            while cell < 16 * 8 {
                let (mask, half) = (cell / 8, cell % 8);
                // An unchosen lane's entry is overwritten by the next chosen lane.
                let rank = (mask % (1 << (half / 2))).count_ones() as usize;
                rows[mask].0[2 * rank + half % 2] = half as u32;
                cell += 1;
            }
            rows
        };
        let values = u64x4::from_slice(avx2, values);
        let halves = u32x8::simd_from(avx2, HALVES[chosen as usize % 16].0);
        let packed = std::arch::x86_64::_mm256_permutevar8x32_epi32(values.into(), halves.into());
        u64x4::simd_from(avx2, packed).into()
    }
);

/// Compressed values, followed by at least a vector of padding.
pub(super) struct Packed<'a> {
    values: &'a [u64],
    taken: usize,
}

impl<'a> Packed<'a> {
    #[inline(always)]
    pub fn new(values: &'a [u64]) -> Self {
        Self { values, taken: 0 }
    }

    /// The next values in the `chosen` lanes, and zero in the others.
    #[inline(always)]
    pub fn expand_next<S: Simd>(&mut self, simd: S, chosen: Mask<S>) -> Lanes<S> {
        assert!(fit::<S>(self.values, [self.taken; 2]));
        let next = &self.values[self.taken..][..Lanes::<S>::LEN];
        self.taken += count::<S>(chosen);
        if Lanes::<S>::LEN == 2 {
            let second = chosen.to_bitmask() as usize % 2;
            return Lanes::<S>::from_fn(simd, |lane| next[lane * second]) & ones::<S>(chosen);
        }
        load(simd, next).expand(chosen)
    }
}
