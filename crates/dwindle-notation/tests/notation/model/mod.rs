//! Random descriptions, each with a validator that shares no code with the product.

mod author;
mod terms;
mod text;
mod tokens;
mod validator;

pub use self::validator::FORMS;

pub struct Model(Vec<Line>);

enum Line {
    Values(Vec<Value>),
    Repeat { count: Term, alternatives: Vec<Vec<Line>>, keywords: Keywords },
    Graph { vertices: Term, edges: Option<Term>, keywords: Keywords, rest: Vec<Value> },
}

type Keywords = Vec<&'static str>;

enum Value {
    Literal(&'static str),
    Group(Box<Group>),
}

/// Names that share their lengths, domain and clauses.
struct Group {
    names: Vec<String>,
    /// None for a single value, and two for an array of words.
    lengths: Vec<Length>,
    domain: Domain,
    /// In each, at least one comparison must hold.
    conditions: Vec<Vec<Comparison>>,
    keywords: Keywords,
    /// A term, and the limit of its sum.
    sum: Option<(Term, i128)>,
}

/// It is free if it has a `least`.
struct Length {
    least: Option<i128>,
    most: Term,
}

enum Domain {
    Range(Term, Term),
    Set(Vec<i128>),
    Words,
    Class(&'static str),
    /// The bounds are in hundredths.
    Real(i128, i128),
    Huge {
        is_signed: bool,
    },
}

const WORDS: [&str; 3] = ["up", "+d4", "down"];
const HUGE: i128 = 10_i128.pow(30);
const ARROW: &str = "->";
const MARKS: &str = "SG";

struct Comparison(Term, &'static str, Term);

#[derive(Clone)]
enum Term {
    Constant(i128),
    Character(char),
    Name(String),
    /// So many places before `i`.
    Element(String, i128),
    Binary(Box<Term>, char, Box<Term>),
    Abs(Box<Term>),
}
