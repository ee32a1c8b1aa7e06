// Codeforces 1208D, in O(n log n) time. Rust 1.41 or later.
//
// Work from the right. The elements before a position are the values not yet placed, so the
// element there is the unplaced value whose smaller unplaced values add up to its sum. A Fenwick
// tree of the unplaced values finds it in one descent.

use std::io::{self, Read};

fn lowest_bit(index: usize) -> usize {
    1 << index.trailing_zeros()
}

pub fn restore(sums: &[u64]) -> Vec<usize> {
    let len = sums.len();
    // tree[i] is the total of the unplaced values in i - lowest_bit(i) + 1 ..= i.
    let mut tree = vec![0; len + 1];
    for value in 1..=len {
        tree[value] += value as u64;
        let parent = value + lowest_bit(value);
        if parent <= len {
            tree[parent] += tree[value];
        }
    }

    let mut permutation = vec![0; len];
    for (element, &sum) in permutation.iter_mut().zip(sums).rev() {
        let (mut below, mut rest) = (0, sum);
        let mut step = len.next_power_of_two();
        while step > 0 {
            if below + step <= len && tree[below + step] <= rest {
                below += step;
                rest -= tree[below];
            }
            step /= 2;
        }
        *element = below + 1;

        let mut index = *element;
        while index <= len {
            tree[index] -= *element as u64;
            index += lowest_bit(index);
        }
    }
    permutation
}

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<u64>().unwrap());
    let len = numbers.next().unwrap() as usize;
    let sums: Vec<u64> = numbers.take(len).collect();

    let words: Vec<String> = restore(&sums).iter().map(usize::to_string).collect();
    println!("{}", words.join(" "));
}
