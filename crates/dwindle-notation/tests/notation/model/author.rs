//! Writing random descriptions.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::{ARROW, Comparison, Domain, Group, Keywords, Length, Line, Model, Term, Value};

struct Author {
    random: Rng,
    /// The integers and the arrays of them that are in scope. Each array has its length.
    numbers: Vec<String>,
    arrays: Vec<(String, Term)>,
    declared: usize,
    /// How many repeats are open.
    depth: usize,
}

impl Model {
    pub fn random(seed: u64) -> Self {
        let (numbers, arrays) = Default::default();
        Self(
            Author { random: Rng::with_seed(seed), numbers, arrays, declared: 0, depth: 0 }.lines(),
        )
    }
}

fn binary(left: Term, sign: char, right: Term) -> Term {
    Term::Binary(left.into(), sign, right.into())
}

impl Author {
    fn one_in(&mut self, count: u8) -> bool {
        self.random.u8(..count) == 0
    }

    fn pick<T, const N: usize>(&mut self, list: [T; N]) -> T {
        self.random.choice(list).unwrap()
    }

    fn keywords(&mut self, all: &[&'static str], one_in: u8) -> Keywords {
        all.iter().copied().filter(|_| self.one_in(one_in)).collect()
    }

    fn constant(&mut self, range: RangeInclusive<i128>) -> Term {
        Term::Constant(self.random.i128(range))
    }

    fn bound(&mut self, usual: RangeInclusive<i128>, is_in_array: bool) -> Term {
        let position = (is_in_array || self.depth > 0).then(|| "i".to_owned());
        let names: Vec<_> = self.numbers.iter().cloned().chain(position).collect();
        let Some(name) = self.random.choice(names).filter(|_| self.one_in(3)) else {
            return self.constant(usual);
        };
        match (Term::Name(name), self.random.u8(..6)) {
            (name, 0) => binary(Term::Constant(2), '*', name),
            (name, 1 | 2) => binary(name, self.pick(['+', '-']), Term::Constant(1)),
            (name, _) => name,
        }
    }

    fn range(&mut self, is_in_array: bool) -> Domain {
        let low =
            if self.random.bool() { self.constant(0..=2) } else { self.bound(-3..=2, is_in_array) };
        Domain::Range(low, self.bound(if is_in_array { 3..=30 } else { 3..=9 }, is_in_array))
    }

    fn set(&mut self) -> Domain {
        Domain::Set(
            [-1, 0, 1, 2, 3, 5, 8]
                .into_iter()
                .filter(|&it| it == 2 || self.random.bool())
                .collect(),
        )
    }

    fn other_domain(&mut self) -> Domain {
        match self.random.u8(..3) {
            0 => Domain::Words,
            1 => Domain::Real(self.random.i128(-150..=5), self.random.i128(5..=300)),
            _ => Domain::Huge { is_signed: self.random.bool() },
        }
    }

    fn length(&mut self, least: i128, may_be_free: bool) -> Length {
        if may_be_free && self.one_in(3) {
            return Length {
                least: Some(self.random.i128(least..=2)),
                most: self.constant(2..=12),
            };
        }
        Length {
            least: None,
            most: if least > 0 { self.constant(1..=3) } else { self.bound(0..=5, false) },
        }
    }

    /// Conditions on `own`, which may use the other terms too.
    fn conditions(&mut self, own: &Term, others: &[Term]) -> Vec<Vec<Comparison>> {
        let comparison = |author: &mut Self| {
            let other = author.random.choice(others).cloned().filter(|_| !author.one_in(3));
            let other = other.unwrap_or_else(|| author.bound(0..=4, false));
            let (own, sign) = (own.clone(), author.pick(["==", "!=", "!=", "<", "<=", ">", ">="]));
            match author.random.u8(..7) {
                0 => Comparison(
                    binary(own, '%', author.constant(2..=3)),
                    author.pick(["==", "!="]),
                    author.constant(0..=1),
                ),
                1 => Comparison(
                    Term::Abs(binary(own, '-', other).into()),
                    sign,
                    author.constant(1..=3),
                ),
                2 => Comparison(
                    binary(own, author.pick(['+', '*', '%', '/']), other),
                    sign,
                    author.constant(0..=9),
                ),
                _ => Comparison(own, sign, other),
            }
        };
        let alternatives =
            |author: &mut Self| (0..author.pick([1, 1, 2])).map(|_| comparison(author)).collect();
        (0..self.pick([0, 0, 0, 0, 1, 1, 2])).map(|_| alternatives(self)).collect()
    }

    fn group(&mut self, names: usize, lengths: Vec<Length>, domain: Domain) -> Group {
        let names = (self.declared..self.declared + names).map(|it| format!("x{it}")).collect();
        self.declared += 2;
        Group { names, lengths, domain, conditions: Vec::new(), keywords: Vec::new(), sum: None }
    }

    fn numbers(&mut self) -> Group {
        let has_sum = self.depth > 0 && self.one_in(4);
        let domain = match self.random.u8(..8) {
            _ if has_sum => Domain::Range(self.constant(0..=2), self.constant(5..=30)),
            0 => self.set(),
            1 | 2 => self.other_domain(),
            _ => self.range(false),
        };
        let names = self.pick([1, 1, 2]);
        let mut group = self.group(names, Vec::new(), domain);
        let [first, last] = [0, names - 1].map(|index| Term::Name(group.names[index].clone()));
        if has_sum && self.random.bool() {
            group.sum = Some((
                binary(first.clone(), self.pick(['*', '+']), last.clone()),
                self.random.i128(10..=60),
            ));
        } else if has_sum {
            group.keywords.push("sum");
        } else if self.depth > 0 && !matches!(group.domain, Domain::Huge { .. }) {
            group.keywords = self.keywords(&["sorted", "distinct"], 6);
        }
        if matches!(group.domain, Domain::Range(..) | Domain::Set(_)) {
            group.conditions = self.conditions(&last, &[first][..names - 1]);
            self.numbers.extend(group.names.clone());
        }
        group
    }

    fn array(&mut self, may_be_free: bool) -> Group {
        let earlier = self.random.choice(&self.arrays).cloned().filter(|_| self.random.bool());
        let (length, domain) = match (&earlier, self.random.u8(..6)) {
            (Some((name, len)), 0..3) => {
                let low = binary(Term::Element(name.clone(), 0), '+', self.constant(0..=1));
                (
                    Length { least: None, most: len.clone() },
                    Domain::Range(low, self.constant(20..=40)),
                )
            }
            (_, 3) => (self.length(0, may_be_free), self.set()),
            (_, 4) => (self.length(0, may_be_free), self.other_domain()),
            _ => (self.length(0, may_be_free), self.range(true)),
        };
        let mut group = self.group(1, vec![length], domain);
        group.keywords = self.keywords(&["sorted", "distinct"], 4);
        if matches!(group.domain, Domain::Range(..) | Domain::Set(_)) {
            let element = |back| Term::Element(group.names[0].clone(), back);
            let mut others = vec![Term::Name("i".into()), element(1), element(self.pick([1, 2]))];
            others.extend(earlier.map(|(name, _)| Term::Element(name, self.pick([0, 0, 1]))));
            group.conditions = self.conditions(&element(0), &others);
            self.arrays.push((group.names[0].clone(), group.lengths[0].most.clone()));
        }
        group
    }

    fn word(&mut self, may_be_free: bool) -> Group {
        let length = self.length(0, may_be_free);
        let mut group = self.group(1, vec![length], Domain::Class("#xyé"));
        let element = |back| Term::Element(group.names[0].clone(), back);
        match self.random.u8(..7) {
            0 | 1 => {
                (group.domain, group.keywords) =
                    (Domain::Class(self.pick(["()", "()<>"])), vec!["balanced"])
            }
            2 => group.keywords.push("once[SG]"),
            3 => {
                group.conditions = vec![vec![Comparison(
                    element(0),
                    "!=",
                    self.pick([element(1), Term::Character('x')]),
                )]]
            }
            4 => group.keywords = self.keywords(&["sorted", "distinct"], 2),
            _ => {}
        }
        group
    }

    fn words(&mut self, may_be_free: bool) -> Group {
        let lengths = vec![self.length(0, may_be_free), self.length(1, true)];
        Group {
            keywords: self.keywords(&["sorted", "distinct"], 3),
            ..self.group(1, lengths, Domain::Class("xyz"))
        }
    }

    fn values(&mut self, least: usize) -> Vec<Value> {
        let (count, mut values) = (self.random.usize(least..=2), Vec::new());
        for index in 0..count {
            let has_arrow = self.one_in(6);
            let may_be_free = has_arrow || index + 1 == count;
            let mut group = match self.random.u8(..12) {
                0 | 1 => self.word(may_be_free),
                2 => self.words(may_be_free),
                3..7 => self.array(may_be_free),
                _ => self.numbers(),
            };
            if group.lengths.last().is_some_and(|it| it.least.is_some())
                && self.depth > 0
                && self.random.bool()
            {
                group.keywords.push("sum");
            }
            values.push(Value::Group(group.into()));
            values.extend(has_arrow.then_some(Value::Literal(ARROW)));
        }
        values
    }

    fn inside<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let (numbers, arrays) = (self.numbers.len(), self.arrays.len());
        self.depth += 1;
        let written = write(self);
        self.depth -= 1;
        self.numbers.truncate(numbers);
        self.arrays.truncate(arrays);
        written
    }

