//! Which themes suit a description.

use super::sites::{Pair, Site, deciding, interval_pairs};
use crate::kind::Kind;
use crate::plan::Themes;
use crate::scope::Scope;
use crate::syntax::{self, Item, Repeat, Syntax};
use crate::theme::{
    Container, Cycles, Keys, Layout, Motif, Path, Period, Subject, THUE_MORSE_BLOCK, Theme,
};
use crate::variable::{Role, Slot};

/// A shorter series has no room for a pattern.
const SHORTEST: i64 = 5;
/// A shorter word has its periods among the small inputs.
const LONG_WORD: i64 = 500;
/// Names with fewer spellings come again by chance.
const FEWEST_NAMES: i128 = 50;
/// New names are long enough that so many seldom repeat by chance.
const MANY_NAMES: i128 = 100_000;
/// In a grid with more kinds of cell, only the least and the greatest are tried as the wall.
const MOST_WALLS: i128 = 6;
/// Of the fields that have the same names, only the first so many are tried as the definer.
const MOST_DEFINERS: usize = 3;

pub fn find(syntax: &Syntax, sites: &[Site], scope: &mut Scope) -> Themes {
    let (mut themes, pairs) = (Themes::default(), interval_pairs(sites, scope));
    large_tests(syntax, &mut themes);
    repeated_rows(syntax, &mut themes);
    names(sites, scope, &mut themes);
    cycles(sites, &pairs, &mut themes);
    intervals(&pairs, &mut themes);
    periods(sites, &mut themes);
    windings(sites, &mut themes);
    attacks(sites, &pairs, &mut themes);
    themes
}

fn large_tests(syntax: &Syntax, themes: &mut Themes) {
    let is_tests = |slot: Slot| syntax.variables[slot].role == Role::Tests;
    for item in &syntax.items {
        let Item::Repeat(repeat) = item else { continue };
        if !deciding(&repeat.count).is_some_and(is_tests) {
            continue;
        }
        // The large test is made last, from what is left of the sums, and is then moved.
        let can_move = is_loose(repeat);
        let is_large = has_several_lines(repeat) || !repeat.sums.is_empty();
        for is_first in [true, false].into_iter().filter(|&is_first| can_move || !is_first) {
            themes.add(Motif::LargeTest { is_first }, &[rows_of(repeat)], false, is_large);
        }
    }
}

fn repeated_rows(syntax: &Syntax, themes: &mut Themes) {
    let repeats = syntax::walk(&syntax.items).filter_map(|item| match item {
        Item::Repeat(repeat) if repeat.graph.is_none() => Some(repeat),
        _ => None,
    });
    let repeats = repeats.filter(|repeat| is_loose(repeat) && !has_several_lines(repeat));
    let subjects: Vec<_> = repeats.map(rows_of).collect();
    for is_shuffled in [true, false] {
        themes.add(Motif::RepeatedRows, &subjects, is_shuffled, is_shuffled);
    }
}

fn names(sites: &[Site], scope: &Scope, themes: &mut Themes) {
    let is_name = |site: &&Site| {
        let spellings = match site.array {
            None if scope.variables[site.field.slot].role == Role::Value => site.choices(),
            Some(word) if word.field.kind.is_character() && word.constraints.is_empty() => {
                site.choices().saturating_pow(site.longest.min(FEWEST_NAMES as i64) as u32)
            }
            _ => 0,
        };
        spellings >= FEWEST_NAMES && site.most_rows > 1 && site.field.column.is_empty()
    };
    let mut rest: Vec<_> = sites.iter().filter(is_name).collect();
    while let Some(&first) = rest.first() {
        let is_alike =
            |site: &mut &Site| site.field.kind == first.field.kind && site.ends == first.ends;
        let group: Vec<_> = rest.extract_if(.., is_alike).collect();
        let subject = |site: &&Site| Subject {
            rows: site.repeat.and_then(|repeat| deciding(&repeat.count)),
            ..site.subject()
        };
        let subjects: Vec<_> = group.iter().map(subject).collect();
        let enough = 2 * MANY_NAMES.ilog(first.choices().max(2)) + 2;
        let len = group.iter().map(|site| site.longest).fold(enough.into(), i64::min);
        // The presets already repeat numbers, and repeated rows cover a word that stands alone.
        let is_large = first.array.is_some() && group.len() > 1;
        themes.add(Motif::Names { definer: None, len }, &subjects, true, is_large);
        for definer in group.iter().take(MOST_DEFINERS).filter(|_| group.len() > 1) {
            let motif = Motif::Names { definer: Some(definer.field.slot), len };
            let is_large = is_large && FEWEST_NAMES <= definer.most_rows.into();
            for is_shuffled in [true, false] {
                themes.add(motif, &subjects, is_shuffled, is_large);
            }
        }
    }
}

