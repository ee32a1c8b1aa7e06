//! Help for what people write by habit, and notes on what may not mean what it seems to.

use std::collections::BTreeSet;

use crate::class;
use crate::constraints::{FORMS, graph, sum};
use crate::error::{Error, Result, Span, refuse};
use crate::expression::{Bounds, Expression, Operator, Term};
use crate::syntax::{Item, Number, Repeat};

patterns! {
    // `1<=n<=2e5`, `0 < a_i ≤ 10^9`, `1<=n,m<=100` or `n<=5`.
    INEQUALITY = concat!(
        r"^(?:([-\w^*+.·×]+)\s*(<=?|≤|＜)\s*)?",
        r"([A-Za-z][\w\[\]]*(?:\s*,\s*[\w\[\]]+)*)",
        r"\s*(<=?|≤|＜)\s*([-\w^*+./·×]+)",
    );
    // The start of `x!=y`, `n>=2` or `n%2==0`.
    COMPARISON = r"^([A-Za-z]\w*)[\w\[\]]*\s*(?:[<>=%≤≥≠]|!=)[^;\n}|]*";
    // `sum:2e5`, `sum:1..2e5` or `sum<=2e5`.
    SUM_LIMIT = r"^sum\s*([:：]|<=|≤)\s*(?:\w+\.\.)?([^\s;|}]+)";
    ELEMENT = r"^(\w+?)(?:_i|\[i\])$";
    LENGTH = r"^(?:len|length|size|strlen)\(";
    // `1-n`, `1-2*n`, `1:100` or `1~100`.
    RANGE = r"^(-?\d+)([-:~：～])(-?\w+(?:[*/+^]\w+)*)$";
    // The `+-/` of `[+-/*]`.
    SIGN_TO_SIGN = r"[*+/%^<=>()._#]-[*+/%^<=>()._#]";
    // `1-100` or `1e5-1e9`, but not `-2^31-1`.
    DASHED = r"^(-?\d+|\d[\w^]*)\s*[-−]\s*(.+)$";
    ONE_NUMBER = r"^[1-9]\d*(?:[eE^]\d+|00+)$";
}

const NO_COLON: &str = "bounds are written as NAME:LOW..HIGH";
const MAP: &str = "the notation cannot say this: describe any such input, and turn it into \
                   a valid one with --map";

/// Words from statements, each with how to say it.
const HABITS: &[(&[&str], &str)] = &[
    (&["perm", "permutation"], "a permutation is written p[n]:n distinct"),
    (&["even"], "write n:2e5 where n%2==0"),
    (&["odd"], "write n:2e5 where n%2==1"),
    (&["nonzero"], "write x:-9..9 where x!=0"),
    (
        &["positive", "negative", "nonnegative"],
        "say it with the bounds, as in x:0..1e9 or x:-1e9..-1",
    ),
    (&["unique", "different", "uniq"], "write `distinct`"),
    (
        &["increasing", "strict", "strictly"],
        "write `sorted distinct`, or `sorted` if values may repeat",
    ),
    (&["ascending", "nondecreasing", "sort", "asc"], "write `sorted`"),
    (
        &["decreasing", "descending", "nonincreasing", "desc"],
        "write a[n]:1e9 where a[i]<a[i-1], or <= if values may repeat",
    ),
    (&["int", "integer", "long"], "an integer needs only its bounds, as in n:2e5 or x:-1e9..1e9"),
    (
        &["real", "float", "double", "decimal", "decimals"],
        "`decimals` comes right after the bounds of a real: x:0..1 decimals(6)",
    ),
    (
        &["string", "str", "word", "char", "lowercase", "uppercase"],
        "a word is written s[n]:[a-z], or s[1..100]:[a-z] for any length",
    ),
    (&["binary", "bool"], "write a[n]:0..1 for numbers, or s[n]:[01] for a word"),
    (&["if", "with", "such"], "a condition follows `where`: u,v:n where u!=v"),
    (
        &["where", "and", "or"],
        "`where` follows a number or an array, inside any repeat: n{u,v:9 where u!=v}. \
         The ends of an edge have no names, so for a condition on them write \
         m{u,v:n where u<v} distinct",
    ),
    (&["not"], "write the opposite comparison, such as != for ==, or >= for <"),
    (&["acyclic"], "write `dag`, or tree(n)"),
    (
        &["simple", "undirected"],
        "leave it out: a graph is undirected, with no loop or repeat, unless it says so",
    ),
    (&["weighted"], "write the weight after the graph: tree(n) w:1e9"),
    (&["tree", "graph"], "write tree(n) or graph(n,m), at the start of a line"),
    (&[sum::KEYWORD], sum::USAGE),
    (
        &[
            "prime",
            "primes",
            "coprime",
            "gcd",
            "palindrome",
            "convex",
            "bipartite",
            "planar",
            "sqrt",
            "log",
        ],
        MAP,
    ),
];

