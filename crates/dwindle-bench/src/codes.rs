//! Lehmer codes and lexicographic ranks.

use dwindle::codes::{self, Rank};

use crate::race::{Race, heading, size};
use crate::{inputs, peers};

pub fn run() {
    heading("Codes", "element");
    for len in [1_000_000, 10_000_000] {
        let permutation = inputs::permutation(len);
        let code = codes::lehmer(&permutation);
        Race::new(format!("to Lehmer, {}", size(len)), len)
            .brief()
            .enter("dwindle", || codes::lehmer(&permutation))
            .enter("`ftree`", || peers::lehmer_on_ftree(permutation.as_slice()))
            .run();
        Race::new(format!("from Lehmer, {}", size(len)), len)
            .brief()
            .enter("dwindle", || codes::from_lehmer(&code).unwrap().into_vec())
            .enter("`ftree`", || peers::from_lehmer_on_ftree(&code))
            .run();
    }

    let len = 200_000;
    let permutation = inputs::permutation(len);
    let bytes = codes::rank(&permutation).to_le_bytes();
    Race::new(format!("rank, {}", size(len)), len)
        .brief()
        .enter("dwindle", || codes::rank(&permutation).to_le_bytes())
        .enter("`big_lehmer`", || big_lehmer::encode(permutation.as_slice()).unwrap().into_vec())
        .run();
    Race::new(format!("unrank, {}", size(len)), len)
        .brief()
        .enter("dwindle", || {
            codes::from_rank(len, &Rank::from_le_bytes(&bytes)).unwrap().into_vec()
        })
        .enter("`big_lehmer`", || {
            let mut elements = vec![0; len];
            big_lehmer::decode(&bytes, &mut elements).unwrap();
            elements
        })
        .run();

    heading("Ranks of short permutations", "permutation");
    [8, 20].into_iter().for_each(small_ranks);
}

/// Up to 20 elements, so that the loops that we race may keep to a `u64`.
fn small_ranks(len: usize) {
    const COUNT: usize = 1 << 16;
    let ranks = inputs::numbers(1, COUNT, (1..=len as u64).product());
    let unrank_all = |unrank: fn(u64, &mut [u32])| {
        let mut all = vec![0; COUNT * len];
        all.chunks_mut(len).zip(&ranks).for_each(|(elements, &rank)| unrank(rank, elements));
        all
    };
    let all = unrank_all(unrank_by_double_loop);
    let rank_all = |rank: fn(&[u32]) -> u64| Vec::from_iter(all.chunks(len).map(rank));
    Race::new(format!("`rank_u128`, {len}"), COUNT)
        .brief()
        .enter("dwindle", || rank_all(|elements| codes::rank_u128(elements).unwrap() as u64))
        .enter("a double loop", || rank_all(rank_by_double_loop))
        .run();
    Race::new(format!("`from_rank_u128`, {len}"), COUNT)
        .brief()
        .enter("dwindle", || {
            unrank_all(|rank, elements| codes::from_rank_u128(rank.into(), elements).unwrap())
        })
        .enter("a double loop", || unrank_all(unrank_by_double_loop))
        .run();
}

fn rank_by_double_loop(elements: &[u32]) -> u64 {
    elements.iter().enumerate().fold(0, |rank, (position, element)| {
        let smaller = elements[position + 1..].iter().filter(|&later| later < element).count();
        rank * (elements.len() - position) as u64 + smaller as u64
    })
}

fn unrank_by_double_loop(mut rank: u64, elements: &mut [u32]) {
    for (position, radix) in (0..elements.len()).rev().zip(1..) {
        let digit = (rank % radix) as u32;
        rank /= radix;
        elements[position] = digit;
        elements[position + 1..].iter_mut().for_each(|later| *later += u32::from(*later >= digit));
    }
}
