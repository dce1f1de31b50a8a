//! Joining the folders of a search's shards into one report.

use std::path::Path;

use bimagic_runs::{MergeError, Whole};
use itertools::Itertools;

use super::owner::{Owner, SEARCH, run_in};
use super::tables;
use crate::report::{Report, Stream};
use crate::request::Setting;
use crate::search::{Cause, Error, Outcome};

/// Joins the finished runs of every shard of one search, into the tables that one run would write.
///
/// Shards that are missing, repeated, unfinished or from another search are refused. A path that
/// holds no run is passed over, so a pattern may take in logs or the merged report itself. The report
/// may replace only an earlier merge of the same search.
pub fn merge(folders: &[impl AsRef<Path>], mut report: Report) -> Result<Outcome, Error> {
    let runs = folders.iter().map(|folder| run_in(folder.as_ref())).flatten_ok().try_collect()?;
    let whole = Whole::of(runs).map_err(refusal)?;
    let header = whole.header();
    let (owner, columns) = (Owner::merge(&header.question), &header.question.columns);
    owner.take(&mut report)?;
    tables::reserve(&report)?;
    report.file(SEARCH, format!("{owner}\n"))?;

    let names = ["number"].into_iter().chain(columns.iter().map(String::as_str)).collect_vec();
    let mut table = (!columns.is_empty()).then(|| report.stream("results", &names)).transpose()?;
    let mut number = 0_u128;
    let progress = whole.rows(|row| {
        number += 1;
        let push = |table: &mut Stream| table.push_line(format_args!("{number},{row}"));
        table.as_mut().map_or(Ok(()), push).map_err(Error::from)
    })?;
    table.map(|table| report.end_stream(table)).transpose()?;
    tables::finish(report, &header, &progress)
}

fn refusal(error: MergeError) -> Error {
    let names = |folders: &[std::path::PathBuf]| folders.iter().map(|it| it.display()).join(", ");
    Cause::Folder.because(match error {
        MergeError::Journal(error) => return error.into(),
        MergeError::Empty => {
            message!["none of these folders holds a run of a search; run the shards first"]
        }
        MergeError::Different(runs) => {
            let mut message = message!["these are different searches:"];
            for (folder, header) in *runs {
                message.extend(message![format!("\n  {}: ", folder.display())]);
                message.extend(Owner::run(&header.question, header.shard).in_full());
            }
            message
        }
        MergeError::Twice(shard, [one, other]) => {
            let (one, other) = (one.display(), other.display());
            message![format!("shard {shard} is there twice: in {one} and in {other}")]
        }
        MergeError::Lacking(shards) => {
            let mut message = message!["run these shards again before merging:"];
            for (shard, folder) in shards {
                let state = match folder {
                    None => format!(" {shard} is missing"),
                    Some(folder) => format!(" {shard} in {} is unfinished", folder.display()),
                };
                message.extend(message!["\n  ", Setting::Shard, state]);
            }
            message
        }
        MergeError::Changed(folders) => message![format!(
            "results.csv is not as the search left it in {}; run each such shard again, which finds \
             its results again",
            names(&folders)
        )],
        MergeError::CutDifferently(first, others) => message![format!(
            "the versions that wrote {} and {} cut the work differently; remove the folders of all \
             versions but one, and run those shards again with it",
            first.display(),
            names(&others)
        )],
    })
}
