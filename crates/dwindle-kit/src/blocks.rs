//! A stream that is worked on in blocks, on several threads, and keeps its order.

use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

/// Filling and draining take turns, so more threads than this would only wait.
const MOST_THREADS: usize = 6;

/// Each thread has a block of its own. It fills that, works on it and drains it, until `fill` says that
/// nothing is left. Blocks are drained in the order in which they were filled, up to the first error.
///
/// The caller's thread is one of them, so the work is done even if no other can be started.
pub fn in_order<Block: Default, E: Send>(
    threads: NonZeroUsize,
    fill: impl FnMut(&mut Block) -> bool + Send,
    work: impl Fn(&mut Block) + Sync,
    drain: impl FnMut(&Block) -> Result<(), E> + Send,
) -> Result<(), E> {
    let (source, sink) = (Mutex::new((0, fill)), Mutex::new((0, drain, Ok(()))));
    let has_drained = Condvar::new();
    let take_turns = || {
        let mut block = Block::default();
        loop {
            let turn = {
                let (filled, fill) = &mut *source.lock().ok()?;
                *filled += 1;
                fill(&mut block).then_some(*filled - 1)?
            };
            work(&mut block);
            let waits = |(drained, _, outcome): &mut (u64, _, Result<(), E>)| {
                *drained < turn && outcome.is_ok()
            };
            let (drained, drain, outcome) =
                &mut *has_drained.wait_while(sink.lock().ok()?, waits).ok()?;
            if outcome.is_ok() {
                (*drained, *outcome) = (turn + 1, drain(&block));
            }
            has_drained.notify_all();
            if outcome.is_err() {
                return None::<()>;
            }
        }
    };
    let take_turns = || {
        if let Err(cause) = panic::catch_unwind(AssertUnwindSafe(take_turns)) {
            // The others would wait for its block for ever. This poisons the lock, which ends them.
            let _sink = sink.lock();
            has_drained.notify_all();
            panic::resume_unwind(cause);
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.get().min(MOST_THREADS) {
            let _ = thread::Builder::new().spawn_scoped(scope, take_turns);
        }
        take_turns();
    });
    sink.into_inner().unwrap_or_else(PoisonError::into_inner).2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_keep_their_order_up_to_the_first_error() {
        for (threads, failing) in [(1, 300), (2, 1000), (9, 1000), (9, 300)] {
            let (mut numbers, mut seen) = (0..1000, Vec::new());
            let outcome = in_order(
                NonZeroUsize::new(threads).unwrap(),
                |block: &mut u32| numbers.next().map(|number| *block = number).is_some(),
                |block| (0..*block % 3).for_each(|_| thread::yield_now()),
                |&block| (block < failing).then(|| seen.push(block)).ok_or(block),
            );
            assert_eq!(outcome, if failing < 1000 { Err(failing) } else { Ok(()) });
            assert!(seen.into_iter().eq(0..failing));
        }
    }

    #[test]
    #[should_panic = "panicked"]
    fn a_panic_in_one_thread_ends_them_all() {
        let mut numbers = 0..1000;
        let _ = in_order(
            NonZeroUsize::new(3).unwrap(),
            |block: &mut u32| numbers.next().map(|number| *block = number).is_some(),
            |block| assert!(*block != 500, "the work panicked"),
            |_| Ok::<_, ()>(()),
        );
    }
}
