//! Temporary reader.
use super::{Diagnostic, Spot};
use std::io::Read;
#[derive(Clone, Copy, Debug)]
pub struct Values {
    pub name: &'static str,
    pub most: u64,
}
#[derive(Clone, Copy, Debug)]
pub struct Expected {
    pub values: Values,
    pub has_count: bool,
}
pub enum Remark {
    Note(Diagnostic),
    Warning(Diagnostic),
}
pub fn list(
    source: &mut dyn Read,
    expected: Expected,
    _size: u64,
    _: &mut Vec<Remark>,
) -> Result<Vec<u64>, Diagnostic> {
    let text = std::io::read_to_string(source).map_err(Diagnostic::new)?;
    text.split_whitespace()
        .skip(expected.has_count.into())
        .map(|w| w.parse().map_err(Diagnostic::new))
        .collect()
}
pub fn find(_: &mut dyn Read, _: Expected, _: usize) -> Option<Spot> {
    None
}
