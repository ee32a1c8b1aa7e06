//! Large inputs shrink to the least one that has a property.

use std::collections::BTreeMap;

use super::{lines, parse, shrunk};

type Property = fn(&[Vec<i64>]) -> bool;

#[track_caller]
fn assert_shrinks(description: &str, fails: Property, least: &str) {
    assert_text_shrinks(description, |input| fails(&lines(input.as_bytes())), least);
}

#[track_caller]
fn assert_text_shrinks(description: &str, fails: impl Fn(&str) -> bool, least: &str) {
    let description = parse(description);
    let fails = |input: &[u8]| fails(str::from_utf8(input).unwrap());
    let inputs = (30..300).map(|seed| description.make(Some(60), seed).unwrap());
    let failing: Vec<_> = inputs.filter(|input| fails(input)).take(8).collect();
    assert_eq!(failing.len(), 8);
    for input in failing {
        let found = shrunk(&description, input, 20_000, fails);
        assert_eq!(found.trim_end().replace('\n', " / "), least);
    }
}

#[track_caller]
fn assert_shrinks_to_counts(description: &str, fails: Property, counts: &[i64]) {
    let description = parse(description);
    let inputs = (30..300).map(|seed| description.make(Some(40), seed).unwrap());
    let shrunk = |input| shrunk(&description, input, 20_000, |input| fails(&lines(input)));
    let found: Vec<_> = inputs.filter(|input| fails(&lines(input))).take(8).map(shrunk).collect();
    assert!(
        found.len() == 8 && found.iter().all(|input| lines(input.as_bytes())[0] == counts),
        "{found:#?}"
    );
}

fn has_degree(lines: &[Vec<i64>], degree: usize) -> bool {
    let mut degrees = BTreeMap::new();
    lines[1..]
        .iter()
        .flat_map(|edge| &edge[..2])
        .for_each(|&end| *degrees.entry(end).or_insert(0) += 1);
    degrees.values().any(|&own| own >= degree)
}

#[test]
fn elements_go_and_values_fall_alone_and_together() {
    assert_shrinks("n:2e5; a[n]:1e9", |it| !it[1].is_sorted(), "2 / 2 1");
    assert_shrinks("n:2e5; a[n]:-1e9..1e9", |it| it[1].iter().any(|&a| a < -1000), "1 / -1001");
    assert_shrinks(
        "n:2e5; a[n]:1e9",
        |it| it[1].windows(2).any(|a| a[0] == a[1] && a[0] > 500),
        "2 / 501 501",
    );
    assert_shrinks("n:2e5 x:1e9; a[n]:1e9", |it| it[1].contains(&it[0][1]), "1 1 / 1");
    assert_shrinks("a[1..100]:5..1e9 sorted", |it| it[0].len() > 2, "5 5 5");
}

#[test]
fn a_permutation_stays_one() {
    assert_shrinks(
        "n:2e5; p[n]:n distinct",
        |it| it[1].windows(3).any(|p| p[1] < p[0] && p[0] < p[2]),
        "3 / 2 1 3",
    );
}

#[test]
fn tests_queries_rows_and_columns_go() {
    assert_shrinks(
        "t:1e4; t{n:2e5 sum; a[n]:n}",
        |it| it[1..].chunks(2).skip(1).any(|test| test[0][0] > 1),
        "2 / 1 / 1 / 2 / 1 1",
    );
    assert_shrinks(
        "n,q:2e5; q{l:n r:l..n}",
        |it| it[1..].iter().any(|q| q[0] > 1 && q[1] > q[0] && q[1] < it[0][0]),
        "4 1 / 2 3",
    );
    assert_shrinks(
        "n,m:1000; n{a[m]:0..9}",
        |it| it[2..].iter().any(|row| row[1..].contains(&7)),
        "2 2 / 0 0 / 0 7",
    );
    assert_shrinks(
        "n,m:1000; a[n]:9; b[m]:9",
        |it| it[0][0] == it[0][1] && it[1] != it[2],
        "1 1 / 1 / 2",
    );
}

#[test]
fn vertices_and_edges_go() {
    assert_shrinks_to_counts("n:2e5; tree(n) w:1e9", |it| has_degree(it, 4), &[5]);
    assert_shrinks_to_counts(
        "n:2..1e5 m:2e5; graph(n,m) connected",
        |it| it[0][1] >= it[0][0],
        &[3, 3],
    );
    assert_shrinks_to_counts("n:1e5 m:0..2e5; graph(n,m)", |it| has_degree(it, 3), &[4, 3]);
    assert_shrinks_to_counts(
        "n:2e5; p[n-1]:i",
        |it| (2..).zip(&it[1]).any(|(_, &p)| p > 1 && it[1][p as usize - 2] > 1),
        &[4],
    );
}

