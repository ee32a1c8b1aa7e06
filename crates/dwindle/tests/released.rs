//! A program written against the first release. It must compile and pass unchanged for ever.
//!
//! It leaves types to inference wherever a user could, since a new `impl` can break that.

use std::collections::HashSet;
use std::error::Error;
use std::fmt::Debug;

use dwindle::iter::{Members, Values, Weights};
use dwindle::queue::{Departure, Event, Line, Simulation, Waiting};
use dwindle::restore::{Step, Trace};
use dwindle::{
    Backend, BackendError, MAX_LEN, OverflowError, Permutation, PermutationError, PrefixSums,
    RangeMin, RankSet, codes, queue, restore,
};

type Outcome = Result<(), Box<dyn Error + Send + Sync>>;

fn copy_of<T: Clone + Debug + Default + Eq + Send + Sync + Unpin>(value: &T) -> T {
    value.clone()
}

#[test]
fn queue() -> Outcome {
    let patience = [2, 2, 6, 4, 5];
    let order = queue::solve(&patience)?;
    assert!(order.one_based().eq([2, 1, 4, 5, 3]));
    assert_eq!(queue::solve_with(&patience, queue::Method::Simulate)?, order);

    let schedule = queue::schedule_with(&patience, queue::Method::Fast)?;
    let Departure { round, rank, .. } = schedule.departures()[2];
    assert_eq!((round, rank, schedule.order()), (5, 1, &order));
    let left = |Waiting { person, patience, .. }| (person, patience);
    assert!(schedule.line_after(2).map(left).eq([(2, 3)]));
    assert_eq!(schedule.loss_curve(0), [(0, 0), (2, 2)]);
    assert_eq!(queue::schedule(&patience)?.into_order(), order);

    let mut line = Line::new();
    assert_eq!((line.join(7)?.round, line.join(3)?.rank, line.len()), (7, 2, 2));
    assert_eq!(line.into_order().into_vec(), [1, 0]);
    assert!(Line::default().is_empty());

    let mut simulation = Simulation::new(&patience)?;
    assert_eq!(simulation.line().rev().map(left).next(), Some((4, 5)));
    let _: Event = simulation.next().ok_or("no event")?;

    let refusal = queue::solve(&[1, queue::MAX_PATIENCE + 1]);
    assert!(matches!(refusal, Err(queue::Error::TooPatient { person: 1, .. })));
    Ok(())
}

#[test]
fn restore() -> Outcome {
    let sums = [0, 1, 1, 1, 10];
    let hidden = restore::solve(&sums)?;
    assert_eq!(hidden.as_slice(), [0, 3, 2, 1, 4]);
    assert_eq!(restore::sums(&hidden), sums);
    assert_eq!(restore::solve_with(&sums, restore::Method::RangeMin)?, hidden);

    let mut trace = Trace::new(&sums, restore::Method::Fast)?;
    let Step { position, value, .. } = trace.next().ok_or("no step")??;
    assert_eq!((position, trace.is_unused(value)), (4, false));
    assert_eq!(Trace::new(&sums, restore::Method::RangeMin)?.remainder(4), Some(10));

    let refusal = restore::solve(&[0, 5]);
    assert!(matches!(refusal, Err(restore::Error::NoValueFits { position: 1, .. })));
    Ok(())
}

#[test]
fn permutations_and_codes() -> Outcome {
    let order = Permutation::from_one_based(vec![3, 1, 4, 2])?;
    assert_eq!(order.inverse(), Permutation::from_zero_based(vec![1, 3, 0, 2])?);
    assert_eq!((order.len(), order.is_empty(), MAX_LEN), (4, false, 1_000_000_000));
    assert_eq!(HashSet::from([order.clone(), order.inverse().inverse()]).len(), 1);
    let repeated = Permutation::from_zero_based(vec![0, 0]);
    assert!(matches!(repeated, Err(PermutationError::Repeated { position: 1, .. })));

    assert_eq!(codes::lehmer(&order), [2, 0, 1, 0]);
    assert_eq!(codes::smaller_before(&order), [0, 0, 2, 1]);
    assert_eq!(codes::inversion_table(&order), [1, 2, 0, 0]);
    assert_eq!(codes::from_lehmer(&[2, 0, 1, 0])?, order);
    assert_eq!(codes::from_smaller_before(&[0, 0, 2, 1])?, order);
    assert_eq!(codes::from_inversion_table(&[1, 2, 0, 0])?, order);
    assert_eq!(codes::inversions(&order), 3);
    assert_eq!(codes::kendall_tau(&order, &Permutation::identity(4)), 3);
    Ok(())
}

