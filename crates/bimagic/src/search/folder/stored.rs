//! A search's folder as its reader sees it: what its record says, and whether its table agrees.
//!
//! The record of a run is its journal. That of a merge is its `run.json` and its summary. The table
//! agrees if it has the recorded rows in their order, in whatever form it has been saved since.

use std::io::Write;
use std::path::{Path, PathBuf};

use bimagic_report::{Checksum, Manifest};
use bimagic_runs::{Files, Key, Replay};
use itertools::Itertools;

use super::owner::{Owner, run_in};
use super::tables;
use crate::problem::Subject;
use crate::report::SquaresTable;
use crate::search::{Cause, Ending, Error, Shard};
use crate::tally::Members;
use crate::{Grid, Place};

/// The folder of a search or of a merge, whose table of squares has been checked against its record.
///
/// ```
/// use bimagic::report::Report;
/// use bimagic::search::{Folder, Search};
///
/// # let path = tempfile::tempdir()?;
/// Search::squares(3).report(Report::open(&path, "an example")?)?;
/// assert!(Folder::open(&path)?.unwrap().audit()?.is_passed());
///
/// std::fs::write(path.path().join("results.csv"), "number,square\n")?;
/// assert!(Folder::open(&path).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Folder {
    path: PathBuf,
    owner: Owner,
    /// The names of the columns after `number`.
    pub(super) columns: Vec<String>,
    /// The number of rows. An unfinished run may have written more since.
    pub(super) count: Option<u128>,
    /// That of the table as it was written. A merge by a release up to 0.2.0 has none.
    pub(super) checksum: Option<Checksum>,
    /// The word for its ending, as the summary has it.
    pub(super) status: String,
}

/// A row of the table, with its cells after `number` as a search writes them.
pub(super) struct Row {
    pub number: String,
    pub cells: Vec<String>,
    pub square: Grid,
    pub place: Place,
}

impl Folder {
    /// Opens a folder, and fails if its table is not as its record says. It gives `None` for any path
    /// that holds no search's table of squares.
    ///
    /// The table's own file stands for its folder as long as it agrees with the record. Once it has been
    /// edited, it is a plain file.
    pub fn open(path: impl AsRef<Path>) -> Result<Option<Self>, Error> {
        let path = path.as_ref();
        if path.is_dir() {
            return Self::checked(path);
        }
        Ok(folder_of(path).and_then(|folder| Self::checked(folder).ok()?))
    }

    /// What the reader of this table or folder must be told.
    pub(crate) fn caveat_on(path: &Path) -> Result<Option<String>, Error> {
        let table = path.display();
        Ok(match folder_of(path).map_or_else(|| Self::open(path), Self::checked) {
            Ok(folder) => folder
                .and_then(|folder| folder.part())
                .map(|part| format!("{table} holds only PART of its search's results ({part})")),
            Err(error) if path.is_dir() => return Err(error),
            Err(_) => Some(format!(
                "{table} does not agree with its folder's record, so it is read as a plain file"
            )),
        })
    }

    fn checked(path: &Path) -> Result<Option<Self>, Error> {
        let Ok(Some(table)) = SquaresTable::open(path) else { return Ok(None) };
        let run = run_in(path)?;
        let Some(owner) = Owner::of(path, run.as_ref())? else { return Ok(None) };
        let (count, status) = summary(path).unzip();
        let mut folder = Self {
            path: path.into(),
            columns: columns_of(&owner.key),
            owner,
            count,
            checksum: None,
            status: status.unwrap_or_default(),
        };
        let manifest = Manifest::of(path)?;
        match run {
            Some(run) => folder.learn_from(&run)?,
            None => folder.checksum = manifest.checksum(Files::TABLE),
        }
        if folder.status.is_empty() {
            let word = if manifest.is_partial { "partial" } else { "unknown" };
            folder.status = word.into();
        }
        if folder.checksum.is_none() || Checksum::of_file(table.path()).ok() != folder.checksum {
            folder.compare_rows()?;
        }
        Ok(Some(folder))
    }

    fn learn_from(&mut self, run: &Replay) -> Result<(), Error> {
        let (header, progress) = (&run.header, &run.progress);
        self.status = tables::status(&tables::outcome_of(header, progress).ending).1.into();
        self.columns.clone_from(&header.question.columns);
        if let Some((bytes, crc)) = run.table_checksum() {
            self.count = Some(progress.count);
            self.checksum = Some(Checksum { bytes, crc }).filter(|_| bytes > 0);
            return Ok(());
        }
        // Format 1 holds the rows themselves. The table was written from it, along with the summary.
        let count = if progress.finished { progress.count } else { self.count.unwrap_or(0) };
        let mut checksum = self.heading();
        for (number, result) in (1..=count).zip(run.results()) {
            checksum.add(format!("{number},{}\n", result?.1).as_bytes());
        }
        (self.count, self.checksum) = (Some(count), Some(checksum));
        Ok(())
    }

    fn heading(&self) -> Checksum {
        let mut checksum = Checksum::default();
        checksum.add(format!("number,{}\n", self.columns.join(",")).as_bytes());
        checksum
    }

