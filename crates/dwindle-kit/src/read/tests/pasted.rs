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
    refuses(COUNTED, "3\n2 60\nOutput\n4", "3 announced, 2 found");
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
        "List.of(2L, 60L, 4L)",
        "std::array<long long, 3> a{2LL, 60ULL, 4}; // 3 values (9)",
        "int a[3] =\n{2, 60, 4};",
        "let x: [u64; 3] = [2, 60, 4];",
        "long[] a = new long[] {2, 60, 4};",
        "a := []int64{2, 60, 4}",
        "auto v = std::vector<int>{2, 60, 4};",
        ">>> x = np.array(\n    [2, 60, 4]\n)",
        "Out[7]: array([2, 60, 4])",
        "输入：耐心 = [2,60,4]",
        "Out[7]: [2, 60, 4]",
        "Input: a = [2,60,4]\nOutput: [1,3,2]",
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
fn code_that_may_change_the_values_is_refused() {
    let snippets = [
        "x = [2, 60]\ny = [4]",
        "x = [2, 60] * 4",
        "x = [2, 60] + y",
        "x += [2, 60]",
        "x = y + \\\n[2, 60]",
        "x = [2, 60][::-1]",
        "x = [60, 2]\nx.sort()",
        "[60, 2].sort()",
        "x = sorted([60,\n1, 2,\n], reverse=True)",
        "sorted(\n[60, 2]\n)",
        "x = reverse [60, 2]",
        "np.array([2, 60]) // 2",
        "np.array([2, 60], dtype=bool)",
        "set<int> s = {60, 2};",
        "vector<int> v(2, 60);",
        "x = Array(2)",
        "x = [[2, 60], [4]]",
        "int a[2][2] = {2, 60};",
        "range(2, 60)",
        "vec![2; 60]",
        "[2; 60]",
    ];
    for has_count in [COUNTED, BARE] {
        snippets.iter().for_each(|text| refuses(has_count, text, "code is not run"));
        refuses(has_count, "int a[] = {2, 060};", "`060` may be octal");
        refuses(has_count, "int a[3] = {2, 60};", "3 announced, 2 found");
        refuses(has_count, "array<int, 1> a{2, 60};", "1 announced, more found");
        refuses(has_count, "x = [2, 60", "never closed");
        refuses(has_count, "[1, 2; 3, 4]", "mixed separators");
        refuses(has_count, "int a[] = {1'000};", "a quote");
    }
}

#[test]
fn values_within_a_title_are_not_passed_over_for_later_ones() {
    for text in ["Input: n = 2, a = [60,2]\nOutput: [2,1]", "Input: 2 60 4\nOutput:\n1 5"] {
        refuses(COUNTED, text, "line 1, column 1: ambiguous: this line may hold values");
    }
    reads(COUNTED, "Saved Dec 29, 2026 10:00 (2 of 3)\n3\n2 60 4", &SAMPLE);
}

#[test]
fn tables_and_objects_are_called_that() {
    let tables = [
        ",patience\n0,2\n1,2\n2,6\n",
        "position,sum,value\n1,0,1\n2,1,2\n",
        "id,patience\r\n1,20\r\n2,30\r\n",
        "name;patience\nAnn;2\nBo;6\n",
        "patience,remark\n2,ok\n6,ok\n",
        "900\t2\n901\t6\n",
    ];
    let objects = [r#"{"0":2,"1":6}"#, r#"{"x": [2, 6]}"#, "{\n  \"x\": [\n 2\n]}", "{'x': 2}"];
    for has_count in [COUNTED, BARE] {
        tables.iter().for_each(|text| refuses(has_count, text, "a table of several columns"));
        objects.iter().for_each(|text| refuses(has_count, text, "a JSON object, not a list"));
    }
}

#[test]
fn an_empty_input_is_not_asked_for_a_count_that_it_need_not_have() {
    refuses(BARE, "\n", "the input is empty\nhelp: give the values");
    refuses(COUNTED, "\n", "the input is empty\nhelp: give the count and then the values");
}
