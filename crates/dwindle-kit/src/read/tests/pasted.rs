//! Text copied from pages and programs, with more in it than the data.

use super::{BARE, COUNTED, SAMPLE, reads, refuses};

#[test]
fn a_line_of_text_ends_a_whole_counted_list() {
    let endings = ["Output\nCopy\n2 1 3", "输出\n复制\n2 1 3", "```", "[Output 1]\n2 1 3", "\n\"x"];
    for data in ["3\n2 60 4", "3\n\"2\",\"60\",\"4\"", "3\n[2, 60, 4]"] {
        for ending in endings {
            let notes = reads(COUNTED, format!("{data}\n{ending}\n"), &SAMPLE);
            assert!(matches!(&notes[..], [note] if note.contains("after the values")), "{ending}");
        }
    }
    let notes = reads(COUNTED, "示例1\n输入\n复制\n3\n2 60 4\n输出\n复制\n2 1 3\n", &SAMPLE);
    assert_eq!(notes[1], "skipped the text after the values, from line 6: 输出");

    refuses(COUNTED, "3\n2 60 4\n2 1 3\nOutput", "too many values");
    refuses(COUNTED, "3\n2 60 4\nNaN", "`NaN` is not a number");
    refuses(COUNTED, "3\n2 60 4 Output", "`Output` is not a number");
    refuses(COUNTED, "3\n2 60\nOutput\n4", "`Output` is not a number");
}

#[test]
fn only_a_fence_ends_a_bare_list() {
    for text in ["```\n2,60,4\n```", "~~~text\n2\n60\n4\n~~~\n7", "```json\n[2, 60, 4]\n```\n7"] {
        assert_eq!(reads(BARE, text, &SAMPLE).len(), 2, "{text:?}");
    }
    refuses(BARE, "2\n60\nOutput\n4", "`Output` is not a number");
    refuses(BARE, "[2, 60]\nOutput\n4", "after the closing bracket");
    refuses(COUNTED, "```\n3\n2 60\n```\n4", "3 announced, 2 found");
}

#[test]
fn code_may_stand_around_a_list() {
    let snippets = [
        "x = [2, 60, 4]",
        "x = (2, 60, 4)  # a tuple",
        "s[]={2,60,4};",
        "long long a[3] = {2, 60, 4};",
        "int main() {\n  vector<int> v{\n    2, 60,\n    4,\n  };\n}",
        "array([ 2, 60,\n        4], dtype=int64)",
        "c(2, 60, 4)",
        "x <- c(2, 60, 4)",
        "List.of(2, 60, 4)",
        "Example 1:\n```rust\nlet x = vec![2, 60, 4];\n```",
    ];
    for has_count in [COUNTED, BARE] {
        for snippet in snippets {
            let notes = reads(has_count, snippet, &SAMPLE);
            assert_eq!(notes[0], "skipped the code around the list, without running it");
        }
    }
}

#[test]
fn code_with_other_data_is_refused() {
    let snippets = [
        "x = [2, 60]\ny = [4]",
        "x = [2, 60] * 4",
        "x = [[2, 60], [4]]",
        "n = 3, x = [2, 60, 4]",
        "range(2, 60)",
        "vec![2; 60]",
        "Sample (1)",
        "a[2]",
        "x = [2, 60",
    ];
    for snippet in snippets {
        refuses(BARE, snippet, "code around a list must hold no other number");
    }
    refuses(COUNTED, "a[\n2\n[2, 60, 4]", "2 announced, more found");
    refuses(COUNTED, "[np.int64(2), np.int64(7)]", ".tolist() gives plain numbers");
}

#[test]
fn tables_and_objects_are_called_that() {
    let tables = [
        ",patience\n0,2\n1,2\n2,6\n",
        "position,sum,value\n1,0,1\n2,1,2\n",
        "id,patience\r\n1,200\r\n2,300\r\n",
        "\"name\";\"patience\"\n\"Ann\";2\n\"Bo\";6\n",
        "900\t2\n901\t6\n",
    ];
    let objects = [r#"{"0":2,"1":6}"#, r#"{"x": [2, 6]}"#, "{\n  \"x\": [\n 2\n]}", "{'x': 2}"];
    for has_count in [COUNTED, BARE] {
        tables.iter().for_each(|text| refuses(has_count, text, "a table of several columns"));
        objects.iter().for_each(|text| refuses(has_count, text, "a JSON object, not a list"));
    }
}

#[test]
fn what_may_be_misread_gets_a_warning() {
    let savetxt = "1.000000000000000000e+17\n2.000000000000000000e+17\n";
    let cases: [(_, _, &[u64], _); _] = [
        (COUNTED, "输入复制4\n3 2 60 4", &SAMPLE, "would fit as the count"),
        (BARE, "0\n2\n60\n4\n", &[0, 2, 60, 4], "header of an unnamed column"),
        (BARE, "2\n60\n\n4\n", &SAMPLE, "line 4, column 1: the blank row above"),
        (BARE, savetxt, &[10_u64.pow(17), 2 * 10_u64.pow(17)], "a float of 2^53 or more"),
    ];
    for (has_count, text, values, phrase) in cases {
        let remarks = reads(has_count, text, values);
        assert!(remarks.last().unwrap().contains(phrase), "{remarks:?}");
    }
    assert_eq!(reads(BARE, "0 2", &[0, 2]), [""; 0]);
    assert_eq!(reads(BARE, "\n\n2\r\n60\r\n4\r\n\r\n", &SAMPLE), [""; 0]);
    let long = format!("{0}\r\n{0}", "7\r\n".repeat(500));
    assert!(reads(BARE, long, &[7; 1000])[0].starts_with("line 502, column 1: the blank row"));
}

#[test]
fn an_empty_input_is_not_asked_for_a_count_that_it_need_not_have() {
    refuses(BARE, "\n", "the input is empty\nhelp: give the values");
    refuses(COUNTED, "\n", "the input is empty\nhelp: give the count and then the values");
}
