//! The single values of a model's input.

use super::terms::Names;
use super::{Domain, HUGE, MARKS, WORDS};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Token {
    /// An integer, a character's code, or a real in hundredths.
    Number(i128),
    Text(String),
    List(Vec<Token>),
}

impl Token {
    pub fn leaves(&self) -> Vec<Self> {
        match self {
            Self::List(tokens) => tokens.iter().flat_map(Self::leaves).collect(),
            leaf => vec![leaf.clone()],
        }
    }
}

pub fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

pub fn integer(word: &str) -> Option<i128> {
    word.parse().ok().filter(|number: &i128| number.to_string() == word)
}

fn hundredths(word: &str) -> Option<i128> {
    let value: f64 = word.parse().ok()?;
    let is_plain = (0..=2).any(|decimals| format!("{value:.decimals$}") == word);
    (is_plain && word != "-0").then(|| (value * 100.0).round() as i128)
}

pub fn token(word: &str, domain: &Domain, names: &Names, has_marks: bool) -> Option<Token> {
    let within = |value: Option<i128>, low, high| value.filter(|it| (low..=high).contains(it));
    let number = match domain {
        Domain::Range(low, high) => within(integer(word), low.of(names)?, high.of(names)?),
        Domain::Set(members) => integer(word).filter(|value| members.contains(value)),
        Domain::Real(low, high) => within(hundredths(word), *low, *high),
        Domain::Huge { is_signed } => {
            within(integer(word), if *is_signed { -HUGE } else { 1 }, HUGE)
        }
        Domain::Words => return WORDS.contains(&word).then(|| Token::Text(word.into())),
        Domain::Class(class) => {
            let is_listed = class.contains(word) || has_marks && MARKS.contains(word);
            word.chars().next().filter(|_| is_listed).map(|character| character as i128)
        }
    };
    number.map(Token::Number)
}

/// Whether removing pairs that stand side by side leaves nothing.
pub fn is_balanced(tokens: &[Token]) -> bool {
    let character = |token: &Token| match token {
        Token::Number(code) => char::from(*code as u8),
        _ => '?',
    };
    let word: String = tokens.iter().map(character).collect();
    tokens.iter().fold(word, |word, _| word.replace("()", "").replace("<>", "")).is_empty()
}
