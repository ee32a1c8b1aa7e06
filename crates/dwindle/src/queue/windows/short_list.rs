//! Settling a short list, by comparing everyone with all who are ahead of them.

use fearless_simd::{i64x8, prelude::*};

use super::entry::{Gone, Listed};

/// The longest list that is quicker to settle here than to cut into windows.
pub(in crate::queue) const MOST: usize = 128;

const LANES: usize = 8;

/// Raises `rounds` from everyone's earliest: to the true one for those who leave before `end`, whose
/// places it appends to `order`, and to at least `end` for the others.
#[inline(always)]
pub(super) fn settle<S: Simd, L: Listed>(
    simd: S,
    list: &[L],
    rounds: &mut [u64],
    end: u64,
    order: &mut Vec<u32>,
) {
    // Rounds are below 2^63, and AVX2 compares only signed lanes. Unfilled lanes hold zero.
    let zeros = i64x8::splat(simd, 0);
    let mut found = [zeros; MOST / LANES];
    // For each, how many leave sooner from behind them, and how many no later from ahead.
    let (mut from_behind, mut from_ahead) = ([zeros; MOST / LANES], [0; MOST]);
    let lanes = i64x8::from_fn(simd, |lane| lane as i64);

    for (place, (listed, &earliest)) in list.iter().zip(&*rounds).enumerate() {
        let (entry, line) = (listed.entry(place as u32), place / LANES);
        // Newton's method: each step gives a round that is not too late, and the first is nearly
        // always right, because a short list holds few of the people who make up a rank.
        let mut gone = gone_by(simd, &found[..=line], place, earliest);
        let round = loop {
            let round = entry.without(gone).earliest_round();
            let more = gone_by(simd, &found[..=line], place, round);
            if more.people == gone.people {
                break round;
            }
            gone = more;
        };
        from_ahead[place] = gone.people;
        for (overtaken, others) in from_behind.iter_mut().zip(&found[..=line]) {
            *overtaken -= others.simd_gt(round.cast_signed()).to_vector();
        }
        // A store to one lane could not be forwarded to the next person's load of the whole line.
        found[line] |= lanes.simd_eq((place % LANES) as i64).to_vector() & round.cast_signed();
    }

    let (mut sorted, mut leaving) = ([0; MOST], 0);
    for (place, round) in rounds[..list.len()].iter_mut().enumerate() {
        let (line, lane) = (place / LANES, place % LANES);
        sorted[from_ahead[place] as usize + from_behind[line][lane] as usize] = place as u32;
        // Past `end` people off the list may leave too, so what was found there proves nothing.
        *round = found[line][lane].cast_unsigned().min(end).max(*round);
        leaving += usize::from(*round < end);
    }
    order.extend_from_slice(&sorted[..leaving]);
}

/// Those of the first `len` people whose round is at most `round`.
#[inline(always)]
fn gone_by<S: Simd>(simd: S, found: &[i64x8<S>], len: usize, round: u64) -> Gone {
    let (mut outlasting, mut sums) = (i64x8::splat(simd, 0), i64x8::splat(simd, 0));
    for &others in found {
        let is_later = others.simd_gt(round.cast_signed()).to_vector();
        outlasting -= is_later;
        sums += others & !is_later;
    }
    let people = len as u32 - outlasting.reduce_sum() as u32;
    Gone { people, rounds: sums.reduce_sum().cast_unsigned() }
}
