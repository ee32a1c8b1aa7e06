//! Back ends against the instruction set that the build assumes. `.ci/run` also runs this with
//! `-C target-cpu=native`.

#![cfg(target_arch = "x86_64")]

use dwindle::Backend;

#[test]
fn no_back_end_is_named_below_the_baseline() {
    let names: Vec<_> = Backend::available().into_iter().map(Backend::name).collect();
    assert_eq!(names.contains(&"sse2"), cfg!(not(target_feature = "sse4.2")), "{names:?}");
    assert!(!(names.contains(&"sse4.2") && cfg!(target_feature = "avx2")), "{names:?}");
    assert_eq!(names.last(), Some(&"portable"));
    assert!(Backend::available().contains(&Backend::from_env().unwrap()));
}
