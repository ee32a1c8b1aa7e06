//! Kernels over a 64-bit word of a set.

use fearless_simd::Simd;

/// The members in a word.
pub(crate) const BITS: usize = 64;

/// The words of the set `0..len`.
pub(crate) fn filled(len: usize) -> Vec<u64> {
    let mut words = crate::pages::reserved(len / BITS + 1);
    words.resize(len / BITS, u64::MAX);
    words.push(below(u64::MAX, len % BITS));
    words
}

/// The bits of `word` below bit `end`, which is less than 64.
#[inline(always)]
pub(crate) fn below(word: u64, end: usize) -> u64 {
    word & ((1 << end) - 1)
}

/// The sum of the positions of the set bits.
#[inline(always)]
pub(crate) fn position_sum(word: u64) -> u64 {
    // Mask `k` holds the positions whose binary digit `k` is one.
    const DIGITS: [u64; 6] = [
        0xAAAA_AAAA_AAAA_AAAA,
        0xCCCC_CCCC_CCCC_CCCC,
        0xF0F0_F0F0_F0F0_F0F0,
        0xFF00_FF00_FF00_FF00,
        0xFFFF_0000_FFFF_0000,
        0xFFFF_FFFF_0000_0000,
    ];
    let mut sum = 0;
    for mask in DIGITS.into_iter().rev() {
        sum = 2 * sum + u64::from((word & mask).count_ones());
    }
    sum
}

/// Finds set bits by their rank, in the fastest way that this processor has.
#[derive(Clone, Copy)]
pub(crate) struct Selector {
    #[cfg(target_arch = "x86_64")]
    deposit_is_fast: bool,
}

impl Selector {
    pub fn new() -> Self {
        Self {
            // AMD (the only maker of SSE4a) ran `pdep` in microcode, for up to hundreds of
            // cycles, until Zen 3, which also brought VAES.
            #[cfg(target_arch = "x86_64")]
            deposit_is_fast: !is_x86_feature_detected!("sse4a") || is_x86_feature_detected!("vaes"),
        }
    }

    /// The position of the set bit that has `rank` set bits below it. There must be one.
    #[inline(always)]
    pub fn select<S: Simd>(self, _simd: S, word: u64, rank: u32) -> usize {
        debug_assert!(rank < word.count_ones());
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = _simd.level().as_avx2()
            && (_simd.level().as_avx512().is_some() || self.deposit_is_fast)
        {
            return deposit(avx2, 1 << rank, word).trailing_zeros() as usize;
        }
        select_by_bytes(word, rank)
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn deposit(avx2: Avx2, bits: u64, places: u64) -> u64 {
        std::arch::x86_64::_pdep_u64(bits, places)
    }
);

/// Finds the byte from the prefix bit counts of all eight bytes, and then the bit from a table.
#[inline(always)]
fn select_by_bytes(word: u64, rank: u32) -> usize {
    const ONES: u64 = u64::MAX / 0xFF;
    const HIGH: u64 = ONES * 0x80;
    static IN_BYTE: [[u8; 8]; 256] = {
        let mut table = [[0; 8]; 256];
        let mut cell = 0_usize;
        while cell < 256 * 8 {
            let (byte, bit) = (cell / 8, cell % 8);
            // A clear bit's entry is overwritten by the next set bit, which has the same rank.
            table[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u8;
            cell += 1;
        }
        table
    };

    let pairs = word - ((word >> 1) & (ONES * 0x55));
    let nibbles = (pairs & (ONES * 0x33)) + ((pairs >> 2) & (ONES * 0x33));
    let running = ((nibbles + (nibbles >> 4)) & (ONES * 0x0F)).wrapping_mul(ONES);
    let passed = ((u64::from(rank) * ONES) | HIGH) - running;
    let start = (!passed & HIGH).trailing_zeros() & 56;
    let rank_in_byte = rank - u32::from(((running << 8) >> start) as u8);
    start as usize
        + usize::from(IN_BYTE[usize::from((word >> start) as u8)][rank_in_byte as usize % 8])
}
