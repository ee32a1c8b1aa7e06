//! Rewriting a source for Windows, token by token, for a compiler elsewhere.
//!
//! Each line keeps its number, so that messages still point into the user's file.

use std::collections::HashMap;

use regex_lite::Captures;

patterns! {
    // Comments and character literals are tokens too, so that a quote in one starts no string.
    // A `text` is a string that stands where no format does.
    TOKEN = concat!(
        r#"(?s)//[^\n]*|/\*.*?\*/|R"\(.*?\)"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
        r#"|(?<text>(?:<<|[=!]=|\bputs\s*\()\s*"(?:\\.|[^"\\\n])*")"#,
        r#"|(?<include>#[ \t]*include[ \t]*[<"][^>"\n]*[>"])"#,
        r"|#[ \t]*(?<branch>if|elif|endif)",
        r"|(?<call>\b(?:std::)?(?:labs|lround[fl]?|lrint[fl]?|strtou?l|stoul)\s*\()",
        r"|(?<function>\w+)(?<definition> ?\([\w ]*\blong[ &]+\w+\) ?\{[^{}\n]*\})",
        r"|(?<head>#[ \t]*define[ \t]+(?<defined>\w+))(?<body>(?:\\\r?\n|[^\n])*)",
        r"|#[ \t]*undef[ \t]+(?<undefined>\w+)|\bstd::u?int\w+_t\b",
        r"|(?<type>(?:\b(?:long|int|signed|unsigned|double|const|volatile)\b(?:\s|/\*.*?\*/)*)+)|\d[\w.']*|\w+",
    );
    // A word, as in `20% loss`, is no conversion.
    CONVERSION = r"%%|% ?l[iouxn][a-z]|(%[-+ #\d.*]*)(I64|I32|l)([diouxXn]?)";
    // The rest of one whose `%` is in the string before.
    BARE_CONVERSION = r#"^"I64(?:[diouxX]\b|")"#;
    // A header of its own may call either.
    FORMATTER = r#"printf|scanf|#\s*include\s*""#;
    COMMENT = r"(?s)/\*.*?\*/";
    LONG_LITERAL = r"^((?:0[xX][[:xdigit:]']+|[\d']+)[uU]?)[lL]([uU]?)$";
    LONG_BUILTIN = r"^(__builtin_(?:clz|ctz|clrsb|ffs|parity|popcount|[su](?:add|sub|mul)))l(_overflow)?$";
    // A condition that this machine may decide otherwise than Windows does.
    PLATFORM_TEST = concat!(
        r"WIN(?:32|64|NT)|MINGW|MSVCRT|linux|unix|APPLE|MACH_|GLIBC_|LP64|WORDSIZE",
        r"|SIZEOF_(?:POINTER|SIZE_T|INT128)|x86_64|amd64|aarch64|i386|(?:SIZE|PTR)_MAX",
    );
    FAST_INT = r"^((?:std::)?u?int)_fast(16|32)_t$";
    INT64 = r"^(?:std(::))?(u?int)(?:(?:_fast|_least)?64|max)_t$";
    SAME_WIDTH = r"(?:64|max)_t$|^U?INT64_M";
    OWN_INT64 = r"\btypedef\b[^;]*\b__int64\s*[;,]|\busing\s+__int64\b";
    LONG = r"\blong\b";
    SIGN = r"\b(?:int|signed|unsigned)\b";
}

/// These give this machine's `long`, where no cast can be put before them.
const LIBRARY_LONGS: [&str; 2] = ["to_ulong", "ldiv"];

/// Of our names for `int64_t` and `uint64_t`, which are `long long` there and `long` here.
const PREFIX: &str = "__windows_";

/// What must come before a rewritten source. Any code there keeps GCC from using its precompiled header.
pub fn prelude(rewritten: &[u8]) -> String {
    match rewritten.windows(PREFIX.len()).any(|it| it == PREFIX.as_bytes()) {
        true => format!(
            "typedef long long {PREFIX}int64_t;\ntypedef unsigned long long {PREFIX}uint64_t;\n"
        ),
        false => String::new(),
    }
}

/// What a text has that depends on the width of `long`.
#[derive(Default)]
pub struct Longs {
    pub is_any: bool,
    /// One may be in a branch that is meant for this machine, be hidden by a macro that is only
    /// perhaps defined, or come from the library.
    pub is_any_doubtful: bool,
}

struct Rewriter<'a> {
    source: &'a str,
    narrows_long: bool,
    declares_int64: bool,
    has_formats: bool,
    /// Those that the source has defined so far, each with whether that was outside every branch.
    /// They mean what it says, on any platform.
    macros: HashMap<String, bool>,
    /// For each `#if` that is open, whether it tests the platform.
    branches: Vec<bool>,
    longs: Longs,
}

pub fn source(source: &[u8], narrows_long: bool) -> (Vec<u8>, Longs) {
    // Each byte stands for one character, so that text in any encoding comes back unchanged.
    let source: String = source.iter().copied().map(char::from).collect();
    let mut rewriter = Rewriter {
        narrows_long,
        declares_int64: OWN_INT64.is_match(&source),
        has_formats: FORMATTER.is_match(&source),
        source: &source,
        macros: HashMap::new(),
        branches: Vec::new(),
        longs: Longs::default(),
    };
    let code = rewriter.code(&source, false);
    rewriter.longs.is_any |= rewriter.macros.contains_key("long");
    (code.chars().map(|character| character as u8).collect(), rewriter.longs)
}

