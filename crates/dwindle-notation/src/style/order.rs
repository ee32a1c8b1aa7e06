//! The order of an array's values.

use std::cmp::Reverse;

use fastrand::Rng;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Random,
    Rising,
    Falling,
    NearlyRising,
    Zigzag,
    Palindrome,
    Periodic,
}

impl Order {
    /// Puts values that were drawn at random in this order.
    pub fn arrange(self, values: &mut [i64], random: &mut Rng) {
        let len = values.len();
        match self {
            Self::Random => {}
            Self::Rising => values.sort_unstable(),
            Self::Falling => values.sort_unstable_by_key(|&value| Reverse(value)),
            Self::NearlyRising => {
                values.sort_unstable();
                (0..len.div_ceil(50))
                    .for_each(|_| values.swap(random.usize(..len), random.usize(..len)));
            }
            Self::Zigzag => {
                let mut sorted = values.to_vec();
                sorted.sort_unstable();
                for (index, value) in values.iter_mut().enumerate() {
                    *value = sorted[if index % 2 == 0 { index / 2 } else { len - 1 - index / 2 }];
                }
            }
            Self::Palindrome => {
                (0..len / 2).for_each(|index| values[len - 1 - index] = values[index])
            }
            Self::Periodic => {
                let period = random.usize(2..=4);
                (period..len).for_each(|index| values[index] = values[index - period]);
            }
        }
    }
}
