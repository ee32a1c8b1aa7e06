//! Arithmetic, in bounds, lengths and conditions.

use super::conditions::lag;
use super::{Parser, Shape};
use crate::error::{Error, Result, Span, refuse};
use crate::expression::Operator::{self, *};
use crate::expression::{Condition, Expression, Term};
use crate::kind::{Kind, MOST_DECIMALS};
use crate::variable::Role;

const DEEPEST: usize = 32;

/// What some part of an expression turned out to be.
#[derive(Clone)]
pub struct Parsed {
    pub value: Value,
    pub span: Span,
}

#[derive(Clone)]
pub enum Value {
    Number(Quantity),
    /// A character or a word of a set, as its index.
    Text(Term, Kind),
    Quoted(String),
    /// The parts that `and` joins.
    Conditions(Vec<(Condition, Span)>),
}

/// A number: `term` divided by 10 to the power of `decimals`. So arithmetic on reals is exact.
#[derive(Clone)]
pub struct Quantity {
    pub term: Term,
    pub decimals: u32,
    /// Whether it has a `/`, which would surprise among reals.
    pub is_rounded: bool,
}

impl Quantity {
    fn new(mut term: Term, mut decimals: u32) -> Self {
        while let (&Term::Constant(value), 1..=38) = (&term, decimals)
            && value % 10 == 0
        {
            (term, decimals) = (Term::Constant(value / 10), decimals - 1);
        }
        Self { term, decimals, is_rounded: false }
    }

    /// Its term, in units of the last of so many decimals. It must have no more.
    pub fn in_units(self, decimals: u32, span: &Span) -> Result<Term> {
        if self.is_rounded && decimals > 0 {
            let help = "write 0.5 for 1/2, and multiply in place of dividing";
            return refuse(span.clone(), "`/` rounds down, so it cannot go with decimals", help);
        }
        Ok(self.term.scaled(decimals - self.decimals))
    }
}

impl Parsed {
    pub fn number(self) -> Result<Quantity> {
        let (what, help) = match self.value {
            Value::Number(quantity) => return Ok(quantity),
            Value::Conditions(_) => ("a condition", "join conditions with `and` or `or`"),
            _ => ("text", "text can only be compared, as in where d!=\"left\""),
        };
        refuse(self.span, format_args!("expected a number, found {what}"), help)
    }

    pub fn whole(self) -> Result<Expression> {
        let span = self.span.clone();
        match self.number()? {
            Quantity { term, decimals: 0, .. } => Ok(Expression { term, span }),
            Quantity { term, .. } => {
                let help = match term {
                    Term::Constant(_) => {
                        "a range is written 1..5, and a real as in x:0..1.5 decimals(6)"
                    }
                    _ => {
                        "for a real up to x, write y:0..x decimals(6); for an integer, \
                         y:100 where y<=x"
                    }
                };
                refuse(span, "this is not a whole number", help)
            }
        }
    }
}

pub fn combine(operator: Operator, left: Parsed, right: Parsed) -> Result<Parsed> {
    let span = left.span.start..right.span.end;
    let (left, right) = (left.number()?, right.number()?);
    let is_rounded = left.is_rounded || right.is_rounded || operator == Divide;
    let most = left.decimals.max(right.decimals);
    let (decimals, operands) = match (operator, &right.term) {
        (Multiply, _) => (left.decimals.saturating_add(right.decimals), [left.term, right.term]),
        (Power, &Term::Constant(exponent @ 0..=3)) if right.decimals == 0 => {
            (left.decimals.saturating_mul(exponent as u32), [left.term, right.term])
        }
        (Power | Divide, _) if most > 0 => {
            return refuse(span, "this takes only whole numbers", "multiply in its place");
        }
        _ => (most, [left.in_units(most, &span)?, right.in_units(most, &span)?]),
    };
    if decimals > 2 * MOST_DECIMALS {
        return Err(Error::new(span, "this has too many decimals"));
    }
    let [left, right] = operands;
    let quantity =
        Quantity { is_rounded, ..Quantity::new(Term::binary(operator, left, right), decimals) };
    Ok(Parsed { value: Value::Number(quantity), span })
}

fn constant(value: i128, span: Span) -> Parsed {
    Parsed { value: Value::Number(Quantity::new(Term::Constant(value), 0)), span }
}

