//! `run.json`: what made a report, and which files are its own.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::Path;

use serde::Serialize;
use serde_json::Value as Json;

use crate::draft::Draft;
use crate::{Checksum, Error};

pub(super) const NAME: &str = "run.json";
const PRODUCT: &str = "bimagic";
const FORMAT: u64 = 1;

/// Whether a report covers the whole of its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The job ran to its end.
    Complete,
    /// The job was stopped early, or is still running.
    Partial,
}

#[derive(Serialize)]
struct Fields<'a> {
    product: &'a str,
    format: u64,
    version: &'a str,
    command: &'a str,
    status: &'a str,
    checksums: &'a BTreeMap<String, Option<Checksum>>,
    files: &'a BTreeSet<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    owner: Option<&'a Json>,
}

/// What a folder's `run.json` says.
#[derive(Debug, Default)]
pub struct Manifest {
    /// The report's other files.
    pub files: BTreeSet<String>,
    /// Each as it was written; or `None` for one that its owner writes itself, such as a journal.
    /// Releases up to 0.2.0 recorded none.
    pub checksums: BTreeMap<String, Option<Checksum>>,
    /// The search or the tally that the folder belongs to.
    pub owner: Option<Json>,
    /// Whether its status is `partial`.
    pub is_partial: bool,
}

impl Manifest {
    /// That of `folder`, which is empty if the folder has none.
    pub fn of(folder: &Path) -> Result<Self, Error> {
        Ok(read(folder)?.unwrap_or_default())
    }

    /// The checksum of a file as it was written, if that is known.
    pub fn checksum(&self, name: &str) -> Option<Checksum> {
        *self.checksums.get(name)?
    }

    pub(super) fn write(&self, folder: &Path, command: &str) -> Result<(), Error> {
        let path = folder.join(NAME);
        let fields = Fields {
            product: PRODUCT,
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION"),
            command,
            status: if self.is_partial { "partial" } else { "complete" },
            checksums: &self.checksums,
            files: &self.files,
            owner: self.owner.as_ref(),
        };
        let json = serde_json::to_string_pretty(&fields).map_err(Error::at(&path))?;
        Draft::holding(&path, (json + "\n").as_bytes())?.replace()
    }
}

/// The report in `folder`, if there is one.
pub(super) fn read(folder: &Path) -> Result<Option<Manifest>, Error> {
    let path = folder.join(NAME);
    let damaged = |reason: String| Error::Damaged { path: path.clone(), reason };
    let bytes = match std::fs::read(&path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
        result => result.map_err(Error::at(&path))?,
    };
    let json: Json = serde_json::from_slice(&bytes).map_err(|cause| damaged(cause.to_string()))?;
    // Only these two keys are promised to mean the same in every format.
    match (json["product"].as_str(), json["format"].as_u64()) {
        (Some(PRODUCT), Some(FORMAT)) => {}
        (Some(PRODUCT), Some(format)) if format > FORMAT => {
            return Err(Error::Newer { path, format });
        }
        _ => return Err(damaged("it lacks the product's name or a format number".into())),
    }
    let (owner, is_partial) = (json.get("owner").cloned(), json["status"] == "partial");
    let mut manifest = Manifest { owner, is_partial, ..Manifest::default() };
    let no_list = || damaged("it has no list of files".into());
    for name in json["files"].as_array().ok_or_else(no_list)? {
        let name = name.as_str().ok_or_else(no_list)?;
        if !is_plain(name) {
            return Err(damaged(format!("it lists {name:?}")));
        }
        manifest.files.insert(name.into());
    }
    if let Some(checksums) = json["checksums"].as_object() {
        for (name, text) in checksums {
            manifest.checksums.insert(name.clone(), text.as_str().and_then(Checksum::parse));
        }
    }
    Ok(Some(manifest))
}

/// Whether `name` is a visible file directly inside the folder, other than `run.json`.
pub(super) fn is_plain(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        && !name.eq_ignore_ascii_case(NAME)
}
