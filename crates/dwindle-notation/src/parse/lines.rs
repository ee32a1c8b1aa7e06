//! Lines, repeats and graphs.

use super::Parser;
use crate::expression::{Expression, Operator, Term};
use crate::syntax::{Direction, Graph, Item, Repeat, Role};
use crate::{Error, Result};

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
            } else if let [.., Item::Number(len), Item::Array(array)] = &items[..]
                && len.is_hidden
                && (array.alphabet.is_none() || !matches!(len.bounds.low.term, Term::Constant(1..)))
            {
                let help = "put `;` before it, or give that length a name: k:1..10 a[k]:9";
                let why = "nothing shows where this starts, since what comes before has any length";
                return self.scanner.refuse(start, why, help);
            }
            self.values(&mut items)?;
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
    fn is_repeat_ahead(&self) -> bool {
        let (mut ahead, mut follows_operand) = (self.scanner, false);
        loop {
            if ahead.take_name().is_some() || matches!(ahead.take_number(), Ok(Some(_))) {
                if std::mem::replace(&mut follows_operand, true) {
                    return false;
                }
            } else if ["+", "-", "*", "/", "^", "(", ","].into_iter().any(|sign| ahead.take(sign)) {
                follows_operand = false;
            } else if !ahead.take(")") {
                return ahead.sees("{");
            }
        }
    }

    fn repeat(&mut self) -> Result<Repeat> {
        let count = self.expression()?;
        self.scanner.expect("{", "write it as in m{u:n v:n}")?;
        let first_inside = self.variables.len();
        let repeat = self.rows(count, None, |parser| {
            let (mut alternatives, known) = (Vec::new(), parser.names.len());
            while alternatives.is_empty() || parser.scanner.take("|") {
                alternatives.push(parser.lines()?);
                parser.names.truncate(known);
            }
            parser.scanner.expect("}", "close the repeat").map(|()| alternatives)
        })?;
        if !can_be_told_apart(&repeat.alternatives) {
            let message =
                "alternatives that have several lines or a `sum` must be told apart at once";
            return Err(Error::new(repeat.count.span, message)
                .help("start each with a number or a \"word\" of its own"));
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
        let vertices = self.expression()?;
        let edges = if is_tree {
            let term = Term::binary(Operator::Subtract, vertices.term.clone(), Term::Constant(1));
            Expression { term, span: vertices.span.clone() }
        } else {
            self.scanner.expect(",", help)?;
            self.expression()?
        };
        self.scanner.expect(")", help)?;
        self.assign(&vertices, if is_tree { Role::Length } else { Role::Vertices });
        self.assign(&edges, if is_tree { Role::Length } else { Role::Edges });

        let mut graph = Graph { vertices, is_connected: is_tree, direction: Direction::Undirected };
        loop {
            if self.scanner.take_keyword("connected") {
                graph.is_connected = true;
            } else if self.scanner.take_keyword("dag") {
                graph.direction = Direction::Acyclic;
            } else if !self.scanner.take_keyword("directed") {
                return self.rows(edges, Some(graph), |parser| Ok(vec![parser.rest_of_line()?]));
            } else if graph.direction == Direction::Undirected {
                graph.direction = Direction::Directed;
            }
        }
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
        let (position, alternatives) = self.with_position(parse)?;
        let sums = self.repeats.pop().unwrap_or_default();
        Ok(Repeat { count, position, alternatives, sums, graph })
    }
}

/// A validator takes the first alternative that matches, and never comes back to try another.
fn can_be_told_apart(alternatives: &[Vec<Item>]) -> bool {
    let is_one_plain_line = |items: &Vec<Item>| {
        items[..items.len() - 1].iter().all(|item| match item {
            Item::Number(number) => number.sum_depth.is_none(),
            Item::Array(_) | Item::Literal(_) => true,
            Item::LineEnd | Item::Repeat(_) => false,
        }) && matches!(items.last(), Some(Item::LineEnd))
    };
    let starts = alternatives.iter().filter_map(|items| match &items[0] {
        Item::Literal(text) => Some(text),
        _ => None,
    });
    alternatives.len() == 1
        || alternatives.iter().all(is_one_plain_line)
        || starts.collect::<std::collections::HashSet<_>>().len() == alternatives.len()
}
