//! Random samples of a list. They affect only the running time, never the answer.

/// The multiplier of Knuth's MMIX generator.
const MULTIPLIER: u64 = 6_364_136_223_846_793_005;

/// A linear congruential generator. Its output is never revealed, so a random seed is enough to
/// stop anyone from building an input against it.
pub(in crate::queue) struct Sampler(u64);

impl Sampler {
    /// A sampler with a new random seed, except in tests.
    pub fn new() -> Self {
        #[cfg(test)]
        return Self(crate::testing::SAMPLING_SEED.get());
        #[cfg(not(test))]
        Self(std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()))
    }

    /// About half of √`len` places in `0..len`: one from each of that many equal ranges.
    pub fn places(&mut self, len: usize) -> impl Iterator<Item = usize> {
        let count = (len.isqrt() as u64 / 2) | 1;
        (0..count).map(move |range| {
            self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(1);
            let offset = ((self.0 >> 32) * len as u64) >> 32;
            ((range * len as u64 + offset) / count) as usize
        })
    }
}