#[test]
fn conditions_stay_met() {
    assert_shrinks("n:2e5 where n%2==0; a[n]:1e9", |it| it[1].len() > 2, "4 / 1 1 1 1");
    assert_shrinks("x:1e18 where x%1000003==7", |it| it[0][0] > 2_000_000, "2000013");
    assert_shrinks(
        "n:2e5; a[n]:1e9 where a[i]%2==1",
        |it| it[1].iter().any(|&a| a > 99),
        "1 / 101",
    );
    assert_shrinks("n:2e5; a[n]:n where a[i]!=i", |it| it[1].len() > 2, "3 / 2 1 1");
    assert_shrinks("n:2e5; p[n]:n distinct where p[i]!=i", |it| it[1].len() > 2, "3 / 2 3 1");
    assert_shrinks("n:2e5; a[n]:1e9 where a[i]>a[i-1]+1", |it| it[1].len() > 2, "3 / 1 3 5");
    assert_shrinks(
        "n,q:2e5; q{u,v:n where u!=v}",
        |it| it[1..].iter().any(|q| q[0] > q[1]),
        "2 1 / 2 1",
    );
    assert_shrinks(
        "n:2e5; a[n]:1e9; b[n]:a[i]..1e9",
        |it| it[1].iter().any(|&a| a > 4),
        "1 / 5 / 5",
    );
    assert_shrinks("n:2e5; a[n]:{-1,1,7}", |it| it[1].len() > 1 && it[1].contains(&7), "2 / 1 7");
}

#[test]
fn rows_and_columns_keep_their_constraints() {
    assert_shrinks("n:2e5; n{x,y:1e9} distinct", |it| it.len() > 2, "2 / 1 1 / 1 2");
    assert_shrinks(
        "n:2e5; n{x,y:1e9} sorted",
        |it| it[1..].iter().any(|row| row[0] > 2),
        "1 / 3 1",
    );
    assert_shrinks(
        "n:2e5; n{t:1e9 sorted distinct w:100}",
        |it| it.len() > 3,
        "3 / 1 1 / 2 1 / 3 1",
    );
    assert_shrinks("n:2e5; n{p:n distinct}", |it| !it[1..].is_sorted(), "2 / 2 / 1");
    assert_shrinks(
        "t:1e4; t{n,m:2e5 sum(n*m):2e5}",
        |it| it[1..].iter().any(|test| test[0] > 1 && test[1] > 2),
        "1 / 2 3",
    );
}

#[test]
fn loops_and_repeated_edges_stay() {
    let graph = "n,m:1e5; graph(n,m) directed multi loops from(0)";
    assert_shrinks(graph, |it| it[1..].iter().any(|edge| edge[0] == edge[1]), "1 1 / 0 0");
    assert_shrinks(
        graph,
        |it| (1..it.len()).any(|row| it[row][0] < it[row][1] && it[1..row].contains(&it[row])),
        "2 2 / 0 1 / 0 1",
    );
    assert_shrinks_to_counts("n:2e5; tree(n) from(0)", |it| has_degree(it, 3), &[4]);
}

#[test]
fn words_reals_and_huge_integers_shrink() {
    assert_text_shrinks("n:1e5; s[2*n]:[()] balanced", |it| it.contains("((("), "3 / ((()))");
    assert_text_shrinks("s[1..1e5]:[()] balanced", |it| it.contains(")("), "()()");
    assert_text_shrinks("h,w:100; h{s[w]:[.#]} once[SG]", |it| it.contains("SG"), "1 2 / SG");
    assert_text_shrinks("t:100; t{s[1..1e5]:[a-z] sum}", |it| it.contains('z'), "1 / z");
    assert_text_shrinks(
        "n:1e5; w[n][1..9]:[a-z] sorted distinct",
        |it| it.contains(' '),
        "2 / a b",
    );
    assert_text_shrinks("n:99; n{d:{\"up\",\"down\"}}", |it| it.contains("up"), "1 / up");
    assert_text_shrinks(
        "n:99; n{w[0..5][1..5]:[A-Z] \"->\" c[1..5]:[A-Z]}",
        |it| it.contains(" ->"),
        "1 / A -> A",
    );
    assert_text_shrinks(
        "x:0..1 decimals(6)",
        |it| (0.25..0.9).contains(&it.trim().parse::<f64>().unwrap()),
        "0.3",
    );
    assert_text_shrinks("x:1e100", |it| it.trim().len() > 30, &format!("1{}", "0".repeat(30)));
}