impl Parser<'_> {
    /// A length, or the count of a repeat.
    pub(super) fn count(&mut self) -> Result<Expression> {
        let count = self.arithmetic()?.whole()?;
        if count.term.parts().any(|part| matches!(part, Term::Element(..))) {
            let help =
                "if each length stands beside what it counts, write n{k:9 b[k]:9}; or use --map";
            return refuse(count.span, "a length or a count can use only single numbers", help);
        }
        Ok(count)
    }

    /// As in C and Python, `1<<n-1` is `1<<(n-1)`.
    pub(super) fn arithmetic(&mut self) -> Result<Parsed> {
        let mut left = self.sum()?;
        while self.scanner.take("<<") {
            let shift = self.sum()?;
            left =
                combine(Multiply, left, combine(Power, constant(2, shift.span.clone()), shift)?)?;
        }
        Ok(left)
    }

    fn sum(&mut self) -> Result<Parsed> {
        let mut left = self.product()?;
        while !self.scanner.sees_sign()
            && let Some(operator) = self.operator(&[("+", Add), ("-", Subtract)])
        {
            left = combine(operator, left, self.product()?)?;
        }
        if self.is_in_condition && self.scanner.sees_sign() {
            let help = "to subtract, write n-1; if a number follows on the line, quote it: \"-1\"";
            return self.scanner.expected("the end of the condition", help);
        }
        Ok(left)
    }

    fn product(&mut self) -> Result<Parsed> {
        let mut left = self.power()?;
        while let Some(operator) =
            self.operator(&[("*", Multiply), ("/", Divide), ("%", Remainder)])
        {
            left = combine(operator, left, self.power()?)?;
        }
        Ok(left)
    }

    fn operator(&mut self, choices: &[(&str, Operator)]) -> Option<Operator> {
        choices.iter().find(|(sign, _)| self.scanner.take(sign)).map(|&(_, operator)| operator)
    }

    /// As in mathematics, `-2^3` is `-(2^3)`, and `2^3^2` is `2^(3^2)`.
    fn power(&mut self) -> Result<Parsed> {
        let start = self.scanner.start();
        self.nesting += 1;
        if self.nesting > DEEPEST {
            let why = format!("an expression can be nested at most {DEEPEST} deep");
            return Err(Error::new(start..start, why));
        }
        let mut parsed = match self.scanner.take("-") {
            true => combine(Subtract, constant(0, start..start), self.power()?)?,
            false => Parsed { value: self.operand()?, span: start..self.scanner.at },
        };
        if self.scanner.take("^") || self.scanner.take("**") {
            parsed = combine(Power, parsed, self.power()?)?;
        }
        self.nesting -= 1;
        Ok(parsed)
    }

    fn operand(&mut self) -> Result<Value> {
        let start = self.scanner.start();
        if let Some(numeral) = self.scanner.take_number() {
            let mut ahead = self.scanner;
            if let Some((name, span)) = ahead.take_name().filter(|_| self.scanner.is_tight()) {
                let help = format!("write {}*{name}", self.scanner.since(start));
                return ahead.refuse(span.start, "a sign is missing here", help);
            } else if numeral.decimals > MOST_DECIMALS {
                return Err(Error::new(start..self.scanner.at, "this has too many decimals"));
            }
            return Ok(Value::Number(Quantity::new(numeral.term, numeral.decimals)));
        } else if self.scanner.take("(") {
            let inside =
                if self.is_in_condition { self.disjunction()? } else { self.arithmetic()? };
            return self.scanner.expect(")", "close the bracket").map(|()| inside.value);
        } else if let Some(word) = self.scanner.take_quoted()? {
            return Ok(Value::Quoted(word));
        }
        for (name, operator) in [("min", Min), ("max", Max), ("abs", Distance)] {
            if self.scanner.take_call(name) {
                return self.call(name, operator);
            }
        }
        let Some((name, span)) = self.scanner.take_name() else {
            let help = match self.scanner.peek() {
                Some('\'') => "put a word or a character between double quotes",
                Some('|') if self.is_in_condition => "write abs(x) for |x|",
                _ if self.is_in_condition => "conditions are written as in where u!=v and u%2==0",
                _ => "bounds are written as in n:2e5 or x:-5..n",
            };
            return self.scanner.expected("a number or an earlier name", help);
        };
        self.name(name, span)
    }

    fn call(&mut self, name: &str, operator: Operator) -> Result<Value> {
        let mut result = self.arithmetic()?;
        if operator == Distance {
            let zero = constant(0, result.span.clone());
            result = combine(Distance, result, zero)?;
        }
        while operator != Distance && self.scanner.take(",") {
            result = combine(operator, result, self.arithmetic()?)?;
        }
        let help = format!("write {name}({})", if operator == Distance { "x" } else { "a, b" });
        self.scanner.expect(")", &help)?;
        result.number().map(Value::Number)
    }

    /// What follows the `[` of an element.
    fn position(&mut self) -> Result<Term> {
        let Expression { term, span } = self.arithmetic()?.whole()?;
        self.scanner.expect("]", "write a[i]")?;
        let looks_back = lag(&term).is_some_and(|(slot, distance)| {
            distance > 0 && self.variables[slot].role == Role::Position
        });
        if let Term::Constant(..=0) = term {
            refuse(span, "positions start at 1", "the first element is a[1]")
        } else if looks_back && !self.is_in_condition {
            let help =
                "write a condition, which skips the first element: b[n]:9 where b[i]>=a[i-1]";
            refuse(span, "there is no such element when i is 1", help)
        } else {
            Ok(term)
        }
    }

    /// A single value, or an element of an array.
    fn name(&mut self, text: &str, span: Span) -> Result<Value> {
        let name = self.look_up(text, span.clone())?;
        let (term, kind) = match (name.shape, self.scanner.take("[")) {
            (Shape::Single(kind), false) => (Term::Variable(name.slot), kind),
            (Shape::Array(kind), true) => {
                (Term::Element(name.slot, Box::new(self.position()?)), kind)
            }
            (Shape::Single(_), true) => {
                let help = "for a column that rises or has no repeat, write `sorted` or `distinct` \
                            after it; for any other relation between rows, use --map";
                return refuse(span, format_args!("`{text}` is a single value"), help);
            }
            (Shape::Array(_), false) => {
                let help = format!("a bound or a condition can use an element, such as {text}[i]");
                return refuse(span, format_args!("`{text}` is an array or a word"), help);
            }
            (Shape::Opaque(what), _) => {
                let help = "no bound, length or condition can use it; use --map or --validator";
                return refuse(span, format_args!("`{text}` is {what}"), help);
            }
        };
        Ok(match kind {
            Kind::Character(_) | Kind::Word(_) => Value::Text(term, kind),
            _ => Value::Number(Quantity::new(term, kind.decimals())),
        })
    }
}
