//! The grids that have been found, and those whose fate depends on what else the input holds.

use std::collections::VecDeque;

use crate::error::{Hint, Note, Notes, ReadError, Result, quote};
use crate::options::ReadOptions;
use crate::readings::draft::Draft;
use crate::table::row::{Origin, Row};

/// The most tables, and the most cells, that wait for a verdict. So many lists are the input's content.
const MAX_WAITING: usize = 1 << 10;
const MAX_WAITING_CELLS: usize = 1 << 20;

/// A table that is in doubt, and what it gives if it counts.
pub(crate) struct Doubt {
    line: usize,
    quoted: String,
    kin: Option<Kin>,
    outcome: Result<Vec<Draft>>,
    notes: Vec<(&'static str, Note)>,
}

/// Lists that follow the same words and have about one length stand or fall together.
#[derive(Clone)]
pub(crate) struct Kin(Origin, usize);

impl Kin {
    pub fn of(rows: &[Row]) -> Option<Self> {
        let [row] = rows else { return None };
        Some(Self(row.origin.clone(), row.len())).filter(|_| row.len() > 4)
    }

    fn unites(a: &Option<Self>, b: &Option<Self>) -> bool {
        matches!((a, b), (Some(a), Some(b)) if a.0 == b.0 && a.1.abs_diff(b.1) <= 1)
    }
}

impl Doubt {
    pub fn new(
        rows: &[Row],
        outcome: Result<Vec<Draft>>,
        notes: Vec<(&'static str, Note)>,
    ) -> Self {
        Self {
            line: rows[0].line,
            quoted: quote(rows[0].text()),
            kin: Kin::of(rows),
            outcome,
            notes,
        }
    }
}

#[derive(Default)]
pub(crate) struct Harvest {
    pub options: ReadOptions,
    pub ready: VecDeque<Draft>,
    pub notes: Notes,
    /// How many grids there have been, and the order of the last.
    pub count: usize,
    pub last_order: usize,
    /// The input has said that it holds no more grids, so that nothing further can be at fault.
    pub is_over: bool,
    doubts: Vec<Doubt>,
    doubtful_cells: usize,
    /// The kin of the last list that counted.
    kin: Option<Kin>,
    /// Partial grids among whole ones, which may be steps towards the next.
    steps: Vec<Draft>,
    /// The line of the first that was not.
    unfinished: Option<usize>,
}

impl Harvest {
    /// Announces a table that is surely meant as grids. The doubts before it are settled.
    #[inline]
    pub fn expect(&mut self, rows: &[Row]) -> Result<()> {
        if rows.len() == 1 {
            self.kin = Kin::of(rows);
        }
        if self.doubts.is_empty() { Ok(()) } else { self.settle(false) }
    }

    #[inline]
    pub fn take(&mut self, mut draft: Draft) -> Result<()> {
        let (line, order) = (draft.line, draft.grid.order());
        if let Some(given) = self.options.order.filter(|&given| given != order) {
            return Err(ReadError::at(line, format!("this grid has order {order}, not {given}")));
        }
        if let Some(text) = draft.numbering.take() {
            self.notes.add("symbols", Note::new(line, text));
        }
        if !draft.holes.is_empty() && !self.options.allows_empty {
            self.notes.add("partial grids", Note::new(line, "skipped a grid with empty cells"));
            self.steps.push(draft);
            return if self.steps.len() > MAX_WAITING { self.check_steps() } else { Ok(()) };
        }
        if !self.steps.is_empty() {
            let other = self.steps.drain(..).find(|step| !step.leads_to(&draft.grid));
            self.unfinished = self.unfinished.or(other.map(|step| step.line));
        }
        (self.count, self.last_order) = (self.count + 1, order);
        self.ready.push_back(draft);
        Ok(())
    }

    pub fn take_all(&mut self, drafts: Vec<Draft>) -> Result<()> {
        for draft in drafts {
            self.take(draft)?;
        }
        Ok(())
    }

    pub fn doubt(&mut self, doubt: Doubt) -> Result<()> {
        self.doubtful_cells +=
            doubt.outcome.iter().flatten().map(|it| it.grid.entries().len()).sum::<usize>();
        self.doubts.push(doubt);
        if self.count > 0 || self.is_over {
            self.settle(false)
        } else if self.doubts.len() > MAX_WAITING || self.doubtful_cells > MAX_WAITING_CELLS {
            self.settle(true)
        } else {
            Ok(())
        }
    }

    /// Takes or skips each doubtful table. `is_alone` says that there is no real grid beside them.
    fn settle(&mut self, is_alone: bool) -> Result<()> {
        let doubts = std::mem::take(&mut self.doubts);
        self.doubtful_cells = 0;
        if let Some(first) = doubts.iter().find(|doubt| is_alone && doubt.outcome.is_ok()) {
            self.kin = first.kin.clone();
        }
        for doubt in doubts {
            if Kin::unites(&doubt.kin, &self.kin) || is_alone && doubt.outcome.is_ok() {
                self.notes.add_all(doubt.notes);
                self.take_all(doubt.outcome?)?;
            } else {
                let text = format!("skipped {}, which does not look like a grid", doubt.quoted);
                self.notes.add("lists and tables", Note::new(doubt.line, text));
            }
        }
        Ok(())
    }

    /// The end of the input.
    pub fn finish(&mut self) -> Result<()> {
        if self.steps.is_empty() && self.doubts.iter().all(|doubt| doubt.outcome.is_err()) {
            // With nothing else to read, the first of them is what the user meant.
            self.doubts.drain(..).next().map_or(Ok(Vec::new()), |doubt| doubt.outcome)?;
        }
        self.settle(self.steps.is_empty())?;
        self.check_steps()
    }

    fn check_steps(&self) -> Result<()> {
        let Some(line) = self.unfinished.or(self.steps.first().map(|step| step.line)) else {
            return Ok(());
        };
        let error = ReadError::at(line, "this grid has empty cells, but a whole grid is needed");
        Err(if self.count > 0 {
            error.or("for the whole ones alone", Hint::First(self.count))
        } else {
            error
        })
    }
}
