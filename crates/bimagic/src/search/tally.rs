//! Asking about a search's results, as it runs or in its folder, and counting them by some columns.

use std::ops::ControlFlow;
use std::path::Path;

use bimagic_runs::{GO, Key};
use itertools::Itertools;

use super::posed::{Purpose, subject};
use super::varying::{
    check_for_selection, check_for_tally, counting_alone, for_rows, refusal, remedy,
};
use super::{Cause, Error, Folder, Found, Outcome, Search, Setting, Shard};
use crate::classify::Equivalence;
use crate::tally::{Column, Columns, Conditions, Members, Provenance, Scope, Tally};

impl Search {
    /// These columns, for asking about this search's results. They have its boxes and its equivalence.
    ///
    /// A class, a net or a mate has a property if any of its members that qualify has it, just as for
    /// [`require`](Self::require). Any other column that may differ between those is refused, but for
    /// `square`, `a`, `b` and `limit`, which show the result itself.
    pub fn columns_for(&self, columns: impl IntoIterator<Item = Column>) -> Result<Columns, Error> {
        for_rows(Columns::new(columns), &self.pose()?.problem.key())
    }

    /// Counts the results by these columns. The tally is [partial](Tally::is_partial) unless the search
    /// was exhausted in one shard.
    ///
    /// A class, a net or a mate is counted by its members that qualify, just as if each of those had
    /// been found and then tallied [up to](Tally::up_to) that equivalence.
    ///
    /// ```
    /// use bimagic::classify::Equivalence;
    /// use bimagic::report::Field;
    /// use bimagic::search::Search;
    ///
    /// let squares = Search::squares(4).up_to(Equivalence::Essential);
    /// let (tally, outcome) = squares.tally(["pandiagonal".parse()?])?;
    /// assert_eq!((outcome.count, tally.get(&[Field::Truth(true)])), (220, 24));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tally(&self, by: impl IntoIterator<Item = Column>) -> Result<(Tally, Outcome), Error> {
        self.count_into(Tally::new(Columns::new(by)))
    }

    /// The [table of the classes](Tally::classes) that the results fall into.
    pub fn classes(&self, up_to: Equivalence) -> Result<(Tally, Outcome), Error> {
        self.count_into(Tally::of_classes(up_to, None))
    }

    fn count_into(&self, tally: Tally) -> Result<(Tally, Outcome), Error> {
        let posed = self.pose()?;
        posed.problem.check_squares(Setting::Tally)?;
        let key = posed.question(true).key;
        let mut tally = tally.of_results(Members::of(&key));
        tally.check_members("them")?;
        let (questions, mut failure) = (tally.questions().clone(), None);
        let read =
            |found: Found| found.square().map(|it| questions.read(it.clone(), None)).transpose();
        let outcome = posed.map_each(Purpose::Tally, &read, |reading| {
            match reading {
                Ok(reading) => reading.into_iter().for_each(|it| tally.add(it, 1)),
                Err(why) => failure = Some(why),
            }
            if failure.is_some() { ControlFlow::Break(()) } else { GO }
        })?;
        if let Some(why) = failure {
            return Err(Cause::BadInput.saying(why.to_string()));
        }
        let is_whole = outcome.ending.is_exact() && !posed.is_sharded();
        tally.origin = Provenance {
            subject: Some(outcome.subject.clone()),
            scope: if is_whole { Scope::Whole } else { Scope::Part },
            name: Some(name_of(&key)),
            paths: Vec::new(),
        };
        Ok((tally, outcome))
    }
}

