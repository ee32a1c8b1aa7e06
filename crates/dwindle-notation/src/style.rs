//! The kinds of input that a problem setter would try, and how a seed chooses among them.

use fastrand::Rng;

use self::Order::*;
use self::Tree::*;
use self::Values::*;
use super::counts::{Counts, DENSITIES, TESTS, Tests};
use super::scope;
use super::syntax::{Role, Slot, Variable};

/// The seeds from 1 up to this, in each block of seeds, give kinds that were chosen to differ.
pub const PRESETS: u64 = 24;
/// After those come so many with one count at the size and the others tiny, such as a long array
/// with two queries. A brute force can often answer these.
pub const LOPSIDED: u64 = 6;
pub const SEEDS_IN_A_BLOCK: u64 = 1_000_000;

/// Those most likely to overflow or to be slow come first, since only a few get the checked build.
const PRESET_VALUES: [(Values, Order); 12] = [
    (Uniform, Random),
    (Top(0), Random),
    (Uniform, Falling),
    (Uniform, Rising),
    (Bottom(0), Random),
    (Tiny(1), Random),
    (Top(1000), Random),
    (Few(2), Random),
    (Ends, Random),
    (UpToSize, Zigzag),
    (Logarithmic, Random),
    (Sparse, Periodic),
];

/// Small values come most often, because they tie, and a mistake on them can be followed by hand.
#[rustfmt::skip]
const VALUES: [Values; 22] = [
    Tiny(1), Tiny(2), Tiny(2), Tiny(4), Tiny(4), Tiny(9), Tiny(9), Tiny(30), Tiny(100), UpToSize,
    Uniform, Uniform, Uniform, Top(0), Top(3), Bottom(2), Few(1), Few(3), Ends, Logarithmic, Round,
    Sparse,
];
#[rustfmt::skip]
const ORDERS: [Order; 12] = [
    Random, Random, Random, Random, Random, Random, Rising, Falling, NearlyRising, Zigzag,
    Palindrome, Periodic,
];
const TREES: [Tree; 7] = [Path, Recursive, Star, Caterpillar, Binary, Deep, Broom];
const RANGES: [Ranges; 4] = [Ranges::Whole, Ranges::Any, Ranges::Short, Ranges::Long];
const CHOICES: [Choices; 5] =
    [Choices::Even, Choices::InTurn, Choices::Even, Choices::MostlyFirst, Choices::MostlyLast];

pub struct Style {
    pub random: Rng,
    counts: Counts,
    /// For each variable.
    values: Vec<Values>,
    ranges: Ranges,
    choices: Choices,
    pub order: Order,
    pub tree: Tree,
    /// Whether vertices and edges come in random order.
    pub is_shuffled: bool,
    /// Decides the values of `Few`.
    pool: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Values {
    Uniform,
    /// Within so much of 0, of the upper bound, or of the lower.
    Tiny(i64),
    Top(i64),
    Bottom(i64),
    UpToSize,
    /// So many different ones, of any size.
    Few(u64),
    /// At and beside the bounds and 0.
    Ends,
    /// Each number of digits is as likely as any other.
    Logarithmic,
    /// At and beside powers of 2 and 10.
    Round,
    /// Nearly all at one bound.
    Sparse,
}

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

#[derive(Clone, Copy)]
pub enum Tree {
    Path,
    /// Each parent is any earlier vertex.
    Recursive,
    Star,
    Caterpillar,
    Binary,
    /// Each parent is among the last few vertices.
    Deep,
    /// A path that ends in a star.
    Broom,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ranges {
    Any,
    Short,
    Long,
    Whole,
}

/// Among a repeat's alternatives.
#[derive(Clone, Copy)]
enum Choices {
    Even,
    /// All of the first kind, and then all of the next.
    InTurn,
    MostlyFirst,
    MostlyLast,
}

/// Where a number stands in its innermost repeat.
#[derive(Clone, Copy)]
pub struct Row {
    pub index: i64,
    pub count: i64,
    /// Whether it is in a test that another follows.
    pub is_in_early_test: bool,
}

impl Style {
    pub fn new(variables: &[Variable], size: i64, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let number = (seed % SEEDS_IN_A_BLOCK).wrapping_sub(1);
        let mut preset = (number < PRESETS).then_some(number as usize);
        let counts: Vec<_> =
            (0..variables.len()).filter(|&slot| variables[slot].role.is_count()).collect();
        let mut large_count = None;
        if (PRESETS..PRESETS + LOPSIDED).contains(&number) && !counts.is_empty() {
            let turn = (number - PRESETS) as usize;
            (preset, large_count) = (Some(turn / counts.len()), Some(counts[turn % counts.len()]));
        }
        // Presets go through each list in turn, and the lists' lengths share no factor.
        let mut turn = || preset.unwrap_or_else(|| random.usize(..1 << 20));
        let (tree, tests) = (nth(TREES, turn()), nth(TESTS, turn()));
        let (density, choices) = (nth(DENSITIES, turn()), nth(CHOICES, turn() * 2));
        let ranges = nth(RANGES, turn() + turn() / PRESET_VALUES.len() * 3);
        let is_shuffled = turn() / TREES.len() % 2 == 1;

        let (usual, order) = match preset {
            Some(preset) => nth(PRESET_VALUES, preset),
            None => (pick(&mut random, VALUES), pick(&mut random, ORDERS)),
        };
        let is_mixed = preset.map_or_else(|| random.u8(..4) == 0, |preset| preset >= 20);
        let is_exact = preset.map_or_else(|| random.bool(), |preset| preset < 16);
        let values = variables.iter().map(|variable| match variable.role {
            Role::Index | Role::RangeStart | Role::RangeEnd
                if !matches!(usual, Top(0) | Bottom(0)) =>
            {
                pick(&mut random, [Uniform, Uniform, Uniform, Ends, usual])
            }
            Role::Ceiling if is_exact && preset.is_some() => Top(0),
            _ if is_mixed => pick(&mut random, VALUES),
            _ => usual,
        });
        let (values, pool) = (values.collect(), random.u64(..));
        let has_tests = variables.iter().any(|variable| variable.role == Role::Tests);
        let counts = Counts { size, is_exact, large_count, tests, has_tests, density };
        Self { random, counts, values, ranges, choices, order, tree, is_shuffled, pool }
    }