#[test]
#[cfg(feature = "rank")]
fn ranks_and_their_stored_bytes() -> Outcome {
    use codes::{ParseRankError, Rank};

    let order = codes::from_rank(10, &Rank::from(999_999))?;
    assert_eq!(order.as_slice(), [2, 7, 8, 3, 9, 1, 5, 4, 6, 0]);
    assert_eq!(codes::rank(&order).to_le_bytes(), [0x3f, 0x42, 0x0f]);
    assert_eq!(Rank::from_le_bytes(&[0x3f, 0x42, 0x0f, 0]).to_u128(), Some(999_999));
    assert_eq!("999999".parse::<Rank>()?.to_string(), "999999");
    let _: ParseRankError = "x".parse::<Rank>().unwrap_err();
    Ok(())
}

#[test]
fn prefix_sums() -> Outcome {
    let mut weights = PrefixSums::new();
    weights.push(1)?;
    weights.extend([u64::MAX - 9, 0]);
    weights.extend([]);
    weights.extend([2_u8].into_iter().map(Into::into));
    assert_eq!((weights.len(), weights.total().leading_zeros(), weights.pop()), (4, 0, Some(2)));
    assert_eq!(weights.set(1, 4)?, u64::MAX - 9);
    weights.add(2, 3)?;
    weights.subtract(1, 2)?;
    let _: OverflowError = weights.subtract(0, 2).unwrap_err();
    assert_eq!((weights.get(1), weights.prefix_sum(2), weights.sum(1..)), (2, 3, 5));
    assert_eq!(weights.search(4), Some((2, 1)));

    let iterator: Weights<'_> = weights.iter();
    assert!(iterator.rev().eq([3, 2, 1]) && (&weights).into_iter().len() == 3);
    assert_eq!(copy_of(&weights), [1, 2, 3].into_iter().collect());
    assert_eq!(PrefixSums::try_from_iter([0, 0])?, PrefixSums::zeros(2));
    assert!(PrefixSums::from_iter([]).is_empty());
    Ok(())
}

#[test]
fn rank_set() {
    let mut set = RankSet::new(10);
    set.extend([2, 5]);
    set.extend([]);
    assert!(set.insert(7) && set.remove(5) && set.contains(2) && !set.is_empty());
    assert_eq!((set.universe(), set.len(), set.rank(7), set.count(..=7)), (10, 2, 1, 2));
    assert_eq!([set.select(1), set.predecessor(7), set.successor(2)], [7, 2, 7].map(Some));

    let members: Members<'_> = set.iter();
    assert!(members.rev().eq([7, 2]) && (&copy_of(&set)).into_iter().eq([2, 7]));
    assert_eq!(RankSet::full(3).remove_nth(1), Some(1));
    assert_eq!(RankSet::from_iter("4 1".split(' ').map(|word| word.parse().unwrap())).len(), 2);
}

#[test]
fn range_min() -> Outcome {
    let mut levels: RangeMin = [4, 1, 3, 1, 5].into_iter().collect();
    levels.add(4.., -3)?;
    assert_eq!(
        (levels.set(0, 6), levels.get(4), levels.min(2..), levels.len()),
        (4, 2, Some(1), 5)
    );
    assert_eq!([levels.leftmost_min(..), levels.rightmost_min(..)], [(1, 1), (3, 1)].map(Some));
    assert_eq!([levels.first_at_most(2.., 2), levels.last_at_most(.., 2)], [3, 4].map(Some));

    let values: Values<'_> = levels.iter();
    assert!(values.eq(&copy_of(&levels)) && RangeMin::zeros(0).is_empty());
    Ok(())
}

#[test]
fn back_ends() -> Result<(), BackendError> {
    assert!(Backend::available().contains(&Backend::from_env()?));
    assert_eq!(Backend::active().to_string(), Backend::active().name());
    Ok(())
}