impl Tally {
    /// Learns from the files or folders that will be counted. A search's [folder](Folder), or those of
    /// its shards, say what the squares are, which boxes they have, what each stands for and whether
    /// they are all there. Call this after [`up_to`](Self::up_to).
    pub fn of_files(mut self, paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let paths = paths.iter().map(|path| path.as_ref().to_owned()).collect_vec();
        let folders: Vec<Folder> = paths.iter().map(Folder::open).flatten_ok().try_collect()?;
        let are_files = paths.iter().all(|path| path.is_file());
        let name = are_files.then(|| paths.iter().map(|path| path.display()).join(", "));
        let count = paths.len();
        self.origin = Provenance { name, paths, ..Provenance::default() };
        let Some(first) = folders.first() else { return Ok(self) };

        let is_sibling =
            |it: &Folder| it.key() == first.key() && it.shard().count() == first.shard().count();
        let is_one_search = folders.len() == count
            && folders.iter().all(is_sibling)
            && folders.iter().map(|it| it.shard().index()).all_unique()
            // Each shard has a limit of its own, and two that build squares may build the same.
            && (count == 1 || first.key().get("limit").is_none());
        let up_to = self.equivalence();
        for folder in &folders {
            self.check_classes_of(folder)?;
        }
        if !is_one_search {
            let columns = self
                .columns()
                .iter()
                .chain(self.conditions().columns().as_slice())
                .copied()
                .collect_vec();
            folders.iter().try_for_each(|folder| check_mixable(folder, &columns))?;
            let mixture = format!("mixed grids from {count} sources");
            self.origin.subject = Some(subject(&mixture, &up_to.to_string(), Shard::default()));
            self.origin.scope = Scope::Mixed;
            return Ok(self);
        }

        let mut tally = self.of_results(first.members());
        tally.check_members(&first.printer())?;
        let (mut words, own) = (first.words().to_owned(), first.up_to());
        let shards = first.shard().count() as usize;
        if up_to == Equivalence::None || up_to.to_string() == own {
            words = subject(&words, own, Shard::default());
        } else if own == Equivalence::None.to_string() {
            words = format!("{words}, up to {up_to}");
        } else {
            words = format!("{words}, up to {own}, and then up to {up_to}");
        }
        if count < shards {
            let noun = if count == 1 { "shard" } else { "shards" };
            words += &format!(", {noun} {}", folders.iter().map(Folder::shard).format(" and "));
        }
        if count < shards || !folders.iter().all(Folder::is_exact) {
            tally.mark_partial();
        }
        (tally.origin.subject, tally.origin.name) = (Some(words), Some(name_of(first.key())));
        Ok(tally)
    }

    /// Refuses to count classes that are finer than the folder's own.
    fn check_classes_of(&self, folder: &Folder) -> Result<(), Error> {
        let (members, up_to) = (folder.members(), self.equivalence());
        if up_to == Equivalence::None || members.lie_within(up_to) {
            return Ok(());
        }
        let fault = format!(
            "each row of {} is {}, which may hold several classes up to {up_to}",
            folder.path().display(),
            members.stands_for
        );
        let remedy =
            members.up_to().map_or(message!["Count them up to isotopy"], |_| remedy(&members));
        Err(refusal(&fault, remedy, Some(&counting_alone(&folder.printer()))))
    }

    /// Checks that the results can be chosen and counted. `pipe` says how to get the printed squares.
    fn check_members(&self, pipe: &str) -> Result<(), Error> {
        check_for_selection(self.conditions(), pipe)?;
        let varies = self.asked().varying().next().is_some();
        let Some((up_to, members)) = self.grouping().filter(|_| varies).zip(self.asked().members())
        else {
            return check_for_tally(self.asked(), pipe);
        };
        let fault = format!(
            "each result is {}, which may hold several classes up to {up_to}",
            members.stands_for
        );
        let remedy =
            members.up_to().map_or(message!["Classify them up to isotopy"], |_| remedy(members));
        Err(refusal(&fault, remedy, None))
    }
}

impl Conditions {
    /// Learns from the files or folders that grids will be [chosen](Self::select) from. A row of a search's
    /// [folder](Folder) may stand for a class, which meets the conditions if any of its members does.
    pub fn of_files(self, paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        if self.as_slice().is_empty() {
            return Ok(self);
        }
        let folders: Vec<Folder> = paths.iter().map(Folder::open).flatten_ok().try_collect()?;
        let Some(first) = folders.first() else { return Ok(self) };
        if folders.len() < paths.len() || folders.iter().any(|it| it.key() != first.key()) {
            folders.iter().try_for_each(|it| check_mixable(it, self.columns().as_slice()))?;
            return Ok(self);
        }
        let conditions = self.of_results(first.members());
        check_for_selection(&conditions, &first.printer()).map(|()| conditions)
    }
}

/// Among other grids, a row can be asked only what all its members share.
fn check_mixable(folder: &Folder, columns: &[Column]) -> Result<(), Error> {
    let members = folder.members();
    let Some(column) = columns.iter().find(|&&it| !members.agree_on(it)) else { return Ok(()) };
    Err(Cause::OutOfReach.saying(format!(
        "each row of {} is {}, within which {column} may differ; take that folder on its own",
        folder.path().display(),
        members.stands_for
    )))
}

/// What tells a search from any other, however its results are kept.
fn name_of(key: &Key) -> String {
    let empty = Key::default();
    let names = key.differences(&empty).filter(|it| *it != "count" && !it.starts_with("columns"));
    names.map(|name| format!("{name} {}", key.get(name).unwrap_or_default())).join("; ")
}
