//! Bounds and lengths.

use super::Parser;
use crate::expression::Operator::{self, *};
use crate::expression::{Expression, Term};
use crate::syntax::{Bounds, Role};
use crate::{Error, Result};

const DEEPEST: usize = 32;

impl Parser<'_> {
    /// `LOW..HIGH` or `HIGH`.
    pub(super) fn bounds(&mut self) -> Result<Bounds> {
        let first = self.expression()?;
        let start = first.span.start;
        let (low, high) = match self.scanner.take("..") {
            true => (first, self.expression()?),
            false => (Expression { term: Term::Constant(1), span: first.span.clone() }, first),
        };
        if self.scanner.sees(",") {
            let help = "write 200000 or 2e5, and put a space between two things on a line";
            return self.scanner.expected("the end of the bound", help);
        }
        for slot in high.variables() {
            let role = &mut self.variables[slot].role;
            *role = if *role == Role::Value { Role::Ceiling } else { *role };
        }
        Ok(Bounds { low, high, span: start..self.scanner.at })
    }

    pub(super) fn expression(&mut self) -> Result<Expression> {
        let start = self.scanner.start();
        Ok(Expression { term: self.sum()?, span: start..self.scanner.at })
    }

    fn sum(&mut self) -> Result<Term> {
        let mut term = self.product()?;
        while !self.scanner.sees_sign()
            && let Some(operator) = self.operator([("+", Add), ("-", Subtract)])
        {
            term = Term::binary(operator, term, self.product()?);
        }
        Ok(term)
    }

    fn product(&mut self) -> Result<Term> {
        let mut term = self.power()?;
        while let Some(operator) = self.operator([("*", Multiply), ("/", Divide)]) {
            let operand = self.power()?;
            if let (Divide, &Term::Variable(slot)) = (operator, &operand) {
                self.divisors.push(slot);
            }
            term = Term::binary(operator, term, operand);
        }
        Ok(term)
    }

    fn operator(&mut self, choices: [(&str, Operator); 2]) -> Option<Operator> {
        choices.into_iter().find(|(sign, _)| self.scanner.take(sign)).map(|(_, operator)| operator)
    }

    /// As in mathematics, `-2^3` is `-(2^3)`, and `2^3^2` is `2^(3^2)`.
    fn power(&mut self) -> Result<Term> {
        self.nesting += 1;
        if self.nesting > DEEPEST {
            let why = format!("an expression can be nested at most {DEEPEST} deep");
            return Err(Error::new(self.scanner.start()..self.scanner.start(), why));
        }
        let term = if self.scanner.take("-") {
            Term::binary(Subtract, Term::Constant(0), self.power()?)
        } else {
            let base = self.operand()?;
            if self.scanner.take("^") { Term::binary(Power, base, self.power()?) } else { base }
        };
        self.nesting -= 1;
        Ok(term)
    }

    fn operand(&mut self) -> Result<Term> {
        if let Some(number) = self.scanner.take_number()? {
            let mut ahead = self.scanner;
            if let Some((name, span)) = ahead.take_name().filter(|_| self.scanner.is_tight()) {
                let help = format!("write {number}*{name}");
                return ahead.refuse(span.start, "a sign is missing here", help);
            }
            return Ok(Term::Constant(number));
        } else if self.scanner.take("(") {
            let term = self.sum()?;
            return self.scanner.expect(")", "close the bracket").map(|()| term);
        }
        let Some((name, span)) = self.scanner.take_name() else {
            let help = "bounds are written as in n:2e5 or x:-5..n";
            return self.scanner.expected("a number or an earlier name", help);
        };
        if !matches!(name, "min" | "max") || !self.scanner.take("(") {
            return self.look_up(name, span).map(Term::Variable);
        }
        let (operator, mut term) = (if name == "min" { Min } else { Max }, self.sum()?);
        while self.scanner.take(",") {
            term = Term::binary(operator, term, self.sum()?);
        }
        self.scanner.expect(")", "write min(a, b)").map(|()| term)
    }
}
