//! Making the values of an array.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter::successors;

use super::make::Failure;
use super::scope::{Ends, Scope};
use super::style::{Order, Style};
use super::syntax::Array;

pub fn values(
    array: &Array,
    len: usize,
    scope: &mut Scope,
    style: &mut Style,
) -> Result<Vec<i64>, Failure> {
    let values = if len == 0 {
        Some(Vec::new())
    } else if array.bounds.mention(array.position) {
        let ends =
            (0..len).map(|index| scope.ends_at(array, index)).collect::<Result<Vec<_>, _>>()?;
        own_bounds(array, &ends, style)
    } else {
        same_bounds(array, len, scope.ends(&array.bounds)?, style)
    };
    values.ok_or_else(|| Failure::DeadEnd(array.bounds.span.clone()))
}

fn same_bounds(array: &Array, len: usize, ends: Ends, style: &mut Style) -> Option<Vec<i64>> {
    // Distinct values are any values from a shorter range, sorted and then spread apart.
    let spread = if array.is_distinct { len as i64 - 1 } else { 0 };
    let (low, high) = (ends.0, ends.1.checked_sub(spread).filter(|&high| ends.0 <= high)?);
    let mut values: Vec<_> = (0..len).map(|_| style.value(array.slot, low, high)).collect();
    if array.is_distinct {
        values.sort_unstable();
        values.iter_mut().zip(0..).for_each(|(value, rank)| *value += rank);
    }
    match if array.is_sorted { Order::Rising } else { style.order } {
        Order::Random | Order::Palindrome | Order::Periodic if array.is_distinct => {
            style.random.shuffle(&mut values)
        }
        Order::Random => {}
        Order::Rising => values.sort_unstable(),
        Order::Falling => values.sort_unstable_by_key(|&value| Reverse(value)),
        Order::NearlyRising => {
            values.sort_unstable();
            (0..len.div_ceil(50))
                .for_each(|_| values.swap(style.random.usize(..len), style.random.usize(..len)));
        }
        Order::Zigzag => {
            values.sort_unstable();
            let source = |index| if index % 2 == 0 { index / 2 } else { len - 1 - index / 2 };
            values = (0..len).map(|index| values[source(index)]).collect();
        }
        Order::Palindrome => (0..len / 2).for_each(|index| values[len - 1 - index] = values[index]),
        Order::Periodic => {
            let period = style.random.usize(2..=4);
            (period..len).for_each(|index| values[index] = values[index - period]);
        }
    }
    Some(values)
}

/// For bounds that depend on `i`.
fn own_bounds(array: &Array, ends: &[Ends], style: &mut Style) -> Option<Vec<i64>> {
    let wanted =
        ends.iter().map(|&(low, high)| (low <= high).then(|| style.value(array.slot, low, high)));
    let wanted: Vec<_> = wanted.collect::<Option<_>>()?;
    if array.is_sorted {
        sorted(wanted, ends, array.is_distinct.into())
    } else if array.is_distinct {
        distinct(&wanted, ends)
            .or_else(|| distinct(&ends.iter().map(|&(low, _)| low).collect::<Vec<_>>(), ends))
    } else {
        Some(wanted)
    }
}

/// Each value is at least `step` above the one before, and leaves room for those after.
fn sorted(mut values: Vec<i64>, ends: &[Ends], step: i128) -> Option<Vec<i64>> {
    let (mut ceiling, mut floor) = (i128::MAX, i128::MIN);
    let mut ceilings = vec![0; ends.len()];
    for (own, &(_, high)) in ceilings.iter_mut().zip(ends).rev() {
        *own = ceiling.min(high.into());
        ceiling = *own - step;
    }
    for ((value, &(low, _)), ceiling) in values.iter_mut().zip(ends).zip(ceilings) {
        floor = Some(floor.max(low.into())).filter(|&floor| floor <= ceiling)?;
        *value = i128::from(*value).clamp(floor, ceiling) as i64;
        floor = i128::from(*value) + step;
    }
    Some(values)
}

/// Those with the lowest upper bounds choose first. If each wants its lower bound, this finds
/// distinct values wherever there are any.
fn distinct(wanted: &[i64], ends: &[Ends]) -> Option<Vec<i64>> {
    let mut turns: Vec<_> = (0..ends.len()).collect();
    turns.sort_by_key(|&index| (ends[index].1, Reverse(ends[index].0)));
    // From each value that is taken to a later one that may be free.
    let mut next: HashMap<i128, i128> = HashMap::new();
    let mut values = vec![0; ends.len()];
    for index in turns {
        let mut first_free = |start: i64| {
            let path = Vec::from_iter(successors(Some(start.into()), |at| next.get(at).copied()));
            let (&free, taken) = path.split_last()?;
            next.extend(taken.iter().map(|&value| (value, free)));
            i64::try_from(free).ok().filter(|&free| free <= ends[index].1)
        };
        values[index] = first_free(wanted[index]).or_else(|| first_free(ends[index].0))?;
        next.insert(values[index].into(), i128::from(values[index]) + 1);
    }
    Some(values)
}
