//! The kinds of input that a problem setter would try, and how a seed chooses among them.

use fastrand::Rng;

use self::Values::*;
use super::syntax::{Role, Slot, Variable};

/// The seeds from 1 up to this, in each block of seeds, give kinds that were chosen to differ.
pub const PRESETS: u64 = 24;
/// After those come so many with one count at the size and the others tiny, such as a long array
/// with two queries. A brute force can often answer these.
pub const LOPSIDED: u64 = 6;
pub const SEEDS_IN_A_BLOCK: u64 = 1_000_000;

/// Those most likely to overflow or to be slow come first, since only a few get the checked build.
const PRESET_VALUES: [(Values, Order); 12] = [
    (Uniform, Order::Random),
    (Top(0), Order::Random),
    (Uniform, Order::Falling),
    (Uniform, Order::Rising),
    (Bottom(0), Order::Random),
    (Tiny(1), Order::Random),
    (Top(1000), Order::Random),
    (Few(2), Order::Random),
    (Ends, Order::Random),
    (UpToSize, Order::Zigzag),
    (Logarithmic, Order::Random),
    (Sparse, Order::Periodic),
];

/// Small values come most often, because they tie, and a mistake on them can be followed by hand.
#[rustfmt::skip]
const VALUES: [Values; 22] = [
    Tiny(1), Tiny(2), Tiny(2), Tiny(4), Tiny(4), Tiny(9), Tiny(9), Tiny(30), Tiny(100), UpToSize,
    Uniform, Uniform, Uniform, Top(0), Top(3), Bottom(2), Few(1), Few(3), Ends, Logarithmic, Round,
    Sparse,
];
const TREES: [Tree; 7] = [
    Tree::Path,
    Tree::Random,
    Tree::Star,
    Tree::Caterpillar,
    Tree::Binary,
    Tree::Deep,
    Tree::Broom,
];
const TESTS: [Tests; 5] =
    [Tests::One, Tests::Many, Tests::Balanced, Tests::ManyThenLarge, Tests::Few];
const RANGES: [Ranges; 4] = [Ranges::Whole, Ranges::Any, Ranges::Short, Ranges::Long];
const DENSITIES: [Density; 3] = [Density::Usual, Density::Dense, Density::Least];
const CHOICES: [Choices; 5] =
    [Choices::Even, Choices::InTurn, Choices::Even, Choices::MostlyFirst, Choices::MostlyLast];

pub struct Style {
    pub random: Rng,
    /// What lengths and counts aim at.
    size: i64,
    /// Whether they all do, or some are smaller.
    is_exact: bool,
    /// The only one that does, if the others are tiny.
    large_count: Option<Slot>,
    /// For each variable.
    values: Vec<Values>,
    tests: Tests,
    ranges: Ranges,
    density: Density,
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
    Random,
    Star,
    Caterpillar,
    Binary,
    /// Each parent is among the last few vertices.
    Deep,
    /// A path that ends in a star.
    Broom,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tests {
    One,
    Few,
    /// As many as each is long.
    Balanced,
    Many,
    ManyThenLarge,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ranges {
    Any,
    Short,
    Long,
    Whole,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Density {
    Least,
    Usual,
    Dense,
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
        use Order::*;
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
        let (tree, tests, density, choices) = (
            nth(TREES, turn()),
            nth(TESTS, turn()),
            nth(DENSITIES, turn()),
            nth(CHOICES, turn() * 2),
        );
        let ranges = nth(RANGES, turn() + turn() / PRESET_VALUES.len() * 3);
        let is_shuffled = turn() / TREES.len() % 2 == 1;

        let orders = [
            Random,
            Random,
            Random,
            Random,
            Random,
            Random,
            Rising,
            Falling,
            NearlyRising,
            Zigzag,
            Palindrome,
            Periodic,
        ];
        let (usual, order) = match preset {
            Some(preset) => nth(PRESET_VALUES, preset),
            None => (pick(&mut random, VALUES), pick(&mut random, orders)),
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
        Self {
            random,
            size,
            is_exact,
            large_count,
            values,
            tests,
            ranges,
            density,
            choices,
            order,
            tree,
            is_shuffled,
            pool,
        }
    }

    /// Every number as low as it can be, which is the likeliest to fit.
    pub fn least(variables: &[Variable]) -> Self {
        Self {
            size: 0,
            values: vec![Bottom(0); variables.len()],
            tests: Tests::One,
            ..Self::new(variables, 0, 5)
        }
    }

    /// Whether lengths and counts are all at the size, for this seed.
    pub fn is_exact(seed: u64) -> bool {
        Self::new(&[], 1, seed).is_exact
    }

    /// The value that a single number would best have. `has_tests` says whether the input is many.
    pub fn number(
        &mut self,
        slot: Slot,
        role: Role,
        (low, high): (i64, i64),
        row: Option<Row>,
        has_tests: bool,
    ) -> i64 {
        let stretch = ((i128::from(high) - i128::from(low)) / 8) as i64;
        let wanted = match (role, self.ranges, row) {
            _ if role.is_count() && self.large_count.is_some() => {
                if self.large_count == Some(slot) { self.size } else { 3 }
            }
            (Role::Tests, ..) => self.test_count(),
            _ if role.is_count() => self.count(role, low, row.filter(|_| has_tests)),
            (Role::RangeStart, Ranges::Whole, Some(_)) => low,
            (Role::RangeEnd, Ranges::Whole, Some(_)) => high,
            (Role::RangeStart, Ranges::Long, Some(_)) => self.draw(Bottom(stretch), low, high),
            (Role::RangeEnd, Ranges::Long, Some(_)) => self.draw(Top(stretch), low, high),
            (Role::RangeEnd, Ranges::Short, _) => self.draw(Bottom(2), low, high),
            // A column can be sorted too.
            (Role::Value, _, Some(Row { index, count, .. }))
                if self.values[slot] == Uniform
                    && matches!(self.order, Order::Rising | Order::Falling) =>
            {
                let step = if self.order == Order::Rising { index } else { count - 1 - index };
                let share = |step: i64| {
                    (i128::from(low)
                        + (i128::from(high) - i128::from(low)) * i128::from(step)
                            / i128::from(count)) as i64
                };
                self.random.i64(share(step)..=share(step + 1))
            }
            _ => self.value(slot, low, high),
        };
        wanted.clamp(low, high)
    }

    fn test_count(&mut self) -> i64 {
        match self.tests {
            Tests::One => self.size.min(1),
            Tests::Few => self.random.i64(2..=3).min(self.size + 1),
            Tests::Balanced => self.size.isqrt() + 1,
            Tests::Many | Tests::ManyThenLarge => self.size,
        }
    }

    /// `row` is given if it is in a test.
    fn count(&mut self, role: Role, low: i64, row: Option<Row>) -> i64 {
        let size = match (role, self.density) {
            _ if self.tests == Tests::ManyThenLarge
                && row.is_some_and(|row| row.is_in_early_test) =>
            {
                self.random.i64(1..=3)
            }
            (Role::Vertices, Density::Dense) => (2 * self.size).isqrt() + 1,
            (Role::Side, Density::Dense) => self.size.isqrt().max(self.size.min(4)),
            (Role::Edges, Density::Least) => self.size / 4,
            (Role::Edges, _) => 2 * self.size,
            _ => self.size,
        };
        match self.random.u8(..6) {
            _ if self.is_exact => size,
            0 => low,
            1 | 2 => size,
            _ => self.random.i64(low.min(size)..=size),
        }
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
            UpToSize => near(zero, self.size),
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
