//! C and C++ as a judge on Windows reads them, rewritten for a compiler elsewhere.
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
    FORMAT = r#"\b(?:(?:printf|scanf)\s*\(|[fs](?:printf|scanf)\s*\([^",]*,)(?:\s*"(?:\\.|[^"\\\n])*")+\s*[,)]"#;
    CALL = r"\w*(?:printf|scanf)\b.*";
    LITERAL = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#;
    // On Windows `rand` has 15 bits, `clock` counts milliseconds, and a wide character has 16 bits.
    UNEMULATED = r"\b(rand|clock)\s*\(\s*\)|\b(RAND_MAX|wchar_t|wstring)\b";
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

/// Stands for a call with its format. It shows that the source has formats, but is no `CALL`.
const SURE_CALL: &str = "printf_done(";

/// Of our names for `int64_t` and `uint64_t`, which are `long long` there and `long` here.
const PREFIX: &str = "__windows_";

/// What must come before a rewritten source. Any code there keeps GCC from using its precompiled header.
pub(super) fn prelude(rewritten: &[u8]) -> String {
    match rewritten.windows(PREFIX.len()).any(|it| it == PREFIX.as_bytes()) {
        true => format!(
            "typedef long long {PREFIX}int64_t;\ntypedef unsigned long long {PREFIX}uint64_t;\n"
        ),
        false => String::new(),
    }
}

/// Which of Windows's differences a build has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Platform {
    #[default]
    Native,
    /// `%I64d` and `__int64` work, and `long` has 32 bits.
    Windows,
    /// The same, but `long` keeps this machine's width.
    WindowsWithNativeLong,
}

impl Platform {
    /// A `long` keeps its width everywhere unless we can narrow it everywhere, and headers are not rewritten.
    pub(super) fn suiting(self, source: &[u8], headers: &[Vec<u8>]) -> Self {
        let longs = |text| self.rewritten(text).1;
        let is_wide = longs(source).is_any_doubtful || headers.iter().any(|it| longs(it).is_any);
        if is_wide { Self::WindowsWithNativeLong } else { self }
    }

    pub(super) fn rewrite(self, source: &[u8]) -> Vec<u8> {
        self.rewritten(source).0
    }

