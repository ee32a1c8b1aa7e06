//! Whether an input fits a model. Each function gives `None` if it does not.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::terms::Names;
use super::tokens::{Token, integer, is_balanced, require, token};
use super::{ARROW, Domain, Group, Keywords, Length, Line, MARKS, Model, Term, Value};

/// Every form that a valid input can show at work.
#[rustfmt::skip]
pub const FORMS: &[&str] = &[
    "alternatives", "array of huge", "array of words", "arrow", "balanced", "bound from an element",
    "cells once[SG]", "column distinct", "column sorted", "connected", "dag", "directed",
    "elements distinct", "elements once[SG]", "elements sorted", "from(0)", "huge", "loops", "multi",
    "real", "rows distinct", "rows sorted", "set", "set of words", "sum", "sum of a length",
    "sum of a term", "tree", "where and distinct", "where and sorted", "where on a character",
    "where on a group", "where on a number", "where on an edge", "where on an element",
    "where on earlier elements", "words distinct", "words sorted",
];

type Words<'a> = VecDeque<&'a str>;

/// The columns of one repeat, each with its keywords.
type Columns = BTreeMap<String, (Keywords, Vec<Token>)>;

#[derive(Default)]
struct Validator<'a> {
    lines: Words<'a>,
    totals: BTreeMap<String, i128>,
    forms: BTreeSet<String>,
}

impl Model {
    /// The forms that were at work in the input, if it is valid.
    pub fn check(&self, input: &[u8]) -> Option<BTreeSet<String>> {
        let text = str::from_utf8(input).ok()?.strip_suffix('\n')?;
        let mut validator = Validator { lines: text.split('\n').collect(), ..Validator::default() };
        validator.block(&self.0, Names::default(), &mut Columns::new())?;
        validator.lines.is_empty().then_some(validator.forms)
    }
}

impl<'a> Validator<'a> {
    fn saw(&mut self, form: &str, is_at_work: bool) {
        self.forms.extend(is_at_work.then(|| form.to_owned()));
    }

