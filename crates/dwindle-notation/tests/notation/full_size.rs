//! The largest inputs are as large as their descriptions allow, although a dead end would give a
//! smaller one with no error.

use super::parse;

/// The first so many of the largest inputs have every count at its bound.
const AT_THE_BOUNDS: usize = 16;

/// The fewest numbers and characters in any of the first so many largest inputs.
fn least_size(text: &str, inputs: usize) -> usize {
    let description = parse(text);
    let size = |recipe: &dwindle_notation::Recipe| {
        let input = description.make(Some(recipe.size), recipe.seed).unwrap();
        assert_eq!(description.validate(&input), Ok(()), "{text}");
        let words = str::from_utf8(&input).unwrap().split_whitespace();
        words.map(|word| if word.contains(char::is_numeric) { 1 } else { word.len() }).sum()
    };
    description.largest(1)[..inputs].iter().map(size).min().unwrap()
}

#[test]
fn no_value_is_its_own_position_at_the_usual_bound() {
    assert_eq!(least_size("n:2e5; a[n]:n where a[i]!=i", 4), 200_001);
    assert_eq!(least_size("n:2e5; p[n]:n distinct where p[i]!=i", 4), 200_001);
}

#[test]
fn every_kind_of_input_reaches_the_bounds() {
    for (text, size) in [
        ("n:3001 where n%2==0; a[n]:1e9 where a[i]%2==1", 3001),
        ("n:3000; a[n]:1e18 where a[i]%1000003==7", 3001),
        ("n:3000; p[n]:n distinct where p[i]!=i", 3001),
        ("n:3000; p[n]:n distinct where p[i]%2==i%2", 3001),
        ("n:3000; p[n]:n distinct where abs(p[i]-p[i-1])>1", 3001),
        ("n:3000; a[n]:1e9 sorted distinct where a[i]%3==1", 3001),
        ("n:3000; a[n]:1e9 where a[i]>a[i-1]", 3001),
        ("n:3000; a[n]:n where a[i]<a[i-1]", 3001),
        ("n:3000; a[n]:0..1e9 where (i==1 and a[i]==0) or a[i]==a[i-1]+1", 3001),
        ("n:3000; a[n]:1e9 where i==1 or i%2==0 and a[i]>a[i-1] or i%2==1 and a[i]<a[i-1]", 3001),
        ("n:3000; s[n]:[ab] where s[i]!=s[i-1]", 3001),
        ("n:3000; a[n]:1e9; b[n]:a[i]+1..1e9; c[n]:1e9 where c[i]>b[i]", 9001),
        ("n:3000; a[n],b[n]:n distinct where a[i]!=b[i]", 6001),
        ("n,q:3000; q{u,v:n where u!=v}", 6002),
        ("n,q:3000; q{u,v:n where u<v} distinct", 6002),
        ("n:3000; n{x,y:-1e9..1e9 where x!=0 or y!=0} distinct", 6001),
        ("n:3000; n{x,y:-1000..1000 where x*x+y*y<=1e6}", 6001),
        ("n:1000; n{x,y:1e9 where x+y<=1e4} distinct", 2001),
        ("n:1000; n{x,y:1e9 where x*y<=1e6} distinct", 2001),
        ("n:1000; n{x,y:-1e9..1e9 where x*x+y*y<=1e6} distinct", 2001),
        ("n:1000; n{x,y:-1e9..1e9 where abs(x)+abs(y)<=1e4} distinct", 2001),
        ("n:1000; n{x,y,z:1e9 where x+y+z==1e4} distinct", 3001),
        ("n:1000; n{x:1e9 y:1e4-x} distinct", 2001),
        ("n:3000; n{a,b,c:1e9 where a+b==c}", 9001),
        ("n:3000; n{x,y:1e9} sorted distinct", 6001),
        ("n:3000; n{t:1e9 sorted distinct w:100}", 6001),
        ("n:3000; n{l:1e9 r:l+1..1e9 sorted}", 6001),
        ("n:3000; n{l:1e9 distinct r:l+1..1e9}", 6001),
        ("n:3000; n{l:1e9 sorted r:l..1e9 sorted}", 6001),
        ("n:3000; n{l:1e9 distinct r:l..1e9 distinct}", 6001),
        ("n:3000; n{x,y:n distinct where x!=y}", 6001),
        ("n:3000; p[n]:n distinct where abs(p[i]-p[i-1])<=2", 3001),
        ("n:3000; tree(n) from(0) w:n distinct where w!=7", 8998),
        ("n,m:1000 where n*m<=3000; n{a[m]:{-1,1}}", 2970),
        ("t:100; t{s[1..3000]:[a-z] sum}", 2970),
        ("t:100; t{n:3000 sum; p[n]:n distinct where p[i]!=i}", 2970),
        ("t:10; t{n,m:3000 sum(n*m):3000; n{a[m]:9}}", 2900),
        ("n:3000; w[n][3]:[a-z] distinct", 9001),
        ("n:3000; a[n]:0..1 decimals(4) distinct; b[n]:1e100", 6001),
        ("s[1..3001]:[()] balanced", 3000),
        ("h,w:60; h{s[w]:[.#]} once[SG]", 3602),
        ("n:2 m:3000; graph(n,m) multi loops", 1502),
    ] {
        let least = least_size(text, AT_THE_BOUNDS);
        assert!(least >= size, "{text}: {least}");
    }
}

#[test]
fn a_count_that_the_values_cannot_reach_falls_only_as_far_as_it_must() {
    for (text, size) in [
        ("n:2e5; a[n]:1000 distinct where a[i]%2==1", 490),
        ("n:3000; a[n]:1e18 where a[i]>=2*a[i-1]", 59),
        ("n:2e5; n{x,y:30} distinct", 1790),
        ("n:2e5; w[n][1..2]:[a-z] distinct", 1370),
        ("n:2e5; n{l:30 r:l..30} distinct", 920),
        ("n:100 m:3000; a[n]:9; b[m]:a[i]..9", 202),
    ] {
        let least = least_size(text, AT_THE_BOUNDS);
        assert!(least >= size, "{text}: {least}");
    }
}
