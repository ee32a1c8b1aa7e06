//! What stands on a line: numbers, arrays, words and literals.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Parser;
use crate::expression::{Expression, Term};
use crate::syntax::{Array, Bounds, Item, Number, Role, Slot};
use crate::{Error, Result};

/// Of characters in a class. It holds any alphabet.
const WIDEST_RANGE: usize = 256;

patterns! {
    // An interval from a statement, or a habit from regular expressions.
    NO_CLASS = r"[^\\\[【][,，|][^\]】]|[^\\]\.\.|^.\^[^\]】]";
}

const FORMS: &str = "write n:2e5 for a number, a[n]:1e9 for an array, or s[n]:[a-z] for a word";

impl<'a> Parser<'a> {
    /// A literal, or some names with the bounds that they share.
    pub(super) fn values(&mut self, items: &mut Vec<Item>) -> Result<()> {
        if let Some(literal) = self.literal()? {
            items.push(Item::Literal(literal));
            return Ok(());
        }
        let mut names = Vec::new();
        while names.is_empty() || self.scanner.take(",") {
            let Some((name, span)) = self.scanner.take_name() else {
                return self.scanner.expected("a name", FORMS);
            };
            let length = if self.scanner.take("[") { Some(self.length(name)?) } else { None };
            if length.as_ref().is_some_and(|(_, free)| free.is_some()) && self.scanner.sees(",") {
                let why = "an array or a word of any length needs bounds of its own";
                return Err(Error::new(span, why));
            } else if length.is_none() && !matches!(self.scanner.peek(), Some(':' | ',')) {
                return Err(misplaced(name, span));
            }
            names.push((name, length));
        }
        self.scanner.expect(":", FORMS)?;

        // Each name reads the bounds afresh, and none of them can be used in those.
        let (start, mut declared) = (self.scanner, Vec::new());
        for (name, length) in names {
            self.scanner = start;
            let slot = self.new_variable(name, Role::Value);
            declared.push((name, slot, length.is_some()));
            let item = match length {
                Some((len, free)) => {
                    items.extend(free.map(Item::Number));
                    Item::Array(self.array(slot, len)?)
                }
                None => Item::Number(self.number(slot)?),
            };
            items.push(item);
        }
        declared.into_iter().for_each(|(name, slot, is_array)| self.declare(name, slot, is_array));
        Ok(())
    }

    fn literal(&mut self) -> Result<Option<String>> {
        let start = self.scanner.start();
        if self.scanner.take("\"") {
            let mut word = String::new();
            while self.scanner.is_tight() && !matches!(self.scanner.peek(), None | Some('"' | '\n'))
            {
                word.extend(self.scanner.take_any());
            }
            if !(self.scanner.is_tight() && self.scanner.take("\"")) || word.is_empty() {
                let help = "quote each word: \"add\" \"edge\"";
                return self.scanner.refuse(start, "expected one word between quotes", help);
            }
            return Ok(Some(word));
        }
        let mut ahead = self.scanner;
        let sign = if ahead.take("-") { -1 } else { 1 };
        let Some(number) = ahead.take_number()? else { return Ok(None) };
        self.scanner = ahead;
        if self.scanner.at - start > 1 && self.text[start..].starts_with('0') {
            let help = "write 200000 or 2e5, with no space in it";
            return self.scanner.refuse(start, "a number has no leading zero", help);
        } else if self.scanner.sees("..") {
            let help = "write x:1..5; to repeat so often, x:1..5; x{...}";
            return self.scanner.refuse(start, "a range needs a name", help);
        }
        Ok(Some((sign * number).to_string()))
    }

    /// What follows `[`. For a range of lengths, it is a hidden number.
    fn length(&mut self, name: &str) -> Result<(Expression, Option<Number>)> {
        let mut length = (self.expression()?, None);
        if self.scanner.take("..") {
            let (low, high) = (length.0, self.expression()?);
            let slot = self.new_variable(format!("the length of {name}"), Role::Length);
            self.variables[slot].is_used = true;
            let span = low.span.start..high.span.end;
            let bounds = Bounds { low, high, span: span.clone() };
            let number = Number { slot, bounds, sum_depth: None, is_hidden: true };
            length = (Expression { term: Term::Variable(slot), span }, Some(number));
        }
        self.scanner.expect("]", FORMS)?;
        if self.scanner.sees("[") {
            return self.scanner.expected("`:`", "a table is a repeat: n{a[m]:1e9}");
        }
        self.assign(&length.0, Role::Length);
        Ok(length)
    }

