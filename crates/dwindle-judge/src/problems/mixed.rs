//! A problem's stored tests, together with the inputs that it can make.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use dwindle_notation::{Cap, Description, Measure};

use super::Root;
use super::stored::{StoredGroup, StoredTest};
use crate::search::{Draw, Group, Inputs, Offer, Origin, Stage, Test};
use crate::{Error, Result};

/// A description or a generator.
pub trait Maker: Inputs {
    /// Without a size, the seed picks one.
    fn make(&self, size: Option<u64>, seed: u64) -> Result<Draw>;

    /// The tests of one of the user's groups, and how many inputs were dropped on the way.
    fn tests_of(&self, plan: &GroupPlan) -> Result<(Vec<Test>, usize)>;

    /// What tells whether an input keeps to these caps, if anything can.
    fn bounds(&self, _: &[Cap]) -> Option<Arc<Description>> {
        None
    }
}

/// A group as the user has asked for it.
#[derive(Clone, Default)]
pub struct GroupPlan {
    pub name: String,
    pub points: f64,
    /// For a description. Each is below the description's own bound.
    pub caps: Option<Vec<Cap>>,
    /// For a generator, in the place of the usual ones.
    pub generator_arguments: Option<Vec<String>>,
}

pub struct Mixed {
    root: Root,
    /// In the order for a list of them.
    stored: Vec<StoredTest>,
    /// Indices into those, with the shortest input first and counterexamples last.
    order: Vec<usize>,
    /// Why the first of them that may earn no marks is taken for invalid.
    invalid: Option<String>,
    pub maker: Option<Box<dyn Maker>>,
    pub plans: Vec<GroupPlan>,
    pub package_groups: Vec<StoredGroup>,
}

impl Mixed {
    /// Also gives notes on the stored tests that the maker could not have made. Those of more than
    /// `longest` bytes are not looked at, but for counterexamples.
    pub fn new(
        root: Root,
        all: &[StoredTest],
        maker: Option<Box<dyn Maker>>,
        longest: u64,
    ) -> Result<(Self, Vec<String>)> {
        let (mut stored, mut notes, mut invalid) = (Vec::new(), Vec::new(), None);
        for test in all {
            let maker = maker.as_ref().filter(|_| test.is_counterexample || test.len() <= longest);
            let name = root.show(&test.input);
            let (why, doubt) = match maker.map(|maker| maker.admit(test.read(&root)?.input)) {
                // A description may allow too little, so an answer shows that a test is meant.
                Some(Err(Error::Input(error, _))) => (
                    Some(error.into_parts().message),
                    test.answer
                        .is_none()
                        .then(|| format!("{name} has no answer, and is not as described")),
                ),
                Some(Err(Error::System { message, .. })) => {
                    (Some(message), Some(format!("the validator refuses {name}")))
                }
                Some(Err(error)) => return Err(error),
                _ => (None, None),
            };
            invalid = invalid.or(doubt.filter(|_| !test.is_counterexample));
            // It was found while the description or the validator allowed too much.
            let is_stale = why.is_some() && test.is_counterexample;
            let fate = if is_stale { "is left out, since it" } else { "is still tried, but" };
            notes.extend(
                why.map(|why| format!("{name} {fate} is no input that we would make: {why}")),
            );
            stored.extend((!is_stale).then(|| test.clone()));
        }
        let mut order: Vec<_> = (0..stored.len()).collect();
        order.sort_by_cached_key(|&at| (stored[at].is_counterexample, stored[at].len()));
        let (plans, package_groups) = Default::default();
        Ok((Self { root, stored, order, invalid, maker, plans, package_groups }, notes))
    }

    fn read(&self, stored: &StoredTest) -> Result<Test> {
        stored.read(&self.root).map(|test| self.measured(test))
    }

    fn measured(&self, test: Test) -> Test {
        match &self.maker {
            Some(maker) => {
                let measures = maker.measure(&test).unwrap_or_default();
                test.with_measures(measures)
            }
            None => test.measured_in_bytes(),
        }
    }

    /// A group includes each earlier one whose inputs all keep to its caps.
    fn planned_groups(&self) -> Result<Vec<Group>> {
        let (mut groups, mut uncapped) = (Vec::<Group>::new(), HashMap::new());
        for plan in &self.plans {
            let earlier = self.plans[..groups.len()].iter().enumerate();
            let includes: Vec<_> =
                earlier.filter(|(_, it)| plan.includes(it)).map(|(at, _)| at).collect();
            let included = includes.iter().flat_map(|&at| &groups[at].tests);
            let mut seen: HashSet<_> = included.map(|(_, test)| test.fingerprint()).collect();
            let made = self.maker.as_ref().map(|maker| maker.tests_of(plan)).transpose()?;
            let (mut tests, dropped) = made.unwrap_or_default();
            let inputs = Vec::from_iter(tests.iter().map(Test::fingerprint));
            if !inputs.is_empty()
                && plan.caps.iter().all(Vec::is_empty)
                && let Some(twin) = uncapped.insert(inputs, &plan.name)
            {
                return Err(Error::usage(
                    format_args!(
                        "the groups `{twin}` and `{}` would get the same inputs",
                        plan.name
                    ),
                    "give one a lower `max`, or `generator-args` that the generator reads; to mark only \
                     stored tests, leave out `input`",
                ));
            }
            tests.retain(|test| seen.insert(test.fingerprint()));
            let group = Group::new(plan.name.clone(), plan.points, numbered(&plan.name, tests));
            // Without a description we cannot tell, unless it is the last of a plain generator's.
            let is_plain = self.maker.is_some() && plan.generator_arguments.is_none();
            let is_restricted = match &plan.caps {
                Some(caps) => !caps.is_empty(),
                None => self.plans.len() > 1 && !(is_plain && groups.len() + 1 == self.plans.len()),
            };
            let caps = plan.caps.as_ref().filter(|it| !it.is_empty());
            let bounds = self.maker.as_ref().zip(caps).and_then(|(maker, caps)| maker.bounds(caps));
            groups.push(Group { includes, dropped, is_restricted, bounds, ..group });
        }
        Ok(groups)
    }
}

