//! Quick runs for small inputs, where starting a program takes far longer than running it.
//!
//! Such a run is a fork of a program that has already started. Its clock, its process id and its
//! random seeds are not those of a fresh start, so a plain run must confirm any failure.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Mutex;
use std::thread::{self, ThreadId};

use super::{CAN_FORK, Job, Workspace};
use crate::Result;
use crate::sync::locked;

thread_local! {
    static IS_SCREENING: Cell<bool> = const { Cell::new(false) };
}

/// Every program that `work` runs on this thread is forked, if it can be.
pub fn screen<T>(work: impl FnOnce() -> T) -> T {
    let was_screening = IS_SCREENING.replace(true);
    let result = work();
    IS_SCREENING.set(was_screening);
    result
}

pub fn is_screening() -> bool {
    IS_SCREENING.get()
}

/// One program's workspaces that have a fork server. Each thread has its own.
#[derive(Default)]
pub struct WorkspacePool(Mutex<HashMap<ThreadId, Workspace>>);

impl WorkspacePool {
    /// `work` gets an empty workspace for one run of the job. Only confinement keeps a run from
    /// leaving something for the next, so a job without it is never forked.
    pub fn with_workspace<T>(
        &self,
        job: &Job,
        work: impl FnOnce(&Workspace) -> Result<T>,
    ) -> Result<T> {
        if !(CAN_FORK && is_screening() && job.confinement.is_some()) {
            return work(&Workspace::new()?);
        }
        let idle = || locked(&self.0);
        let thread = thread::current().id();
        let workspace = idle().remove(&thread);
        let workspace = workspace.map_or_else(Workspace::with_server, Ok)?;
        let result = work(&workspace)?;
        if workspace.clear().is_ok() {
            idle().insert(thread, workspace);
        }
        Ok(result)
    }
}
