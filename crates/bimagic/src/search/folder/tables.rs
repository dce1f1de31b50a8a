//! The summary and the figure that go with a table of results. They depend on nothing but the run's
//! record; so a resumed run, and the merge of many shards, give those of one unbroken run.

use bimagic_report::heading;
use bimagic_runs::{Files, Header, Progress, Question};

use crate::problem::Subject;
use crate::report::{Figure, Picture, Report, SquaresTable, Status, Table, row};
use crate::search::posed::{outcome, subject};
use crate::search::{Ending, Error, Outcome};
use crate::{BoxShape, Grid};

/// Checks that nothing is in the way of the tables.
pub fn reserve(report: &Report) -> Result<(), Error> {
    Ok(report.reserve(&[Files::TABLE, "summary.csv", "summary.tex"], &["first"])?)
}

/// Finishes the report of a run that has come this far.
pub fn finish(mut report: Report, header: &Header, progress: &Progress) -> Result<Outcome, Error> {
    let Header { question: question @ Question { words, up_to, columns, .. }, shard, .. } = header;
    let outcome = outcome_of(header, progress);

    let table = (!columns.is_empty()).then(|| SquaresTable::open(report.folder()).ok()).flatten();
    if let Some(Ok((square, _))) = table.flatten().and_then(|mut squares| squares.next()) {
        report.figure("first", &picture(question, &square).titled("The first result"))?;
    }

    let (status, word) = status(&outcome.ending);
    let mut summary = Table::new(&["search", "up-to", "shard", "count", "status"]);
    summary.push(row![words, up_to, shard.to_string(), outcome.count, word])?;
    report.table("summary", &summary)?;
    // For a paper, the equivalence and any shard are part of the search's name.
    let mut summary = Table::new(&["search", "count", "status"]);
    summary.push(row![heading(&outcome.subject), outcome.count, word])?;
    report.file("summary.tex", summary.to_latex())?;
    report.finish(status)?;
    Ok(outcome)
}

/// How a stored run has ended, or how far it has come.
pub fn outcome_of(Header { question, shard, cut }: &Header, progress: &Progress) -> Outcome {
    let is_at_limit = question.limit.map(u128::from) == Some(progress.count);
    outcome(subject(&question.words, &question.up_to, *shard), cut.as_ref(), progress, is_at_limit)
}

/// The status of a report with this ending, and the word for it in the summary.
pub fn status(ending: &Ending) -> (Status, &'static str) {
    match ending {
        Ending::Stopped => (Status::Partial, "partial"),
        Ending::Impossible(_) => (Status::Complete, "impossible"),
        Ending::Limit => (Status::Complete, "limit reached"),
        Ending::Exhausted => (Status::Complete, "complete"),
        Ending::Sampled => (Status::Partial, "sampled"),
    }
}

/// A result with what was asked of it: its boxes, its sums and, for a pair, its A and B.
fn picture(question: &Question, square: &Grid) -> Figure {
    let number = |name| question.key.get(name).and_then(|value| value.parse().ok());
    let boxes = question.key.get("boxes").and_then(|shape| shape.parse::<BoxShape>().ok());
    let plain = Picture::square(square).boxes(boxes);
    let with_sums = plain.clone().sums(number("degree").unwrap_or(1));
    match question.key.get("kind").and_then(Subject::named) {
        Some(Subject::Pairs) => with_sums.with_digits().unwrap_or_else(|| with_sums.figure()),
        Some(Subject::Nets) => with_sums.without_diagonals().figure(),
        Some(Subject::Squares | Subject::Quadrants) => with_sums.figure(),
        _ => plain.figure(),
    }
}
