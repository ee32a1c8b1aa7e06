//! The part of a description's inputs in which a name keeps to a cap.

use super::{made, parse};

#[test]
fn a_cap_holds_on_both_sides_however_the_bounds_are_written() {
    for text in [
        "k:1e6; a:-k..k",
        "n:20 k:1e6; a[n]:-2*k..2*k",
        "n:20 k:1e6; a:-2*n*k..k",
        "k:1e6; a:k-1e6..1e6",
        "k:-1e6..-1; a:k..1e6",
        "k:-1e6..-1; a:3*k..1e6",
        "n:5; b[n]:-1e9..0; a[n]:b[i]..1e9",
        "n:1e4; a[n]:-i..i",
        "a:-1e100..1e100",
        "l:1e6 a:l..1e6",
    ] {
        let whole = parse(text);
        let part = whole.capped(&[("a".into(), 100)]).unwrap_or_else(|it| panic!("{text}: {it:?}"));
        let small = (0..100).map(|index| part.small(index, 1));
        let magnitudes = small.chain(part.largest(1)).flat_map(|recipe| {
            let measures = whole.measure(made(&part, recipe).as_bytes()).unwrap();
            measures.into_iter().find(|it| it.name == "a").map(|it| it.greatest)
        });
        assert_eq!(magnitudes.max(), Some(100), "{text}");
    }
}

#[test]
fn a_cap_below_the_least_value_leaves_no_input() {
    for text in ["a:1000..1e9", "a:1e99..1e100"] {
        assert!(parse(text).capped(&[("a".into(), 100)]).is_err(), "{text}");
    }
}