    fn rewritten(self, source: &[u8]) -> (Vec<u8>, Longs) {
        if self == Self::Native || cfg!(windows) {
            return (source.to_vec(), Longs::default());
        }
        // Each byte stands for one character, so that text in any encoding comes back unchanged.
        let source: String = source.iter().copied().map(char::from).collect();
        let mut rewriter = Rewriter {
            narrows_long: self == Self::Windows,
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

    /// Something in the source that may act otherwise on this platform than it does once rewritten.
    pub fn unemulated(self, source: &[u8]) -> Option<String> {
        let code = String::from_utf8_lossy(source);
        if let Some(name) = UNEMULATED.captures(&code) {
            return Some(name.extract::<1>().1[0].into());
        }
        // Any other string that we change may be no format, and any other call may have one that we miss.
        let rest = FORMAT.replace_all(&code, SURE_CALL);
        let rewritten = self.rewrite(rest.as_bytes());
        let rewritten = String::from_utf8_lossy(&rewritten);
        let mut strings = LITERAL.find_iter(&rest).zip(LITERAL.find_iter(&rewritten));
        let changed = strings.find(|(one, other)| one.as_str() != other.as_str()).map(|it| it.0);
        let has_other_sizes = rest.contains("I64") || self.narrows(source);
        Some(changed.or(CALL.find(&rest).filter(|_| has_other_sizes))?.as_str().into())
    }

    /// Whether it makes a `long` of the source's narrower than this machine's.
    pub(super) fn narrows(self, source: &[u8]) -> bool {
        self.first_difference(Self::WindowsWithNativeLong, source).is_some()
    }

    /// The first line that reads differently on the two platforms.
    pub fn first_difference(self, other: Self, source: &[u8]) -> Option<usize> {
        let [one, other] = [self, other].map(|platform| platform.rewrite(source));
        let is_end = |&byte: &u8| byte == b'\n';
        Some(1 + one.split(is_end).zip(other.split(is_end)).position(|(one, other)| one != other)?)
    }
}

/// What a text has that depends on the width of `long`.
#[derive(Default)]
struct Longs {
    is_any: bool,
    /// One may be in a branch that is meant for this machine, be hidden by a macro that is only
    /// perhaps defined, or come from the library.
    is_any_doubtful: bool,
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

#[cfg(all(test, not(windows)))]
mod tests {
    use super::*;

    #[test]
    fn only_what_differs_on_windows_is_rewritten() {
        for (source, expected) in [
            (
                "long a; long int b; unsigned long c; vector<long>",
                "signed a;  int b; unsigned  c; vector<signed>",
            ),
            (
                "unsigned __int64 a = 1L << 0x1fl | 7ul | LONG_MAX",
                "unsigned long long a = 1 << 0x1f | 7u | INT_MAX",
            ),
            (
                "__builtin_clzl(__LONG_MAX__) + __builtin_smull_overflow + __builtin_clzll",
                "__builtin_clz(__INT_MAX__) + __builtin_smul_overflow + __builtin_clzll",
            ),
            ("#define int long\nint a;", "#define int signed\nint a;"),
            (
                "long int a;\n#define int long\nlong int b; long c;\n#undef int\nint long d;",
                " int a;\n#define int signed\nlong int b; signed c;\n#undef int\nint  d;",
            ),
            (
                "#define long long long\nlong a = 1L; printf(\"%ld\")",
                "#define long long long\nlong a = 1; printf(\"%d\")",
            ),
            (
                "void f(int x) {g(x);}\nvoid f(long x) {g(x);}\nlong h(long x) { return 1L; }",
                "void f(int x) {g(x);}\nvoid f(long x) {g(x);}\nsigned h(signed x) { return 1; }",
            ),
            ("#define ll long long\nlong a;", "#define ll long long\nsigned a;"),
            (
                r#"#include<bits\stdc++.h> #include "a\long.h""#,
                r#"#include<bits/stdc++.h> #include "a/long.h""#,
            ),
            (
                "std::uint64_t a = max<int_fast64_t>(stol(s), std::int8_t())",
                "::__windows_uint64_t a = max<__windows_int64_t>(stoi(s), std::int8_t())",
            ),
            ("typedef __int64 ll;", "typedef long long ll;"),
            (r#"printf("%" "I64d")"#, r#"printf("%" "lld")"#),
            (r#"printf("%" "I64" "d", "%" "I64d %ld")"#, r#"printf("%" "ll" "d", "%" "lld %d")"#),
            (r#"printf("%" "ld")"#, r#"printf("%" "d")"#),
            (r#"printf(R"(%I64d)")"#, r#"printf(R"(%lld)")"#),
            ("long /* long */ a = labs(int_fast32_t())", "signed   a = (signed)labs(int32_t())"),
            (
                "std::lround(x) + stoul (s) + labs",
                "(signed)std::lround(x) + (unsigned)stoul (s) + labs",
            ),
            (r#"printf("%I64d %-5I64u %I32d %ld %5lx")"#, r#"printf("%lld %-5llu %d %d %5x")"#),
            (
                r#"c == '"' ? (long) 1'000L : printf("%ld")"#,
                r#"c == '"' ? (signed) 1'000 : printf("%d")"#,
            ),
        ] {
            assert_eq!(str::from_utf8(&Platform::Windows.rewrite(source.as_bytes())), Ok(expected));
        }
        let unchanged =
            b"long\nlong a = 1LL; long double b = 1.0L; long unsigned long c; longest;\n\
                          printf(\"long %lld %lf %%ld 20% loss \xc2\xbc\xc8\"); // long\n/* 1L */";
        let own_types: [&[u8]; 9] = [
            b"f(unsigned x) {}\nf(unsigned long x) {}",
            b"#define labs(x) max(x, -x)\nauto a = labs(b);",
            br#"if (s == "%I64d") cout << "%ld", puts("%ld"), printf("");"#,
            br#"string s = "%ld";"#,
            b"long /* a */ int long a;",
            b"#define LONG_MAX 1e18\nauto a = LONG_MAX;",
            b"typedef long long __int64; __int64 a;",
            b"#define __int64 long long\n__int64 a;",
            b"using __int64 = long long; __int64 a;",
        ];
        for source in own_types.into_iter().chain([&unchanged[..]]) {
            assert_eq!(Platform::Windows.rewrite(source), source);
        }
    }

    #[test]
    fn a_long_line_does_not_overflow_the_stack() {
        for (piece, expected) in [("#define a ", "#define a "), ("f(long x){", "f(signed x){")] {
            let [source, expected] = [piece, expected].map(|it| it.repeat(20_000) + "}");
            assert!(Platform::Windows.rewrite(source.as_bytes()) == expected.as_bytes(), "{piece}");
        }
    }

    #[test]
    fn long_stays_wide_only_if_some_use_of_it_is_in_doubt() {
        let is_wide = |source: &str| {
            Platform::Windows.suiting(source.as_bytes(), &[]) == Platform::WindowsWithNativeLong
        };
        for source in [
            "#ifdef WIN32\ntypedef long long ll;\n#else\ntypedef long ll;\n#endif",
            "#ifdef WIN32\n#if A\n#endif\n#else\ntypedef long ll;\n#endif",
            "#if A\n#elif defined(B) || \\\r\n__linux__\n#else\nauto a = 1L;\n#endif",
            "#if __WORDSIZE == 64\n#define LL \"%ld\"\n#endif\nprintf(LL);",
            "#ifdef LOCAL\n#define long long long\n#endif\nlong a;",
            "#define int long long\n#if 0\n#undef int\n#endif\nlong int a;",
            "a = bits.to_ulong() * b;",
        ] {
            assert!(is_wide(source), "{source}");
        }
        for source in [
            "#ifdef WIN32\n#define LL \"%I64d\"\n#else\n#define LL \"%lld\"\n#endif\nlong a;",
            "#ifdef __unix__\ntypedef int64_t ll;\n#endif\nlong a;",
            "#ifdef _MSC_VER\nunsigned long a;\n#endif\n#ifdef LOCAL\nlong b; // linux\n#endif",
            "#ifdef LOCAL\n#define int long long\n#endif\nint a; long b;",
            "#define long long long\nlong a;",
            "a = bits.to_ullong() * lldiv(b, c).rem; // to_ulong()",
        ] {
            assert!(!is_wide(source), "{source}");
        }
    }

    #[test]
    fn long_stays_wide_if_a_header_depends_on_it() {
        for (header, platform) in [
            ("typedef long ll;", Platform::WindowsWithNativeLong),
            ("const long long INF = LONG_MAX;", Platform::WindowsWithNativeLong),
            ("#define long long long", Platform::WindowsWithNativeLong),
            ("void f(int x) {}\nvoid f(long x) {}\nint64_t a; long long b;", Platform::Windows),
        ] {
            assert_eq!(Platform::Windows.suiting(b"", &[header.into()]), platform, "{header}");
        }
    }

    #[test]
    fn only_a_format_that_is_written_out_in_its_call_is_sure() {
        for (source, part) in [
            (r#"long a; scanf("%ld", &a); fprintf(f, "%" "I64d\n", 1LL);"#, None),
            (r#"long long a; printf(a ? "%lld" : "no", a);"#, None),
            (r#"printf("%s", "%ld");"#, Some(r#""%ld""#)),
            (r#"c = '"'; names["ld"] = 1; printf("");"#, Some(r#""ld""#)),
            (r#"long a; scanf("%" #size, &a);"#, Some(r#"scanf("%" #size, &a);"#)),
            ("READ(I64d); scanf(format)", Some("scanf(format)")),
            ("x = rand ();", Some("rand")),
            ("wchar_t x;", Some("wchar_t")),
        ] {
            assert_eq!(
                Platform::Windows.unemulated(source.as_bytes()).as_deref(),
                part,
                "{source}"
            );
        }
    }

    #[test]
    fn each_difference_is_found_on_its_own_line() {
        let source = b"int a;\nlong b;\nprintf(\"%I64d\");";
        let lenient = Platform::WindowsWithNativeLong;
        assert_eq!(lenient.first_difference(Platform::Windows, source), Some(2));
        assert_eq!(lenient.first_difference(Platform::Native, source), Some(3));
    }
}