    fn repeat(&mut self) -> Line {
        let (count, tags) = (self.bound(0..=5, false), self.pick([&[""][..], &[""], &["0", "1"]]));
        let alternative = |&tag: &&'static str| {
            let mut lines = self.inside(Self::lines);
            if let (Line::Values(values), false) = (&mut lines[0], tag.is_empty()) {
                values.insert(0, Value::Literal(tag));
            }
            lines
        };
        let alternatives = tags.iter().map(alternative).collect();
        Line::Repeat { count, alternatives, keywords: self.keywords(&["sorted", "distinct"], 5) }
    }

    fn grid(&mut self) -> Line {
        let (count, width) = (self.bound(1..=4, false), self.length(0, false));
        let row = Value::Group(self.group(1, vec![width], Domain::Class(".#")).into());
        Line::Repeat {
            count,
            alternatives: vec![vec![Line::Values(vec![row])]],
            keywords: vec!["once[SG]"],
        }
    }

    fn graph(&mut self) -> Line {
        let (vertices, edges) =
            (self.bound(1..=6, false), (!self.one_in(3)).then(|| self.bound(0..=8, false)));
        let mut keywords = self.keywords(&["connected", "directed", "dag", "from(0)"], 3);
        if edges.is_some() {
            keywords.extend(self.keywords(&["multi", "loops"], 3));
        }
        Line::Graph { vertices, edges, keywords, rest: self.inside(|author| author.values(0)) }
    }

    fn lines(&mut self) -> Vec<Line> {
        let mut lines = vec![Line::Values(self.values(1))];
        for _ in 0..self.random.usize(..=2 - self.depth) {
            lines.push(match self.random.u8(..12) {
                0..6 => self.repeat(),
                6 => self.grid(),
                7..10 => self.graph(),
                _ => Line::Values(self.values(1)),
            });
        }
        lines
    }
}