fn habit(name: &str) -> Option<String> {
    let name = &name.to_lowercase()[..];
    let usage = FORMS.iter().find(|form| form.keyword == name).map(|form| form.usage);
    let habit = HABITS.iter().find(|(names, _)| names.contains(&name)).map(|&(_, help)| help);
    usage.or(habit).map(String::from).or_else(|| {
        let written = if name == "from" { "from(0)" } else { name };
        graph::KEYWORDS
            .contains(&name)
            .then(|| format!("`{name}` comes right after a graph: graph(n,m) {written}"))
    })
}

/// For a name with no bounds.
pub fn misplaced(name: &str, span: Span) -> Error {
    match habit(name) {
        Some(help) => Error::new(span, format_args!("`{name}` has no meaning here")).help(help),
        None => Error::new(span, format_args!("`{name}` has no bounds")).help(format_args!(
            "write {name}:100 for a number from 1 to 100, or \"{name}\" for that word"
        )),
    }
}

/// For an error in the length of an array whose name may be a misplaced keyword, as in `once[SG]`.
pub fn or_keyword(error: Error, name: &str, span: &Span) -> Error {
    if FORMS.iter().any(|form| form.keyword == name) {
        misplaced(name, span.clone())
    } else {
        error
    }
}

/// For a name in an expression that is not in scope.
pub fn unknown(text: &str, span: Span, is_in_condition: bool) -> Error {
    let name = &text[span.clone()];
    let declaration =
        format!(r"(^|\W){}\s*(\[[^\]]*\]\s*)*(,\s*\w+\s*)*[:：]", regex_lite::escape(name));
    let declares = |part| regex_lite::Regex::new(&declaration).is_ok_and(|it| it.is_match(part));
    let error = |what| Error::new(span.clone(), format_args!("`{name}` {what}"));
    if name == "i" {
        error("has a value only in an array or a repeat").help("write it as in p[n]:i")
    } else if declares(&text[span.end..]) {
        error("comes later in the input")
            .help("use only earlier names, and put the bound on the later one: l:n r:l..n")
    } else if declares(&text[..span.start]) {
        error("has no value here").help(
            "a name lasts from the end of its bounds to the end of its repeat; to relate \
             the elements of an array, write where a[i]>a[i-1]",
        )
    } else if let Some(element) = ELEMENT.captures(name) {
        error("is not defined").help(format_args!("an element is written {}[i]", &element[1]))
    } else if is_in_condition && text[..span.start].ends_with('[') {
        error("is not defined").help(
            "only `i` is a position: write `distinct` for a[i]!=a[j], or `sorted` for a[i]<=a[j]",
        )
    } else if LENGTH.is_match(&text[span.start..]) {
        error("is not defined").help(
            "use the number that gives the length, as in n:9; s[n]:[a-z] k:n. If the input does \
             not show that number, drop it with --map",
        )
    } else {
        error("is not defined")
            .help(habit(name).unwrap_or_else(|| format!("give it bounds first, as in {name}:100")))
    }
}

/// For a comparison where a value should start.
pub fn comparison(text: &str, start: usize, is_declared: impl Fn(&str) -> bool) -> Option<Error> {
    let Some(found) = COMPARISON.captures(&text[start..]) else { return inequality(text, start) };
    let (written, name) = (found[0].trim_end(), &found[1]);
    let span = start..start + written.len();
    if is_declared(name) {
        let help = format!("right after the bounds of its last name, write `where {written}`");
        return Some(Error::new(span, "a condition needs `where`").help(help));
    } else if name == sum::KEYWORD {
        return Some(misplaced(name, span));
    }
    let other = || {
        Error::new(span, NO_COLON)
            .help(format_args!("write {name}:2..100 for a number from 2 to 100"))
    };
    Some(inequality(text, start).unwrap_or_else(other))
}

/// For a statement's bounds, such as `1<=n<=2e5`.
pub fn inequality(text: &str, start: usize) -> Option<Error> {
    let found = INEQUALITY.captures(&text[start..])?;
    let names = found[3].replace(' ', "");
    let bound = |bound: &str, sign: &str, step: i64| match (sign, bound.parse::<i32>()) {
        ("<=" | "≤", _) => bound.to_owned(),
        (_, Ok(number)) => (i64::from(number) + step).to_string(),
        (_, Err(_)) => format!("{bound}{step:+}"),
    };
    let low = found.get(1).map_or(String::new(), |low| bound(low.as_str(), &found[2], 1) + "..");
    let names =
        ELEMENT.captures(&names).map_or(names.clone(), |element| format!("{}[n]", &element[1]));
    let help = format!("write {names}:{low}{}", bound(&found[5], &found[4], -1));
    Some(Error::new(start..start + found[0].len(), NO_COLON).help(help))
}

