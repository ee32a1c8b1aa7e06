//! The output that comes with an input when a whole sample is pasted.

use dwindle_kit::read::folded;

/// The numbers under the first label of an output in `lines`, which are those after the input.
pub fn pasted_output<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<u32> {
    let is_label = |line: &&str| line.to_lowercase().contains("output") || line.contains("输出");
    let rows = lines.skip_while(|line| !is_label(line)).map(numbers_of);
    let rows = rows.skip_while(|row| row.as_ref().is_none_or(Vec::is_empty));
    rows.map_while(|row| row).flatten().collect()
}

/// All that follows any colon, unless some of it is not a number.
fn numbers_of(line: &str) -> Option<Vec<u32>> {
    let line = folded(line);
    let words = line.rsplit(':').next()?.split(|c: char| c.is_whitespace() || ",[]".contains(c));
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}
