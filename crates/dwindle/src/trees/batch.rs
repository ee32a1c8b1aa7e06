//! Helpers for the `_many` methods, which overlap the cache misses of several queries.

use super::bounds::check_index;

/// How far ahead a batch prefetches: about as many misses as a core can have in flight.
const PREFETCH_DISTANCE: usize = 16;

/// The number of searches that descend a tree together.
const GROUP: usize = 64;

/// Each query in order, paired with a later one to prefetch for. The first few pairs only prefetch.
#[inline(always)]
pub(super) fn with_lookahead<Query: Copy>(
    queries: &[Query],
) -> impl Iterator<Item = (Option<(usize, Query)>, Option<Query>)> {
    let distance = PREFETCH_DISTANCE.min(queries.len());
    (0..queries.len() + distance).map(move |step| {
        let now = step.wrapping_sub(distance);
        (queries.get(now).map(|&query| (now, query)), queries.get(step).copied())
    })
}

/// Answers searches a group at a time.
///
/// `target_of` gives a query's target, or `None` if it has no answer. `descend` gets zeroed slots
/// and their targets, a multiple of four of each. It replaces them by the slots that cover the
/// targets and the remainders within those slots. `report` turns a slot and a remainder into an
/// answer.
#[inline(always)]
#[track_caller]
pub(super) fn search_in_groups<T: Copy + Default, Answer>(
    queries: &[T],
    answers: &mut [Option<Answer>],
    target_of: impl Fn(T) -> Option<T>,
    descend: impl Fn(&mut [usize], &mut [T]),
    report: impl Fn(usize, T) -> Answer,
) {
    check_buffer(queries, answers);
    // Groups are padded with the target zero. If that has no answer, then no target has one.
    if target_of(T::default()).is_none() {
        return answers.fill_with(|| None);
    }
    for (queries, answers) in queries.chunks(GROUP).zip(answers.chunks_mut(GROUP)) {
        let (mut slots, mut targets) = ([0; GROUP], [T::default(); GROUP]);
        for (target, &query) in targets.iter_mut().zip(queries) {
            *target = target_of(query).unwrap_or_default();
        }
        let len = queries.len().next_multiple_of(4);
        descend(&mut slots[..len], &mut targets[..len]);
        for (at, (&query, answer)) in queries.iter().zip(answers).enumerate() {
            *answer = target_of(query).map(|_| report(slots[at], targets[at]));
        }
    }
}

#[track_caller]
pub(super) fn check_buffer<Query, Answer>(queries: &[Query], answers: &[Answer]) {
    let (queries, answers) = (queries.len(), answers.len());
    assert!(queries == answers, "a batch of {queries} cannot fill a buffer of {answers}");
}

/// Call this before the first update, so that a panic leaves the tree unchanged.
#[track_caller]
pub(super) fn check_indices<T>(updates: &[(usize, T)], len: usize) {
    for &(index, _) in updates {
        check_index(index, len);
    }
}
