//! Each kind of input, with what it must read as or why it must be refused.

use super::{BARE, COUNTED, SAMPLE, reads, refuses};
use crate::read::crosscheck::{crosscheck, read_by};

#[test]
fn layouts_that_need_no_note() {
    let counted = [
        "3 2 60 4",
        "\n\n 3\r\n\r\n2\r60\u{2028}4\u{85}\x0c",
        "3\n2 60 4\r\n\x1a\x1a\n",
        "\u{feff}3\u{3000}2\u{a0}60\u{2003}4\u{200b}",
        "3\n2\u{200b}60\u{2060}4",
        "３\n２，６０、４",
        "3,,\n2,60,4,,\n,,\n",
        ",,\n,3,\n,2,60,4",
        "3;2; 60 ;4;",
        "3\t\t\n2\t\t60\t4",
        "\"3\",\"\",\"\"\n\"2\",\" 60\",'4'",
        "\"3 2 60 4\"",
        "3\n\"2,60,4\"",
        "3\n[2, 60, 4]",
        "3 +2. 6.0e1 400E-2",
    ];
    let either =
        ["[2,60,4]", "[\n\t\t2,\n\t\t60\n,4,\n]", "(2 60 4)", "{2;60;4}", "【２，６０，４】"];
    let bare =
        ["2 60 4", "2,\n60,\n4,\n\n", "\"2\"\n\"60\"\n\"4\"", "\t2\t60\t4", "\"[2, 60, 4]\""];
    for text in counted.iter().chain(&either) {
        assert_eq!(reads(COUNTED, text, &SAMPLE), [""; 0], "{text:?}");
    }
    for text in bare.iter().chain(&either) {
        assert_eq!(reads(BARE, text, &SAMPLE), [""; 0], "{text:?}");
    }
    reads(BARE, "\n0\r\n2\r\n\r\n4\r\n\r\n", &[0, 2, 4]);
    reads(COUNTED, "0", &[]);
    reads(COUNTED, "[ ] # 1", &[]);
}

#[test]
fn text_is_utf8_or_marked_utf16() {
    refuses(COUNTED, b"3\n2\xa060 4", "save the file as UTF-8");
    refuses(COUNTED, b"3\n2\n\xa060\n4", "in UTF-8");
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let encode = |text: &str| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        reads(COUNTED, encode("\u{feff}输入 😀\r\n３\r\n2 60 4\r\n"), &SAMPLE);
        refuses(COUNTED, encode("3\r\n2 60 4\r\n"), "UTF-16 with a byte-order mark");
        refuses(COUNTED, &encode("\u{feff}3 2 60 45")[..19], "not a number");
    }
}

#[test]
fn titles_are_skipped_with_one_note() {
    let titles: [&[u8]; _] = [
        b"\xc2\xbc\xc8\xeb",
        b"Sample (1)",
        b"Input",
        b"# 7 8 9",
        b"[Sample 1]",
        b",\"patience\"",
        b"\xca\xe4\xc8\xeb",
        b"--- \"x",
    ];
    for title in titles {
        let notes = reads(COUNTED, [b"\n", title, b"\n3\n2 60 4"].concat(), &SAMPLE);
        assert!(matches!(&notes[..], [note] if note.contains("above the values, down to line 2")));
    }
    let notes = reads(COUNTED, format!("b\n,,\n{}\n3 2 60 4", "题".repeat(50_000)), &SAMPLE);
    assert!(notes[0].ends_with(&format!("down to line 3: {}…", "题".repeat(24))));
}

#[test]
fn a_first_value_is_not_lost_among_the_titles() {
    assert_eq!(reads(BARE, "Report\n\"\"\npatience\n2\n60\n4", &SAMPLE).len(), 1);
    refuses(BARE, "patience\n\"\"\n60\n4", "line 2, column 1: an empty cell");

    for value in ["about 7", ">7", "~7", "₹7", "x=7", "约7", "-", "?"] {
        let text = format!("patience\n{value}\n2\n60\n4");
        refuses(BARE, text, "line 2, column 1: ambiguous: this line may hold values or be a title");
    }
    refuses(BARE, b"\xa37\n2 60 4", "may hold values or be a title");
    for text in ["Sample 1\n[2, 60, 4]", "x1\n2 60 4", "x_1\n2 60 4", "# seed 7\n2 60 4"] {
        reads(BARE, text, &SAMPLE);
    }
}

