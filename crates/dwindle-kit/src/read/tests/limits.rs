//! Input that is endless, too large, or cut off.

use std::io::{self, Read};

use super::COUNTED;
use crate::read::crosscheck::expecting;
use crate::read::{self, CountLimit, strict};
use crate::wording::Phrase;

#[test]
fn endless_input_is_refused_at_its_limit() {
    let read = |mut source: &mut dyn Read| {
        read::list(&mut source, expecting(COUNTED), 0, &mut Vec::new()).unwrap_err().to_string()
    };
    assert!(read(&mut io::repeat(b'7')).contains("longer than the limit"));
    assert!(read(&mut io::repeat(0)).contains("binary"));
    assert!(read(&mut b"1e10\n".chain(io::repeat(b' '))).contains("above the limit"));
}

#[test]
fn a_failed_read_is_not_the_end() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let outcome = read::list(&mut b"1\n12".chain(Broken), expecting(COUNTED), 0, &mut Vec::new());
    assert_eq!(outcome.unwrap_err().to_string(), "cannot read: the disk is gone");
}

#[test]
fn values_may_be_64_mib_apart_and_no_more() {
    let apart = |len: u64| b"1".chain(io::repeat(b' ').take(len - 2)).chain(&b"42"[..]);
    let list = |len| read::list(&mut apart(len), expecting(COUNTED), 0, &mut Vec::new());
    let answer = |len| strict::answer(&mut apart(len), 2).unwrap();
    assert_eq!((list(64 << 20), answer(64 << 20)), (Ok(vec![42]), Ok(vec![1, 42])));
    for error in [list((64 << 20) + 1).unwrap_err(), answer(u64::MAX).unwrap_err()] {
        assert!(error.to_string().contains("limit of 64 MiB"), "{error}");
    }
}

#[test]
fn endless_text_is_refused_above_the_values_and_after_a_list() {
    for start in ["", "[1] #"] {
        let mut source = start.as_bytes().chain(io::repeat(b'x'));
        let error = read::list(&mut source, expecting(COUNTED), 0, &mut Vec::new()).unwrap_err();
        assert!(error.to_string().contains("limit of 64 MiB"), "{error}");
    }
}

#[test]
fn a_rank_is_spelled_out_only_if_it_is_near_or_below_the_factorial() {
    let digits = |text: String| {
        let limit = CountLimit { most: 10_000_000, of: Phrase("ranks", "排名") };
        read::rank(&mut text.as_bytes(), limit, &mut Vec::new()).unwrap().digits
    };
    let mut factorial = 1_u128;
    for count in 0..34 {
        factorial *= count.max(1);
        assert_eq!(digits(format!("{count} {factorial}")), Some(factorial.to_string()));
        assert_eq!(digits(format!("{count} {}", factorial + factorial.div_ceil(100))), None);
    }
    // 10^7! is 1.2024... × 10^65657059.
    assert_eq!(digits("10000000 1.203e65657059".into()), None);
    assert_eq!(digits("10000000 1.202e65657059".into()).unwrap().len(), 65_657_060);
}
