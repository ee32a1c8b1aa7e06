//! Random descriptions, each with a validator that shares no code with the product.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use fastrand::Rng;

type Names = BTreeMap<String, i64>;
type Words<'a> = VecDeque<&'a str>;

/// `factor * name + offset`, or else just the offset.
#[derive(Clone)]
struct Bound(Option<(i64, String)>, i64);

enum Value {
    Number { name: String, low: Bound, high: Bound, sum: bool },
    Array { len: [Bound; 2], is_free: bool, low: Bound, high: Bound, sorted: bool, distinct: bool },
    Word(Bound),
    Literal(i64),
}

enum Line {
    Values(Vec<Value>),
    Repeat(Bound, Vec<Vec<Line>>),
    Graph { vertices: Bound, edges: Option<Bound>, kind: &'static str, rest: Vec<Value> },
}

pub struct Model(Vec<Line>);

struct Author {
    random: Rng,
    names: Vec<String>,
    declared: usize,
}

impl Model {
    pub fn random(seed: u64) -> Self {
        Self(Author { random: Rng::with_seed(seed), names: Vec::new(), declared: 0 }.lines(0))
    }

    pub fn text(&self) -> String {
        block_text(&self.0)
    }

    pub fn accepts(&self, input: &[u8]) -> bool {
        let Some(text) = str::from_utf8(input).unwrap().strip_suffix('\n') else {
            return input.is_empty()
                && check(&self.0, &mut VecDeque::new(), Names::new(), &mut Names::new()).is_some();
        };
        let mut lines = text.split('\n').collect();
        check(&self.0, &mut lines, Names::new(), &mut Names::new()).is_some() && lines.is_empty()
    }
}

impl Author {
    fn bound(&mut self, usual: std::ops::RangeInclusive<i64>, has_position: bool) -> Bound {
        let names = self.names.iter().map(String::as_str).chain(has_position.then_some("i"));
        match self.random.choice(names.collect::<Vec<_>>()).filter(|_| self.random.bool()) {
            Some(name) => Bound(
                Some(([1, 1, 1, 2][self.random.usize(..4)], name.into())),
                [0, 0, 0, -1, 1][self.random.usize(..5)],
            ),
            None => Bound(None, self.random.i64(usual)),
        }
    }

    fn low(&mut self, has_position: bool) -> Bound {
        if self.random.bool() {
            Bound(None, self.random.i64(0..=2))
        } else {
            self.bound(-3..=2, has_position)
        }
    }

    fn values(&mut self, depth: usize, least: usize) -> Vec<Value> {
        let count = self.random.usize(least..=3);
        let value = |index| match self.random.u8(..8) {
            0 => Value::Word(self.bound(0..=4, depth > 0)),
            1 | 2 => {
                let is_free = index + 1 == count && self.random.u8(..4) == 0;
                let len = [Bound(None, self.random.i64(0..=2)), self.bound(2..=5, depth > 0)];
                let [sorted, distinct] = [(); 2].map(|()| self.random.u8(..3) == 0);
                Value::Array {
                    len,
                    is_free,
                    low: self.low(true),
                    high: self.bound(3..=30, true),
                    sorted,
                    distinct,
                }
            }
            _ => {
                let sum = depth > 0 && self.random.u8(..4) == 0;
                let (low, high) = match sum {
                    true => {
                        (Bound(None, self.random.i64(0..=2)), Bound(None, self.random.i64(5..=30)))
                    }
                    false => (self.low(depth > 0), self.bound(3..=9, depth > 0)),
                };
                self.declared += 1;
                self.names.push(format!("x{}", self.declared));
                Value::Number { name: format!("x{}", self.declared), low, high, sum }
            }
        };
        (0..count).map(value).collect()
    }

    fn lines(&mut self, depth: usize) -> Vec<Line> {
        let mut lines = vec![Line::Values(self.values(depth, 1))];
        for _ in 0..self.random.usize(..=3 - depth) {
            let known = self.names.len();
            lines.push(match self.random.u8(..4) {
                0 | 1 if depth < 2 => {
                    let (count, alternatives) =
                        (self.bound(0..=4, depth > 0), self.random.i64(1..=2));
                    let alternative = |tag| {
                        let mut lines = self.lines(depth + 1);
                        self.names.truncate(known);
                        if let (Line::Values(values), 2) = (&mut lines[0], alternatives) {
                            values.insert(0, Value::Literal(tag));
                        }
                        lines
                    };
                    Line::Repeat(count, (0..alternatives).map(alternative).collect())
                }
                2 => {
                    let (vertices, edges) = (
                        self.bound(1..=6, false),
                        self.random.bool().then(|| self.bound(0..=8, false)),
                    );
                    let kind =
                        ["", "connected", "directed", "dag", "connected dag", "directed connected"]
                            [self.random.usize(..6)];
                    let rest = self.values(depth + 1, 0);
                    self.names.truncate(known);
                    Line::Graph { vertices, edges, kind, rest }
                }
                _ => Line::Values(self.values(depth, 1)),
            });
        }
        lines
    }
}

impl Bound {
    fn of(&self, names: &Names) -> i64 {
        self.0.as_ref().map_or(0, |(factor, name)| factor * names[name]) + self.1
    }
}

impl std::fmt::Display for Bound {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self(Some((1, name)), 0) => write!(f, "{name}"),
            Self(Some((factor, name)), offset) => write!(f, "{factor}*{name}{offset:+}"),
            Self(None, offset) => write!(f, "{offset}"),
        }
    }
}

