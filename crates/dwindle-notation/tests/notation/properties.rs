//! Over random descriptions, every input that is made or offered is valid, and `validate` agrees.

use std::collections::{BTreeMap, BTreeSet};

use dwindle_notation::{Description, Recipe};
use fastrand::Rng;

use super::model::{FORMS, Model};
use super::{PRESETS, made, parse, shrunk};

const DESCRIPTIONS: u64 = 3000;

/// Each form must be at work in the inputs of at least so many descriptions.
const LEAST_USES: usize = 5;

#[test]
fn every_made_or_shrunk_input_passes_an_independent_validator() {
    let (mut parsed, mut offered, mut verdicts) = (0, 0, [0; 2]);
    let mut uses = BTreeMap::<String, usize>::new();
    for seed in 0..DESCRIPTIONS {
        let (model, mut random) = (Model::random(seed), Rng::with_seed(seed));
        let text = model.to_string();
        // Random bounds and conditions often contradict each other.
        let Ok(description) = Description::parse(&text) else { continue };
        parsed += 1;
        let context = |input: &[u8]| format!("{text}\n{}", String::from_utf8_lossy(input));
        let check =
            |input: &[u8]| model.check(input).unwrap_or_else(|| panic!("{}", context(input)));
        let mut forms = BTreeSet::new();
        for size in [1, 3, 6, 100] {
            let input = description.make(Some(size), random.u64(..60)).unwrap();
            forms.extend(check(&input));
            assert_eq!(description.validate(&input), Ok(()), "{}", context(&input));

            for changed in [changed_byte(&input, &mut random), copied_piece(&input, &mut random)] {
                let is_valid = description.validate(&changed).is_ok();
                assert_eq!(is_valid, model.check(&changed).is_some(), "{}", context(&changed));
                verdicts[usize::from(is_valid)] += 1;
            }

            shrunk(&description, input, if size == 6 { 60 } else { 3 }, |input| {
                check(input);
                offered += 1;
                random.u8(..4) == 0
            });
        }
        forms.into_iter().for_each(|form| *uses.entry(form).or_default() += 1);
    }
    assert!(
        parsed > DESCRIPTIONS / 3 && offered > 20_000 && verdicts.iter().all(|&it| it > 1000),
        "{parsed} {offered} {verdicts:?}"
    );
    uses.retain(|_, &mut count| count >= LEAST_USES);
    assert_eq!(uses.keys().collect::<Vec<_>>(), FORMS);
}

/// Those that parse, with their seeds.
fn descriptions(count: u64) -> impl Iterator<Item = (u64, Model, Description)> {
    (0..count).filter_map(|seed| {
        let model = Model::random(seed);
        let description = Description::parse(&model.to_string()).ok()?;
        Some((seed, model, description))
    })
}

#[test]
fn every_plain_or_themed_input_passes_an_independent_validator() {
    // A seed is of the same family for any description, and this one has seeds of each.
    let (source, mut themed) = (parse("n:2e5; a[n]:n"), 0);
    for (seed, model, description) in descriptions(DESCRIPTIONS / 3) {
        let themes = description.largest(seed).split_off(PRESETS);
        themed += themes.len();
        let small = (0..10).map(|turn| source.small(1000 + turn, seed));
        for recipe in small.chain(themes) {
            let input = made(&description, Recipe { size: recipe.size.min(12), ..recipe });
            assert!(model.check(input.as_bytes()).is_some(), "{model}\n{input}");
        }
    }
    assert!(themed > 100, "{themed}");
}

#[test]
fn a_list_of_all_inputs_has_no_invalid_one_and_lacks_no_random_one() {
    let mut lists = 0;
    for (seed, model, description) in descriptions(DESCRIPTIONS / 15) {
        let Some(count) = description.count_if_few() else { continue };
        let input = |index| made(&description, description.small(index, seed));
        let all: BTreeSet<_> = (0..count).map(input).collect();
        assert!(all.iter().all(|input| model.check(input.as_bytes()).is_some()), "{model}");
        for random in (count..count + 30).map(input) {
            assert!(all.contains(&random), "{model}\n{random}");
        }
        lists += 1;
    }
    assert!(lists > 30, "{lists}");
}

fn changed_byte(input: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut changed = input.to_vec();
    changed[random.usize(..input.len())] = *random.choice(b"0123456789-. \nxS()").unwrap();
    changed
}

/// Copies one word or line over another, which tends to break a constraint and nothing else.
fn copied_piece(input: &[u8], random: &mut Rng) -> Vec<u8> {
    let separator = *random.choice(b" \n").unwrap();
    let mut pieces: Vec<_> = input[..input.len() - 1].split(|&byte| byte == separator).collect();
    let (from, to) = (random.usize(..pieces.len()), random.usize(..pieces.len()));
    pieces[to] = pieces[from];
    [pieces.join(&separator), vec![b'\n']].concat()
}
