//! What a stream of grids may be required to be.

use std::fmt;
use std::str::FromStr;

use bimagic_verify::{Analysis, NotOrthogonal, OrthogonalSet, Pair, Property};

use super::{Condition, Conditions, UnknownCondition};
use crate::findings::MUTUALLY_ORTHOGONAL;
use crate::properties::Properties;
use crate::{BoxShape, Grid};

/// A property of each grid, or of the grids together. It is read from and written as its name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Requirement {
    /// Each grid has this property.
    Each(Property),
    /// Each grid meets this condition, which is more than a property.
    Meets(Condition),
    /// The grids are mutually orthogonal Latin squares.
    MutuallyOrthogonal,
}

/// A word that names no requirement.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}. The grids together may be {name}", name = MUTUALLY_ORTHOGONAL)]
pub struct UnknownRequirement(UnknownCondition);

impl Requirement {
    /// Reads words with commas between them, as [`Condition::list`] does.
    pub fn list(text: &str) -> Result<Vec<Self>, UnknownRequirement> {
        Condition::words(text).into_iter().map(|word| word.parse()).collect()
    }

    /// Why a grid fails this, if it does and this is no condition.
    fn failure(&self, analysis: &Analysis, set: Result<(), &NotOrthogonal>) -> Option<String> {
        match *self {
            Self::Meets(_) => None,
            Self::Each(property) => analysis.check(property).err().map(|why| why.to_string()),
            Self::MutuallyOrthogonal => set.err().map(|why| format!("not {self}: {why}")),
        }
    }

    /// Whether it asks only for equal sums or products, so that a grid of zeros would pass.
    fn is_about_sums(&self) -> bool {
        // Every property of sums applies at order 8.
        let zeros = Grid::new(8, vec![0; 64]).expect("that is a square");
        match *self {
            Self::Meets(ref condition) => condition.degree().is_some(),
            Self::Each(Property::Not(_)) | Self::MutuallyOrthogonal => false,
            Self::Each(property) => property.holds(&zeros),
        }
    }

    /// Whether it asks for grids whose entries repeat.
    fn expects_repeats(&self) -> bool {
        match *self {
            Self::Meets(_) => false,
            Self::Each(property) => {
                property == !Property::Distinct
                    || Properties::from_iter([property]).has(Property::Latin)
            }
            Self::MutuallyOrthogonal => true,
        }
    }
}

/// All that is required of some grids.
///
/// A magic square has distinct entries. So a requirement about sums implies `distinct`, unless the
/// grids are asked to be Latin or `not-distinct`.
///
/// ```
/// use bimagic::Grid;
/// use bimagic::verify::{Analysis, Requirements};
///
/// let ones = Grid::new(3, vec![1; 9])?;
/// let failures = |words: &[&str]| {
///     let required = Requirements::new(words.iter().map(|word| word.parse().unwrap()));
///     required.failures(&Analysis::new(&ones), Ok(()))
/// };
/// assert!(failures(&["bimagic"])[0].starts_with("not distinct"));
/// assert!(failures(&["bimagic", "not-distinct"]).is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Requirements {
    named: Vec<Requirement>,
    conditions: Conditions,
    implies_distinct: bool,
}

impl Requirements {
    /// These, and what they imply.
    pub fn new(named: impl IntoIterator<Item = Requirement>) -> Self {
        let named = Vec::from_iter(named);
        let implies_distinct = named.iter().any(|it| it.is_about_sums())
            && !named.iter().any(|it| it.expects_repeats());
        let conditions = named.iter().filter_map(|it| match it {
            Requirement::Meets(condition) => Some(condition.clone()),
            _ => None,
        });
        Self { conditions: Conditions::new(conditions), named, implies_distinct }
    }

    /// Sets the shape of the boxes for the conditions. A property takes that of its [`Analysis`].
    #[must_use]
    pub fn with_boxes(self, boxes: impl Into<Option<BoxShape>>) -> Self {
        Self { conditions: self.conditions.with_boxes(boxes), ..self }
    }

    /// Each reason why a grid fails. `set` is the verdict on that grid and those before it.
    pub fn failures(&self, analysis: &Analysis, set: Result<(), &NotOrthogonal>) -> Vec<String> {
        let has_conditions = !self.conditions.as_slice().is_empty();
        let unmet = has_conditions.then(|| self.conditions.failures(analysis.grid(), None));
        self.failures_and(analysis, set, unmet.unwrap_or_default())
    }

    /// Each reason why the square of a pair fails. The grids together are A and B.
    pub fn failures_of_pair(&self, pair: &Pair) -> Vec<String> {
        let set = OrthogonalSet::of(pair.grids());
        self.failures_and(
            &pair.analysis(),
            set.check(),
            self.conditions.failures_of_pair(pair.square()),
        )
    }

    fn failures_and(
        &self,
        analysis: &Analysis,
        set: Result<(), &NotOrthogonal>,
        unmet: Vec<String>,
    ) -> Vec<String> {
        let mut failures: Vec<_> =
            self.named.iter().filter_map(|it| it.failure(analysis, set)).chain(unmet).collect();
        if failures.is_empty()
            && self.implies_distinct
            && let Err(repeat) = analysis.check(Property::Distinct)
        {
            failures.push(format!("{repeat}; to allow repeats, require not-distinct too"));
        }
        failures
    }
}

impl FromStr for Requirement {
    type Err = UnknownRequirement;

    fn from_str(text: &str) -> Result<Self, UnknownRequirement> {
        if text.trim().replace('_', "-").eq_ignore_ascii_case(MUTUALLY_ORTHOGONAL) {
            return Ok(Self::MutuallyOrthogonal);
        }
        let condition: Condition = text.parse().map_err(UnknownRequirement)?;
        Ok(condition.property().map_or(Self::Meets(condition), Self::Each))
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Each(property) => property.fmt(f),
            Self::Meets(condition) => condition.fmt(f),
            Self::MutuallyOrthogonal => f.write_str(MUTUALLY_ORTHOGONAL),
        }
    }
}
