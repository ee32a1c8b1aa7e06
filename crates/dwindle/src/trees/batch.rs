//! What batches share. One call waits for memory alone; a batch knows its next calls, and lets many
//! wait at once.

use super::bounds::check_index;

/// How far ahead a batch prefetches: about as many misses as a core can have in flight.
const LEAD: usize = 16;

/// The searches that go down a tree side by side.
const GROUP: usize = 64;

/// Each query in order, paired with a later one to prefetch for. The first few pairs only prefetch.
#[inline(always)]
pub(super) fn looking_ahead<Query: Copy>(
    queries: &[Query],
) -> impl Iterator<Item = (Option<(usize, Query)>, Option<Query>)> {
    let lead = LEAD.min(queries.len());
    (0..queries.len() + lead).map(move |step| {
        let now = step.wrapping_sub(lead);
        (queries.get(now).map(|&query| (now, query)), queries.get(step).copied())
    })
}

/// Answers searches a group at a time.
///
/// `admit` gives a query's target, if it has an answer. `descend` takes slots of zero down to the
/// slots that cover the targets, and leaves what remains of each target; it gets a multiple of four.
/// `report` makes an answer of those two.
#[inline(always)]
#[track_caller]
pub(super) fn search_in_groups<T: Copy + Default, Answer>(
    queries: &[T],
    answers: &mut [Option<Answer>],
    admit: impl Fn(T) -> Option<T>,
    descend: impl Fn(&mut [usize], &mut [T]),
    report: impl Fn(usize, T) -> Answer,
) {
    check_buffer(queries, answers);
    // Gaps in a group are filled with the target zero. If that has no answer, nothing has.
    if admit(T::default()).is_none() {
        return answers.fill_with(|| None);
    }
    for (queries, answers) in queries.chunks(GROUP).zip(answers.chunks_mut(GROUP)) {
        let (mut slots, mut targets) = ([0; GROUP], [T::default(); GROUP]);
        for (target, &query) in targets.iter_mut().zip(queries) {
            *target = admit(query).unwrap_or_default();
        }
        let len = queries.len().next_multiple_of(4);
        descend(&mut slots[..len], &mut targets[..len]);
        for (at, (&query, answer)) in queries.iter().zip(answers).enumerate() {
            *answer = admit(query).map(|_| report(slots[at], targets[at]));
        }
    }
}

#[track_caller]
pub(super) fn check_buffer<Query, Answer>(queries: &[Query], answers: &[Answer]) {
    let (queries, answers) = (queries.len(), answers.len());
    assert!(queries == answers, "a batch of {queries} cannot fill a buffer of {answers}");
}

/// Checked before any update is made, so that a panic too changes nothing.
#[track_caller]
pub(super) fn check_indices<T>(updates: &[(usize, T)], len: usize) {
    for &(index, _) in updates {
        check_index(index, len);
    }
}
