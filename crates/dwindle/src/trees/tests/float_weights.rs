use super::{all_or_nothing, batch};
use crate::WeightError::{Infinite, Negative, NotANumber, Overflow};
use crate::testing::{Random, around, on_every_backend};
use crate::{FloatWeights, WeightError};

const BELOW_ONE: f64 = 1.0_f64.next_down();

fn fraction(random: &mut Random) -> f64 {
    (random.any() >> 11) as f64 / (1_u64 << 53) as f64
}

/// Whole numbers, whose sums are exact in any order.
fn whole(random: &mut Random) -> f64 {
    random.up_to(3) as f64
}

/// Mostly zeros, and otherwise weights whose sums round.
fn sparse(random: &mut Random) -> f64 {
    if random.up_to(9) == 0 { fraction(random) } else { 0.0 }
}

/// Weights from the subnormal to near the greatest, most of which vanish in a sum.
fn wild(random: &mut Random) -> f64 {
    f64::from_bits(random.up_to(1e300_f64.to_bits())) * whole(random)
}

/// The sum by halves of a row that is padded to a power of two.
fn pairwise(weights: &[f64]) -> f64 {
    if weights.len() < 2 {
        return weights.first().copied().unwrap_or(0.0);
    }
    let (left, right) = weights.split_at(weights.len().next_power_of_two() / 2);
    pairwise(left) + pairwise(right)
}

fn operate(
    random: &mut Random,
    weight: fn(&mut Random) -> f64,
    tree: &mut FloatWeights,
    model: &mut Vec<f64>,
) {
    let len = model.len();
    match if len == 0 { 0 } else { random.index(8) } {
        0 => {
            let more = batch(random, weight);
            tree.extend(&more);
            model.extend(more);
        }
        1 => assert_eq!(tree.pop(), model.pop()),
        2 => {
            let kept = len.saturating_sub(random.index(100));
            tree.truncate(kept);
            model.truncate(kept);
        }
        3 | 4 => {
            let updates = batch(random, |random| (random.index(len), weight(random)));
            assert_eq!(tree.set_many(&updates), Ok(()));
            updates.into_iter().for_each(|(index, weight)| model[index] = weight);
        }
        _ => {
            let (index, new) = (random.index(len), weight(random));
            assert_eq!(tree.set(index, new), Ok(std::mem::replace(&mut model[index], new)));
        }
    }
}

/// Calls `check` on trees of every small height, between updates of every kind.
fn after_any_updates(
    weight: fn(&mut Random) -> f64,
    check: impl Fn(&mut Random, &FloatWeights, &[f64]),
) {
    on_every_backend(|| {
        for len in around(&[1, 8, 64, 512, 4096]).chain([40_000]) {
            let mut random = Random::new(len as u64);
            let mut model: Vec<f64> = (0..len).map(|_| weight(&mut random)).collect();
            let mut tree: FloatWeights = model.iter().collect();
            for _ in 0..if len > 1000 { 4 } else { 20 } {
                check(&mut random, &tree, &model);
                (0..3).for_each(|_| operate(&mut random, weight, &mut tree, &mut model));
            }
            assert_eq!((tree.len(), tree.is_empty()), (model.len(), model.is_empty()));
            assert!(tree.iter().eq(model));
        }
    });
}

fn all_prefix_sums(tree: &FloatWeights) -> Vec<f64> {
    let mut sums = vec![-1.0; tree.len() + 1];
    tree.prefix_sum_many(&Vec::from_iter(0..=tree.len()), &mut sums);
    sums
}

/// The searches for `targets`, on which single calls and a batch must agree.
fn search_all(tree: &FloatWeights, targets: &[f64]) -> Vec<Option<usize>> {
    let mut found = vec![Some(usize::MAX); targets.len()];
    tree.search_many(targets, &mut found);
    assert!(targets.iter().map(|&target| tree.search(target)).eq(found.iter().copied()));
    found
}

fn sample_all(tree: &FloatWeights, fractions: &[f64]) -> Vec<Option<usize>> {
    let mut found = vec![Some(usize::MAX); fractions.len()];
    tree.sample_many(fractions, &mut found);
    assert!(fractions.iter().map(|&fraction| tree.sample(fraction)).eq(found.iter().copied()));
    found
}

/// Targets at and beside the places where weights meet, in rising order.
fn near_edges(random: &mut Random, tree: &FloatWeights) -> Vec<f64> {
    let edges = batch(random, |random| tree.prefix_sum(random.index(tree.len() + 1)));
    let beside = |edge: f64| [edge.next_down(), edge, edge.next_up()];
    let mut targets: Vec<f64> = edges.into_iter().chain([tree.total()]).flat_map(beside).collect();
    targets.sort_by(f64::total_cmp);
    targets
}

#[test]
fn whole_weights_are_found_as_in_a_list() {
    after_any_updates(whole, |random, tree, model| {
        let mut running = vec![0.0];
        model.iter().for_each(|weight| running.push(running[running.len() - 1] + weight));
        assert_eq!(all_prefix_sums(tree), running);

        let covering = |target: &f64| {
            let passed = running.partition_point(|sum| sum <= target);
            (1..running.len()).contains(&passed).then(|| passed - 1)
        };
        let targets = near_edges(random, tree);
        assert_eq!(search_all(tree, &targets), Vec::from_iter(targets.iter().map(covering)));
        let fractions = batch(random, fraction);
        let expected = fractions.iter().map(|fraction| covering(&(fraction * tree.total())));
        assert_eq!(sample_all(tree, &fractions), Vec::from_iter(expected));
    });
}

