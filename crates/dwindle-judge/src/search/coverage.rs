//! How many inputs there were of some kind, and how large they were.

use dwindle_notation::Measure;

#[derive(Clone, Default)]
pub struct Coverage {
    pub inputs: usize,
    /// The greatest that each name was in any of them.
    pub greatest: Vec<Measure>,
    /// The least of each name's measures.
    least: Vec<u64>,
}

impl Coverage {
    pub fn of(measures: &[Measure]) -> Self {
        let least = measures.iter().map(|measure| measure.greatest).collect();
        Self { inputs: 1, greatest: measures.into(), least }
    }

    pub fn add(&mut self, other: Self) {
        self.inputs += other.inputs;
        if self.greatest.is_empty() {
            (self.greatest, self.least) = (other.greatest, other.least);
            return;
        }
        for (ours, theirs) in self.greatest.iter_mut().zip(other.greatest) {
            ours.greatest = ours.greatest.max(theirs.greatest);
        }
        for (ours, theirs) in self.least.iter_mut().zip(other.least) {
            *ours = theirs.min(*ours);
        }
    }

    pub fn has_counts(&self) -> bool {
        self.greatest.iter().any(|measure| measure.is_count)
    }

    /// How far these inputs went: the counts, or the values if there are no counts, and any other
    /// name that is greater among `others`.
    pub fn bounds<'a>(&'a self, others: &'a Self) -> impl Iterator<Item = &'a Measure> {
        let has_counts = self.has_counts();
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

    /// Whether one of `others` may lie within the greatest of these.
    pub fn may_enclose(&self, others: &Self) -> bool {
        self.greatest.iter().zip(&others.least).all(|(ours, &theirs)| theirs <= ours.greatest)
    }
}
