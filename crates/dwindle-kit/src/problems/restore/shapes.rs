//! The shapes of generated permutations. An instance is the sums of one.

use dwindle::{Permutation, pages, restore};

use crate::problem::Random;
use crate::problem::contest::{Draw, Shape};

pub const ALL: &[Shape] = &[
    Shape {
        name: "random",
        about: "A uniform permutation",
        draw: |len, _, random| instance(shuffled(len, random)),
    },
    Shape {
        name: "identity",
        about: "1, 2, ..., n: the greatest sums",
        draw: |len, _, _| instance(identity(len).collect()),
    },
    Shape {
        name: "reversed",
        about: "n, n-1, ..., 1: every sum is 0",
        draw: |len, _, _| instance(identity(len).rev().collect()),
    },
    Shape { name: "zigzag", about: "1, n, 2, n-1, ...", draw: |len, _, _| instance(zigzag(len)) },
    Shape {
        name: "nearly-sorted",
        about: "1, 2, ..., n after one random swap for every 100 elements",
        draw: |len, _, random| instance(nearly_sorted(len, random)),
    },
];

fn instance(elements: Vec<u32>) -> Draw {
    Box::new(restore::sums(&permutation(elements)).into_iter())
}

pub fn permutation(elements: Vec<u32>) -> Permutation {
    Permutation::from_zero_based(elements).expect("the elements are 0..n, rearranged")
}

fn identity(len: usize) -> std::ops::Range<u32> {
    0..len as u32
}

fn shuffled(len: usize, mut random: Random) -> Vec<u32> {
    let mut elements = pages::reserved(len);
    elements.extend(identity(len));
    random.shuffle(&mut elements);
    elements
}

fn zigzag(len: usize) -> Vec<u32> {
    let last = len as u32 - 1;
    identity(len).map(|index| if index % 2 == 0 { index / 2 } else { last - index / 2 }).collect()
}

fn nearly_sorted(len: usize, mut random: Random) -> Vec<u32> {
    let mut elements: Vec<_> = identity(len).collect();
    for _ in 0..len.div_ceil(100) {
        elements.swap(random.index(len), random.index(len));
    }
    elements
}
