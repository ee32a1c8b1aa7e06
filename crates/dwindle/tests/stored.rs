//! The serde forms. Users have stored data in these forms, so every release must read them.

use std::fmt::Debug;

use dwindle::codes::Rank;
use dwindle::{FloatWeights, Permutation, PrefixSums, RangeMin, RankSet, SignedSums};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_test::Token::{self, F64, I64, Seq, SeqEnd, U32, U64};
use serde_test::{assert_de_tokens, assert_tokens};

/// `items` pins the types, which a binary format depends on and JSON does not show.
fn is_stored_as<T>(value: T, json: &str, items: &[Token])
where
    T: Serialize + DeserializeOwned + PartialEq + Debug,
{
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
    let claiming = |len| [&[Seq { len: Some(len) }], items, &[SeqEnd]].concat();
    assert_tokens(&value, &claiming(items.len()));
    // Reserving this length would abort the test.
    assert_de_tokens(&value, &claiming(usize::MAX / 64));
}

fn refusal<T: DeserializeOwned + Debug>(json: &str) -> String {
    serde_json::from_str::<T>(json).unwrap_err().to_string()
}

#[test]
fn each_type_is_stored_as_its_plain_values() {
    is_stored_as(PrefixSums::new(), "[]", &[]);
    is_stored_as(
        PrefixSums::from([0, u64::MAX]),
        "[0,18446744073709551615]",
        &[U64(0), U64(u64::MAX)],
    );
    is_stored_as(SignedSums::from([5, -3]), "[5,-3]", &[I64(5), I64(-3)]);
    is_stored_as(
        RangeMin::from([i64::MIN, 1]),
        "[-9223372036854775808,1]",
        &[I64(i64::MIN), I64(1)],
    );
    is_stored_as(FloatWeights::from_iter([0.1, 5e-324]), "[0.1,5e-324]", &[F64(0.1), F64(5e-324)]);
    is_stored_as(RankSet::from([70, 3]), "[3,70]", &[U32(3), U32(70)]);
    is_stored_as(RankSet::new(1000), "[]", &[]);
    is_stored_as(Permutation::sorting(&[8, 9, 7]), "[2,0,1]", &[U32(2), U32(0), U32(1)]);

    const TWO_TO_128: &str = "340282366920938463463374607431768211456";
    assert_tokens(&TWO_TO_128.parse::<Rank>().unwrap(), &[Token::Str(TWO_TO_128)]);
}

#[test]
fn a_set_is_read_in_any_order() {
    let set: RankSet = serde_json::from_str("[70,3,70]").unwrap();
    assert_eq!((set.universe(), Vec::from_iter(set)), (71, vec![3, 70]));
}

#[test]
fn bad_values_are_refused_with_the_cause() {
    for (message, cause) in [
        (refusal::<PrefixSums>("[18446744073709551615,1]"), "overflow"),
        (refusal::<PrefixSums>("[-1]"), "expected u64"),
        (refusal::<SignedSums>("[-9223372036854775808,-1]"), "underflow"),
        (refusal::<RangeMin>("{}"), "expected a sequence"),
        (refusal::<FloatWeights>("[1,-0.5]"), "a weight is negative"),
        (refusal::<FloatWeights>("[1e308,1e308]"), "the total of the weights would be infinite"),
        (refusal::<RankSet>("[4294967294,4294967295]"), "must be below 4294967295"),
        (refusal::<RankSet>("[1000000000000]"), "expected u32"),
        (refusal::<Permutation>("[0,0]"), "0 is repeated"),
        (refusal::<Permutation>("[4000000000]"), "out of range"),
        (refusal::<Rank>(r#""-1""#), "decimal digits"),
    ] {
        assert!(message.contains(cause), "{message}");
    }
    let not_a_number = [Seq { len: Some(1) }, F64(f64::NAN), SeqEnd];
    serde_test::assert_de_tokens_error::<FloatWeights>(&not_a_number, "a weight is not a number");
}