#[test]
fn a_tree_equals_one_built_afresh_to_the_last_bit() {
    for weight in [fraction, sparse, wild] {
        after_any_updates(weight, |random, tree, model| {
            let fresh = FloatWeights::try_from(model).unwrap();
            assert_eq!(tree, &fresh);
            assert_eq!(tree.total(), pairwise(model));
            assert_eq!(all_prefix_sums(tree), all_prefix_sums(&fresh));
            let end = random.index(model.len() + 1);
            assert_eq!(tree.prefix_sum(end), pairwise(&model[..end]));
            let targets = near_edges(random, tree);
            assert_eq!(search_all(tree, &targets), search_all(&fresh, &targets));
        });
    }
}

#[test]
fn searches_keep_their_order_stay_within_rounding_and_never_find_zero() {
    for weight in [fraction, sparse, wild] {
        after_any_updates(weight, |random, tree, model| {
            let (sums, slack) = (all_prefix_sums(tree), tree.total() * 16.0 * f64::EPSILON);
            let targets = near_edges(random, tree);
            let found = search_all(tree, &targets);
            assert!(sums.is_sorted() && found.iter().flatten().is_sorted());
            for (target, found) in targets.iter().zip(found) {
                assert_eq!(found.is_some(), (0.0..tree.total()).contains(target));
                let Some(index) = found else { continue };
                assert!(model[index] > 0.0);
                assert!((sums[index] - slack..=sums[index + 1] + slack).contains(target));
            }
            let ends = sample_all(tree, &[0.0, BELOW_ONE]);
            assert_eq!(ends[0], model.iter().position(|&weight| weight > 0.0));
            assert_eq!(ends[1].map(|index| model[index] > 0.0), ends[0].map(|_| true));
        });
    }
}

#[test]
fn the_only_weight_left_is_always_drawn() {
    let mut random = Random::new(1);
    let mut tree = FloatWeights::zeros(1000);
    for _ in 0..200_000 {
        tree.set(random.index(1000), wild(&mut random)).unwrap();
    }
    (0..1000).for_each(|index| assert!(tree.set(index, 0.0).is_ok()));
    assert_eq!((tree.total(), tree.sample(0.5)), (0.0, None));
    tree.set(617, 1e-300).unwrap();
    let fractions: Vec<f64> = (0..10_000).map(|_| fraction(&mut random)).collect();
    assert!(sample_all(&tree, &fractions).iter().all(|&found| found == Some(617)));
}

#[test]
fn subnormal_weights_get_their_share() {
    let least = 0.0_f64.next_up();
    let tree = FloatWeights::try_from([least, 0.0, least]).unwrap();
    assert_eq!(sample_all(&tree, &[0.0, 0.49, 0.5, BELOW_ONE]), [0, 0, 2, 2].map(Some));
}

#[test]
fn queries_out_of_range_find_nothing() {
    let tree = FloatWeights::try_from([0.0, 1.0]).unwrap();
    let outside = [-1e-300, 1.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
    assert_eq!([search_all(&tree, &outside), sample_all(&tree, &outside)], [[None; 5]; 2]);
    assert_eq!([search_all(&tree, &[-0.0]), sample_all(&tree, &[-0.0])], [[Some(1)]; 2]);
}

#[test]
fn bad_weights_are_refused_and_change_nothing() {
    let mut tree = FloatWeights::try_from(vec![1.0, f64::MAX]).unwrap();
    for (weight, error, message) in [
        (-1e-320, Negative, "a weight is negative"),
        (f64::NEG_INFINITY, Negative, "a weight is negative"),
        (f64::NAN, NotANumber, "a weight is not a number"),
        (f64::INFINITY, Infinite, "a weight is infinite"),
        (1e300, Overflow, "overflow: the total of the weights would be infinite"),
    ] {
        assert_eq!(error.to_string(), message);
        assert_eq!(FloatWeights::try_from([weight, f64::MAX]), Err(error));
        assert_eq!((tree.set(0, weight), tree.push(weight)), (Err(error), Err(error)));
        assert_eq!(tree.set_many(&[(0, 2.0), (0, weight)]), Err(error));
        assert_eq!(
            (format!("{tree:?}"), tree.total()),
            (format!("{:?}", [1.0, f64::MAX]), f64::MAX)
        );
    }
}

#[test]
fn a_batch_near_the_greatest_total_is_judged_in_turn() {
    let set = |model: &mut [f64], (index, weight)| -> Result<(), WeightError> {
        model[index] = weight;
        if pairwise(model).is_finite() { Ok(()) } else { Err(Overflow) }
    };
    on_every_backend(|| {
        let mut random = Random::new(1);
        let (mut tree, mut model) = (FloatWeights::zeros(20), vec![0.0; 20]);
        for _ in 0..300 {
            let update = |random: &mut Random| (random.index(20), sparse(random) * f64::MAX);
            let updates = batch(&mut random, update);
            assert_eq!(tree.set_many(&updates), all_or_nothing(&mut model, &updates, set));
            assert_eq!(tree.total(), pairwise(&model));
        }
    });
}

#[test]
fn a_negative_zero_is_stored_as_zero() {
    let mut tree = FloatWeights::try_from([-0.0, 1.0, 1.0]).unwrap();
    assert_eq!((tree.set(1, -0.0), tree.set_many(&[(2, -0.0)])), (Ok(1.0), Ok(())));
    tree.extend([-0.0]);
    assert_eq!(format!("{tree:?}"), "[0.0, 0.0, 0.0, 0.0]");
}
