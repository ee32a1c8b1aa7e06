//! Each theme has the structure that it promises, at full size, and only where it suits.

use std::collections::{BTreeMap, BTreeSet};

use super::{PRESETS, lines, made, parse};

fn texts(text: &str) -> Vec<String> {
    let description = parse(text);
    description.largest(1)[PRESETS..].iter().map(|&it| made(&description, it)).collect()
}

fn inputs(text: &str) -> Vec<Vec<Vec<i64>>> {
    texts(text).iter().map(|text| lines(text.as_bytes())).collect()
}

#[test]
fn a_description_gets_only_the_themes_that_suit_it() {
    for (text, count) in [
        ("a,b:1e9", 0),
        ("n:2e5; tree(n)", 0),
        ("n:2e5; a[n]:1e9 sorted", 0),
        ("n:2e5; a[n]:1e9", 2),
        ("n:2e5; p[n]:n distinct", 5),
        ("n,q:2e5; q{k:n}", 1),
        ("n:2e5; n{l,r:n where l<r}", 9),
        ("h,w:1000; h{s[w]:[.#]} once[SG]", 4),
    ] {
        let description = parse(text);
        let (medium, largest) = (description.medium(1), description.largest(1));
        assert_eq!(largest.len() - PRESETS, count, "{text}");
        let is_medium = |seed| medium.iter().any(|it| (it.size, it.seed) == (3000, seed));
        assert!(largest.iter().all(|it| it.size <= 3000 || is_medium(it.seed)), "{text}");
    }
}

#[test]
fn one_large_test_comes_before_and_after_very_many_small_ones() {
    for (text, tests, large) in [
        ("t:1000; t{n:2000 sum; a[n]:9}", 1000, 1000),
        ("t:2000; t{n:2000 sum; a[n]:9}", 1000, 1000),
        ("t:2000; t{n:2..2000 sum; a[n]:9}", 500, 1000),
        ("t:100; t{n:2000 sum; a[n]:9}", 100, 1800),
        ("t:100; t{n:500 sum(n):2000; a[n]:9}", 100, 500),
        ("t:50; t{n:500; a[n]:9}", 50, 500),
    ] {
        let lengths = |it: &Vec<Vec<i64>>| it[1..].iter().step_by(2).map(|line| line[0]).collect();
        let all: Vec<Vec<_>> = inputs(text).iter().map(lengths).collect();
        for place in [0, tests - 1] {
            let fits =
                |(index, &len): (usize, &i64)| if index == place { len >= large } else { len <= 3 };
            let is_wanted = |it: &Vec<_>| it.len() == tests && it.iter().enumerate().all(fits);
            assert!(all.iter().any(is_wanted), "{text}: {place}");
        }
    }
}

/// The steps from place 0 to a cycle, and that cycle's length.
fn walk(next: &[usize]) -> (usize, usize) {
    let (mut times, mut place) = (BTreeMap::new(), 0);
    while !times.contains_key(&place) {
        times.insert(place, times.len());
        place = next[place];
    }
    (times[&place], times.len() - times[&place])
}

#[test]
fn indices_make_one_cycle_a_path_into_one_and_many_short_ones() {
    for (text, first, has_path) in [
        ("n:600; a[n]:n", 1, true),
        ("n:600; a[n]:0..n-1", 0, true),
        ("n:600; a[n]:600", 1, true),
        ("n:600; a[n]:n where a[i]!=i", 1, true),
        ("n:600; p[n]:n distinct where p[i]!=i", 1, false),
        ("n:600; n{to:n}", 1, true),
        ("n:600; n{to:0..n-1 distinct}", 0, false),
    ] {
        let successors =
            |it: &Vec<Vec<i64>>| it[1..].concat().iter().map(|to| (to - first) as usize).collect();
        let all: Vec<Vec<_>> = inputs(text).iter().map(successors).collect();
        for is_in_order in [true, false] {
            let is_local =
                |it: &&Vec<usize>| (0..600).filter(|&at| it[at].abs_diff(at) < 4).count() > 590;
            let mut some = all.iter().filter(|it| is_local(it) == is_in_order);
            assert!(some.clone().any(|it| walk(it) == (0, 600)), "{text}");
            assert_eq!(some.clone().any(|it| walk(it) == (299, 301)), has_path, "{text}");
            let is_short = |it: &Vec<usize>, at: usize| {
                it[at] != at && [it[it[at]], it[it[it[at]]], it[it[it[it[at]]]]].contains(&at)
            };
            assert!(some.any(|it| (0..600).all(|at| is_short(it, at))), "{text}");
        }
    }
}

