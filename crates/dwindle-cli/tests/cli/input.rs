//! Files as people really have them, from a path and from a pipe.

use crate::support::{Folder, Run, dwindle};

const QUEUE: &str = "solve queue";
const BARE_QUEUE: &str = "solve queue --no-count";
const RESTORE: &str = "solve restore";
const BARE_RESTORE: &str = "solve restore --no-count";

fn from_file_and_pipe(args: &str, input: &[u8]) -> [Run; 2] {
    let folder = Folder::new(&[]);
    folder.write("input.txt", input);
    [folder.dwindle(format!("{args} input.txt"), ""), dwindle(args, input)]
}

#[test]
fn accepted() {
    let utf16: Vec<_> =
        "\u{feff}5\r\n2 2 6 4 5\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let numpy = [2, 2, 6, 4, 5].map(|value| format!("{value}.000000000000000000e+00\n")).concat();
    let largest = format!("5\n{}\n", ["9223372036854775807"; 5].join(" "));
    let cases: [(_, &[u8], _); _] = [
        (QUEUE, b"5 2 2 6 4 5", "2 1 4 5 3"),
        (QUEUE, b"5\r\n2 2 6 4 5\r\n\r\n", "2 1 4 5 3"),
        (QUEUE, "\u{feff}5\n2 2 6 4 5\n".as_bytes(), "2 1 4 5 3"),
        (QUEUE, &utf16, "2 1 4 5 3"),
        (QUEUE, "5\n2\u{a0}2\u{a0}6 4 5\u{a0}\n".as_bytes(), "2 1 4 5 3"),
        (QUEUE, "５\n２，２，６，４，５\n".as_bytes(), "2 1 4 5 3"),
        (QUEUE, "示例1\n\n输入\n\n复制\n\n5\n2 2 6 4 5\n".as_bytes(), "2 1 4 5 3"),
        (QUEUE, b"[2,2,6,4,5]\n", "2 1 4 5 3"),
        (QUEUE, b"5,,,,\r\n2,2,6,4,5\r\n", "2 1 4 5 3"),
        (BARE_QUEUE, b"patience\n2\n2\n6\n4\n5\n", "2 1 4 5 3"),
        (BARE_QUEUE, numpy.as_bytes(), "2 1 4 5 3"),
        (QUEUE, "示例1\n输入\n复制\n5\n2 2 6 4 5\n输出\n复制\n2 1 4 5 3\n".as_bytes(), "2 1 4 5 3"),
        (QUEUE, b"x = [2, 2, 6, 4, 5]\n", "2 1 4 5 3"),
        (QUEUE, b"c(2, 2, 6, 4, 5)\n", "2 1 4 5 3"),
        (QUEUE, b"c(2L, 2L, 6L, 4L, 5L)\n", "2 1 4 5 3"),
        (BARE_QUEUE, b"```\n2,2,6,4,5\n```\n", "2 1 4 5 3"),
        (BARE_QUEUE, b"2\n2\n\n6\n4\n5\n", "2 1 4 5 3"),
        (BARE_RESTORE, b"0\n0\n4\n1\n", "3 1 4 2"),
        (RESTORE, b"```text\n5\n0 1 1 1 10\n```\n", "1 4 3 2 5"),
        (RESTORE, b"array([ 0,  1,  1,\n        1, 10])\n", "1 4 3 2 5"),
        (RESTORE, b"Sample Input 3\n2\n0 1\n", "1 2"),
        (QUEUE, b"3\n1 0 1\n", "2 1 3"),
        (QUEUE, largest.as_bytes(), "5 4 3 2 1"),
        (RESTORE, b"Input\n5 0 1 1 1 10\n", "1 4 3 2 5"),
        (RESTORE, b"input\nCopy\n5\n0 1 1 1 10\noutput\nCopy\n1 4 3 2 5\n", "1 4 3 2 5"),
        (RESTORE, b"s[]={0,1,1,1,10};\n", "1 4 3 2 5"),
        (RESTORE, b"5\n0;1;1;1;10\n", "1 4 3 2 5"),
        (RESTORE, b"05\n+0 001 1.0 1 1e1\n", "1 4 3 2 5"),
    ];
    for (args, input, answer) in cases {
        for run in from_file_and_pipe(args, input) {
            assert!(run.stderr.lines().all(|line| line.starts_with("note: ")), "{run:?}");
            assert_eq!(run.output(), format!("{answer}\n"), "{}", input.escape_ascii());
        }
    }
}