    fn number(&mut self, slot: Slot) -> Result<Number> {
        if self.scanner.sees("[") {
            let help = "a word needs its length: s[n]:[a-z], or c[1]:[a-z] for one character";
            return self.scanner.expected("a number's bounds", help);
        }
        let bounds = self.bounds()?;
        self.assign(&bounds.low, Role::RangeStart);
        if bounds.low.variables().iter().any(|&low| self.variables[low].role == Role::RangeStart) {
            self.variables[slot].role = Role::RangeEnd;
        } else if !bounds.high.variables().is_empty() {
            self.variables[slot].role = Role::Index;
        }

        let (start, mut sum_depth) = (self.scanner.start(), None);
        if self.scanner.take_keyword("sum") {
            // The sum runs over the repeats in which its bound stays the same.
            let names = self.names.iter().filter(|name| bounds.high.mentions(name.slot));
            let depth = names.map(|name| name.depth).max().unwrap_or(0);
            let Some(sums) = self.repeats.get_mut(depth) else {
                let why = "`sum` needs a repeat, throughout which the upper bound stays the same";
                let help = "write it as in t:1e4; t{n:2e5 sum; a[n]:1e9}";
                return self.scanner.refuse(start, why, help);
            };
            sums.push(slot);
            sum_depth = Some(depth);
        }
        Ok(Number { slot, bounds, sum_depth, is_hidden: false })
    }

    fn array(&mut self, slot: Slot, len: Expression) -> Result<Array> {
        let start = self.scanner.start();
        let alphabet = if self.scanner.take("[") { Some(self.alphabet(start)?) } else { None };
        let (position, bounds) = self.with_position(|parser| {
            let Some(alphabet) = &alphabet else { return parser.bounds() };
            let span = start..parser.scanner.at;
            let [low, high] = [0, alphabet.len() - 1]
                .map(|end| Expression { term: Term::Constant(end as i128), span: span.clone() });
            Ok(Bounds { low, high, span })
        })?;
        let mut array =
            Array { slot, position, len, bounds, alphabet, is_sorted: false, is_distinct: false };
        loop {
            if self.scanner.take_keyword("sorted") {
                array.is_sorted = true;
            } else if self.scanner.take_keyword("distinct") {
                array.is_distinct = true;
            } else {
                return Ok(array);
            }
        }
    }

    /// What follows `[`: characters and ranges of them. A backslash makes the next one plain.
    fn alphabet(&mut self, start: usize) -> Result<Vec<char>> {
        let (mut alphabet, mut previous) = (BTreeSet::new(), None);
        let is_visible = |character: &char| !character.is_whitespace() && !character.is_control();
        while previous.is_none() || !self.scanner.is_tight() || !self.scanner.take("]") {
            let is_range = previous.is_some() && !self.scanner.sees("-]") && self.scanner.take("-");
            let character = match self.scanner.take_any() {
                Some('\\') => self.scanner.take_any(),
                character => character.filter(|&character| character != ']'),
            };
            let range =
                if is_range { previous } else { character }.zip(character.filter(is_visible));
            let Some((first, last)) = range.filter(|(first, last)| {
                first <= last && (*first..*last).nth(WIDEST_RANGE).is_none()
            }) else {
                let help = "write [a-z], [01] or [.#], with no blanks";
                return self.scanner.refuse(start, "this is no class of characters", help);
            };
            alphabet.extend((first..=last).filter(is_visible));
            previous = character;
        }
        if NO_CLASS.is_match(&self.text[start..self.scanner.at]) {
            let why = "square brackets here list the characters of a word";
            let help = "write bounds as 0..1e9 and characters as [01]; if you mean the `,`, `|`, `.` \
                        or `^` itself, put `\\` before it";
            return self.scanner.refuse(start, why, help);
        }
        Ok(alphabet.into_iter().collect())
    }
}

/// For a name with no bounds.
fn misplaced(name: &str, span: Range<usize>) -> Error {
    let help = match name {
        "sorted" | "distinct" => format!("`{name}` follows an array: a[n]:1e9 {name}"),
        "sum" => "`sum` follows a single number in a repeat: t{n:2e5 sum}".into(),
        "connected" | "directed" | "dag" => format!("`{name}` follows a graph: graph(n,m) {name}"),
        _ => format!("write {name}:100 for a number from 1 to 100, or \"{name}\" for that word"),
    };
    Error::new(span, format_args!("`{name}` has no bounds")).help(help)
}
