use super::*;
use crate::testing::{Random, all_lists, all_permutations, around, on_every_backend};

fn count(values: &[u32], test: impl Fn(u32) -> bool) -> u32 {
    values.iter().filter(|&&value| test(value)).count() as u32
}

fn permutation_of(values: &[u32]) -> Permutation {
    Permutation::from_zero_based(values.to_vec()).unwrap()
}

fn check_round_trips(permutation: &Permutation) {
    assert!(from_lehmer(&lehmer(permutation)).as_ref() == Ok(permutation));
    assert!(from_smaller_before(&smaller_before(permutation)).as_ref() == Ok(permutation));
    assert!(from_larger_before(&larger_before(permutation)).as_ref() == Ok(permutation));
    assert!(from_inversion_table(&inversion_table(permutation)).as_ref() == Ok(permutation));
}

#[test]
fn each_code_matches_its_definition() {
    let larger = around(&[64, 1024]).map(|len| Random::new(len as u64).shuffled(len));
    for values in (0..=7).flat_map(all_permutations).chain(larger) {
        let (mut later, mut earlier, mut table) = (vec![], vec![], vec![0; values.len()]);
        for (at, &value) in values.iter().enumerate() {
            later.push(count(&values[at..], |other| other < value));
            earlier.push(count(&values[..at], |other| other < value));
            table[value as usize] = count(&values[..at], |other| other > value);
        }
        let permutation = permutation_of(&values);
        on_every_backend(|| {
            assert_eq!(lehmer(&permutation), later);
            assert_eq!(smaller_before(&permutation), earlier);
            assert!(
                larger_before(&permutation)
                    .into_iter()
                    .eq(values.iter().map(|&value| table[value as usize]))
            );
            assert_eq!(inversion_table(&permutation), table);
            assert_eq!(inversions(&permutation), table.iter().sum::<u32>().into());
            check_round_trips(&permutation);
        });
    }
}

#[test]
fn large_codes_round_trip() {
    for len in around(&[16384, 262_144]) {
        let permutation = permutation_of(&Random::new(len as u64).shuffled(len));
        on_every_backend(|| check_round_trips(&permutation));
    }
    let reversed: Vec<u32> = (0..100_000).rev().collect();
    assert_eq!(inversions(&permutation_of(&reversed)), 4_999_950_000);
}

#[test]
fn kendall_tau_counts_pairs_in_opposite_order() {
    let all = all_permutations(5);
    for (first, second) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
        let place = |value| second.iter().position(|&other| other == value);
        let opposed = |at| count(&first[..at], |other| place(other) > place(first[at]));
        let expected: u32 = (0..5).map(opposed).sum();
        assert_eq!(kendall_tau(&permutation_of(first), &permutation_of(second)), expected.into());
    }
}

#[test]
#[should_panic(expected = "the same length")]
fn kendall_tau_refuses_unequal_lengths() {
    kendall_tau(&Permutation::identity(2), &Permutation::identity(3));
}

#[test]
fn errors_name_the_position_and_the_cause() {
    let results = [
        (from_lehmer(&[2, 2, 0]), "2 is out of range at position 2, which takes 0 to 1"),
        (from_smaller_before(&[1]), "1 is out of range at position 1, which takes 0 to 0"),
        (from_larger_before(&[0, 2]), "2 is out of range at position 2, which takes 0 to 1"),
        (from_inversion_table(&[0, 1]), "1 is out of range at position 2, which takes 0 to 0"),
        (
            Permutation::from_one_based(vec![1, 0]),
            "0 is out of range at position 2, which takes 1 to 2",
        ),
        (
            Permutation::from_zero_based(vec![2, 0]),
            "2 is out of range at position 1, which takes 0 to 1",
        ),
        (Permutation::from_one_based(vec![1, 3, 2, 3]), "3 is repeated, at positions 2 and 4"),
    ];
    for (result, message) in results {
        assert_eq!(result.unwrap_err().to_string(), message);
    }
    assert_eq!(
        (Permutation::identity(0).is_empty(), Permutation::identity(1).is_empty()),
        (true, false)
    );
}

