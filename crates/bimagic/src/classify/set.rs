//! A set of orthogonal Latin squares with its class, as a record and as text.

use std::fmt;

use itertools::Itertools;

use super::identification::summary_at;
use super::{CanonicalSet, ClassifyError, Equivalence, canonical_set};
use crate::report::{Field, Record, Summary};
use crate::{Grid, Latin, Place};

/// The class of a set of mutually orthogonal Latin squares. It displays as a few lines for a person.
#[derive(Clone, Debug)]
#[must_use]
pub struct SetIdentity {
    class: CanonicalSet,
    place: Option<Place>,
}

impl SetIdentity {
    /// The equivalence of sets where none is named.
    pub const USUAL_UP_TO: Equivalence = Equivalence::MainClass;

    /// With no `up_to`, the set is taken up to main class.
    pub fn new(
        grids: &[Grid],
        up_to: impl Into<Option<Equivalence>>,
    ) -> Result<Self, ClassifyError> {
        let latin = |(grid, number): (&Grid, usize)| {
            let refusal = |why| {
                ClassifyError::NotSet(format!("square {number} of the set is not Latin: {why}"))
            };
            Latin::new(grid).map_err(refusal)
        };
        let squares: Vec<_> = grids.iter().zip(1..).map(latin).try_collect()?;
        Ok(Self {
            class: canonical_set(&squares, up_to.into().unwrap_or(Self::USUAL_UP_TO))?,
            place: None,
        })
    }

    /// Adds where the set's first square came from.
    pub fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Its class, with the form and the key.
    pub fn class(&self) -> &CanonicalSet {
        &self.class
    }

    /// The findings. The form is the entries of one square after another.
    pub fn record(&self) -> Record {
        let (class, place) = (&self.class, self.place.as_ref());
        Record::of([
            ("file", Field::of(place.map(|it| &it.file), Field::text)),
            ("line", Field::of(place.map(|it| it.line), Field::integer)),
            ("order", Field::integer(class.form()[0].order())),
            ("squares", Field::integer(class.form().len())),
            ("up-to", Field::text(class.equivalence())),
            ("key", Field::Text(class.key())),
            ("automorphisms", Field::integer(class.automorphisms())),
            ("form", Field::text(class.form().iter().flat_map(Grid::entries).format(" "))),
        ])
    }

    /// The findings as they are displayed.
    pub fn summary(&self) -> Summary {
        let (class, form) = (&self.class, self.class.form());
        let (count, order, up_to) = (form.len(), form[0].order(), class.equivalence());
        let headline = format!("{count} orthogonal squares of order {order}, up to {up_to}");
        let mut summary = summary_at(self.place.as_ref(), headline);
        summary.push("key", class.key());
        summary.push("automorphisms", class.automorphisms());
        summary.push("canonical form", form.iter().format("\n\n"));
        summary
    }
}

impl fmt::Display for SetIdentity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary().fmt(f)
    }
}