impl Rewriter<'_> {
    /// In a macro's body, `#define` is no directive.
    fn code(&mut self, code: &str, is_body: bool) -> String {
        let rewrite = |token: &Captures| {
            let text = &token[0];
            if let Some(body) = token.name("body").filter(|_| !is_body) {
                // It is taken alone, since no type goes on from the name, or into the next line.
                let body = self.code(body.as_str(), true);
                self.macros.insert(token["defined"].into(), self.branches.is_empty());
                token["head"].to_owned() + &body
            } else if let Some(name) = token.name("undefined") {
                if self.macros.remove(name.as_str()).is_some() && !self.branches.is_empty() {
                    self.macros.insert(name.as_str().into(), false);
                }
                text.into()
            } else if let Some(word) = token.name("branch").filter(|_| !is_body) {
                let was_test = word.as_str() != "if" && self.branches.pop() == Some(true);
                let is_test = was_test || PLATFORM_TEST.is_match(line(&code[word.end()..]));
                self.branches.extend((word.as_str() != "endif").then_some(is_test));
                text.into()
            } else if let Some(definition) = token.name("definition") {
                match self.has_twin(text) {
                    true => text.into(),
                    false => {
                        token["function"].to_owned() + &self.code(definition.as_str(), is_body)
                    }
                }
            } else if token.name("include").is_some() {
                text.replace('\\', "/")
            } else if text.ends_with('"') && (token.name("text").is_some() || !self.has_formats) {
                text.into()
            } else {
                self.unless_macro(token)
            }
        };
        TOKEN.replace_all(code, rewrite).into()
    }

    /// Debugging code often has one overload for each type. If that for `long` were narrowed it would
    /// clash with its twin for `int`, which can take its calls.
    fn has_twin(&self, function: &str) -> bool {
        let twins = [function.replacen("long", "int", 1), function.replacen(" long", "", 1)];
        twins.iter().any(|twin| twin != function && self.source.contains(twin))
    }

    /// Also notes whether the token depends on the width of `long`.
    fn unless_macro(&mut self, token: &Captures) -> String {
        let (text, rewritten) = (&token[0], self.token(token, self.narrows_long));
        let is_from_library = self.narrows_long && LIBRARY_LONGS.contains(&text);
        if rewritten == text && !is_from_library {
            return rewritten;
        }
        let code = if text.ends_with('"') { "".into() } else { COMMENT.replace_all(text, " ") };
        let words = code.split(|it: char| !it.is_alphanumeric() && it != '_');
        let is_surely_macro = words.filter_map(|it| self.macros.get(it).copied()).max();
        let is_narrowed = rewritten != self.token(token, false) && !SAME_WIDTH.is_match(text);
        if (is_narrowed || is_from_library) && is_surely_macro != Some(true) {
            self.longs.is_any = true;
            self.longs.is_any_doubtful |=
                is_from_library || is_surely_macro.is_some() || self.branches.contains(&true);
        }
        if is_surely_macro.is_some() { text.into() } else { rewritten }
    }

    fn token(&self, token: &Captures, narrows_long: bool) -> String {
        let text = &token[0];
        match text {
            "__int64" if !self.declares_int64 => "long long".into(),
            "\"ld\"" if narrows_long => "\"d\"".into(),
            _ if text.ends_with('"') => {
                let rewrite = |found: &Captures| match found.get(2).map(|size| size.as_str()) {
                    Some("I64") => format!("{}ll{}", &found[1], &found[3]),
                    Some("l") if !narrows_long || found[3].is_empty() => found[0].into(),
                    Some(_) => format!("{}{}", &found[1], &found[3]),
                    None => found[0].into(),
                };
                let count = usize::from(BARE_CONVERSION.is_match(text));
                CONVERSION.replace_all(&text.replacen("I64", "ll", count), rewrite).into()
            }
            _ if !narrows_long => text.into(),
            _ if INT64.is_match(text) => {
                INT64.replace(text, format!("${{1}}{PREFIX}${{2}}64_t")).into()
            }
            _ if FAST_INT.is_match(text) => FAST_INT.replace(text, "$1${2}_t").into(),
            // These give a `long`.
            _ if token.name("call").is_some() => {
                format!("({}signed){text}", if text.contains("oul") { "un" } else { "" })
            }
            "stol" | "atol" => text.replace('l', "i"),
            "INT64_MAX" => "__LONG_LONG_MAX__".into(),
            "INT64_MIN" => "(-__LONG_LONG_MAX__ - 1)".into(),
            "UINT64_MAX" => "(~0ULL)".into(),
            "LONG_MAX" | "LONG_MIN" | "ULONG_MAX" | "__LONG_MAX__" | "__SIZEOF_LONG__" => {
                text.replace("LONG", "INT")
            }
            _ if LONG_BUILTIN.is_match(text) => LONG_BUILTIN.replace(text, "$1$2").into(),
            _ if token.name("type").is_none() => LONG_LITERAL.replace(text, "$1$2").into(),
            _ => narrowed(text),
        }
    }
}

/// The first one, with those that a backslash joins to it.
fn line(code: &str) -> &str {
    let is_joined = |end: usize| code[..end].trim_end_matches('\r').ends_with('\\');
    let mut ends = code.match_indices('\n').map(|(end, _)| end);
    &code[..ends.find(|&end| !is_joined(end)).unwrap_or(code.len())]
}

/// The words of a type, such as `const unsigned long`.
fn narrowed(text: &str) -> String {
    let line_ends =
        |comment: &Captures| " ".to_owned() + &"\n".repeat(comment[0].matches('\n').count());
    let words = COMMENT.replace_all(text, line_ends);
    if LONG.find_iter(&words).count() != 1 || words.contains("double") {
        return text.into();
    }
    // Not `int`, which contestants often define as `long long`.
    LONG.replace(&words, if SIGN.is_match(&words) { "" } else { "signed" }).into()
}
