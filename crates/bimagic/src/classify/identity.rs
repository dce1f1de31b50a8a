//! A grid with its class.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use bimagic_grid::cold::sorted_by_key;
use itertools::Itertools;

use super::famous::{self, Famous};
use super::recent::{Sort, famous_in, sort};
use super::relation::{Disguises, Relation};
use super::{Canonical, ClassifyError, Equivalence, canonical_with_boxes};
use crate::{BoxShape, Grid, Latin};
use bimagic_verify::Analysis;

/// A grid with its class, for telling whether it is already known.
///
/// Unless the equivalence is `None`, a square on 0 to n²-1 is taken with 1 added to every entry, lest a
/// known square pass as new by starting at 0.
///
/// ```
/// use bimagic::classify::Identity;
/// use bimagic::Grid;
///
/// let square = Identity::new(Grid::from_rows(&[[3, 8, 1], [2, 4, 6], [7, 0, 5]])?, None)?;
/// let (famous, steps) = &square.famous()[0];
/// assert_eq!((famous.name, steps.as_str()), ("lo-shu", "add 1 to every entry"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Identity {
    pub(crate) grid: Grid,
    class: Canonical,
    boxes: Option<BoxShape>,
    is_raised: bool,
    /// Whether it is looked for in disguise too, as a grid is that is not Latin and has no chosen equivalence.
    pub(super) has_relatives: bool,
}

impl Identity {
    /// With no `up_to`, a Latin square is taken up to main class and any other up to essential.
    pub fn new(grid: Grid, up_to: impl Into<Option<Equivalence>>) -> Result<Self, ClassifyError> {
        Self::with_boxes(grid, up_to, None)
    }

    /// The same, with the boxes for [`Equivalence::Sudoku`].
    pub fn with_boxes(
        grid: Grid,
        up_to: impl Into<Option<Equivalence>>,
        boxes: impl Into<Option<BoxShape>>,
    ) -> Result<Self, ClassifyError> {
        let chosen = up_to.into();
        let up_to = chosen.unwrap_or_else(|| Self::usual_equivalence(&grid));
        let has_relatives = chosen.is_none() && up_to == Equivalence::Essential;
        let is_raised = up_to != Equivalence::None && Analysis::new(&grid).normal_from() == Some(0);
        let grid = if is_raised { grid.map(|entry| entry + 1) } else { grid };
        let (.., boxes) = sort(grid.order(), up_to, boxes.into());
        let class = canonical_with_boxes(&grid, up_to, boxes)?;
        Ok(Self { class, grid, boxes, is_raised, has_relatives })
    }

    pub(crate) fn usual_equivalence(grid: &Grid) -> Equivalence {
        if Latin::new(grid).is_ok() { Equivalence::MainClass } else { Equivalence::Essential }
    }

    /// Its class, with the form and the key.
    pub fn class(&self) -> &Canonical {
        &self.class
    }

    /// The steps from the grid, as it was given, to its canonical form.
    pub fn steps_to_form(&self) -> String {
        self.steps([self.class.transformation().to_string()], false)
    }

    /// The steps from the grid to another, both as they were given, if they are in the same class.
    pub fn steps_to(&self, other: &Self) -> Option<String> {
        Some(self.steps([self.class.transformation_to(&other.class)?.to_string()], other.is_raised))
    }

    /// The famous squares in its class, each with the steps to it. One that equals the grid is first.
    pub fn famous(&self) -> Vec<(&'static Famous, String)> {
        let with_steps = |square: &'static Famous| {
            let other = Self::with_boxes(square.grid.clone(), self.class.equivalence(), self.boxes);
            Some((square, self.steps_to(&other.ok()?)?))
        };
        let in_class = famous_in(self.sort(), self.class.digest());
        sorted_by_key(in_class, |it| it.grid != self.grid)
            .into_iter()
            .filter_map(with_steps)
            .collect()
    }

    /// The famous square that it is most closely related to, with the steps to it. There is none if the
    /// grid is Latin, or an equivalence was chosen.
    pub fn famous_relative(&self) -> Option<(&'static Famous, Relation, String)> {
        let disguises = self.has_relatives.then(|| famous_disguises(self.grid.order()))?;
        let closeness = |&(index, relation): &(usize, Relation)| {
            (relation, famous::all()[index].grid != self.grid, index)
        };
        let (index, relation) =
            disguises.relations(&self.grid).into_iter().min_by_key(closeness)?;
        let square = &famous::all()[index];
        Some((square, relation, self.steps_to_relative(&square.grid, relation)?))
    }

    /// The steps to a grid that is related to it in this way.
    pub(super) fn steps_to_relative(&self, relative: &Grid, relation: Relation) -> Option<String> {
        let [changed, relative] = [relation.changed(&self.grid)?, relative.clone()]
            .map(|grid| Self::new(grid, relation.equivalence()).ok());
        Some(self.steps(relation.changes().chain([changed?.steps_to(&relative?)?]), false))
    }

    pub(super) fn sort(&self) -> Sort {
        (self.grid.order(), self.class.equivalence(), self.boxes)
    }

    /// Some steps from the grid, joined to those that count it and their result from 1.
    fn steps(&self, middle: impl IntoIterator<Item = String>, lowers: bool) -> String {
        const NO_CHANGE: &str = "no change";
        let first = self.is_raised.then(|| "add 1 to every entry".into());
        let last = lowers.then(|| "subtract 1 from every entry".into());
        let changes =
            first.into_iter().chain(middle).chain(last).filter(|it| it != NO_CHANGE).join("; ");
        if changes.is_empty() { NO_CHANGE.into() } else { changes }
    }
}

/// Those of the famous squares of an order, which are worked out once.
fn famous_disguises(order: usize) -> Arc<Disguises> {
    static KNOWN: LazyLock<Mutex<HashMap<usize, Arc<Disguises>>>> = LazyLock::new(Mutex::default);
    let grids = famous::all().iter().map(|square| &square.grid).enumerate();
    let of_order = grids.filter(|(_, grid)| grid.order() == order && Latin::new(grid).is_err());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.entry(order).or_insert_with(|| Disguises::of(of_order).into()).clone()
}
