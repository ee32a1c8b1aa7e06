//! All that can be said of a problem.
//!
//! Flags fill it in first, then `dwindle.toml`, and then a judge's package. Each leaves alone what
//! is set already.

mod assembly;
mod conflicts;
mod folder;
mod overlooked;
mod programs;
mod unread;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use dwindle_notation::Description;

pub use self::assembly::Purpose;
pub use self::unread::refuse_part_of_problem;
use super::compare::{Comparison, Spacing};
use super::mixed::GroupPlan;
use super::package::Submissions;
use super::stored::{StoredGroup, StoredTest};
use super::{Exclusion, Root, Stray, Style};
use crate::archive::Encoding;
use crate::build::Flags;
use crate::diagnose::{FileNames, Protocol};
use crate::search::{Rate, Rules, SetLimits};

/// What makes inputs.
#[derive(Clone)]
pub enum Given {
    Description(Arc<Description>),
    Generator(PathBuf),
}

#[derive(Clone, Default)]
pub struct Settings {
    pub root: Option<Root>,
    pub zip_encoding: Option<&'static Encoding>,
    pub stored: Vec<StoredTest>,
    pub exclusions: Vec<Exclusion>,
    pub strays: Vec<Stray>,
    pub given: Option<Given>,
    pub seed: Option<u64>,
    pub map: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub generator_arguments: Option<Vec<String>>,
    pub groups: Vec<GroupPlan>,
    /// These count only if there are none of those.
    pub package_groups: Vec<StoredGroup>,

    pub reference: Option<PathBuf>,
    pub reference_time: Option<Duration>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    /// How both of those are called.
    pub style: Option<Style>,
    pub checker_arguments: Vec<String>,
    pub comparison: Comparison,
    /// Whether a flag or `dwindle.toml` asks for a comparison. A package has one by default.
    pub is_told_to_compare: bool,

    pub files: Option<FileNames>,
    pub limits: SetLimits,
    pub rates: Vec<Rate>,
    /// They give the time limit, if none is set.
    pub submissions: Option<Submissions>,
    pub flags: Option<Flags>,
    pub runs_windows: bool,
    pub is_unconfined: bool,
}

impl Settings {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(1)
    }

    pub fn flags(&self) -> Flags {
        self.flags.clone().unwrap_or_default()
    }

    /// Judges that use files compare lines.
    pub fn comparison(&self) -> Comparison {
        let spacing = self.comparison.spacing.or(self.files.as_ref().map(|_| Spacing::Lines));
        Comparison { spacing, ..self.comparison }
    }

    /// An interactor is not in them until it is built.
    pub fn rules(&self) -> Rules {
        let files =
            self.files.clone().map(|it| FileNames { are_as_on_windows: self.runs_windows, ..it });
        let protocol = files.map_or(Protocol::Streams, Protocol::Files);
        Rules { protocol, limits: self.limits, rates: self.rates.clone() }
    }

    /// The jury's programs that it names.
    pub fn programs(&self) -> impl Iterator<Item = &Path> {
        let generator =
            if let Some(Given::Generator(path)) = &self.given { Some(path) } else { None };
        let others = [&self.map, &self.validator, &self.reference, &self.checker, &self.interactor];
        others.into_iter().flatten().chain(generator).map(AsRef::as_ref)
    }

    /// The files that hold its tests.
    pub fn test_files(&self) -> impl Iterator<Item = &Path> {
        self.stored.iter().flat_map(|it| [&*it.input].into_iter().chain(it.answer.as_deref()))
    }
}
