//! Where a problem's tests come from.

use std::ops::ControlFlow;
use std::sync::Arc;

use dwindle_notation::{Description, Measure};

use super::{Coverage, Test};
use crate::run::Limits;
use crate::{Error, Result, text};

/// The tests, their groups, and smaller valid inputs.
pub trait Inputs: Sync + Send {
    /// How many draws the stage has. An endless one has `usize::MAX`.
    fn len(&self, stage: Stage) -> usize;

    /// The same arguments give the same test. The index is below the stage's length.
    fn draw(&self, stage: Stage, index: usize) -> Result<Draw>;

    /// The name and the index of each test of [`Stage::Stored`], in the order for a list of them.
    fn stored(&self) -> Vec<(String, usize)> {
        Vec::new()
    }

    /// The tests that a class is marked on. Their points add up to 100.
    fn groups(&self) -> Result<Vec<Group>>;

    /// A new test for an input that the user gives. It fails if that is known to be invalid.
    fn admit(&self, input: Vec<u8>) -> Result<Test>;

    /// How large any test is in the description's names, if that can be told.
    fn measure(&self, _test: &Test) -> Option<Vec<Measure>> {
        None
    }

    /// Offers valid inputs that may be smaller than this one.
    fn shrink(&self, _test: &Test, _offer: &mut Offer) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// `is_native` says whether the program is machine code.
    fn limits(&self, _input: &[u8], _is_native: bool) -> Limits {
        Limits::default()
    }
}

pub enum Draw {
    Test(Test),
    /// A map or a validator refused an input of these measures, for this reason.
    Dropped(Vec<Measure>, String),
}

/// Makes a test, or nothing if it is dropped.
pub type Candidate<'a> = dyn Fn() -> Option<Test> + 'a;

/// Says whether the candidate is now the one to shrink further, or breaks when it is time to stop.
pub type Offer<'a> = dyn FnMut(&Candidate) -> ControlFlow<(), bool> + 'a;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Samples and other tests that were at hand. All are tried, and before any other.
    Stored,
    /// The tiniest come first. It need not end.
    Small,
    /// One count is at its bound, and the others are tiny. A brute force can often answer these, so they
    /// come before it is found to be too slow for long inputs.
    Lopsided,
    /// In rising order of size.
    Medium,
    /// These are all tried, however long that takes.
    Largest,
    /// Inputs that are made to defeat a library or a usual trick. They come last, and earn no marks.
    Attack,
}

/// Tests that earn their points together: the least share that any of them gets.
pub struct Group {
    pub name: String,
    pub points: f64,
    /// It earns no greater share than any of the groups at these indices.
    pub includes: Vec<usize>,
    /// It earns nothing unless those earn all of their points.
    pub requires: Vec<usize>,
    /// With their names.
    pub tests: Vec<(String, Arc<Test>)>,
    /// How many inputs a map or a validator dropped while these were drawn.
    pub dropped: usize,
    /// Whether a solution may count on limits that the problem as a whole does not have.
    pub is_restricted: bool,
    /// What its inputs keep to, if the user has narrowed a description for it and there is no map.
    pub bounds: Option<Arc<Description>>,
}

impl dyn Inputs {
    /// The tests among the first `draws` of a stage.
    pub fn tests(&self, stage: Stage, draws: usize) -> impl Iterator<Item = Result<Test>> {
        let draws = (0..draws.min(self.len(stage))).map(move |index| self.draw(stage, index));
        draws.filter_map(|draw| draw.map(Draw::into_test).transpose())
    }

    /// The tests that are stored with this input. They may differ in their answers or limits.
    pub fn stored_with(&self, input: &[u8]) -> Result<Vec<Test>> {
        let is_match = |test: &Test| test.is_stored() && test.input == input;
        self.tests(Stage::Stored, usize::MAX)
            .filter(|it| it.as_ref().map_or(true, is_match))
            .collect()
    }

    /// So many of the smallest tests, if there are enough.
    pub fn first(&self, count: usize) -> impl Iterator<Item = Result<Test>> {
        let stages = [Stage::Stored, Stage::Small, Stage::Medium, Stage::Largest].into_iter();
        stages.flat_map(move |stage| self.tests(stage, 4 * count)).take(count)
    }
}

impl Draw {
    /// What to do if too much is dropped.
    pub const REPAIR: &str = "give a map that repairs such inputs, or lower the bounds";

    /// The first `count` tests among the draws, and what was dropped on the way. It fails if all of
    /// the draws, from `what`, are dropped.
    pub fn take(
        draws: impl Iterator<Item = Result<Self>>,
        count: usize,
        what: &str,
    ) -> Result<(Vec<Test>, Coverage)> {
        let (mut tests, mut dropped, mut first_drop) = (Vec::new(), Coverage::default(), None);
        for draw in draws {
            match draw? {
                Self::Test(test) => tests.push(test),
                Self::Dropped(measures, why) => {
                    dropped.add(Coverage::of(&measures));
                    first_drop.get_or_insert(why);
                }
            }
            if tests.len() == count {
                break;
            }
        }
        let Some(why) = first_drop.filter(|_| tests.is_empty()) else {
            return Ok((tests, dropped));
        };
        let why = format!("every input of {what} was dropped, the first because {why}");
        Err(Error::system(why).help(Self::REPAIR))
    }

    pub fn into_test(self) -> Option<Test> {
        match self {
            Self::Test(test) => Some(test),
            Self::Dropped(..) => None,
        }
    }
}

impl Group {
    /// One that depends on no other.
    pub fn new(name: String, points: f64, tests: Vec<(String, Arc<Test>)>) -> Self {
        Self {
            name,
            points,
            includes: Vec::new(),
            requires: Vec::new(),
            tests,
            dropped: 0,
            is_restricted: false,
            bounds: None,
        }
    }

    /// A group for each test, worth 100 together.
    pub fn one_each(tests: Vec<(String, Arc<Test>)>) -> Vec<Self> {
        let points = 100.0 / tests.len() as f64;
        tests.into_iter().map(|test| Self::new(test.0.clone(), points, vec![test])).collect()
    }

    /// Makes their points add up to 100.
    pub fn rescale(groups: &mut [Self]) {
        let total: f64 = groups.iter().map(|group| group.points).sum();
        groups.iter_mut().for_each(|group| group.points *= 100.0 / total);
    }

    /// Why this input is outside its bounds, if it is.
    pub fn refusal(&self, input: &[u8]) -> Option<String> {
        let bounds = self.bounds.as_ref()?;
        bounds.validate(&bounds.tidy(input)).err().map(|error| error.into_parts().message)
    }

    /// The first group that has tests as large as this input, or else the last with no limits. Its
    /// length counts too, since no measure shows a sum.
    pub fn first_for(groups: &[Self], input: &[u8], measures: &[Measure]) -> Option<usize> {
        let items = text::items(input);
        let encloses = |group: &Self| {
            let mut coverage = Coverage::default();
            group.tests.iter().for_each(|(_, test)| coverage.add(Coverage::of(&test.measures)));
            !coverage.greatest.is_empty()
                && coverage.may_enclose(&Coverage::of(measures))
                && group.tests.iter().rev().any(|(_, test)| text::items(&test.input) >= items)
                && group.refusal(input).is_none()
        };
        let first = groups.iter().position(|group| !measures.is_empty() && encloses(group));
        first.or_else(|| groups.iter().rposition(|group| !group.is_restricted))
    }
}
