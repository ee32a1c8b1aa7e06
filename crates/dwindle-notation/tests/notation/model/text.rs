//! A model, in the notation.

use std::fmt::{Display, Formatter, Result};

use super::{ARROW, Comparison, Domain, Group, Length, Line, Model, Term, Value, WORDS};

fn join<T: Display>(parts: impl IntoIterator<Item = T>, separator: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(separator)
}

impl Display for Model {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}", join(&self.0, "; "))
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Values(values) => write!(f, "{}", join(values, " ")),
            Self::Repeat { count, alternatives, keywords } => {
                let rows = join(alternatives.iter().map(|lines| join(lines, "; ")), " | ");
                write!(f, "{count}{{{rows}}} {}", keywords.join(" "))
            }
            Self::Graph { vertices, edges, keywords, rest } => {
                match edges {
                    Some(edges) => write!(f, "graph({vertices},{edges})")?,
                    None => write!(f, "tree({vertices})")?,
                }
                write!(f, " {} {}", keywords.join(" "), join(rest, " "))
            }
        }
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let Group { names, lengths, domain, conditions, keywords, sum } = match self {
            Self::Literal(ARROW) => return write!(f, "\"{ARROW}\""),
            Self::Literal(number) => return write!(f, "{number}"),
            Self::Group(group) => &**group,
        };
        write!(f, "{}{}:{domain} {}", names.join(","), join(lengths, ""), keywords.join(" "))?;
        if !conditions.is_empty() {
            let parts = conditions.iter().map(|any| format!("({})", join(any, " or ")));
            write!(f, " where {}", join(parts, " and "))?;
        }
        sum.iter().try_for_each(|(term, limit)| write!(f, " sum({term}):{limit}"))
    }
}

impl Display for Length {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(
            f,
            "[{}{}]",
            self.least.map_or(String::new(), |least| format!("{least}..")),
            self.most
        )
    }
}

impl Display for Domain {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Range(low, high) => write!(f, "{low}..{high}"),
            Self::Set(members) => write!(f, "{{{}}}", join(members, ",")),
            Self::Words => write!(f, "{{\"{}\"}}", WORDS.join("\",\"")),
            Self::Class(class) => write!(f, "[{class}]"),
            Self::Real(low, high) => {
                write!(f, "{}..{} decimals(2)", *low as f64 / 100.0, *high as f64 / 100.0)
            }
            Self::Huge { is_signed } => {
                write!(f, "{}1e30", if *is_signed { "-10**30.." } else { "" })
            }
        }
    }
}

impl Display for Comparison {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}{}{}", self.0, self.1, self.2)
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Constant(value) => write!(f, "{value}"),
            Self::Character(character) => write!(f, "\"{character}\""),
            Self::Name(name) => write!(f, "{name}"),
            Self::Element(name, 0) => write!(f, "{name}[i]"),
            Self::Element(name, back) => write!(f, "{name}[i-{back}]"),
            Self::Binary(left, sign, right) => write!(f, "({left}{sign}{right})"),
            Self::Abs(inside) => write!(f, "abs({inside})"),
        }
    }
}