fn block_text(lines: &[Line]) -> String {
    let line = |line: &Line| match line {
        Line::Values(values) => values_text(values),
        Line::Repeat(count, alternatives) => format!(
            "{count}{{{}}}",
            alternatives.iter().map(|lines| block_text(lines)).collect::<Vec<_>>().join(" | ")
        ),
        Line::Graph { vertices, edges: None, kind, rest } => {
            format!("tree({vertices}) {kind} {}", values_text(rest))
        }
        Line::Graph { vertices, edges: Some(edges), kind, rest } => {
            format!("graph({vertices},{edges}) {kind} {}", values_text(rest))
        }
    };
    lines.iter().map(line).collect::<Vec<_>>().join("; ")
}

fn values_text(values: &[Value]) -> String {
    let word = |word, is_there: &bool| if *is_there { word } else { "" };
    let value = |value: &Value| match value {
        Value::Number { name, low, high, sum } => {
            format!("{name}:{low}..{high}{}", word(" sum", sum))
        }
        Value::Array { len: [least, len], is_free, low, high, sorted, distinct } => {
            let least = if *is_free { format!("{least}..") } else { String::new() };
            format!(
                "a[{least}{len}]:{low}..{high}{}{}",
                word(" sorted", sorted),
                word(" distinct", distinct)
            )
        }
        Value::Word(len) => format!("s[{len}]:[#x-z]"),
        Value::Literal(tag) => tag.to_string(),
    };
    values.iter().map(value).collect::<Vec<_>>().join(" ")
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

fn words<'a>(lines: &mut Words<'a>) -> Option<Words<'a>> {
    let line = lines.pop_front()?;
    Some(line.split(' ').filter(|_| !line.is_empty()).collect())
}

fn number(words: &mut Words, low: i64, high: i64) -> Option<i64> {
    let word = words.pop_front()?;
    word.parse()
        .ok()
        .filter(|number: &i64| number.to_string() == word && (low..=high).contains(number))
}

fn with_position(names: &Names, position: i64) -> Names {
    names.clone().into_iter().chain([("i".into(), position)]).collect()
}

fn check(block: &[Line], lines: &mut Words, mut names: Names, sums: &mut Names) -> Option<()> {
    for line in block {
        match line {
            Line::Values(values) => check_values(values, words(lines)?, &mut names, sums)?,
            Line::Repeat(count, alternatives) => {
                require(count.of(&names) >= 0)?;
                for position in 1..=count.of(&names) {
                    let choice =
                        usize::from(alternatives.len() > 1 && lines.front()?.starts_with('1'));
                    check(&alternatives[choice], lines, with_position(&names, position), sums)?;
                }
            }
            Line::Graph { vertices, edges, kind, rest } => {
                let size = vertices.of(&names);
                let count = edges.as_ref().map_or(size - 1, |edges| edges.of(&names));
                require(size >= 0 && count >= 0)?;
                let mut arcs = BTreeSet::new();
                for position in 1..=count {
                    let mut words = words(lines)?;
                    let (from, to) = (number(&mut words, 1, size)?, number(&mut words, 1, size)?);
                    let is_directed = kind.contains("directed") || kind.contains("dag");
                    require(
                        from != to
                            && arcs.insert((from, to))
                            && (is_directed || !arcs.contains(&(to, from))),
                    )?;
                    check_values(rest, words, &mut with_position(&names, position), sums)?;
                }
                let both_ways =
                    arcs.iter().flat_map(|&(from, to)| [(from, to), (to, from)]).collect();
                require(
                    !(edges.is_none() || kind.contains("connected"))
                        || size <= 1
                        || reached(1, &both_ways).len() as i64 == size,
                )?;
                require(
                    !kind.contains("dag")
                        || (1..=size).all(|vertex| !reached(vertex, &arcs).contains(&vertex)),
                )?;
            }
        }
    }
    Some(())
}

/// By one arc or more.
fn reached(start: i64, arcs: &BTreeSet<(i64, i64)>) -> BTreeSet<i64> {
    let (mut reached, mut stack) = (BTreeSet::new(), vec![start]);
    while let Some(from) = stack.pop() {
        stack.extend(
            arcs.range((from, 0)..(from + 1, 0))
                .map(|&(_, to)| to)
                .filter(|&to| reached.insert(to)),
        );
    }
    reached
}

fn check_values(
    values: &[Value],
    mut words: Words,
    names: &mut Names,
    sums: &mut Names,
) -> Option<()> {
    for value in values {
        match value {
            Value::Number { name, low, high, sum } => {
                let (value, total) = (
                    number(&mut words, low.of(names), high.of(names))?,
                    sums.entry(name.clone()).or_default(),
                );
                *total += value;
                require(!sum || *total <= high.of(names))?;
                names.insert(name.clone(), value);
            }
            Value::Array { len: [least, len], is_free, low, high, sorted, distinct } => {
                let count = if *is_free { words.len() as i64 } else { len.of(names) };
                require(
                    count >= 0 && (!is_free || (least.of(names)..=len.of(names)).contains(&count)),
                )?;
                let element = |names: Names| number(&mut words, low.of(&names), high.of(&names));
                let array: Vec<_> = (1..=count)
                    .map(|position| with_position(names, position))
                    .map(element)
                    .collect::<Option<_>>()?;
                require(
                    (!sorted || array.is_sorted())
                        && (!distinct || BTreeSet::from_iter(&array).len() == array.len()),
                )?;
            }
            Value::Word(len) => {
                let word = if len.of(names) == 0 { "" } else { words.pop_front()? };
                require(
                    word.len() as i64 == len.of(names)
                        && word.chars().all(|character| "#xyz".contains(character)),
                )?;
            }
            Value::Literal(tag) => _ = number(&mut words, *tag, *tag)?,
        }
    }
    require(words.is_empty())
}
