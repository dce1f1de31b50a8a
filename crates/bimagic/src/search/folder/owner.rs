//! Whose folder is this? A folder belongs to one run or to one merge, and nothing else may write there.

use std::fmt;
use std::path::Path;

use bimagic_report::Manifest;
use bimagic_runs::{Files, Key, Question, Replay};
use serde::{Deserialize, Serialize};

use super::format_1;
use crate::error::{Message, with_flags};
use crate::report::Report;
use crate::search::posed::subject;
use crate::search::rows::COLUMNS_REVISION;
use crate::search::{Cause, Error, Setting, Shard};

/// In a merged folder: what was searched for, in words.
pub const SEARCH: &str = "search.txt";

/// The `owner` in a folder's `run.json`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Owner {
    pub key: Key,
    pub words: String,
    pub up_to: String,
    /// The shard that is run here, or `None` for the merge of them all.
    pub shard: Option<Shard>,
}

/// The run in a folder, in either format.
pub fn run_in(folder: &Path) -> Result<Option<Replay>, Error> {
    Ok(Replay::of(folder, format_1::upgrade)?)
}

/// The search whose run or merge a folder holds, in words, if it holds one.
pub fn search_in(folder: impl AsRef<Path>) -> Result<Option<String>, Error> {
    let folder = folder.as_ref();
    Ok(Owner::of(folder, run_in(folder)?.as_ref())?.map(|owner| owner.to_string()))
}

impl Owner {
    pub fn run(question: &Question, shard: Shard) -> Self {
        Self { shard: Some(shard), ..Self::merge(question) }
    }

    pub fn merge(Question { key, words, up_to, .. }: &Question) -> Self {
        Self { key: key.clone(), words: words.clone(), up_to: up_to.clone(), shard: None }
    }

    /// Takes the folder of `report`, unless it is another's, and gives the run that is in it.
    pub fn take(&self, report: &mut Report) -> Result<Option<Replay>, Error> {
        let run = self.check(report.folder())?;
        report.set_owner(serde_json::to_value(self).expect("an owner has only text"));
        Ok(run)
    }

    /// Refuses a folder that is another's, and gives the run that is in it.
    pub fn check(&self, folder: &Path) -> Result<Option<Replay>, Error> {
        let run = run_in(folder)?;
        let holds = match Self::of(folder, run.as_ref())? {
            Some(other) if self.succeeds(&other) => return Ok(run),
            Some(other) => {
                let what = match (other.shard, self.shard) {
                    (None, Some(_)) => "the tables of a merge",
                    (Some(_), None) => "a run of its own",
                    _ => "another search",
                };
                let only_we_count =
                    self.key.get("count").is_some() && other.key.get("count").is_none();
                let form =
                    if only_we_count { message![", without ", Setting::Count] } else { Vec::new() };
                [message![what, " ("], other.in_full(), form, message![")"]].concat()
            }
            None if has_tables(folder) && !folder.join(Files::JOURNAL).exists() => {
                message!["the tables of an experiment or of another program"]
            }
            None => return Ok(run),
        };
        let name = message![format!("{} holds ", folder.display())];
        Err(Cause::Folder.because([name, holds, message!["; choose another folder"]].concat()))
    }

    /// Whether this is the same work as `other`, whatever an earlier version meant by its columns.
    fn succeeds(&self, other: &Self) -> bool {
        self.shard == other.shard
            && self.key.differences(&other.key).all(|it| it == COLUMNS_REVISION)
    }

    /// The owner of a folder. A journal says it best, as it may have been copied there; and the first
    /// release recorded no owner, but wrote the search of a merge in words.
    pub fn of(folder: &Path, run: Option<&Replay>) -> Result<Option<Self>, Error> {
        if let Some(run) = run {
            return Ok(Some(Self::run(&run.header.question, run.header.shard)));
        }
        // Whoever has deleted the work has given the folder up.
        if !has_tables(folder) && !folder.join("shards").is_dir() {
            return Ok(None);
        }
        let recorded =
            Manifest::of(folder)?.owner.and_then(|owner| serde_json::from_value(owner).ok());
        Ok(recorded.or_else(|| {
            let text = std::fs::read_to_string(folder.join(SEARCH)).ok()?;
            Some(Self::merge(&format_1::merged(text.trim_end())?))
        }))
    }
}

/// Whether the folder holds any table, of a search or not.
fn has_tables(folder: &Path) -> bool {
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    entries.any(|entry| entry.path().extension().is_some_and(|it| it == "csv"))
}

impl Owner {
    /// The search in full, to tell it from another.
    pub fn in_full(&self) -> Message {
        let grids = format_1::GRIDS.map(|name| (name, "grid"));
        let mut words = self.words.clone();
        for (name, label) in
            grids.into_iter().chain([("seed", "seed"), ("limit", "limit"), ("columns", "columns")])
        {
            words.extend(self.key.get(name).map(|value| format!("; {label} {value}")));
        }
        let mut message = message![subject(&words, &self.up_to, self.shard.unwrap_or_default())];
        if self.key.get("count").is_some() {
            message.extend(message![", with ", Setting::Count]);
        }
        message
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&with_flags(&self.in_full()))
    }
}
