//! The fast path: runs of ASCII digits between spaces and line ends.
//!
//! It takes only what the slow path would read the same way and without remark, and stops short of
//! anything else. It works on eight bytes at a time in ordinary registers, so it needs no back end.

const BLOCK: usize = 64;
/// Nineteen digits always fit in 64 bits.
const MOST_DIGITS: usize = 19;
/// A number is loaded from its end backwards, as three whole words.
const LOADED: usize = 24;

/// The bytes that may stand between values, as a set of bits.
#[derive(Clone, Copy)]
pub struct Blanks(u64);

impl Blanks {
    pub fn new(spaces: bool, line_ends: bool) -> Self {
        Self(u64::from(spaces) << b' ' | (u64::from(line_ends) * (1 << b'\n' | 1 << b'\r')))
    }

    fn holds(self, byte: u8) -> bool {
        byte < 64 && self.0 >> byte & 1 == 1
    }
}

/// Appends at most `room` values of at most `most`, and returns the index just past the last one.
///
/// `start` is just past an earlier value. Each value taken has a blank after it, so none is cut.
pub fn scan(
    bytes: &[u8],
    start: usize,
    blanks: Blanks,
    most: u64,
    room: usize,
    values: &mut Vec<u64>,
) -> usize {
    if start < LOADED || !bytes.get(start).is_some_and(|&byte| blanks.holds(byte)) {
        return start;
    }
    let full = values.len() + room;
    let (mut taken, mut first_digit) = (start, start);
    for (index, block) in bytes[start..].as_chunks::<BLOCK>().0.iter().enumerate() {
        let mut breaks = non_digits(block);
        while breaks != 0 {
            let offset = breaks.trailing_zeros() as usize;
            breaks &= breaks - 1;
            let end = start + index * BLOCK + offset;
            let len = end - first_digit;
            first_digit = end + 1;
            if !blanks.holds(block[offset]) || len > MOST_DIGITS {
                return taken;
            }
            if len > 0 {
                let Some(tail) = bytes[..end].last_chunk() else { return taken };
                let value = parse(tail, len);
                if value > most || values.len() == full {
                    return taken;
                }
                values.push(value);
                taken = end;
            }
        }
    }
    taken
}

/// A bit for each byte that is not a digit.
#[inline]
fn non_digits(block: &[u8; BLOCK]) -> u64 {
    /// Multiplying by this gathers the low bit of every byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let flags = block.map(|byte| u8::from(!byte.is_ascii_digit()));
    let words = flags.as_chunks().0.iter().rev();
    words.fold(0, |bits, &word| bits << 8 | u64::from_le_bytes(word).wrapping_mul(GATHER) >> 56)
}

/// The number that the last `len` bytes spell.
#[inline]
fn parse(tail: &[u8; LOADED], len: usize) -> u64 {
    /// From index `len`, this masks the last `len` bytes down to their digits, and clears the rest.
    const MASKS: [[u8; LOADED]; 2] = [[0; LOADED], [0x0f; LOADED]];
    let masks = &MASKS.as_flattened()[len..][..LOADED];
    let part = |index: usize| {
        let word = |bytes: &[u8]| u64::from_le_bytes(bytes.as_chunks().0[index]);
        eight_digits(word(tail) & word(masks))
    };
    let low = part(1) * 10_u64.pow(8) + part(2);
    if len > 16 { part(0) * 10_u64.pow(16) + low } else { low }
}

/// Joins neighbours three times: digits into pairs, pairs into fours, and fours into eight.
#[inline]
fn eight_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}
