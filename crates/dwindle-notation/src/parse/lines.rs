//! Lines, repeats and graphs.

use std::collections::HashSet;

use super::{Parser, advice, values};
use crate::constraints::graph::Graph;
use crate::error::{Error, Result, refuse};
use crate::expression::{Expression, Operator, Term};
use crate::syntax::{self, Item, Repeat};
use crate::variable::Role;

const DEEPEST: usize = 8;

impl Parser<'_> {
    /// Up to the end of the description, of a repeat, or of an alternative.
    pub(super) fn lines(&mut self) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        loop {
            while self.scanner.take(";") || self.scanner.take("\n") {}
            if matches!(self.scanner.peek(), None | Some('}' | '|')) {
                break;
            } else if let Some(is_tree) = self.graph_ahead() {
                items.push(Item::Repeat(self.graph(is_tree)?));
            } else if self.is_repeat_ahead() {
                items.push(Item::Repeat(self.repeat()?));
            } else {
                items.extend(self.rest_of_line()?);
            }
        }
        if items.is_empty() {
            let help = "write it as in n:2e5; a[n]:1e9";
            return self.scanner.expected("something that the input holds", help);
        }
        Ok(items)
    }

    fn rest_of_line(&mut self) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        while !matches!(self.scanner.peek(), None | Some(';' | '\n' | '}' | '|')) {
            let start = self.scanner.start();
            if self.graph_ahead().is_some() || self.is_repeat_ahead() {
                return self.scanner.refuse(start, "this must start a line", "put `;` before it");
            }
            let group = self.values()?;
            values::separate(&mut items, &group[0], start..start)?;
            items.extend(group);
        }
        items.push(Item::LineEnd);
        Ok(items)
    }

    /// Says whether it is a tree.
    fn graph_ahead(&self) -> Option<bool> {
        let mut ahead = self.scanner;
        let (name, _) = ahead.take_name()?;
        (matches!(name, "tree" | "graph") && ahead.take("(")).then_some(name == "tree")
    }

    /// A count has no colon or square bracket in it, and is one expression.
    pub(super) fn is_repeat_ahead(&self) -> bool {
        let (mut ahead, mut follows_operand) = (self.scanner, false);
        loop {
            if ahead.take_name().is_some() || ahead.take_number().is_some() {
                if std::mem::replace(&mut follows_operand, true) {
                    return false;
                }
            } else if ["+", "-", "*", "/", "%", "^", "<<", "(", ","]
                .into_iter()
                .any(|sign| ahead.take(sign))
            {
                follows_operand = false;
            } else if !ahead.take(")") {
                return ahead.sees("{");
            }
        }
    }

    fn repeat(&mut self) -> Result<Repeat> {
        let count = self.count()?;
        self.scanner.expect("{", "write it as in m{u:n v:n}")?;
        let first_inside = self.variables.len();
        let mut repeat = self.rows(count, None, |parser| {
            let (mut alternatives, known) = (Vec::new(), parser.names.len());
            while alternatives.is_empty() || parser.scanner.take("|") {
                alternatives.push(parser.lines()?);
                parser.names.truncate(known);
            }
            parser.scanner.expect("}", "close the repeat").map(|()| alternatives)
        })?;
        self.repeat_clauses(&mut repeat)?;
        self.notes.extend(advice::distinct_characters(&repeat));
        if !can_be_told_apart(&repeat) {
            let why = "alternatives that have several lines, a `sum` or a constraint on their rows \
                       must be told apart at once";
            return refuse(
                repeat.count.span,
                why,
                "start each with a number or a \"word\" of its own",
            );
        }
        let has_lengths =
            self.variables[first_inside..].iter().any(|variable| variable.role.is_count());
        self.assign(&repeat.count, if has_lengths { Role::Tests } else { Role::Length });
        Ok(repeat)
    }

    fn graph(&mut self, is_tree: bool) -> Result<Repeat> {
        let help =
            if is_tree { "write tree(n)" } else { "write graph(n,m), for n vertices and m edges" };
        self.scanner.take_name();
        self.scanner.expect("(", help)?;
        let vertices = self.count()?;
        let edges = if is_tree {
            let term = Term::binary(Operator::Subtract, vertices.term.clone(), Term::Constant(1));
            Expression { term, span: vertices.span.clone() }
        } else {
            self.scanner.expect(",", help)?;
            self.count()?
        };
        self.scanner.expect(")", help)?;
        self.assign(&vertices, if is_tree { Role::Length } else { Role::Vertices });
        self.assign(&edges, if is_tree { Role::Length } else { Role::Edges });

        let graph = Graph::parse(&mut self.scanner, vertices, is_tree)?;
        self.rows(edges, Some(graph), |parser| Ok(vec![parser.rest_of_line()?]))
    }

    fn rows(
        &mut self,
        count: Expression,
        graph: Option<Graph>,
        parse: impl FnOnce(&mut Self) -> Result<Vec<Vec<Item>>>,
    ) -> Result<Repeat> {
        if self.repeats.len() == DEEPEST {
            let why = format!("repeats can be nested at most {DEEPEST} deep");
            return Err(Error::new(count.span, why));
        }
        self.repeats.push(Vec::new());
        let position = self.new_variable("i", Role::Position);
        let alternatives = self.with_position(Some(position), parse)?;
        let sums = self.repeats.pop().unwrap_or_default();
        Ok(Repeat {
            count,
            position,
            alternatives,
            sums,
            graph,
            constraints: Default::default(),
            array: None,
        })
    }
}

/// A validator takes the first alternative that matches, and never comes back to try another.
fn can_be_told_apart(repeat: &Repeat) -> bool {
    let is_one_plain_line = |items: &Vec<Item>| {
        let [line @ .., Item::LineEnd] = &items[..] else { return false };
        syntax::walk(line).all(|item| match item {
            Item::LineEnd => false,
            Item::Repeat(inner) => inner.array.is_some(),
            item => item.sums().is_empty(),
        })
    };
    let starts = repeat.alternatives.iter().filter_map(|items| match &items[0] {
        Item::Literal(text) => Some(text),
        _ => None,
    });
    let is_constrained = !repeat.constraints.is_empty() || repeat.columns().next().is_some();
    repeat.alternatives.len() == 1
        || !is_constrained && repeat.alternatives.iter().all(is_one_plain_line)
        || starts.collect::<HashSet<_>>().len() == repeat.alternatives.len()
}
