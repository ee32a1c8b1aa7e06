//! Commands for the user to paste into a shell. We never run them.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use dwindle_kit::printable;

/// The words on one printable line, each quoted so that the platform's shell reads it unchanged.
pub fn command(words: impl IntoIterator<Item: AsRef<OsStr>>) -> String {
    let quote = if cfg!(windows) { for_powershell } else { for_posix };
    words.into_iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

pub fn unlike_a_flag(path: &Path) -> OsString {
    match path.as_os_str().as_encoded_bytes() {
        [b'-', _, ..] => Path::new(".").join(path).into(),
        _ => path.into(),
    }
}

fn for_posix(word: &OsStr) -> String {
    let text = word.to_str().filter(|&text| printable(text) == text);
    match text.and_then(|text| shlex::try_quote(text).ok()) {
        Some(quoted) => quoted.into_owned(),
        // Only this form can spell any byte in printable characters.
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

fn for_powershell(word: &OsStr) -> String {
    let text = word.to_string_lossy();
    // A flag with a dot or a colon in it would be split there.
    let plain = if text.starts_with('-') { "-_" } else { r"-_./:\" };
    if !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || plain.contains(c)) {
        return text.into_owned();
    }
    // PowerShell takes the typographic quotes for the plain one.
    let doubled = "'‘’‚‛".chars().fold(printable(&text).into_owned(), |text, quote| {
        text.replace(quote, &format!("{quote}{quote}"))
    });
    format!("'{doubled}'")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_quoted_only_as_needed() {
        for (word, posix, powershell) in [
            ("./a-1.cpp", "./a-1.cpp", "./a-1.cpp"),
            ("", "''", "''"),
            (r"C:\a", r#""C:\\a""#, r"C:\a"),
            ("-Da.b", "-Da.b", "'-Da.b'"),
            ("$(it's) 队", r#"'$(it'"'s) 队""#, "'$(it''s) 队'"),
            ("{a,b}!", "'{a,b}!'", "'{a,b}!'"),
            ("it’s", "'it’s'", "'it’’s'"),
            ("'\n\u{1b}", r"$'\'\n\x1b'", r"'''\n\u{1b}'"),
        ] {
            assert_eq!(for_posix(word.as_ref()), posix);
            assert_eq!(for_powershell(word.as_ref()), powershell);
        }
    }
}