#[test]
fn a_count_is_not_lost_among_the_titles() {
    for title in ["n = 4", "# n=4", "输入复制4", "Input: 4", "人数：４", "4th\nvalues"] {
        for values in ["3 2 60 4", "3\n2\n60\n4"] {
            let text = format!("\n*{title}\n{values}");
            refuses(COUNTED, text, "line 2, column 1: ambiguous: the 4 in this title may be");
        }
    }
    for text in ["n = 3\n2\n60 4", "n = 4\n2 60 4", "n = 9\n2 60 4 1 1", "people 2\n1\n5"] {
        refuses(COUNTED, text, "may be the count");
    }
    for text in ["n=3\n1\n5", "n = 4\na = [2, 60, 4]", "N = 2;\n[2, 60, 4]"] {
        refuses(COUNTED, text, "may be the count");
    }
    reads(COUNTED, "n = 3\nseed = 7\na = [2, 60, 4]", &SAMPLE);
    for header in ["Sample 1\n3 ", "n = 3\n3 ", "seed = 7\n3\n", "Пример 4\n3\n"] {
        reads(COUNTED, format!("{header}2 60 4"), &SAMPLE);
    }
    reads(COUNTED, "Sample 4\n3 [2, 60, 4]", &SAMPLE);
    reads(COUNTED, "样例 2\n1\n0", &[0]);
}

#[test]
fn a_count_in_a_title_is_named_whatever_the_first_value_is() {
    for first in ["0", "2", "4", "7", "1000000000000"] {
        for (gap, end) in [(" ", ""), ("\n", ""), (" ", "\nOutput\n1 2")] {
            let text = format!("Input: 5\n{}{end}", [first, "1", "1", "1", "10"].join(gap));
            refuses(COUNTED, text, "line 1, column 1: ambiguous: the 5 in this title may be");
        }
    }
    for count in [3000, 1_100_000] {
        let text = format!("Input: {count}\n{}", "0 ".repeat(count));
        refuses(COUNTED, text, &format!("the {count} in this title may be"));
    }
    refuses(COUNTED, "Input: 1\n0", "the 1 in this title may be");
    refuses(COUNTED, "Input: 2\n0\n0", "the 2 in this title may be");
    refuses(COUNTED, "Input: 5\n0 1 1 1", "0 announced, more found");
    refuses(COUNTED, "Sample 3\n3\n2 60", "3 announced, 2 found");
    refuses(COUNTED, "Sample 1\n1000000000000\n2 60", "above the limit");
}

#[test]
fn a_space_of_any_width_is_quoted_as_a_space() {
    refuses(COUNTED, "3\n2\u{a0}60\u{2003}x", "| 2 60 x");
    refuses(COUNTED, "Input:\u{a0}3\n2 60 4", "| Input: 3");
    assert!(reads(COUNTED, "A\u{a0}title\n3\n2 60 4", &SAMPLE)[0].ends_with("A title"));
}

#[test]
fn a_value_is_never_taken_for_a_title() {
    refuses(BARE, "1st\n2", "`1st` is not a number");
    refuses(BARE, "−1\n2", "`-1` is negative");
    refuses(BARE, ".5\n2", "`.5` is not whole");
    for value in ["NaN", "-inf", "#N/A", "#NAME?", "$5", "٣"] {
        refuses(BARE, format!("{value}\n2"), "line 1, column 1");
    }
    for commas in 80..260 {
        reads(COUNTED, format!("{}+1\n1", ",".repeat(commas)), &[1]);
        reads(COUNTED, format!("{}1\n1", "，".repeat(commas)), &[1]);
    }
}

#[test]
fn spellings_are_exact() {
    let spellings = [
        ("-0", 0),
        ("0e99999999999999999999", 0),
        ("007", 7),
        ("9007199254740991.0", (1 << 53) - 1),
        ("1e18", 10_u64.pow(18)),
        ("9.15E18", 9_150_000_000_000_000_000),
        ("2.5e5", 250_000),
        ("1.234e+03", 1234),
        ("0.00120e4", 12),
        ("0.000", 0),
    ];
    for (text, value) in spellings {
        reads(BARE, text, &[value]);
    }
    for text in ["9223372036854775808", "18446744073709551617", "1e19", "1e99999999999999999999"] {
        refuses(BARE, text, "above the limit of 9223372036854775807");
    }
    for text in ["2.5", "15e-1", "1.0000000000000000001", "1e-99999999999999999999"] {
        refuses(BARE, text, "is not whole");
    }
    for text in ["1e", "1e+", "1.2.3", "0x1f", "1_000", "+-1", "1-2", "5%", "2L"] {
        refuses(BARE, text, "is not a number");
    }
    reads(BARE, "0".repeat(1000), &[0]);
    refuses(BARE, "0".repeat(1001), "longer than the limit of 1000 characters");
}

#[test]
fn a_number_that_may_be_rounded_or_grouped_is_refused_whatever_the_count() {
    for text in ["1.5E+3", "1e+06", "1.23457E11"] {
        refuses(COUNTED, format!("1 {text}"), "may have rounded it");
    }
    for text in ["9007199254740992.0", "1.2345678901234568E16", "92233720368547758070e-1"] {
        refuses(COUNTED, format!("1 {text}"), "a float of 2^53 or more");
    }
    refuses(COUNTED, "1 3.000", "the point in `3.000` may group digits");
}

