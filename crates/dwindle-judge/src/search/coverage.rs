//! How many inputs there were of some kind, and how large they were.

use dwindle_notation::Measure;

#[derive(Clone, Default)]
pub struct Coverage {
    pub inputs: usize,
    /// The greatest that each name was in any of them.
    pub greatest: Vec<Measure>,
    /// Those of the one input whose counts have the greatest product.
    largest: Vec<Measure>,
}

impl Coverage {
    pub fn of(measures: &[Measure]) -> Self {
        Self { inputs: 1, greatest: measures.into(), largest: measures.into() }
    }

    pub fn add(&mut self, other: Self) {
        self.inputs += other.inputs;
        if self.largest.is_empty() || product(&other.largest) > product(&self.largest) {
            self.largest = other.largest;
        }
        if self.greatest.is_empty() {
            self.greatest = other.greatest;
        } else {
            for (ours, theirs) in self.greatest.iter_mut().zip(other.greatest) {
                ours.greatest = ours.greatest.max(theirs.greatest);
            }
        }
    }

    /// How far these inputs went: the counts, or the values if there are no counts, and any other
    /// name that is greater among `others`.
    pub fn bounds<'a>(&'a self, others: &'a Self) -> impl Iterator<Item = &'a Measure> {
        let has_counts = self.greatest.iter().any(|measure| measure.is_count);
        let bounds = self.greatest.iter().enumerate().filter(move |&(at, ours)| {
            let is_passed = others.greatest.get(at).is_some_and(|it| it.greatest > ours.greatest);
            ours.is_count || !has_counts || is_passed
        });
        bounds.map(|(_, measure)| measure)
    }

    /// The names that are greater among `others` than in any of these inputs.
    pub fn passed_by<'a>(&'a self, others: &'a Self) -> impl Iterator<Item = &'a Measure> {
        let pairs = self.greatest.iter().zip(&others.greatest);
        pairs.filter(|(ours, theirs)| theirs.greatest > ours.greatest).map(|(ours, _)| ours)
    }

    /// Whether one input had every count at its greatest.
    pub fn has_all_at_once(&self) -> bool {
        product(&self.largest) == product(&self.greatest)
    }
}

fn product(measures: &[Measure]) -> f64 {
    measures.iter().filter(|it| it.is_count).map(|it| 1.0 + it.greatest as f64).product()
}
