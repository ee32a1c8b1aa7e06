//! `distinct`: no entry repeats an earlier one.

use std::cmp::Reverse;
use std::iter::successors;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::form::{Constraint, Fault, Form, Outline, Seen, Subject};
use crate::expression::Ends;
use crate::series::{Draft, Series, Stuck};
use crate::style::{self, Order};

pub const FORM: Form = Form {
    keyword: "distinct",
    subjects: &[Subject::Elements, Subject::Column, Subject::Rows],
    takes_conditions: true,
    usage: "`distinct` follows an array, a number in a repeat, or a repeat: a[n]:1e9 distinct. \
            For two numbers, write u,v:n where u!=v",
    parse: |_, _| Ok(Arc::new(Distinct)),
};

/// The search for values that meet a condition has so many tries for each value, on average.
const TRIES_FOR_EACH_VALUE: usize = 12;
const SPARE_TRIES: usize = 500;

struct Distinct;

impl Constraint for Distinct {
    fn obstacle(&self, outline: &Outline) -> Option<&'static str> {
        (outline.choices < outline.len.low)
            .then_some("there are too few values here for all to be distinct")
    }

    fn make(&self, draft: &mut Draft, order: Order) -> Result<(), Stuck> {
        if draft.shared_ends().is_none() {
            return self.repair(draft);
        }
        draft.values.sort_unstable();
        separate(draft, 0..draft.values.len())?;
        match order {
            Order::Random | Order::Palindrome | Order::Periodic => {
                draft.random.shuffle(&mut draft.values)
            }
            order => order.arrange(&mut draft.values, draft.random),
        }
        meet_conditions(draft)
    }

    fn fault(&self, series: Series) -> Option<Fault> {
        let mut seen = HashSet::with_capacity_and_hasher(series.len(), Default::default());
        let index = (0..series.len()).find(|&index| !seen.insert(series.entry(index)))?;
        Some(Fault::new(Some(index), "be distinct", "repeats an earlier one"))
    }

    fn repair(&self, draft: &mut Draft) -> Result<(), Stuck> {
        // Keeping the order of the values keeps the pattern of a permutation.
        let mut rising: Vec<_> = (0..draft.values.len()).collect();
        rising.sort_by_key(|&index| draft.values[index]);
        let wanted = draft.values.clone();
        separate(draft, rising.into_iter())?;
        if draft.shared_ends().is_none() && !is_within(&draft.values, &draft.ends) {
            let lowest = || draft.ends.iter().map(|&(low, _)| low).collect::<Vec<_>>();
            draft.values =
                assign(&wanted, &draft.ends).or_else(|_| assign(&lowest(), &draft.ends))?;
        }
        meet_conditions(draft)
    }

    fn with(&self, keyword: &str) -> Option<Arc<dyn Constraint>> {
        (keyword == FORM.keyword).then(|| Arc::new(Self) as _)
    }

    fn admits_row(&self, row: &[i64], seen: &mut Seen) -> bool {
        !seen.contains(row) && seen.insert(row.into())
    }
}

fn is_within(values: &[i64], ends: &[Ends]) -> bool {
    values.iter().zip(ends).all(|(value, (low, high))| (low..=high).contains(&value))
}

/// Pushes equal values apart, within the widest bounds. `rising` has their indices by value.
fn separate(draft: &mut Draft, rising: impl Iterator<Item = usize>) -> Result<(), Stuck> {
    let widest = |(low, high): Ends, own: &Ends| (low.min(own.0), high.max(own.1));
    let (mut floor, high) = draft.ends.iter().fold((i64::MAX, i64::MIN), widest);
    let len = draft.values.len();
    if high.abs_diff(floor) < len.saturating_sub(1) as u64 {
        return Err(Stuck(high.abs_diff(floor) as usize + 1));
    }
    for (index, above) in rising.zip((0..len as i64).rev()) {
        draft.values[index] = draft.values[index].clamp(floor, high - above);
        floor = draft.values[index].saturating_add(1);
    }
    Ok(())
}