/// Refuses a class such as `[1-n]`, and gives a note on one such as `[100]`, `[1:9]` or `[+-/]`.
pub fn class(text: &str, span: Span, is_declared: impl Fn(&str) -> bool) -> Result<Option<Error>> {
    let listed = class::inside(&text[span.clone()]);
    if let Some(range) = RANGE.captures(listed) {
        let (is_dashed, high) = (&range[2] == "-", &range[3]);
        let note =
            Error::new(span, class::LISTS_CHARACTERS).help(class::as_bounds(&range[1], high));
        if is_dashed && is_declared(high) && !listed.starts_with('-') {
            return Err(note);
        }
        let has_name = high.split(['*', '/', '+', '^']).any(is_declared);
        return Ok((has_name || !is_dashed).then_some(note));
    } else if let Some(range) = SIGN_TO_SIGN.find(listed) {
        let why = format!("`{}` is a range of characters", range.as_str());
        return Ok(Some(Error::new(span, why).help(class::PLAIN_DASH)));
    }
    Ok(ONE_NUMBER.is_match(listed).then(|| {
        let characters = String::from_iter(BTreeSet::from_iter(listed.chars()));
        Error::new(span, format_args!("this is a word of the characters {characters}"))
            .help(format_args!("for numbers up to {listed}, leave out the brackets"))
    }))
}

/// For a member of a set such as `1-100`. A subtraction that is meant, such as `1e9-1`, is not
/// negative.
pub fn dashed_member(text: &str, Expression { term, span }: &Expression) -> Result<()> {
    match (DASHED.captures(&text[span.clone()]), term) {
        (None, _) | (_, Term::Constant(0..)) => Ok(()),
        (Some(range), _) => Err(range_in_set(&range[1], &range[2], span.clone())),
    }
}

pub fn range_in_set(low: &str, high: &str, span: Span) -> Error {
    Error::new(span, "a set cannot hold a range")
        .help(format_args!("drop the braces and write {low}..{high}, or list each value"))
}

/// A note on `a[1..n]`, which in a statement means n elements.
pub fn free_length(text: &str, name: &str, Bounds { low, high, span }: &Bounds) -> Option<Error> {
    let Term::Constant(first @ 0..=2) = low.term else { return None };
    let is_share = high
        .term
        .parts()
        .any(|part| matches!(part, Term::Binary(Operator::Divide | Operator::Min, _)));
    high.term.variables().next().filter(|_| !is_share)?;
    let last = &text[high.span.clone()];
    let len = match (first, last.strip_suffix("-1")) {
        (0, Some(len)) => len.to_owned(),
        (1, _) => last.to_owned(),
        _ => format!("{last}{:+}", 1 - first),
    };
    let note = Error::new(
        span.clone(),
        format_args!("`{name}` can have any length from {first} to {last}"),
    );
    Some(note.help(format_args!("if its length is always {len}, write {name}[{len}]")))
}

/// After the number `name` in a repeat, refuses `sum<=2e5` and gives a note on `sum:2e5`.
pub fn sum_limit(text: &str, start: usize, name: &str) -> Result<Option<Error>> {
    let Some(found) = SUM_LIMIT.captures(&text[start..]) else { return Ok(None) };
    let span = start..start + found[0].len();
    let help = format!("to limit the sum of {name}, write sum({name}):{}", &found[2]);
    match &found[1] {
        "<=" | "≤" => refuse(span, "the limit of a sum follows its term and `:`", help),
        _ => Ok(Some(
            Error::new(span, "this is one more number in the input, called `sum`").help(help),
        )),
    }
}

/// A note on a keyword after a group, of which only `members` can take it.
pub fn part_of_group(keyword: &str, members: &str, span: Span) -> Error {
    Error::new(span, format_args!("`{keyword}` applies only to the {members} of this group"))
        .help("give the others bounds of their own")
}

/// A note on `s[n][m]`, which in a program is a grid.
pub fn words_on_a_line(text: &str, name: &str, count: &Span, len: &Span) -> Error {
    let span = count.start..len.end;
    let (count, len) = (&text[count.clone()], &text[len.clone()]);
    Error::new(span, format_args!("`{name}` is {count} words on one line"))
        .help(format_args!("for a grid, write {count}{{{name}[{len}]:...}}"))
}

/// A note on `n{s[1..9]:[a-z] distinct}`, which is seldom about the characters.
pub fn distinct_characters(repeat: &Repeat) -> Option<Error> {
    let [row] = &repeat.alternatives[..] else { return None };
    let ([Item::Array(word), Item::LineEnd]
    | [Item::Number(Number { hidden: Some(_), .. }), Item::Array(word), Item::LineEnd]) = &row[..]
    else {
        return None;
    };
    let is_distinct = word.constraints.forms().any(|form| form.keyword == "distinct");
    (is_distinct && word.field.kind.is_character() && repeat.constraints.is_empty()).then(|| {
        Error::new(word.field.bounds.span.clone(), "these characters are distinct within each word")
            .help("for distinct words, put `distinct` after the `}`")
    })
}

/// A note on `n{x,y:9 distinct}`, which has three likely meanings.
pub fn several_columns(keyword: &str, span: Span) -> Error {
    Error::new(span, format_args!("each of these columns is {keyword} by itself")).help(format_args!(
        "for whole rows, put `{keyword}` after the `}}`; to compare the numbers of one row, use `where`"
    ))
}
