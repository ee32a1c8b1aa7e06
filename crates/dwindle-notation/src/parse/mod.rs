//! From the text of a description to its items.

mod advice;
mod clauses;
mod conditions;
mod domains;
mod expressions;
mod lines;
mod sums;
mod values;

use crate::Cap;
use crate::error::{Error, Result, Span, refuse};
use crate::expression::{Expression, Known};
use crate::kind::Kind;
use crate::scanner::Scanner;
use crate::syntax::Syntax;
use crate::variable::{Role, Slot, Variable};

const LONGEST: usize = 5000;

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    caps: &'a [Cap],
    /// What each integer so far may be, within its cap.
    hulls: Known,
    scanner: Scanner<'a>,
    variables: Vec<Variable>,
    /// The names that can be used here, with the latest last.
    names: Vec<Name<'a>>,
    /// For each repeat that is open, the sums that start with it.
    repeats: Vec<Vec<usize>>,
    /// How many sums there are so far.
    sums: usize,
    /// How many brackets and signs the current expression is inside.
    nesting: usize,
    is_in_condition: bool,
    notes: Vec<Error>,
}

#[derive(Clone)]
struct Name<'a> {
    text: &'a str,
    slot: Slot,
    shape: Shape,
    /// How many repeats it is inside.
    depth: usize,
}

/// How an expression can use a name.
#[derive(Clone)]
enum Shape {
    Single(Kind),
    Array(Kind),
    /// It cannot, being what this says.
    Opaque(&'static str),
}

/// Also gives the notes on it.
pub fn description(text: &str, caps: &[Cap]) -> Result<(Syntax, Vec<Error>)> {
    if let Some((at, _)) = text.char_indices().nth(LONGEST) {
        return Err(Error::new(at..at, format!("a description has at most {LONGEST} characters")));
    }
    let mut parser = Parser { text, caps, scanner: Scanner::new(text), ..Parser::default() };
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
        return refuse(0..0, why, help);
    }
    let Parser { variables, sums, mut notes, .. } = parser;
    notes.dedup();
    Ok((Syntax { text: text.into(), items, variables, sums }, notes))
}

impl<'a> Parser<'a> {
    fn new_variable(&mut self, name: impl Into<String>, role: Role) -> Slot {
        self.variables.push(Variable { name: name.into(), role, is_used: false });
        self.variables.len() - 1
    }

    fn declare(&mut self, text: &'a str, slot: Slot, shape: Shape) {
        self.names.push(Name { text, slot, shape, depth: self.repeats.len() });
    }

    /// Parses with `position` as `i`, if there is one. The names declared meanwhile end with it.
    fn with_position<T>(
        &mut self,
        position: Option<Slot>,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let known = self.names.len();
        // A number that the user has called `i` keeps that name.
        let is_position = |name: &Name| self.variables[name.slot].role == Role::Position;
        if let Some(position) = position
            && self.names.iter().filter(|name| name.text == "i").all(is_position)
        {
            self.declare("i", position, Shape::Single(Kind::Integer));
        }
        let parsed = parse(self)?;
        self.names.truncate(known);
        Ok(parsed)
    }

    fn find(&self, text: &str) -> Option<&Name<'a>> {
        self.names.iter().rfind(|name| name.text == text)
    }

    fn look_up(&mut self, text: &str, span: Span) -> Result<Name<'a>> {
        let name = self
            .find(text)
            .cloned()
            .ok_or_else(|| advice::unknown(self.text, span, self.is_in_condition))?;
        self.variables[name.slot].is_used = true;
        Ok(name)
    }

    /// Notes what the numbers in an expression are for. Being a count outweighs other roles.
    fn assign(&mut self, expression: &Expression, role: Role) {
        for slot in expression.term.variables() {
            let old = &mut self.variables[slot].role;
            if *old != Role::Position
                && (!old.is_count() || *old == Role::Length && role.is_count())
            {
                *old = role;
            }
        }
    }
}
