//! A report folder. It replaces or removes only files that are as its `run.json` records them, and
//! keeps any other that is in its way as a [`Backup`].
//!
//! A name enters that list before its file appears and leaves only after the file is gone, so a
//! run that is killed at any moment leaves a folder that the next run knows as its own.

mod lock;
mod manifest;

use std::collections::BTreeSet;
use std::fmt;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub use manifest::{Manifest, Status};
use serde_json::Value as Json;

use crate::draft::{self, Draft};
use crate::{Backup, Error, Figure, ImageFormat, Stream, Table, backup};

/// A folder of tables and figures, locked against other processes until it is finished or dropped.
///
/// An earlier report in the folder is untouched until the first file is written. From then until
/// [`finish`](Self::finish), `run.json` says `partial`.
pub struct Report {
    folder: PathBuf,
    command: String,
    /// What `run.json` says, of an earlier run's files and this one's.
    manifest: Manifest,
    earlier_owner: Option<Json>,
    /// The files of this run.
    written: BTreeSet<String>,
    has_titles: bool,
    listener: Box<dyn Fn(&Backup) + Send + Sync>,
    _lock: lock::Lock,
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report").field("folder", &self.folder).finish_non_exhaustive()
    }
}

impl Report {
    /// Opens a writable folder that is new, empty or an earlier report. `command` is what a reader
    /// should type to make the report again.
    pub fn open(folder: impl AsRef<Path>, command: &str) -> Result<Self, Error> {
        Self::open_path(folder.as_ref(), command)
    }

