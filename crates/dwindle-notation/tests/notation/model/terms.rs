//! The values of a model's terms and conditions.

use std::collections::BTreeMap;

use super::{Comparison, Group, Term};

/// What is in scope.
#[derive(Clone, Default)]
pub struct Names {
    pub numbers: BTreeMap<String, i128>,
    pub arrays: BTreeMap<String, Vec<i128>>,
    /// Whether this is in a grid with `once`.
    pub has_marks: bool,
}

impl Names {
    pub fn at(&self, position: i128) -> Self {
        let mut names = self.clone();
        names.numbers.insert("i".into(), position);
        names
    }
}

impl Term {
    pub fn of(&self, names: &Names) -> Option<i128> {
        Some(match self {
            Self::Constant(value) => *value,
            Self::Character(character) => *character as i128,
            Self::Name(name) => names.numbers[name],
            Self::Element(name, back) => {
                *names.arrays[name].get(usize::try_from(names.numbers["i"] - back - 1).ok()?)?
            }
            Self::Abs(inside) => inside.of(names)?.abs(),
            Self::Binary(left, sign, right) => {
                let (left, right) = (left.of(names)?, right.of(names)?);
                let quotient =
                    || (right != 0).then(|| (left as f64 / right as f64).floor() as i128);
                match sign {
                    '+' => left + right,
                    '-' => left - right,
                    '*' => left * right,
                    '/' => quotient()?,
                    _ => left - quotient()? * right,
                }
            }
        })
    }

    fn reach(&self) -> i128 {
        match self {
            Self::Element(_, back) => *back,
            Self::Abs(inside) => inside.reach(),
            Self::Binary(left, _, right) => left.reach().max(right.reach()),
            _ => 0,
        }
    }
}

impl Comparison {
    /// How many places before `i` it looks.
    pub fn reach(&self) -> i128 {
        self.0.reach().max(self.2.reach())
    }

    fn holds(&self, names: &Names) -> bool {
        self.0.of(names).zip(self.2.of(names)).is_some_and(|(left, right)| match self.1 {
            "==" => left == right,
            "!=" => left != right,
            "<" => left < right,
            "<=" => left <= right,
            ">" => left > right,
            _ => left >= right,
        })
    }
}

impl Group {
    pub fn meets_conditions(&self, names: &Names) -> bool {
        let is_too_early = |it: &Comparison| it.reach() > 0 && it.reach() >= names.numbers["i"];
        self.conditions.iter().all(|any| any.iter().any(|it| is_too_early(it) || it.holds(names)))
    }
}
