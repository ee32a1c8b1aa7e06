//! Making integers past 64 bits.
//!
//! The style chooses a place on a 64-bit scale, and that place is carried over to the real range.
//! So huge integers come tiny, uniform and at their bounds when the other values do.

use fastrand::Rng;
use num_bigint::{BigInt, Sign};

use super::Maker;
use crate::huge::Huge;

const SCALE: i64 = 1 << 60;
/// A place this near to 0 or to the end of the scale keeps its distance from there.
const NEAR: i64 = 1 << 20;
/// Few uniform places are below this. Such a place gives a round number.
const LOW: i64 = SCALE >> 6;

impl Maker<'_> {
    pub(super) fn huge(&mut self, huge: &Huge) {
        let least = if huge.low < BigInt::ZERO { -SCALE } else { 0 };
        let place = self.style.element(huge.slot, (least, SCALE));
        let (random, zero) = (&mut self.style.random, huge.clamp(BigInt::ZERO));
        let end = if place < 0 { &huge.low } else { &huge.high };
        let value = huge.clamp(match place.abs() {
            ..NEAR => zero + place,
            NEAR..LOW => round(end.bits(), random) * place.signum(),
            distance if SCALE - distance < NEAR => end - place.signum() * (SCALE - distance),
            distance => share(end - &zero, distance, random) + zero,
        });
        self.scope.record_huge(&value);
        self.text.word(&value.to_string());
    }
}

/// At or beside a power of 2 or 10, of at most so many bits. Half are near the limits of 64 bits.
fn round(most_bits: u64, random: &mut Rng) -> BigInt {
    let bits = if random.bool() { random.u64(..=most_bits) } else { random.u64(63..=64) };
    let (base, exponent) = if random.bool() { (2, bits) } else { (10, bits * 3 / 10) };
    BigInt::from(base).pow(exponent as u32) + random.i64(-1..=1)
}

/// About `distance / SCALE` of the width, with random digits below the scale's precision.
fn share(width: BigInt, distance: i64, random: &mut Rng) -> BigInt {
    let mut bytes = vec![0; width.bits().div_ceil(8) as usize];
    random.fill(&mut bytes);
    let bits = 8 * bytes.len();
    let place = (BigInt::from(distance) << bits) + BigInt::from_bytes_le(Sign::Plus, &bytes);
    ((width * place) >> bits) / SCALE
}