fn cycles(sites: &[Site], pairs: &[Pair], themes: &mut Themes) {
    let holds_indices = |site: &&Site| {
        let Site { field, len, ends: (low, high), .. } = site;
        let high_term = &field.bounds.high.term;
        // Under a constant bound that is as large as the length, random values would repeat too.
        let has_own_bound = high_term.variables().next().is_none()
            || deciding(len).is_some_and(|count| high_term.mentions(count));
        field.kind == Kind::Integer
            && has_own_bound
            && (-1..=2).contains(low)
            && high.abs_diff(site.longest) <= 1
            && site.may_fall()
            && pairs.iter().flatten().all(|other| other.field.slot != field.slot)
            && (site.array.is_some() || site.repeat.is_some_and(|it| it.graph.is_none()))
    };
    for cycles in [Cycles::One, Cycles::Lasso, Cycles::Short, Cycles::Growing] {
        let sites = sites.iter().filter(holds_indices);
        let sites = sites.filter(|site| cycles != Cycles::Lasso || site.may_repeat());
        let subjects: Vec<_> = sites.map(Site::subject).collect();
        for is_shuffled in [false, true] {
            let is_large = is_shuffled || cycles != Cycles::Growing;
            themes.add(Motif::Cycles(cycles), &subjects, is_shuffled, is_large);
        }
    }
}

fn intervals(pairs: &[Pair], themes: &mut Themes) {
    let subjects: Vec<_> = pairs.iter().flatten().map(Site::subject).collect();
    let may_shuffle = pairs.iter().flatten().all(Site::may_fall);
    for layout in [Layout::Disjoint, Layout::Touching, Layout::Nested] {
        themes.add(Motif::Intervals(layout), &subjects, false, true);
        if may_shuffle {
            themes.add(Motif::Intervals(layout), &subjects, true, true);
        }
    }
    for square_roots in [2, 1].into_iter().filter(|_| may_shuffle) {
        themes.add(Motif::Intervals(Layout::Scattered { square_roots }), &subjects, false, true);
    }
}

fn periods(sites: &[Site], themes: &mut Themes) {
    let is_free = |site: &&Site| {
        site.array.is_some() && site.constraints().is_empty() && site.longest >= SHORTEST
    };
    let sites: Vec<_> = sites.iter().filter(is_free).collect();
    let subjects: Vec<_> = sites.iter().map(|site| site.subject()).collect();
    let long = || sites.iter().filter(|site| site.longest >= LONG_WORD && !site.is_grid());
    for period in [Period::Fibonacci, Period::Defect, Period::LastDiffers, Period::Ruler] {
        let suits_numbers = matches!(period, Period::Fibonacci | Period::Defect);
        let is_large = long().any(|site| suits_numbers || site.field.kind.is_character());
        themes.add(Motif::Periodic(period), &subjects, false, is_large);
    }
}

fn windings(sites: &[Site], themes: &mut Themes) {
    let is_maze = |site: &&Site| {
        site.is_grid()
            && site.constraints().is_empty()
            && site.longest.min(site.most_rows) >= SHORTEST
    };
    for site in sites.iter().filter(is_maze) {
        let (low, high) = site.ends;
        let mut cells = match &site.field.kind {
            _ if site.choices() > MOST_WALLS + site.field.column.marks().len() as i128 => {
                vec![low, high]
            }
            Kind::Set(members) => members.to_vec(),
            _ => (low..=high).collect(),
        };
        cells.retain(|cell| !site.field.column.marks().contains(cell));
        // A dot is nearly always the open floor.
        if let Ok(dot) = site.field.kind.read(b".") {
            cells.sort_by_key(|&cell| i128::from(cell) != dot);
        }
        for &wall in &cells {
            let Some(&floor) = cells.iter().find(|&&cell| cell != wall) else { continue };
            for path in [Path::Snake, Path::Spiral] {
                let is_large = path == Path::Snake || cells.len() == 2;
                let motif = Motif::Winding { path, wall, floor };
                themes.add(motif, &[site.subject()], false, is_large);
            }
        }
    }
}

fn attacks(sites: &[Site], pairs: &[Pair], themes: &mut Themes) {
    let mut add = |motif, suits: &dyn Fn(&&Site) -> bool| {
        let subjects: Vec<_> = sites.iter().filter(suits).map(Site::subject).collect();
        let theme = Theme { motif, subjects, is_shuffled: false };
        themes.attacks.extend(Some(theme).filter(|theme| !theme.subjects.is_empty()));
    };
    for container in Container::ALL {
        add(Motif::Keys(container), &|site| {
            let is_free = site.subject().is_free;
            site.field.kind == Kind::Integer
                && pairs.iter().all(|[_, end]| end.field.slot != site.field.slot)
                && !site.is_grid()
                && site.item.sums().is_empty()
                && site.array.is_none_or(|array| array.lags.is_empty())
                && Keys::new(container, site.longest as usize, site.ends, is_free).is_some()
        });
    }
    add(Motif::ThueMorse, &|site| {
        site.field.kind.is_character()
            && site.longest >= THUE_MORSE_BLOCK as i64
            && site.field.conditions.is_empty()
            && site.constraints().is_empty()
            && site.field.column.is_empty()
    });
}

fn rows_of(repeat: &Repeat) -> Subject {
    Subject { slot: repeat.position, len: None, rows: deciding(&repeat.count), is_free: true }
}

/// Whether any row could stand in the place of any other.
fn is_loose(repeat: &Repeat) -> bool {
    let mut items = repeat.alternatives.iter().flat_map(|row| syntax::walk(row));
    repeat.constraints.is_empty()
        && repeat.columns().next().is_none()
        && !items.any(|item| item.mentions(repeat.position))
}

fn has_several_lines(repeat: &Repeat) -> bool {
    let lines = |row| syntax::walk(row).filter(|item| matches!(item, Item::LineEnd)).count();
    repeat.alternatives.iter().any(|row| lines(row) > 1)
}