#[test]
fn intervals_are_disjoint_touching_or_nested() {
    type Relation = fn(&[i64; 2], &[i64; 2]) -> bool;
    let relations: [Relation; 3] = [
        |before, after| before[1] < after[0],
        |before, after| before[1] == after[0] && before[0] < before[1],
        |outer, inner| outer[0] < inner[0] && inner[1] < outer[1],
    ];
    // With the place of the start in a row, and how many must be in each relation.
    for (text, at, counts) in [
        ("n,q:400; q{l:n r:l..n}", 0, [400, 399, 200]),
        ("n:400; n{w:9 l:-n..n r:l+1..n}", 1, [400, 400, 400]),
        ("n:400; n{l,r:1e9 where l<r w:9}", 0, [400, 400, 400]),
        ("n:1e9 q:400; q{l:n r:l..n} distinct", 0, [400, 400, 400]),
        ("n,q:400; n{a[0..0]:9}; q{l:n r:l..n}", 0, [400, 399, 200]),
        ("n,q:400; q{1 l:n r:l..n | 2}", 1, [200, 200, 200]),
        ("n:400; n{l:-9e18..9e18 r:l..9e18}", 0, [400, 400, 400]),
    ] {
        let interval = |row: &Vec<i64>| Some([*row.get(at)?, *row.get(at + 1)?]);
        let intervals = |it: &Vec<Vec<i64>>| it[1..].iter().filter_map(interval).collect();
        let all: Vec<Vec<_>> = inputs(text).iter().map(intervals).collect();
        for (relation, count) in relations.into_iter().zip(counts) {
            let is_wanted = |it: &&Vec<[i64; 2]>| {
                let different = Vec::from_iter(BTreeSet::from_iter(*it));
                different.len() >= count && different.windows(2).all(|it| relation(it[0], it[1]))
            };
            let orders = all.iter().filter(is_wanted).map(|it| it[..count].is_sorted());
            assert_eq!(BTreeSet::from_iter(orders).len(), 2, "{text}: {count}");
        }
    }
}

#[test]
fn scattered_intervals_each_meet_a_root_of_their_number() {
    for text in ["n:1296; n{l:1e9 r:l..1e9}", "n:1296; n{l,r:-9e18..9e18 where l<r}"] {
        let mean_met = |input: &Vec<Vec<i64>>| {
            let rows = &input[1..];
            let met = |a: &Vec<i64>| rows.iter().filter(|b| a[0] <= b[1] && b[0] <= a[1]).count();
            rows.iter().map(met).sum::<usize>() / rows.len() - 1
        };
        let means: Vec<_> = inputs(text).iter().map(mean_met).collect();
        for wanted in [5..=7, 32..=40] {
            assert!(means.iter().any(|mean| wanted.contains(mean)), "{text}: {means:?}");
        }
    }
}

