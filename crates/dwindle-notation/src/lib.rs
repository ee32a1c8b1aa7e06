//! Descriptions of valid inputs, such as `n:2e5; a[n]:1e9`, and how to make, validate and shrink
//! those inputs. The manual defines the notation.
//!
//! **This crate has no stable API.** It is published only so that the `dwindle` command can be.
//!
//! Each module uses only those before it in this table.
//!
//! | Modules | Job |
//! |---|---|
//! | `error`, `variable`, `expression` | terms and conditions, over values and intervals |
//! | `scanner`, `class`, `kind`, `huge` | signs, and single values |
//! | `seed`, `style`, `theme`, `plan`, `graphs` | the kinds of input that a setter would try |
//! | `series`, `constraints` | one file for each guarantee on several values |
//! | `syntax`, `text`, `tree`, `scope` | a parsed description, an input, and a place in an input |
//! | `parse`, `make`, `check`, `read`, `list`, `shrink` | the operations |

#![expect(missing_docs, reason = "this is no API, so a name that explains itself is enough")]

/// Declares regular expressions, each compiled on its first use. The judge uses it too.
#[macro_export]
macro_rules! patterns {
    ($($name:ident = $pattern:expr;)*) => {$(
        static $name: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($pattern).expect("the pattern is well formed")
        });
    )*};
}

mod check;
mod class;
mod constraints;
mod error;
mod expression;
mod graphs;
mod huge;
mod kind;
mod list;
mod make;
mod parse;
mod plan;
mod read;
mod scanner;
mod scope;
mod seed;
mod series;
mod shrink;
mod style;
mod syntax;
mod text;
mod theme;
mod tree;
mod variable;

use std::ops::ControlFlow;
use std::sync::OnceLock;

use self::error::Result;
pub use self::error::{Error, ErrorParts};
use self::list::Listed;
use self::plan::Plan;
pub use self::plan::Recipe;
pub use self::read::Measure;
use self::seed::Family;
pub use self::shrink::Offer;
pub use self::syntax::LARGEST_INPUT;
use self::syntax::Syntax;
pub use self::theme::Attack;

/// A name, and the greatest magnitude that it may have.
pub type Cap = (String, i64);

pub struct Description {
    syntax: Syntax,
    plan: Plan,
    notes: Vec<Error>,
    listed: OnceLock<Option<Vec<Listed>>>,
}

impl Description {
    /// Also makes sure that some input fits, and that none is too large.
    pub fn parse(text: &str) -> Result<Self> {
        Self::with_caps(text, &[])
    }

    /// The part of its inputs in which each of these names keeps to its cap.
    pub fn capped(&self, caps: &[Cap]) -> Result<Self> {
        Self::with_caps(self.text(), caps)
    }

    /// The names that can have a cap, each with the greatest magnitude that its bounds allow if that
    /// is a constant.
    pub fn cappable(&self) -> Vec<(&str, Option<i128>)> {
        let cappable = |item: &syntax::Item| {
            let name = self.syntax.variables[item.integer_slot()?].name.as_str();
            Some((name, item.field().and_then(|field| field.bounds.constant_magnitude())))
        };
        syntax::walk(&self.syntax.items).filter_map(cappable).collect()
    }

    /// The numbers that are no counts but bound others, as `n` does in `n,m:1e5; m{u,v:n}`.
    pub fn ceilings(&self) -> impl Iterator<Item = &str> {
        let variables = self.syntax.variables.iter();
        variables.filter(|it| it.role == variable::Role::Ceiling).map(|it| it.name.as_str())
    }

    fn with_caps(text: &str, caps: &[Cap]) -> Result<Self> {
        let (syntax, notes) = parse::description(text, caps)?;
        let plan = check::description(&syntax)?;
        Ok(Self { syntax, plan, notes, listed: OnceLock::new() })
    }

    pub fn text(&self) -> &str {
        &self.syntax.text
    }

    /// Parts that are valid, but may not mean what their author meant.
    pub fn notes(&self) -> &[Error] {
        &self.notes
    }

    /// An input whose lengths and counts are near `size`, as far as their bounds allow. The seed
    /// chooses what kind of input it is, and its size if none is given.
    pub fn make(&self, size: Option<u64>, seed: u64) -> Result<Vec<u8>> {
        if let (Family::Listed, number) = Family::of(seed)
            && let Some(input) = self.listed().and_then(|all| all.get(number))
        {
            return Ok(input.text.clone());
        }
        let size = size.unwrap_or_else(|| self.plan.any_size(seed));
        let (manner, theme) = self.plan.meaning(seed);
        make::input(&self.syntax, size.min(self.plan.greatest_count) as i64, seed, manner, theme)
    }

    /// An endless list of small inputs. The tiniest come first, and then every kind in turn.
    pub fn small(&self, index: usize, seed: u64) -> Recipe {
        match self.listed().and_then(|all| all.get(index)) {
            Some(input) => Recipe { size: input.size, seed: Family::Listed.seed(1, index as u64) },
            None => self.plan.small(index, seed),
        }
    }

    /// How many inputs there are, if they are few. They are then the first so many of `small`.
    /// There is no count with reals, since the list has only one spelling of each.
    pub fn count_if_few(&self) -> Option<usize> {
        let mut fields = syntax::walk(&self.syntax.items).filter_map(syntax::Item::field);
        let has_reals = fields.any(|field| matches!(field.kind, kind::Kind::Real(_)));
        self.listed().filter(|_| !has_reals).map(<[_]>::len)
    }

    fn listed(&self) -> Option<&[Listed]> {
        self.listed.get_or_init(|| list::inputs(&self.syntax)).as_deref()
    }

    /// Each has one count at its bound, and the others tiny.
    pub fn lopsided(&self, seed: u64) -> Vec<Recipe> {
        self.plan.lopsided(seed)
    }

    /// Roughly in the order of a brute force's time.
    pub fn medium(&self, seed: u64) -> Vec<Recipe> {
        self.plan.medium(seed)
    }

    /// Every preset kind of input, and then each theme that suits, at the bounds.
    pub fn largest(&self, seed: u64) -> Vec<Recipe> {
        self.plan.largest(seed)
    }

    /// The attacks that the description leaves room for. No other stage has any.
    pub fn attacks(&self, seed: u64) -> Vec<(Recipe, Attack)> {
        self.plan.attacks(seed)
    }

    /// One for each integer, array of integers and hidden length, in the same order for every
    /// valid input. Words and reals have none.
    pub fn measure(&self, input: &[u8]) -> Result<Vec<Measure>> {
        read::measure(&self.syntax, input)
    }

    /// The layout must be exact, as for a testlib validator. An error's span is in the input.
    pub fn validate(&self, input: &[u8]) -> Result<()> {
        read::validate(&self.syntax, input)
    }

    /// The same input as someone may have saved it, in the exact layout.
    pub fn tidy(&self, input: &[u8]) -> Vec<u8> {
        read::tidy(&self.syntax, input)
    }

    /// Offers only valid inputs.
    pub fn shrink(&self, input: &[u8], offer: &mut Offer) -> ControlFlow<()> {
        shrink::input(&self.syntax, input, offer)
    }
}
