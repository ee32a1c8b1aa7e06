//! From the text of a description to its items.

mod expressions;
mod lines;
mod values;

use std::ops::Range;

use super::expression::Expression;
use super::scanner::Scanner;
use super::syntax::{Item, Role, Slot, Variable};
use super::{Error, Result};

const LONGEST: usize = 5000;

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    scanner: Scanner<'a>,
    variables: Vec<Variable>,
    /// The names that can be used here, with the latest last.
    names: Vec<Name<'a>>,
    /// For each repeat that is open, the sums that start with it.
    repeats: Vec<Vec<Slot>>,
    /// The numbers that some bound is divided by.
    divisors: Vec<Slot>,
    /// How many brackets and signs the current expression is inside.
    nesting: usize,
}

struct Name<'a> {
    text: &'a str,
    slot: Slot,
    is_array: bool,
    /// How many repeats it is inside.
    depth: usize,
}

pub fn description(text: &str) -> Result<(Vec<Item>, Vec<Variable>)> {
    if let Some((at, _)) = text.char_indices().nth(LONGEST) {
        return Err(Error::new(at..at, format!("a description has at most {LONGEST} characters")));
    }
    let mut parser = Parser { text, scanner: Scanner::new(text), ..Parser::default() };
    let items = parser.lines()?;
    if let Some(next) = parser.scanner.peek() {
        let help = match next {
            '|' => "alternatives stand in a repeat: 1{A | B}",
            _ => "remove it, or open a repeat before it: m{...}",
        };
        return parser.scanner.expected("the end", help);
    } else if parser.variables.is_empty() {
        let why = "this looks like an input, and not like a description of one";
        let help = "a description names what varies, as in n:2e5; a[n]:1e9. For stored tests, give \
                    their folder";
        return Err(Error::new(0..0, why).help(help));
    }
    for slot in parser.divisors {
        let role = &mut parser.variables[slot].role;
        *role = if *role == Role::Length { Role::Side } else { *role };
    }
    Ok((items, parser.variables))
}

impl<'a> Parser<'a> {
    fn new_variable(&mut self, name: impl Into<String>, role: Role) -> Slot {
        self.variables.push(Variable { name: name.into(), role, is_used: false });
        self.variables.len() - 1
    }

    fn declare(&mut self, text: &'a str, slot: Slot, is_array: bool) {
        self.names.push(Name { text, slot, is_array, depth: self.repeats.len() });
    }

    /// Parses with a new `i` in scope. The names declared meanwhile end with it.
    fn with_position<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Slot, T)> {
        let (known, position) = (self.names.len(), self.new_variable("i", Role::Position));
        // A number that the user has called `i` keeps that name.
        let is_position = |name: &Name| self.variables[name.slot].role == Role::Position;
        if self.names.iter().filter(|name| name.text == "i").all(is_position) {
            self.declare("i", position, false);
        }
        let parsed = parse(self)?;
        self.names.truncate(known);
        Ok((position, parsed))
    }

    fn look_up(&mut self, text: &str, span: Range<usize>) -> Result<Slot> {
        match self.names.iter().rfind(|name| name.text == text) {
            Some(name) if name.is_array => {
                Err(Error::new(span, format_args!("`{text}` is an array or a word"))
                    .help("a bound or a length can use only single numbers"))
            }
            Some(name) => {
                self.variables[name.slot].is_used = true;
                Ok(name.slot)
            }
            None => Err(self.unknown(text, span)),
        }
    }

    fn unknown(&self, text: &str, span: Range<usize>) -> Error {
        let declaration = format!(r"(^|\W){}\s*(,\s*\w+\s*)*[:：]", regex_lite::escape(text));
        let declares = |part: &str| {
            regex_lite::Regex::new(&declaration).is_ok_and(|pattern| pattern.is_match(part))
        };
        let error = |what| Error::new(span.clone(), format_args!("`{text}` {what}"));
        if text == "i" {
            error("has a value only in an array or a repeat").help("write it as in p[n]:i")
        } else if declares(&self.text[span.end..]) {
            error("comes later in the input")
                .help("use only earlier names, and put the bound on the later one: l:n r:l..n")
        } else if declares(&self.text[..span.start]) {
            error("has no value here")
                .help("a name lasts from the end of its bounds to the end of its repeat")
        } else {
            error("is not defined").help(format_args!("give it bounds first, as in {text}:100"))
        }
    }

    /// Notes what the numbers in an expression are for. Being a count outweighs other roles.
    fn assign(&mut self, expression: &Expression, role: Role) {
        for slot in expression.variables() {
            let old = &mut self.variables[slot].role;
            if *old != Role::Position
                && (!old.is_count() || *old == Role::Length && role.is_count())
            {
                *old = role;
            }
        }
    }
}