/// Gives each the first free value from the one it wants. Those with the lowest upper bounds choose
/// first. If each wants its lower bound, this finds distinct values wherever there are any.
fn assign(wanted: &[i64], ends: &[Ends]) -> Result<Vec<i64>, Stuck> {
    let mut turns: Vec<_> = (0..ends.len()).collect();
    turns.sort_by_key(|&index| (ends[index].1, Reverse(ends[index].0)));
    // From each value that is taken to a later one that may be free.
    let mut next: HashMap<i128, i128> = HashMap::default();
    let (mut values, mut path) = (vec![0; ends.len()], Vec::new());
    for (turn, index) in turns.into_iter().enumerate() {
        let (low, high) = ends[index];
        let mut first_free = |start: i64| {
            path.clear();
            path.extend(successors(Some(start.into()), |at| next.get(at).copied()));
            let (&free, taken) = path.split_last()?;
            next.extend(taken.iter().map(|&value| (value, free)));
            i64::try_from(free).ok().filter(|&free| free <= high)
        };
        let free = first_free(wanted[index].clamp(low, high)).or_else(|| first_free(low));
        values[index] = free.ok_or(Stuck(turn))?;
        next.insert(values[index].into(), i128::from(values[index]) + 1);
    }
    Ok(values)
}

/// From left to right, replaces each value that breaks a condition. The values stay distinct.
fn meet_conditions(draft: &mut Draft) -> Result<(), Stuck> {
    let len = draft.values.len();
    let Some(first) = (0..len).find(|&index| !draft.conditions.is_empty() && !draft.fits(index))
    else {
        return Ok(());
    };
    let mut owners: HashMap<i64, usize> = draft.values.iter().copied().zip(0..).collect();
    let mut all_tries = 0;
    // How far from the old value to look. It grows as the values nearby are used up.
    let mut reach: i64 = 1;
    for index in first..len {
        let mut tries = 0;
        while !draft.fits(index) {
            (tries, all_tries) = (tries + 1, all_tries + 1);
            if all_tries > SPARE_TRIES + TRIES_FOR_EACH_VALUE * index {
                return Err(Stuck(index));
            }
            let ends = draft.ends(index);
            let candidate = if tries % 3 == 0 {
                let start = if tries % 2 == 0 { 0 } else { index };
                draft.values[draft.random.usize(start..len)]
            } else {
                let centre = draft.values[index].clamp(ends.0, ends.1);
                let wanted = style::near(draft.random, centre, reach, ends);
                draft.nearest(index, wanted, ends).ok_or(Stuck(index))?
            };
            if !take(draft, &mut owners, index, candidate) && tries > 2 {
                reach = reach.saturating_mul(2);
            }
        }
    }
    Ok(())
}

/// Puts a value at `index`, if it fits there. Whichever index had it gets the old value instead.
fn take(draft: &mut Draft, owners: &mut HashMap<i64, usize>, index: usize, value: i64) -> bool {
    let (old, owner) = (draft.values[index], owners.get(&value).copied());
    let exchange = |draft: &mut Draft, own, other| {
        owner.into_iter().for_each(|owner| draft.values[owner] = other);
        draft.values[index] = own;
    };
    exchange(draft, value, old);
    // The values before `index` are finished, so they must still fit.
    let distances = [0].into_iter().chain(draft.slots.lags.iter().map(|lag| lag.distance));
    let mut changed = distances.filter_map(|distance| Some(owner? + distance));
    if !(draft.fits(index) && changed.all(|other| other >= index || draft.fits(other))) {
        exchange(draft, old, value);
        return false;
    }
    match owner {
        Some(owner) => owners.insert(old, owner),
        None => owners.remove(&old),
    };
    owners.insert(value, index);
    true
}