    fn open_path(folder: &Path, command: &str) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(Error::at(folder))?;
        let _lock = lock::Lock::take(folder)?;
        let earlier = manifest::read(folder)?;
        for entry in fs::read_dir(folder).map_err(Error::at(folder))? {
            let name = entry.map_err(Error::at(folder))?.file_name();
            if name.to_string_lossy().starts_with(draft::PREFIX) {
                remove(&folder.join(name))?;
            } else if earlier.is_none() && name != lock::NAME {
                return Err(Error::NotAReport(folder.to_owned()));
            }
        }
        // A trial write, so that a full disk shows now and not at the end of a search.
        Draft::holding(&folder.join(manifest::NAME), &[b' '; 4096])?;
        let mut manifest = earlier.unwrap_or_default();
        Ok(Self {
            folder: folder.to_owned(),
            command: command.to_owned(),
            earlier_owner: manifest.owner.take(),
            manifest,
            written: BTreeSet::new(),
            has_titles: true,
            listener: Box::new(|_| {}),
            _lock,
        })
    }

    /// Says whether its figures keep their titles, as they do by default. A paper has captions instead.
    #[must_use]
    pub fn titles(self, has_titles: bool) -> Self {
        Self { has_titles, ..self }
    }

    /// Tells `listener` of each file that is moved out of the report's way.
    #[must_use]
    pub fn on_backup(self, listener: impl Fn(&Backup) + Send + Sync + 'static) -> Self {
        Self { listener: Box::new(listener), ..self }
    }

    /// Sets the owner that `run.json` records from the first file on.
    #[doc(hidden)]
    pub fn set_owner(&mut self, owner: Json) {
        self.manifest.owner = Some(owner);
    }

    /// Takes the earlier report's files for another's, so that each is kept.
    #[doc(hidden)]
    pub fn keep_earlier(&mut self) {
        self.manifest.checksums.clear();
    }

    /// Keeps an earlier report's file under another name.
    #[doc(hidden)]
    pub fn set_aside(&self, name: &str) -> Result<(), Error> {
        self.tell(backup::keep(&self.path_for(name)?, &[])?);
        Ok(())
    }

    /// The folder, as it was given.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Checks, ahead of a long job, that nothing is in the way of these files (named in full, as
    /// `pairs.csv`) and figures (named without an extension).
    pub fn reserve(&self, files: &[&str], figures: &[&str]) -> Result<(), Error> {
        for file in files {
            self.path_for(file)?;
        }
        for figure in figures {
            for format in ImageFormat::ALL {
                self.path_for(&format.file_name(figure))?;
            }
        }
        Ok(())
    }

    /// Writes `NAME.csv`.
    pub fn table(&mut self, name: &str, table: &Table) -> Result<(), Error> {
        self.file(&format!("{name}.csv"), table.to_csv())
    }

    /// Writes `NAME.csv` and, for a paper, `NAME.tex`.
    pub fn summary(&mut self, name: &str, table: &Table) -> Result<(), Error> {
        self.table(name, table)?;
        self.file(&format!("{name}.tex"), table.to_latex())
    }

    /// Writes `NAME.svg`, `NAME.png` and `NAME.pdf`.
    pub fn figure(&mut self, name: &str, figure: &Figure) -> Result<(), Error> {
        let untitled = (!self.has_titles).then(|| figure.clone().untitled());
        let figure = untitled.as_ref().unwrap_or(figure);
        for format in ImageFormat::ALL {
            self.file(&format.file_name(name), figure.render(format)?)?;
        }
        Ok(())
    }

    /// Writes any other file, such as `README.md`.
    pub fn file(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        let draft = Draft::holding(&self.path_for(name)?, contents.as_ref())?;
        self.publish(name, draft)
    }

    /// Starts `NAME.csv`, for more rows than fit in memory. It appears at
    /// [`end_stream`](Self::end_stream).
    pub fn stream(&self, name: &str, columns: &[&str]) -> Result<Stream, Error> {
        let name = format!("{name}.csv");
        Stream::new(self.path_for(&name)?, name, columns)
    }

    /// Puts a streamed table in its place.
    pub fn end_stream(&mut self, stream: Stream) -> Result<(), Error> {
        let (name, draft) = stream.into_draft()?;
        self.publish(&name, draft)
    }

    /// Makes `name` part of this report and gives its path, for a file that the caller writes
    /// itself, such as a journal. An earlier report's file of that name stays as it is.
    pub fn claim(&mut self, name: &str) -> Result<PathBuf, Error> {
        let path = self.path_for(name)?;
        if path.exists() && !self.manifest.files.contains(name) {
            return Err(Error::Clash(path));
        }
        self.manifest.checksums.insert(name.to_owned(), None);
        self.list(name)?;
        Ok(path)
    }

    /// Removes what is left of an earlier report, records the status and unlocks the folder.
    pub fn finish(mut self, status: Status) -> Result<(), Error> {
        self.record(Status::Partial)?;
        for stale in self.manifest.files.iter().filter(|&name| !self.written.contains(name)) {
            let path = self.folder.join(stale);
            // An owner knows which of the files that it writes itself are still needed.
            let is_spent = self.manifest.checksums.get(stale) == Some(&None)
                && self.manifest.owner == self.earlier_owner;
            if !is_spent {
                self.tell(backup::keep(&path, &[self.manifest.checksum(stale)])?);
            }
            remove(&path)?;
        }
        let checksums = std::mem::take(&mut self.manifest.checksums);
        self.manifest.files.clear();
        for name in self.written.iter().filter(|name| self.folder.join(name).exists()) {
            self.manifest.files.insert(name.clone());
            if let Some(&checksum) = checksums.get(name) {
                self.manifest.checksums.insert(name.clone(), checksum);
            }
        }
        self.record(status)
    }

    fn publish(&mut self, name: &str, draft: Draft) -> Result<(), Error> {
        let (wrote, checksum) = (self.manifest.checksum(name), draft.checksum());
        self.list(name)?;
        self.tell(draft.publish(wrote)?);
        self.manifest.checksums.insert(name.to_owned(), Some(checksum));
        Ok(())
    }

    fn list(&mut self, name: &str) -> Result<(), Error> {
        if self.manifest.files.insert(name.to_owned()) || self.written.is_empty() {
            self.record(Status::Partial)?;
        }
        self.written.insert(name.to_owned());
        Ok(())
    }

    fn record(&mut self, status: Status) -> Result<(), Error> {
        self.manifest.is_partial = status == Status::Partial;
        self.manifest.write(&self.folder, &self.command)
    }

    fn tell(&self, backup: Option<Backup>) {
        backup.iter().for_each(&self.listener);
    }

    /// The path of `name`, if this report may write there.
    fn path_for(&self, name: &str) -> Result<PathBuf, Error> {
        if !manifest::is_plain(name) {
            return Err(Error::Name(name.to_owned()));
        }
        let path = self.folder.join(name);
        if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return Err(Error::Clash(path));
        }
        Ok(path)
    }
}

/// Removes a file of ours. A folder or a link that has taken its name is somebody else's.
fn remove(path: &Path) -> Result<(), Error> {
    match path.symlink_metadata() {
        Ok(found) if found.is_file() => fs::remove_file(path).map_err(Error::at(path)),
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::at(path)(cause)),
        _ => Ok(()),
    }
}
