//! A search's results as the rows of a table.

use std::sync::{Arc, Once};

use bimagic_runs::Key;
use itertools::Itertools;

use super::varying::for_rows;
use crate::classify::Original;
use crate::error::Error;
use crate::planner::{Event, RunOptions};
use crate::problem::{Found, Problem, Subject};
use crate::report::{Field, spreadsheet_caveat};
use crate::tally::{Column, Columns};

/// In a key: which meaning the added columns have, if it is not that of release 0.2.0.
pub const COLUMNS_REVISION: &str = "columns-revision";

pub struct Rows {
    subject: Subject,
    /// What the column `steps` leads from, if there is one.
    original: Option<Arc<Original>>,
    /// The columns that were asked for, but for those that the subject has.
    added: Columns,
    warning: Once,
}

impl Rows {
    /// The added columns answer for all that a result stands for.
    pub fn new(problem: &Problem) -> Result<Self, Error> {
        let subject = problem.subject;
        let is_new = |column: &Column| !subject.columns().contains(&column.to_string().as_str());
        let mut added = Columns::new(problem.columns.iter().copied().filter(is_new));
        if !added.as_slice().is_empty() {
            added = for_rows(added, &problem.key())?;
        }
        Ok(Self { subject, original: problem.original.clone(), added, warning: Once::new() })
    }

    pub fn names(&self) -> Vec<String> {
        let added = self.added.as_slice().iter().map(Column::to_string);
        let steps = self.original.as_ref().map(|_| &"steps");
        self.subject.columns().iter().chain(steps).map(|&name| name.into()).chain(added).collect()
    }

    /// A key with the added columns, if there are any.
    pub fn in_key(&self, key: Key) -> Key {
        let names = Some(self.added.as_slice().iter().join(",")).filter(|names| !names.is_empty());
        let revision = self.added.differ_from_0_2().then_some(2);
        key.with_some("columns", names).with_some(COLUMNS_REVISION, revision)
    }

    /// A result as a line of CSV, with no line break. The listener of `options` gets any warning.
    pub fn row(&self, found: &Found, options: &RunOptions) -> String {
        let mut row = self.subject.row(found);
        if let Some((original, square)) = self.original.as_ref().zip(found.square()) {
            row.push(',');
            Field::of(original.steps_to(square), Field::Text).write_cell(&mut row);
        }
        let square = found.square().filter(|_| !self.added.as_slice().is_empty());
        for value in square.into_iter().flat_map(|square| self.added.values(square, None)) {
            row.push(',');
            value.write_cell(&mut row);
        }
        if let Some(text) = spreadsheet_caveat(&row) {
            self.warning.call_once(|| options.tell(Event::Warning(text)));
        }
        row
    }
}