#[test]
fn u128_ranks_count_the_permutations_that_come_first() {
    let check = |values: &[u32], place: u128| {
        assert_eq!(rank_u128(values), Ok(place));
        let mut elements = vec![99; values.len()];
        assert_eq!((from_rank_u128(place, &mut elements), &*elements), (Ok(()), values));
    };
    let factorial = |len: usize| (1..=len as u128).product::<u128>();
    for len in 0..=7 {
        all_permutations(len).iter().zip(0..).for_each(|(values, place)| check(values, place));
    }
    let mut random = Random::new(1);
    for len in 0..=34 {
        for values in (0..50).map(|_| random.shuffled(len)) {
            let smaller = |at| u128::from(count(&values[at..], |other| other < values[at]));
            check(&values, (0..len).map(|at| smaller(at) * factorial(len - 1 - at)).sum());
        }
        check(&Vec::from_iter((0..len as u32).rev()), factorial(len) - 1);
        let mut untouched = vec![99; len];
        let refusal = from_rank_u128(factorial(len), &mut untouched);
        assert_eq!(
            (refusal, untouched),
            (Err(PermutationError::RankTooLarge { len }), vec![99; len])
        );
    }
}

#[test]
fn u128_ranks_refuse_what_is_no_short_permutation() {
    let strays = [vec![64], vec![1, 64], vec![0, u32::MAX], vec![33; 34], vec![63; 34]];
    let lists = (0..=4).flat_map(|len| all_lists(len, 5));
    let lists = lists.map(|list| Vec::from_iter(list.into_iter().map(|value| value as u32)));
    for values in lists.chain(strays) {
        assert_eq!(rank_u128(&values).err(), Permutation::from_zero_based(values).err());
    }
    let refusal = rank_u128(Permutation::identity(35)).unwrap_err();
    assert_eq!(refusal.to_string(), "a u128 holds the ranks of up to 34 elements, not of 35");
    assert_eq!(from_rank_u128(0, &mut [0; 35]), Err(refusal));
}

mod ranks {
    use super::*;

    /// Horner's rule on decimal digits, least significant first.
    fn decimal_rank(values: &[u32]) -> String {
        let mut digits = vec![0];
        for (at, &value) in values.iter().enumerate() {
            let mut carry = count(&values[at..], |other| other < value);
            for digit in &mut digits {
                carry += *digit * (values.len() - at) as u32;
                (*digit, carry) = (carry % 10, carry / 10);
            }
            while carry > 0 {
                digits.push(carry % 10);
                carry /= 10;
            }
        }
        digits.iter().rev().map(u32::to_string).collect()
    }

    #[test]
    fn small_ranks_are_places_in_the_sorted_list() {
        for len in 0..=7 {
            let mut all = all_permutations(len);
            all.sort();
            for (place, values) in (0..).zip(&all) {
                assert_eq!(rank(&permutation_of(values)).to_u128(), Some(place));
                assert_eq!(from_rank(len as usize, &place.into()), Ok(permutation_of(values)));
            }
            let refusal = from_rank(len as usize, &(all.len() as u128).into()).unwrap_err();
            assert!(refusal.to_string().starts_with(&format!("the rank is {len}! or more")));
        }
    }

    #[test]
    fn large_ranks_match_long_multiplication() {
        for len in around(&[32, 35, 64, 1000]) {
            let mut mostly_sorted: Vec<u32> = (0..len as u32).collect();
            mostly_sorted[len - 30..].reverse();
            let reversed = (0..len as u32).rev().collect();
            for values in [Random::new(len as u64).shuffled(len), mostly_sorted, reversed] {
                let (permutation, decimal) = (permutation_of(&values), decimal_rank(&values));
                assert_eq!(rank(&permutation).to_string(), decimal);
                assert_eq!(from_rank(len, &decimal.parse().unwrap()), Ok(permutation));
            }
            // One more than the last rank: adding 1 to n! − 1 turns its trailing nines to zeros.
            let last = decimal_rank(&(0..len as u32).rev().collect::<Vec<_>>());
            let (head, tail) = last.split_at(last.trim_end_matches('9').len() - 1);
            let raised = (tail.as_bytes()[0] + 1) as char;
            let factorial = format!("{head}{raised}{}", "0".repeat(tail.len() - 1));
            let refusal = from_rank(len, &factorial.parse().unwrap());
            assert_eq!(refusal, Err(PermutationError::RankTooLarge { len }));
        }
    }

    #[test]
    fn a_huge_rank_round_trips_as_text_and_as_bytes() {
        let permutation = permutation_of(&Random::new(1).shuffled(30_000));
        let number = rank(&permutation);
        assert!(number.to_u128().is_none());
        assert!(Rank::from_le_bytes(&number.to_le_bytes()) == number);
        assert!(from_rank(30_000, &number.to_string().parse().unwrap()) == Ok(permutation));
    }

    #[test]
    fn only_plain_digits_are_a_rank() {
        assert_eq!("007".parse(), Ok(Rank::from(7)));
        for text in ["", "+1", "-1", "1_0", "0x1", "1 "] {
            assert_eq!(text.parse::<Rank>(), Err(ParseRankError));
        }
    }
}
