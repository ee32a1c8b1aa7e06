//! Classes of characters, such as `[a-z]`.

use std::collections::BTreeSet;

use crate::error::{Result, refuse};
use crate::scanner::Scanner;

pub const LISTS_CHARACTERS: &str = "square brackets here list the characters of a word";
pub const PLAIN_DASH: &str = "for the `-` itself, write `\\-`";

/// The most characters in one range. Any alphabet has fewer.
const WIDEST_RANGE: usize = 256;

patterns! {
    // An interval from a statement, or a habit from regular expressions.
    SEPARATED = r"[^\\\[【][,，|][^\]】]|[^\\]\.\.|^.\^[^\]】]";
    // Two numbers with a dash between them.
    NUMBERS = concat!(
        r"^.(0|-?[1-9]\d*(?:[.eE^*]\d+)*)-",
        r"(0|-?[1-9]\d*(?:(?:[.eE^*]\d+)+(?:[+-]\d+)?)?)[\]】］]",
    );
    QUOTED = r#"^['‘].*[^\\]['’]$|^["“].*[^\\]["”]$|['"‘“].['"’”]-['"‘“].['"’”]"#;
}

/// Characters and ranges of them, between square brackets. A backslash makes the next one plain.
/// They are given in rising order.
pub fn parse(scanner: &mut Scanner) -> Result<Vec<char>> {
    let start = scanner.start();
    if let Some(numbers) = NUMBERS.captures(scanner.rest())
        && numbers[1].len() + numbers[2].len() > 2
    {
        let span = start..start + numbers[0].len();
        return refuse(span, LISTS_CHARACTERS, as_bounds(&numbers[1], &numbers[2]));
    }
    scanner.expect("[", "list the characters, as in [a-z]")?;
    let alphabet = scanner.verbatim(|scanner| characters(scanner, start))?;
    let class = scanner.since(start);
    if SEPARATED.is_match(class) {
        let help = "write bounds as 0..1e9 and characters as [01]; if you mean the `,`, `|`, `.` \
                    or `^` itself, put `\\` before it";
        return scanner.refuse(start, LISTS_CHARACTERS, help);
    } else if QUOTED.is_match(inside(class)) {
        let plain = inside(class).replace(['\'', '"', '‘', '’', '“', '”'], "");
        let help = format!("write [{plain}]; if you mean a quote itself, put `\\` before it");
        return scanner.refuse(start, "the characters of a class have no quotes", help);
    }
    Ok(alphabet)
}

/// The help for a class that was meant as a range of numbers.
pub fn as_bounds(low: &str, high: &str) -> String {
    format!("for numbers, write {low}..{high} with no brackets; for digits, write [0-9]")
}

/// Without its brackets.
pub fn inside(class: &str) -> &str {
    let mut characters = class.chars();
    characters.next();
    characters.next_back();
    characters.as_str()
}

fn characters(scanner: &mut Scanner, start: usize) -> Result<Vec<char>> {
    let (mut alphabet, mut previous) = (BTreeSet::new(), None);
    let is_visible = |character: &char| !character.is_whitespace() && !character.is_control();
    while previous.is_none() || !scanner.is_tight() || !scanner.take("]") {
        let is_range = previous.is_some() && !scanner.sees("-]") && scanner.take("-");
        let character = match scanner.take_any() {
            Some('\\') => scanner.take_any(),
            character => character.filter(|&character| character != ']'),
        };
        let range = if is_range { previous } else { character }.zip(character.filter(is_visible));
        if range.is_some_and(|(first, last)| first > last) {
            let help = format!("put the lower end first, as in [a-z]; {PLAIN_DASH}");
            return scanner.refuse(start, "this range runs backwards", help);
        }
        let Some((first, last)) =
            range.filter(|&(first, last)| (first..last).nth(WIDEST_RANGE).is_none())
        else {
            let help = "write [a-z], [01] or [.#], with no blanks";
            return scanner.refuse(start, "this is no class of characters", help);
        };
        alphabet.extend((first..=last).filter(is_visible));
        previous = character;
    }
    Ok(alphabet.into_iter().collect())
}
