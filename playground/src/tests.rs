//! Requests and their replies. The page that makes them is tested in `browser-tests/`.

use serde_json::{Value, json};

fn ask(request: Value) -> Value {
    serde_json::from_slice(&super::respond(request.to_string().as_bytes()).unwrap()).unwrap()
}

fn explain(input: &str) -> Value {
    ask(json!({
        "verb": "explain", "language": "en", "problem": "restore", "method": "fast", "input": input
    }))
}

fn first_message(reply: &Value) -> &str {
    reply["messages"][0]["text"].as_str().unwrap()
}

#[test]
fn every_problem_method_and_shape_is_described_in_chinese() {
    let catalogs = ask(Value::Null);
    assert_eq!(catalogs[1]["language"], "zh");
    for problem in catalogs[1]["problems"].as_array().unwrap() {
        let choices = ["methods", "shapes"].map(|list| problem[list].as_array().unwrap());
        for choice in choices.into_iter().flatten().chain([problem]) {
            assert!(!choice["about"].as_str().unwrap().is_ascii(), "{choice}");
        }
    }
}

#[test]
fn impossible_sums_get_a_page_and_a_pointer_but_no_answer() {
    let reply = explain("3\n0 0 7");
    assert!(reply["page"].is_string() && reply["answer"].is_null());
    let pointer = json!({ "within": "input", "line": 2, "column": 5, "marked": "7" });
    assert_eq!(reply["messages"][0]["pointer"], pointer);
}

#[test]
fn an_input_above_contest_size_is_refused() {
    for input in ["200001".to_owned(), format!("[{}0]", "0, ".repeat(200_000))] {
        let reply = explain(&input);
        assert!(first_message(&reply).contains("limit of 200000"), "{reply}");
        assert!(reply["page"].is_null());
    }
}

#[test]
fn a_recipe_names_the_number_that_is_out_of_range() {
    for (n, seed, max, name) in [
        ("0", "1", "9", "n"),
        ("200001", "1", "9", "n"),
        ("1.000", "1", "9", "n"),
        ("5", "-1", "9", "Seed"),
        ("5", "1", "0", "Max value"),
        ("5", "1", "1e19", "Max value"),
    ] {
        let recipe = json!({ "shape": "random", "n": n, "seed": seed, "max": max });
        let reply = ask(
            json!({ "verb": "generate", "language": "en", "problem": "queue", "recipe": recipe }),
        );
        assert!(first_message(&reply).starts_with(&format!("{name} must be")), "{reply}");
    }
}

#[test]
fn an_attempt_is_marked_in_the_language_asked_for() {
    for (attempt, verdict) in [
        ("1 4 3 2 5", "答案正确。"),
        ("1 4 3 2 6", "位置 5 上的 6 不在 1 到 5 之间"),
        ("1 4 3 2 4", "4 在位置 2 和 5 重复出现"),
        ("1 3 4 2 5", "位置 3 上是 4，它前面比它小的元素之和为 4，而输入给出的是 1"),
        ("1\u{a0}4 3 2 5", "答案正确。"),
        ("1 4 3", "输出格式错误。\n应有 5 个数，只有 3 个"),
        ("１\u{3000}４ ３ ２ ５", "答案正确。"),
    ] {
        let reply = ask(json!({
            "verb": "mark", "language": "zh", "problem": "restore",
            "input": "5 0 1 1 1 10", "attempt": attempt
        }));
        assert!(first_message(&reply).contains(verdict), "{reply}");
    }
}

#[test]
fn a_field_takes_grouped_and_full_width_digits_and_names_a_stray_comma() {
    let generate = |n: &str| {
        let recipe = json!({ "shape": "random", "n": n, "seed": "７", "max": "１ｅ３" });
        ask(json!({ "verb": "generate", "language": "en", "problem": "queue", "recipe": recipe }))
    };
    for n in ["1,200", "１，２００\u{3000}"] {
        assert!(generate(n)["input"].as_str().unwrap().starts_with("1200\n"), "{n}");
    }
    assert!(first_message(&generate("12,00")).contains("no comma"));
}

#[test]
fn a_pasted_output_is_compared_with_the_answer() {
    let warning = |input: &str| {
        let messages = explain(input)["messages"].as_array().unwrap().clone();
        messages.into_iter().find(|message| message["tone"] == "warning")
    };
    for label in ["Output\nCopy\n", "输出 #1\n\n```\n", "Sample output: "] {
        let sample = |output| format!("输入输出样例\n5\n0 1 1 1 10\n{label}{output}\nNote\n7");
        assert_eq!(warning(&sample("1 4 3 2 5")), None);
        for (output, advice) in [("1 2 3 4 5", "the answer to queue"), ("1 4 3", "copied whole")] {
            assert!(warning(&sample(output)).unwrap()["text"].as_str().unwrap().contains(advice));
        }
    }
}

#[test]
fn impossible_sums_blame_their_pasted_output_only_if_it_answers_the_other_problem() {
    let messages =
        |output| explain(&format!("Input\n3\n2 5 6\nOutput\n{output}"))["messages"].to_string();
    assert!(!messages("3 1 2").contains("pasted output"));
    assert!(messages("1 3 2").contains("the answer to queue"));
}