#[test]
fn names_are_defined_in_one_row_and_used_in_later_ones() {
    // Each says which word of a row is defined, and which are used.
    type Parts = for<'a> fn(&'a [&'a str]) -> (&'a [&'a str], &'a [&'a str]);
    let cases: [(&str, Parts); 3] = [
        ("n:500; n{name[1..8]:[a-z] needs[0..3][1..8]:[a-z]}", |row| row.split_at(1)),
        ("n:500; n{1 s[1..9]:[a-z] | 2 t[1..6]:[a-z]}", |row| match row[0] {
            "1" => (&row[1..], &[]),
            _ => (&[], &row[1..]),
        }),
        ("n,q:500; n{s[1..9]:[a-z] v:9} distinct; q{t[1..9]:[a-z]}", |row| match row.len() {
            2 => (&row[..1], &[]),
            _ => (&[], row),
        }),
    ];
    for (text, parts) in cases {
        let is_wanted = |input: &String| {
            let (mut defined, mut used) = (BTreeSet::new(), BTreeSet::new());
            for line in input.lines().skip(1) {
                let row: Vec<_> = line.split(' ').collect();
                let (new, old) = parts(&row);
                if !defined.is_empty() && !old.iter().all(|&word| defined.contains(word)) {
                    return false;
                }
                used.extend(old.iter().map(|word| word.to_string()));
                defined.extend(new.iter().map(|word| word.to_string()));
            }
            defined.len() > 200 && used.len() > 100
        };
        assert!(texts(text).iter().any(is_wanted), "{text}");
    }
}

#[test]
fn every_row_comes_twice() {
    for text in ["n:400; n{x,y:1e9}", "n:400; n{s[1..9]:[a-z]}", "n:400; n{1 x:1e9 | 2 a[3]:1e9}"] {
        let is_wanted = |input: &String| {
            let mut counts = BTreeMap::<_, usize>::new();
            input.lines().skip(1).for_each(|row| *counts.entry(row).or_default() += 1);
            counts.len() == 200 && counts.values().all(|&count| count == 2)
        };
        assert!(texts(text).iter().any(is_wanted), "{text}");
    }
}

#[test]
fn words_and_arrays_are_nearly_periodic() {
    let mut fibonacci = String::from("a");
    while fibonacci.len() < 1000 {
        fibonacci = fibonacci.chars().map(|it| if it == 'a' { "ab" } else { "a" }).collect();
    }
    let has_one_defect = |word: &[u8]| {
        let breaks = |period| (period..1000).filter(|&at| word[at] != word[at - period]).count();
        breaks(1) > 100 && (2..8).any(|period| (1..=2).contains(&breaks(period)))
    };
    let words = texts("s[1..1000]:[a-z]");
    let arrays = texts("a[1..1000]:{-5,7}");
    let spelled = |it: &String| it.replace("-5", "a").replace('7', "b").replace(' ', "");
    for words in [words, arrays.iter().map(spelled).collect()] {
        assert!(words.iter().any(|word| word.trim_end() == &fibonacci[..1000]));
        assert!(words.iter().any(|word| has_one_defect(word.as_bytes())));
    }
    let search = format!("{}b\n{}b\n", "a".repeat(999), "a".repeat(499));
    assert!(texts("s[1..1000]:[a-z]; t[1..1000]:[a-z]").contains(&search));
}

/// From the top left corner to where it ends, if there is never a choice of way.
fn only_path(grid: &[&[u8]], wall: u8) -> Option<Vec<(usize, usize)>> {
    let is_open = |&(y, x): &(usize, usize)| {
        grid.get(y).and_then(|row| row.get(x)).is_some_and(|&cell| cell != wall)
    };
    let mut path = vec![Some((0, 0)).filter(is_open)?];
    loop {
        let (y, x) = path[path.len() - 1];
        let around = [(y + 1, x), (y, x + 1), (y.wrapping_sub(1), x), (y, x.wrapping_sub(1))];
        let ways = around.into_iter().filter(is_open).filter(|cell| !path.contains(cell));
        match ways.collect::<Vec<_>>()[..] {
            [] => return Some(path),
            [next] => path.push(next),
            _ => return None,
        }
    }
}

#[test]
fn a_grid_has_one_long_path_whichever_character_is_the_wall() {
    for (text, walls, shapes, marks) in [
        ("h,w:21; h{s[w]:[.#]} once[SG]", ".#", 2, true),
        ("h:20 w:23; h{s[w]:[.#]} once[SG]", ".#", 2, true),
        ("h,w:441 where h*w<=441; h{s[w]:[01]}", "01", 2, false),
        ("h,w:21; h{s[w]:[.#*]}", ".#*", 1, false),
    ] {
        for wall in walls.bytes() {
            let end = |input: &String| {
                let grid: Vec<_> = input.lines().skip(1).map(str::as_bytes).collect();
                let path = only_path(&grid, wall).filter(|path| path.len() > 220)?;
                let (y, x) = path[path.len() - 1];
                (!marks || [grid[0][0], grid[y][x]] == *b"SG").then_some((y, x))
            };
            let ends: BTreeSet<_> = texts(text).iter().filter_map(end).collect();
            assert_eq!(ends.len(), shapes, "{text}");
        }
    }
}