#[test]
fn doubts_are_refused_unless_a_count_settles_them() {
    let doubts: [(&str, &[u64], &str); _] = [
        ("12 050", &[12, 50], "may group digits"),
        ("0 7\n1 8", &[0, 7, 1, 8], "a table"),
        ("2\n6\n\"\"", &[2, 6], "line 3, column 1: an empty cell"),
        ("2,6,", &[2, 6], "line 1, column 4: an empty cell"),
        ("1,200", &[1, 200], "may group digits"),
        ("12,345,678.0", &[12, 345, 678], "may group digits"),
        ("12,34,567", &[12, 34, 567], "may group digits"),
        ("1\u{202f}200", &[1, 200], "may group digits"),
        ("2,0;3,0", &[2, 0, 3, 0], "decimal mark"),
        ("2 0; 3 0", &[2, 0, 3, 0], "end a row"),
        ("\"2,5\"", &[2, 5], "may group digits"),
        ("1\u{200b}2", &[1, 2], "invisible character"),
        ("0,7\n1,8", &[0, 7, 1, 8], "a table"),
        ("2\t\t6", &[2, 6], "empty cell"),
        ("2\n,6", &[2, 6], "empty cell"),
    ];
    for (text, values, phrase) in doubts {
        refuses(BARE, text, phrase);
        reads(COUNTED, format!("{}\n{text}", values.len()), values);
    }
    refuses(COUNTED, "2\n1,000", "line 2, column 1: ambiguous");
    refuses(COUNTED, "[1,200, 2,500]", "line 1, column 2: ambiguous");
    reads(BARE, "[100,200,\n300,400]", &[100, 200, 300, 400]);
    reads(BARE, "100, 200, 300", &[100, 200, 300]);
    reads(BARE, "5,100,200,3", &[5, 100, 200, 3]);
    reads(BARE, "001 002 1000 003", &[1, 2, 1000, 3]);
    refuses(BARE, format!("{0}12 050 {0}", "7777 ".repeat(50)), "column 254: ambiguous");
    refuses(COUNTED, "3,2\n60,4", "a table");
    reads(BARE, "1000,200", &[1000, 200]);
}

#[test]
fn a_wrong_count_brings_up_the_doubt_that_may_explain_it() {
    for (text, phrase) in [("1\n2,500", "may group digits"), ("3\n2\t\t6", "empty cell")] {
        let (outcome, notes) = crosscheck(text.as_bytes(), COUNTED, 1);
        assert!(outcome.unwrap_err().to_string().contains("announced"));
        assert!(matches!(&notes[..], [note] if note.to_string().contains(phrase)));
    }
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    let refusals = [
        (" \n", "the input is empty"),
        ("patience (s)\n", "no values"),
        ("2\ntwo 6", "line 2, column 1: `two` is not a number"),
        ("\n4\n1 2", "line 2, column 1: too few values: 4 announced, 2 found"),
        ("1\r\n[1, 2]", "line 2, column 5: too many values: 1 announced, more found"),
        ("1000000001 1", "line 1, column 1: `1000000001` is above the limit"),
        ("3\r\r１ ２\nOutput", "3 announced, 2 found above the text on line 4"),
        ("2\n#DIV/0!,2", "a missing value or a failed formula"),
        ("[1 2 ... 9]", "shortened when it was printed"),
        ("2\n1, ,2", "line 2, column 5: an empty cell"),
        ("2\n1\n\"\"\n2", "line 3, column 1: an empty cell"),
        ("[1,\"\"]", "line 1, column 6: an empty cell"),
        ("[,1]", "line 1, column 3: an empty cell"),
        ("[1,\n,2]", "line 2, column 2: an empty cell"),
        ("2\n [1,\n2", "line 2, column 2: this bracket is never closed"),
        ("[1)", "line 1, column 3: this bracket does not belong"),
        ("[[1]]", "line 1, column 2: this bracket does not belong"),
        ("2 1 (2)", "line 1, column 5: this bracket does not belong"),
        ("[1] 2", "line 1, column 5: this stands after the closing bracket"),
        ("1 \"2\n", "line 1, column 5: a quote on this line is not closed"),
        ("1 2\"\n", "line 1, column 4: a quote on this line is not closed"),
        ("PK\x03\x04", "line 1, column 3: this is a binary file"),
        ("1 2\0", "line 1, column 4: this is a binary file"),
        ("1 \x1b\u{9b}2J", "`<U+001B><U+009B>2J` is not a number"),
    ];
    for (text, phrase) in refusals {
        refuses(COUNTED, text, phrase);
    }
}

#[test]
fn an_excerpt_of_a_long_line_is_short() {
    let text = format!("[{}x{}]", "123 ".repeat(100_000), " 456".repeat(100_000));
    let expected = [
        "line 1, column 400002: `x` is not a number, but stands among the values",
        "  | …123 123 123 123 123 123 x 456 456 456 456 456 456…",
        "  |                          ^",
    ];
    let error = read_by(usize::MAX, text.as_bytes(), COUNTED).0.unwrap_err().to_string();
    assert_eq!(error.lines().take(3).collect::<Vec<_>>(), expected);
}