impl GroupPlan {
    fn includes(&self, other: &Self) -> bool {
        let (Some(ours), Some(theirs)) = (&self.caps, &other.caps) else { return false };
        ours.iter().all(|(name, cap)| theirs.iter().any(|it| it.0 == *name && it.1 <= *cap))
    }
}

impl Inputs for Mixed {
    fn len(&self, stage: Stage) -> usize {
        match stage {
            Stage::Stored => self.stored.len(),
            _ => self.maker.as_ref().map_or(0, |maker| maker.len(stage)),
        }
    }

    fn draw(&self, stage: Stage, index: usize) -> Result<Draw> {
        match &self.maker {
            Some(maker) if stage != Stage::Stored => maker.draw(stage, index),
            _ => self.read(&self.stored[self.order[index]]).map(Draw::Test),
        }
    }

    fn stored(&self) -> Vec<(String, usize)> {
        let mut indices: Vec<_> = (0..self.order.len()).collect();
        indices.sort_by_key(|&index| self.order[index]);
        self.stored.iter().map(|test| test.name.clone()).zip(indices).collect()
    }

    /// A stored test joins the group that its folder is named after, or else the first that it fits.
    fn groups(&self) -> Result<Vec<Group>> {
        if let Some(why) = &self.invalid {
            let why = format!("{why}, so a right program may fail it");
            return Err(Error::usage(
                why,
                "correct that test or the rules for inputs, or move it away",
            ));
        }
        let mut groups = match &self.maker {
            _ if !self.plans.is_empty() => self.planned_groups()?,
            _ if !self.package_groups.is_empty() => {
                return StoredGroup::read_all(&self.package_groups, &self.root);
            }
            Some(maker) => maker.groups()?,
            None => Vec::new(),
        };
        let mut stored = Vec::new();
        for test in self.stored.iter().filter(|test| !test.is_counterexample) {
            let named = (test.name.clone(), Arc::new(self.read(test)?));
            // It takes the place of a made test with its input, so that its answer still counts.
            let made = groups.iter_mut().flat_map(|group| &mut group.tests);
            let same = made.filter(|(_, it)| !it.is_stored() && it.input == named.1.input);
            if same.map(|it| *it = named.clone()).count() == 0 {
                stored.push(named);
            }
        }

        if self.plans.is_empty()
            && groups.iter().all(|it| it.tests.len() == 1 && it.includes.is_empty())
        {
            let dropped = groups.iter().map(|group| group.dropped).sum();
            stored.extend(groups.into_iter().flat_map(|group| group.tests));
            groups = Group::one_each(stored);
            groups
                .first_mut()
                .ok_or(Error::system("there are only counterexamples, which earn no marks"))?
                .dropped = dropped;
            return Ok(groups);
        }
        let place = |(name, test): &(String, Arc<Test>)| {
            // In `2/1/input.txt`, the outer folder is the group.
            let mut folders = Path::new(name).parent().into_iter().flatten();
            let named =
                |it: &OsStr| groups.iter().position(|group| it.eq_ignore_ascii_case(&group.name));
            let home = folders.find_map(named);
            let Some(home) = home else {
                let why = format!("it is unclear which group's limits the test {name} keeps to");
                return Group::first_for(&groups, &test.input, &test.measures).ok_or_else(|| {
                    Error::usage(why, "put it in a folder that has its group's name")
                });
            };
            // A solution that is right for the group's inputs may fail on any other.
            groups[home].refusal(&test.input).map_or(Ok(home), |why| {
                let group = &groups[home].name;
                let why = format!(
                    "test {name} is in the group `{group}`, but not within its bounds: {why}"
                );
                Err(Error::usage(why, "correct it, or move it to a later group's folder"))
            })
        };
        let places: Vec<_> = stored.iter().map(place).collect::<Result<_>>()?;
        for (test, place) in stored.into_iter().zip(places).rev() {
            groups[place].tests.insert(0, test);
        }
        match groups.iter().find(|group| group.tests.is_empty() && group.includes.is_empty()) {
            Some(Group { name, .. }) => Err(Error::usage(
                format_args!("the group `{name}` has no tests"),
                format_args!("put them in a folder called {name}"),
            )),
            None => Ok(groups),
        }
    }

    fn admit(&self, input: Vec<u8>) -> Result<Test> {
        match &self.maker {
            Some(maker) => maker.admit(input),
            None => Ok(Test::new(input, Origin::Other).measured_in_bytes()),
        }
    }

    fn measure(&self, test: &Test) -> Option<Vec<Measure>> {
        self.maker.as_ref()?.measure(test)
    }

    fn shrink(&self, test: &Test, offer: &mut Offer) -> ControlFlow<()> {
        self.maker.as_ref().map_or(ControlFlow::Continue(()), |maker| maker.shrink(test, offer))
    }
}

/// Such as `small 1`.
pub(super) fn numbered(group: &str, tests: Vec<Test>) -> Vec<(String, Arc<Test>)> {
    (1..).zip(tests).map(|(number, test)| (format!("{group} {number}"), Arc::new(test))).collect()
}
