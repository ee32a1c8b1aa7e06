//! Large inputs shrink to the least one that has a property.

use std::collections::BTreeMap;

use super::{lines, parse, shrunk};

type Property = fn(&[Vec<i64>]) -> bool;

#[track_caller]
fn assert_shrinks(description: &str, fails: Property, least: &str) {
    let description = parse(description);
    let inputs = (30..300).map(|seed| description.make(Some(60), seed).unwrap());
    let failing: Vec<_> = inputs.filter(|input| fails(&lines(input))).take(8).collect();
    assert_eq!(failing.len(), 8);
    for input in failing {
        let found = shrunk(&description, input, 20_000, |input| fails(&lines(input)));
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