    /// Compares the rows, written again as the search wrote them, with the record.
    fn compare_rows(&self) -> Result<(), Error> {
        let (mut checksum, mut rows) = (self.heading(), 0_u128);
        for row in self.rows()? {
            let Row { number, cells, place, .. } = row?;
            rows += 1;
            if number != rows.to_string() {
                let line = place.line;
                return Err(
                    self.differs(&format!("line {line} has the number {number}, not {rows}"))
                );
            }
            if self.count.is_none_or(|count| rows <= count) {
                let _ = writeln!(checksum, "{number},{}", cells.join(","));
            }
        }
        let is_growing = self.status == tables::status(&Ending::Stopped).1;
        match self.count {
            Some(count) if rows < count || rows > count && !is_growing => {
                Err(self.differs(&format!("it has {rows} rows, and the record says {count}")))
            }
            _ if self.checksum.is_some_and(|it| it != checksum) => {
                Err(self.differs("a row has changed"))
            }
            _ => Ok(()),
        }
    }

    /// The rows. Any columns that a spreadsheet or R has put around them are left out.
    pub(super) fn rows(&self) -> Result<impl Iterator<Item = Result<Row, Error>>, Error> {
        let table = SquaresTable::open(&self.path).map_err(|why| self.differs(&why.to_string()))?;
        let mut table = table.ok_or_else(|| self.differs("it has no column of squares"))?;
        let start = table.cells().iter().position(|name| name.trim() == "number");
        let start = start.ok_or_else(|| self.differs("it has no column `number`"))?;
        Ok(std::iter::from_fn(move || {
            let (square, place) = match table.next()? {
                Ok(found) => found,
                Err(why) => return Some(Err(self.differs(&why.to_string()))),
            };
            let all = table.cells();
            let mut cells = all.iter().skip(start).map(|cell| as_written(cell));
            let number = cells.next().unwrap_or_default();
            let cells = cells.pad_using(self.columns.len(), |_| String::new());
            Some(Ok(Row { number, cells: cells.take(self.columns.len()).collect(), square, place }))
        }))
    }

    fn differs(&self, how: &str) -> Error {
        let (table, folder) = (self.path.join(Files::TABLE), self.path.display());
        let again = if self.owner.shard.is_some() { "search" } else { "merge" };
        let text = format!(
            "the table of {folder} is not as its {again} left it: {how}. Run the {again} again to \
             restore it, or name {} to read it as a plain file",
            table.display()
        );
        Cause::Folder.saying(text)
    }

    /// Why these are not all the results of their search, if they are not.
    pub fn part(&self) -> Option<String> {
        if !self.is_exact() {
            return Some(format!("status: {}", self.status));
        }
        let is_shard = self.shard().count() > 1 && self.status == "complete";
        is_shard.then(|| format!("shard {}", self.shard()))
    }

    /// Whether it has all the results of its shard.
    pub(crate) fn is_exact(&self) -> bool {
        ["complete", "impossible"].contains(&self.status.as_str())
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The command that prints its squares.
    pub(crate) fn printer(&self) -> String {
        format!("`bimagic convert {}`", self.path.display())
    }

    pub(crate) fn key(&self) -> &Key {
        &self.owner.key
    }

    pub(crate) fn words(&self) -> &str {
        &self.owner.words
    }

    pub(crate) fn up_to(&self) -> &str {
        &self.owner.up_to
    }

    pub(crate) fn shard(&self) -> Shard {
        self.owner.shard.unwrap_or_default()
    }

    pub(crate) fn members(&self) -> Members {
        Members::of(self.key())
    }
}

/// The folder in which this file would be a search's table.
fn folder_of(file: &Path) -> Option<&Path> {
    let folder = file.parent().filter(|_| crate::report::is_results(file) && file.is_file())?;
    Some(if folder.as_os_str().is_empty() { Path::new(".") } else { folder })
}

/// The count and the status in a folder's summary.
pub(super) fn summary(folder: &Path) -> Option<(u128, String)> {
    let mut reader = csv::Reader::from_path(folder.join("summary.csv")).ok()?;
    let (header, row) = (reader.headers().ok()?.clone(), reader.records().next()?.ok()?);
    let field = |name| row.get(header.iter().position(|it| it == name)?);
    Some((field("count")?.parse().ok()?, field("status")?.into()))
}

/// The columns of the table of the search with this key.
fn columns_of(key: &Key) -> Vec<String> {
    let subject = key.get("kind").and_then(Subject::named).unwrap_or(Subject::Squares);
    let added = key.get("columns").into_iter().flat_map(|names| names.split(','));
    subject.columns().iter().copied().chain(added).map_into().collect()
}

/// A cell as a search writes it, with what spreadsheets and R do to truths and gaps undone.
fn as_written(cell: &str) -> String {
    match cell.trim() {
        "TRUE" | "True" => "true".into(),
        "FALSE" | "False" => "false".into(),
        "NA" => String::new(),
        text if text.contains([',', '"', '\r', '\n']) => {
            format!("\"{}\"", text.replace('"', "\"\""))
        }
        text => text.into(),
    }
}