    fn line(&mut self) -> Option<Words<'a>> {
        let line = self.lines.pop_front()?;
        Some(line.split(' ').filter(|_| !line.is_empty()).collect())
    }

    fn block(&mut self, block: &[Line], mut names: Names, columns: &mut Columns) -> Option<Token> {
        let line = |line: &Line| match line {
            Line::Values(values) => {
                let words = self.line()?;
                self.values(values, words, &mut names, columns)
            }
            Line::Repeat { count, alternatives, keywords } => {
                self.repeat(count.of(&names)?, alternatives, keywords, &names)
            }
            Line::Graph { vertices, edges, keywords, rest } => {
                self.graph(vertices, edges.as_ref(), keywords, rest, &names)
            }
        };
        block.iter().map(line).collect::<Option<_>>().map(Token::List)
    }

    fn repeat(
        &mut self,
        count: i128,
        alternatives: &[Vec<Line>],
        keywords: &Keywords,
        names: &Names,
    ) -> Option<Token> {
        require(count >= 0)?;
        let (mut rows, mut columns) = (Vec::new(), Columns::new());
        let is_grid = keywords.contains(&"once[SG]");
        for position in 1..=count {
            let choice =
                usize::from(alternatives.len() > 1 && self.lines.front()?.starts_with('1'));
            self.saw("alternatives", choice > 0);
            let names = Names { has_marks: is_grid, ..names.at(position) };
            rows.push(self.block(&alternatives[choice], names, &mut columns)?);
        }
        self.columns(columns)?;
        match is_grid {
            true => self.series(
                "cells",
                keywords,
                &rows.iter().flat_map(Token::leaves).collect::<Vec<_>>(),
            )?,
            false => self.series("rows", keywords, &rows)?,
        }
        Some(Token::List(rows))
    }

    fn graph(
        &mut self,
        vertices: &Term,
        edges: Option<&Term>,
        keywords: &Keywords,
        rest: &[Value],
        names: &Names,
    ) -> Option<Token> {
        let has = |keyword| keywords.contains(&keyword);
        let (size, first) = (vertices.of(names)?, i128::from(!has("from(0)")));
        let count = edges.map_or(Some(size - 1), |edges| edges.of(names))?;
        require(size >= 0 && count >= 0)?;
        let (mut arcs, mut rows, mut columns) = (BTreeSet::new(), Vec::new(), Columns::new());
        for position in 1..=count {
            let mut words = self.line()?;
            let mut vertex =
                || integer(words.pop_front()?).filter(|it| (first..first + size).contains(it));
            let (from, to) = (vertex()?, vertex()?);
            let is_directed = has("directed") || has("dag");
            let is_repeat =
                arcs.contains(&(from, to)) || !is_directed && arcs.contains(&(to, from));
            arcs.insert((from, to));
            require((from != to || has("loops")) && (!is_repeat || has("multi")))?;
            self.saw("loops", from == to);
            self.saw("multi", is_repeat);
            self.saw(
                "where on an edge",
                rest.iter().any(|it| matches!(it, Value::Group(it) if !it.conditions.is_empty())),
            );
            let rest = self.values(rest, words, &mut names.at(position), &mut columns)?;
            rows.push(Token::List(vec![Token::Number(from), Token::Number(to), rest]));
        }
        self.columns(columns)?;
        let both_ways = arcs.iter().flat_map(|&(from, to)| [(from, to), (to, from)]).collect();
        let is_connected = size <= 1 || reached(first, &both_ways).len() as i128 == size;
        require(is_connected || !(edges.is_none() || has("connected")))?;
        require(
            !has("dag")
                || (first..first + size).all(|vertex| !reached(vertex, &arcs).contains(&vertex)),
        )?;
        for form in ["connected", "directed", "dag", "from(0)"] {
            self.saw(form, has(form) && count > 1);
        }
        self.saw("tree", edges.is_none() && count > 1);
        Some(Token::List(rows))
    }

    fn columns(&mut self, columns: Columns) -> Option<()> {
        columns.values().try_for_each(|(keywords, tokens)| self.series("column", keywords, tokens))
    }

    fn series(&mut self, subject: &str, keywords: &Keywords, tokens: &[Token]) -> Option<()> {
        for &keyword in keywords.iter().filter(|&&keyword| keyword != "sum") {
            let count =
                |mark| tokens.iter().filter(|&token| *token == Token::Number(mark as i128)).count();
            require(match keyword {
                "sorted" => tokens.is_sorted(),
                "distinct" => BTreeSet::from_iter(tokens).len() == tokens.len(),
                "balanced" => is_balanced(tokens),
                _ => MARKS.chars().all(|mark| count(mark) == 1),
            })?;
            let form =
                if keyword == "balanced" { keyword.into() } else { format!("{subject} {keyword}") };
            self.saw(&form, tokens.len() > 2);
        }
        Some(())
    }

    fn values(
        &mut self,
        values: &[Value],
        mut words: Words,
        names: &mut Names,
        columns: &mut Columns,
    ) -> Option<Token> {
        let mut tokens = Vec::new();
        for value in values {
            match value {
                Value::Literal(literal) => {
                    require(words.pop_front()? == *literal)?;
                    tokens.push(Token::Text((*literal).into()));
                }
                Value::Group(group) if group.lengths.is_empty() => {
                    tokens.extend(self.numbers(group, &mut words, names, columns)?)
                }
                Value::Group(group) => tokens.push(self.array(group, &mut words, names)?),
            }
        }
        words.is_empty().then_some(Token::List(tokens))
    }

    fn numbers(
        &mut self,
        group: &Group,
        words: &mut Words,
        names: &mut Names,
        columns: &mut Columns,
    ) -> Option<Vec<Token>> {
        let mut tokens = Vec::new();
        for name in &group.names {
            let token = self.token(words.pop_front()?, group, names)?;
            if let Token::Number(value) = token {
                names.numbers.insert(name.clone(), value);
                if let (Domain::Range(_, high), true) =
                    (&group.domain, group.keywords.contains(&"sum"))
                {
                    self.add("sum", name, value, high.of(names)?)?;
                }
            }
            columns
                .entry(name.clone())
                .or_insert((group.keywords.clone(), Vec::new()))
                .1
                .push(token.clone());
            tokens.push(token);
        }
        require(group.meets_conditions(names))?;
        let form = if tokens.len() > 1 { "where on a group" } else { "where on a number" };
        self.saw(form, !group.conditions.is_empty());
        if let Some((term, limit)) = &group.sum {
            self.add("sum of a term", &group.names[0], term.of(names)?, *limit)?;
        }
        Some(tokens)
    }

    fn add(&mut self, form: &str, name: &str, value: i128, limit: i128) -> Option<()> {
        let total = self.totals.entry(name.into()).or_default();
        let (before, after) = (*total, *total + value);
        *total = after;
        self.saw(form, before > 0 && value > 0);
        require(after <= limit)
    }

    fn token(&mut self, word: &str, group: &Group, names: &Names) -> Option<Token> {
        let form = match &group.domain {
            Domain::Range(Term::Binary(left, ..), _) if matches!(**left, Term::Element(..)) => {
                "bound from an element"
            }
            Domain::Range(..) | Domain::Class(_) => "",
            Domain::Set(_) => "set",
            Domain::Words => "set of words",
            Domain::Real(..) => "real",
            Domain::Huge { .. } if group.lengths.is_empty() => "huge",
            Domain::Huge { .. } => "array of huge",
        };
        self.saw(form, !form.is_empty());
        token(word, &group.domain, names, names.has_marks || group.keywords.contains(&"once[SG]"))
    }

    /// Checks a length that was found, and counts it if it is the group's last and has `sum`.
    fn length(&mut self, group: &Group, index: usize, found: usize, names: &Names) -> Option<()> {
        let (Length { least, most }, found) = (&group.lengths[index], found as i128);
        let most = most.of(names)?;
        if index + 1 == group.lengths.len() && group.keywords.contains(&"sum") {
            self.add("sum of a length", &group.names[0], found, most)?;
        }
        require((least.unwrap_or(most)..=most).contains(&found))
    }

    fn array(&mut self, group: &Group, words: &mut Words, names: &mut Names) -> Option<Token> {
        let is_word = matches!(group.domain, Domain::Class(_)) && group.lengths.len() == 1;
        let count = match &group.lengths[0] {
            Length { least: Some(_), .. } => {
                words.iter().take_while(|&&word| word != ARROW).count()
            }
            Length { most, .. } => most.of(names)?.try_into().ok()?,
        };
        self.saw("arrow", group.lengths[0].least.is_some() && count < words.len());
        let taken = (0..if is_word { count.min(1) } else { count }).map(|_| words.pop_front());
        let mut parts: Vec<String> =
            taken.map(|word| word.map(String::from)).collect::<Option<_>>()?;
        if is_word {
            require(parts.iter().all(|word| !word.is_empty()))?;
            parts = parts.concat().chars().map(String::from).collect();
        }
        self.length(group, 0, parts.len(), names)?;

        let (name, mut tokens) = (&group.names[0], Vec::new());
        names.arrays.insert(name.clone(), Vec::new());
        for (position, part) in (1..).zip(&parts) {
            if group.lengths.len() == 2 {
                self.length(group, 1, part.chars().count(), names)?;
                let characters = part.chars().map(|it| self.token(&it.to_string(), group, names));
                tokens.push(Token::List(characters.collect::<Option<_>>()?));
                continue;
            }
            tokens.push(self.token(part, group, &names.at(position))?);
            if let Some(&Token::Number(value)) = tokens.last() {
                names.arrays.get_mut(name)?.push(value);
            }
            require(group.meets_conditions(&names.at(position)))?;
        }
        self.saw("array of words", group.lengths.len() == 2 && tokens.len() > 1);
        if !group.conditions.is_empty() && tokens.len() > 2 {
            self.saw(if is_word { "where on a character" } else { "where on an element" }, true);
            self.saw(
                "where on earlier elements",
                group.conditions.iter().flatten().any(|it| it.reach() > 0),
            );
            self.saw("where and sorted", group.keywords.contains(&"sorted"));
            self.saw("where and distinct", group.keywords.contains(&"distinct"));
        }
        let is_list = group.lengths.len() == 2 || matches!(group.domain, Domain::Huge { .. });
        self.series(if is_list { "words" } else { "elements" }, &group.keywords, &tokens)?;
        Some(Token::List(tokens))
    }
}

/// By one arc or more.
fn reached(start: i128, arcs: &BTreeSet<(i128, i128)>) -> BTreeSet<i128> {
    let (mut reached, mut stack) = (BTreeSet::new(), vec![start]);
    while let Some(from) = stack.pop() {
        let targets = arcs.range((from, 0)..(from + 1, 0)).map(|&(_, to)| to);
        stack.extend(targets.filter(|&to| reached.insert(to)));
    }
    reached
}
