//! A map from one grid to an equivalent one, as something to apply and as instructions to read.
//!
//! A cell is a tuple: its row, its column, and its symbol in each Latin square. A transformation
//! puts the coordinates in another order and renames the values of each.

use std::collections::HashMap;
use std::fmt;

use bimagic_grid::{Entry, Grid, Symmetry, cold};
use itertools::Itertools;

/// A coordinate (0 the row, 1 the column, then the symbols), and its values in some order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    pub index: usize,
    pub labels: Vec<Entry>,
}

/// A map from a grid to an equivalent one. It prints as steps to take in turn, counting from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transformation {
    /// For each coordinate of the image: the one that it was, with the old values in their new
    /// order, and the new values, which increase.
    axes: Vec<(Axis, Vec<Entry>)>,
}

impl Transformation {
    /// The map that takes each axis of `from`, label by label, to its partner in `to`.
    pub(crate) fn new(from: Vec<Axis>, to: Vec<Axis>) -> Self {
        let partners = cold::sorted_by_key(from.into_iter().zip(to), |(_, to)| to.index);
        let axes = partners.into_iter().map(|(from, to)| {
            let (new, labels) =
                cold::sorted(to.labels.into_iter().zip(from.labels)).into_iter().unzip();
            (Axis { index: from.index, labels }, new)
        });
        Self { axes: axes.collect() }
    }

    /// The image of `grid`, or `None` if it has the wrong order or symbols. A pair goes in and comes
    /// out as n(A-1)+B.
    pub fn apply(&self, grid: &Grid) -> Option<Grid> {
        let order = Some(grid.order()).filter(|&order| order == self.axes[0].1.len())?;
        let places: Vec<HashMap<Entry, usize>> = self
            .axes
            .iter()
            .map(|(old, _)| old.labels.iter().copied().zip(0..).collect())
            .collect();
        let base = order as Entry;
        let mut image = vec![None; order * order];
        for ((row, column), &entry) in grid.view().indexed_iter() {
            let (a, b) = match self.axes.len() {
                4 => (entry.checked_sub(1)?.div_euclid(base) + 1, (entry - 1).rem_euclid(base) + 1),
                _ => (entry, 0),
            };
            let cell = [row as Entry + 1, column as Entry + 1, a, b];
            let place = |axis: usize| places[axis].get(&cell[self.axes[axis].0.index]).copied();
            let symbol = |axis: usize| Some(self.axes[axis].1[place(axis)?]);
            image[place(0)? * order + place(1)?] = match self.axes.len() {
                2 => Some(entry),
                3 => symbol(2),
                _ => Some(base * (symbol(2)? - 1) + symbol(3)?),
            };
        }
        Grid::new(order, image.into_iter().collect::<Option<_>>()?).ok()
    }

    /// The rotation or reflection that moves the cells as this does, if there is one.
    fn symmetry(&self) -> Option<Symmetry> {
        let reversed = |(old, new): &(Axis, Vec<Entry>)| match &old.labels {
            _ if old.index > 1 => None,
            labels if labels == new => Some(0),
            labels => labels.iter().rev().eq(new).then_some(1),
        };
        use Symmetry::*;
        let symmetries = [
            [[Identity, MirrorLeftRight], [MirrorTopBottom, HalfTurn]],
            [[Transpose, QuarterTurn], [ThreeQuarterTurn, Antitranspose]],
        ];
        let (rows, columns) = (reversed(&self.axes[0])?, reversed(&self.axes[1])?);
        Some(symmetries[self.axes[0].0.index][rows][columns])
    }

    /// The steps that move cells.
    fn moves(&self) -> Vec<String> {
        let mut steps = Vec::new();
        match (self.symmetry(), self.axes[0].0.index, self.axes[1].0.index) {
            (Some(Symmetry::Identity), ..) => return steps,
            (Some(symmetry), ..) => return vec![format!("apply {symmetry}")],
            (None, 0, 1) => {}
            (None, 1, 0) => steps.push("transpose".into()),
            (None, x, y) => {
                let [x, y, z] = [x, y, 3 - x - y].map(|axis| ["r", "c", "s"][axis]);
                steps.push(format!(
                    "for symbol s in row r, column c, put {z} in row {x}, column {y}"
                ));
            }
        }
        for ((old, new), lines) in self.axes.iter().zip(["rows", "columns"]) {
            if old.labels != *new {
                steps
                    .push(format!("take the {lines} in the order {}", old.labels.iter().join(" ")));
            }
        }
        steps
    }
}

impl fmt::Display for Transformation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut steps = self.moves();
        let owners: &[&str] = if self.axes.len() == 4 { &["A's", "B's"] } else { &["the"] };
        for ((old, new), whose) in self.axes[2..].iter().zip(owners) {
            if old.labels != *new {
                let (old, new) = (old.labels.iter().join(" "), new.iter().join(" "));
                steps.push(format!("rename {whose} symbols {old} as {new}"));
            }
        }
        f.write_str(&if steps.is_empty() { "no change".into() } else { steps.join("; ") })
    }
}