    /// Every number as low as it can be, which is the likeliest to fit.
    pub fn least(variables: &[Variable]) -> Self {
        let mut style = Self::new(variables, 0, 5);
        style.counts.tests = Tests::One;
        Self { values: vec![Bottom(0); variables.len()], ..style }
    }

    /// Whether lengths and counts are all at the size, for this seed.
    pub fn is_exact(seed: u64) -> bool {
        Self::new(&[], 1, seed).counts.is_exact
    }

    /// The value that a single number would best have.
    pub fn number(&mut self, slot: Slot, role: Role, ends: scope::Ends, row: Option<Row>) -> i64 {
        let (low, high) = ends;
        let stretch = ((i128::from(high) - i128::from(low)) / 8) as i64;
        let wanted = match (role, self.ranges, row) {
            _ if role.is_count() => self.counts.choose(&mut self.random, slot, role, low, row),
            (Role::RangeStart, Ranges::Whole, Some(_)) => low,
            (Role::RangeEnd, Ranges::Whole, Some(_)) => high,
            (Role::RangeStart, Ranges::Long, Some(_)) => self.draw(Bottom(stretch), low, high),
            (Role::RangeEnd, Ranges::Long, Some(_)) => self.draw(Top(stretch), low, high),
            (Role::RangeEnd, Ranges::Short, _) => self.draw(Bottom(2), low, high),
            // A column can be sorted too.
            (Role::Value, _, Some(Row { index, count, .. }))
                if self.values[slot] == Uniform && matches!(self.order, Rising | Falling) =>
            {
                let step = if self.order == Rising { index } else { count - 1 - index };
                let width = i128::from(high) - i128::from(low);
                let share = |step: i64| (low as i128 + width * step as i128 / count as i128) as i64;
                self.random.i64(share(step)..=share(step + 1))
            }
            _ => self.value(slot, low, high),
        };
        wanted.clamp(low, high)
    }

    pub fn value(&mut self, slot: Slot, low: i64, high: i64) -> i64 {
        self.draw(self.values[slot], low, high)
    }

    fn draw(&mut self, values: Values, low: i64, high: i64) -> i64 {
        let (random, zero) = (&mut self.random, 0.clamp(low, high));
        let mut near = |centre: i64, reach: i64| {
            random
                .i64(centre.saturating_sub(reach).max(low)..=centre.saturating_add(reach).min(high))
        };
        let digits = |base: u64| low.unsigned_abs().max(high.unsigned_abs()).max(1).ilog(base);
        match values {
            Uniform => random.i64(low..=high),
            Tiny(reach) => near(zero, reach),
            Top(reach) => near(high, reach),
            Bottom(reach) => near(low, reach),
            UpToSize => near(zero, self.counts.size),
            Few(count) => Rng::with_seed(self.pool ^ random.u64(..count)).i64(low..=high),
            Ends => {
                let end = pick(random, [low, zero, high, high]);
                end.saturating_add(pick(random, [-1, 0, 0, 1])).clamp(low, high)
            }
            Logarithmic => {
                let reach = i64::MAX >> (62 - random.u32(..=digits(2).min(62)));
                self.draw(Tiny(reach), low, high)
            }
            Round => {
                let base = pick(random, [2, 2, 10]);
                let power = (base as i64).saturating_pow(random.u32(..=digits(base)));
                let sign = if low < 0 && (high <= 0 || random.bool()) { -1 } else { 1 };
                (sign * power).saturating_add(random.i64(-1..=1)).clamp(low, high)
            }
            Sparse if random.u8(..6) == 0 => random.i64(low..=high),
            Sparse => [zero, high][self.pool as usize % 2],
        }
    }

    /// The alternative to try first.
    pub fn choice(&mut self, alternatives: usize, Row { index, count, .. }: Row) -> usize {
        match self.choices {
            Choices::InTurn => (index * alternatives as i64 / count) as usize,
            Choices::MostlyFirst if index + 1 == count => alternatives - 1,
            Choices::MostlyFirst if self.random.u8(..8) > 0 => 0,
            Choices::MostlyLast if self.random.u8(..8) > 0 => alternatives - 1,
            _ => self.random.usize(..alternatives),
        }
    }
}

fn nth<T: Copy, const N: usize>(list: [T; N], turn: usize) -> T {
    list[turn % N]
}

fn pick<T: Copy, const N: usize>(random: &mut Rng, list: [T; N]) -> T {
    list[random.usize(..N)]
}
