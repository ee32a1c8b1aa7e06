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
}
