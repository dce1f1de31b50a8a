//! What a runner needs from the work that it runs.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::{Flow, Trail};

/// A hash of a result's class. A run keeps only the first result of each class.
pub type Class = u128;

/// The classes that a run has had. One source may hand them on to the next.
pub type Seen = HashSet<Class>;

/// Takes each result of a unit, with its class if the source has classes.
pub type Take<'a, T> = &'a mut dyn FnMut(T, Option<Class>) -> Flow;

/// Work that is cut into numbered units. A unit gives the same results in the same order, and takes
/// the same [steps](Trail::step), on every run and machine.
pub trait Source: Sync {
    /// One result.
    type Found: Send;
    /// Why a unit failed.
    type Error: Send;

    /// The number of units.
    fn units(&self) -> u64;

    /// Tells this way of cutting the work into units and steps from any other.
    fn numbering(&self) -> String;

    /// The method whose units these are, if that is known.
    fn origin(&self) -> Option<Origin> {
        None
    }

    /// How the units must be handled.
    fn nature(&self) -> Nature;

    /// Runs one unit. It tells `trail` of each result, and passes on those that the trail calls new.
    /// Without `take`, the results need not be built.
    fn run(
        &self,
        unit: u64,
        trail: &Trail,
        take: Option<Take<Self::Found>>,
    ) -> Result<End, Self::Error>;

    /// The number of results, if there is a quicker way to it than running the units.
    fn count(&self, _trail: &Trail) -> Option<u128> {
        None
    }
}

/// How a source's units must be handled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nature {
    /// The numbers in one result, which decides how many results may wait in memory.
    pub entries: usize,
    /// Whether the units cover only some of the cases.
    pub is_sample: bool,
    /// Whether each result has a [`Class`], which several units may share.
    pub has_classes: bool,
    /// Whether a unit uses every thread by itself, so that only one should run at a time.
    pub is_parallel: bool,
    /// For units without end: how many in a row may give nothing new before the run gives up.
    pub patience: Option<u64>,
    /// A rough size of the whole, at several billion to the second; 0 if unknown.
    pub work: f64,
}

/// How a unit ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// It did all its work.
    Finished,
    /// It was cut short.
    Stopped,
    /// It gave up for this reason, and the units after it are not to be tried.
    GaveUp(String),
}

impl From<Flow> for End {
    fn from(flow: Flow) -> Self {
        if flow.is_continue() { Self::Finished } else { Self::Stopped }
    }
}

/// How one version cuts a question into units.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cut {
    /// Tells this cut from any other.
    pub numbering: String,
    /// The number of units in all shards.
    pub units: u64,
    /// How much of the question they cover.
    pub coverage: Coverage,
    /// The method whose units they are. Versions up to 0.2.0 did not record it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
}

/// The method behind some units.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// Its name.
    pub method: String,
    /// Its revision.
    pub revision: u32,
    /// What was chosen for it, such as a symmetry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub choice: Option<String>,
}

/// How much of a question its units cover.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Coverage {
    /// Every case.
    All,
    /// Some of the cases.
    Sample,
    /// There are no units, as this argument shows that there is nothing to find.
    Impossible(String),
}

impl Cut {
    pub(crate) fn of(source: &(impl Source + ?Sized)) -> Self {
        let coverage = if source.nature().is_sample { Coverage::Sample } else { Coverage::All };
        Self {
            numbering: source.numbering(),
            units: source.units(),
            coverage,
            origin: source.origin(),
        }
    }

    /// Whether a unit of one is the same work as that unit of the other.
    pub fn has_units_of(&self, other: &Self) -> bool {
        let origins = self.origin.as_ref().zip(other.origin.as_ref());
        (&self.numbering, self.units) == (&other.numbering, other.units)
            && origins.is_none_or(|(ours, theirs)| ours == theirs)
    }
}