#[test]
fn refused() {
    let cases: [(_, _, &[&str]); _] = [
        (QUEUE, "", &["the input is empty"]),
        (QUEUE, "5\n2 2 6 4\n", &["5 announced, 4 found"]),
        (QUEUE, "3\n2 2 6 4 5\n", &["line 2, column 7", "3 announced, more found"]),
        (QUEUE, "2 2 6 4 5\n", &["2 announced, more found", "--no-count"]),
        (QUEUE, "3\n2 -2 6\n", &["line 2, column 3", "negative"]),
        (QUEUE, "3\n2 2.5 6\n", &["line 2, column 3", "not whole"]),
        (QUEUE, "3\n2 two 6\n", &["line 2, column 3", "not a number"]),
        (
            QUEUE,
            "2\n1 9223372036854775808\n",
            &["line 2, column 3", "limit of 9223372036854775807"],
        ),
        (BARE_QUEUE, "2,,6,4\n", &["line 1", "empty cell"]),
        (BARE_QUEUE, "1,000\n2,500\n12,000\n", &["comma", "group digits or separate values"]),
        (QUEUE, "输入复制5\n4 2 6 4 5\n", &["the 5 in this title may be the count"]),
        (QUEUE, "n = 3\n2 5 6\n", &["the 3 in this title may be the count"]),
        (BARE_QUEUE, "about 7\n2\n6\n", &["line 1", "may hold values or be a title"]),
        (BARE_QUEUE, "1.000000000000000000e+17\n2.000000000000000000e+17\n", &["2^53", "rounded"]),
        (BARE_QUEUE, "1.23457E+11\n1.23457E+11\n", &["a spreadsheet", "may have rounded it"]),
        (BARE_QUEUE, "1 000 000\n", &["space here may group digits"]),
        (BARE_QUEUE, "5.000\n2.000\n", &["the point in `5.000` may group digits"]),
        (QUEUE, ",patience\n0,2\n1,2\n2,6\n3,4\n4,5\n", &["a table of several columns"]),
        (RESTORE, "position,sum,value\n1,0,1\n2,1,2\n", &["a table of several columns"]),
        (BARE_QUEUE, "0 2\n1 2\n2 6\n", &["a table of several columns"]),
        (BARE_QUEUE, "patience\n5\n3\n\"\"\n", &["line 4", "empty cell"]),
        (BARE_QUEUE, "", &["the input is empty\nhelp: give the patience values"]),
        (QUEUE, "{\"0\":2,\"1\":2,\"2\":6}\n", &["a JSON object, not a list"]),
        (QUEUE, "[np.int64(2), np.int64(7)]\n", &["stands among the values", ".tolist()"]),
        (QUEUE, "x = sorted([9, 1, 5])\n", &["code is not run", "paste its values"]),
        (RESTORE, "int s[5] = {0, 1};\n", &["5 announced, 2 found"]),
        (RESTORE, "Input\n5\n0 1 1 1\nOutput\n1 4 3 2 5\n", &["5 announced, 4 found", "help: add"]),
        (QUEUE, "900000000\n1 2 3\n", &["900000000 announced, 3 found"]),
        (
            RESTORE,
            "3\n0 0 2\n",
            &["line 2, column 5", "no permutation has these sums", "elsewhere"],
        ),
        (RESTORE, "2\n1 0\n", &["line 2, column 1", "no permutation has these sums"]),
        (RESTORE, "2\n0 18446744073709551615\n", &["line 2, column 3", "no permutation"]),
    ];
    for (args, input, phrases) in cases {
        for run in from_file_and_pipe(args, input.as_bytes()) {
            run.fails(1, phrases);
        }
    }
}

#[test]
fn a_message_shows_the_file_the_place_and_the_remedy() {
    let expected = "\
note: standard input: skipped the text above the values, down to line 1: Input
error: standard input, line 3, column 3: `-2` is negative
  | 2 -2 6
  |   ^^
help: every value is a whole number, 0 or more
";
    assert_eq!(dwindle(QUEUE, "Input\n3\n2 -2 6\n").stderr, expected);
}

#[test]
fn impossible_sums_deep_in_a_large_input() {
    let input = format!("3000001\n{}2\n", "0\n".repeat(3_000_000));
    let [file, pipe] = from_file_and_pipe(RESTORE, input.as_bytes());
    file.fails(1, &["line 3000002, column 1", "position 3000001"]);
    pipe.fails(1, &["position 3000001"]);
}

#[test]
fn a_path_that_cannot_be_read() {
    dwindle("solve queue no\x1bsuch", "").fails(1, &["cannot read no<U+001B>such"]);
    dwindle("solve queue .", "").fails(1, &["cannot read ."]);
}

#[cfg(target_os = "linux")]
#[test]
fn in_little_memory() {
    let solve = |input: &str| Folder::new(&[]).shell("ulimit -v 60000; dwindle solve queue", input);
    solve("900000000\n1 2 3\n").fails(1, &["900000000 announced, 3 found"]);
    solve(&format!("9000000\n{}", "7 ".repeat(9_000_000))).fails(1, &["out of memory"]);
}
