//! Over random descriptions, every input that is made or offered is valid, and `validate` agrees.

use dwindle_notation::Description;
use fastrand::Rng;

use super::model::Model;
use super::shrunk;

const DESCRIPTIONS: u64 = 1500;

#[test]
fn every_made_or_shrunk_input_passes_an_independent_validator() {
    let (mut parsed, mut offered, mut refused) = (0, 0, 0);
    for seed in 0..DESCRIPTIONS {
        let (model, mut random) = (Model::random(seed), Rng::with_seed(seed));
        let text = model.text();
        // Random bounds often contradict each other.
        let Ok(description) = Description::parse(&text) else { continue };
        parsed += 1;
        let assert_valid = |input: &[u8]| {
            assert!(model.accepts(input), "{text}\n{}", String::from_utf8_lossy(input))
        };
        for size in [1, 3, 6, 100] {
            let input = description.make(Some(size), random.u64(..60)).unwrap();
            assert_valid(&input);
            assert_eq!(description.validate(&input), Ok(()), "{text}");

            let mut changed = input.clone();
            if let Some(byte) = changed.get_mut(random.usize(..=input.len())) {
                *byte = *random.choice(b"0123456789- \nx").unwrap();
            }
            let is_valid = description.validate(&changed).is_ok();
            assert_eq!(
                is_valid,
                model.accepts(&changed),
                "{text}\n{}",
                String::from_utf8_lossy(&changed)
            );
            refused += usize::from(!is_valid);

            shrunk(&description, input, if size == 6 { 100 } else { 5 }, |input| {
                assert_valid(input);
                offered += 1;
                random.u8(..4) == 0
            });
        }
    }
    assert!(
        parsed > DESCRIPTIONS / 3 && offered > 20_000 && refused > 1000,
        "{parsed} {offered} {refused}"
    );
}
