//! Counting grids, or their classes, by the values of some columns.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::column::listed;
use super::{Column, Columns, Conditions, Members};
use crate::classify::recent::class_of;
use crate::classify::{ClassifyError, Equivalence};
use crate::parallel::map_in_order;
use crate::report::{Field, thousands};
use crate::{BoxShape, Grid, Place};

/// How many grids have each combination of values in some columns. Such a combination is a *group*.
///
/// It takes memory for each group, and none for a grid. To count [classes](Self::up_to) it also takes
/// about 100 bytes for each class. It displays as one sentence that says what was counted.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tally {
    questions: Questions,
    pub(crate) origin: Provenance,
    /// The index of each group in `groups`.
    indices: HashMap<Arc<[Field]>, usize>,
    groups: Vec<Counted>,
    /// For each column, the index and the count of each value that it has had.
    margins: Vec<HashMap<Field, usize>>,
    margin_counts: Vec<u64>,
    /// The groups in which each class has been counted.
    classes: HashMap<u128, Vec<usize>>,
    total: u64,
}

/// What a tally asks of each grid.
#[derive(Clone, Debug)]
pub(crate) struct Questions {
    conditions: Conditions,
    columns: Columns,
    up_to: Equivalence,
    /// The equivalence whose classes are its groups, if it is a table of classes.
    grouping: Option<Equivalence>,
}

/// Where the grids of a tally come from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Provenance {
    /// What they are, if that is more than "grids".
    pub subject: Option<String>,
    pub scope: Scope,
    /// What tells them from any others, if anything does.
    pub name: Option<String>,
    /// The files that they were read from.
    pub paths: Vec<PathBuf>,
}

/// How much of their subject the grids are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Scope {
    #[default]
    Whole,
    Part,
    /// They are not the results of any one search.
    Mixed,
}

/// What is known of one group.
#[derive(Clone, Debug)]
struct Counted {
    values: Arc<[Field]>,
    count: u64,
    /// For each of its values, the index in `margin_counts`.
    margins: Vec<usize>,
    /// In a table of classes, its least grid.
    least: Option<Grid>,
}

/// What a tally needs to know of one grid.
pub(crate) struct Reading {
    /// Its class, if classes are counted.
    class: Option<u128>,
    /// The values of the squares that it stands for. There are none if it is not counted.
    members: Vec<Vec<Field>>,
    /// The grid, for a table of classes.
    grid: Option<Grid>,
}

impl Questions {
    pub fn read(&self, grid: Grid, place: Option<&Place>) -> Result<Reading, ClassifyError> {
        let Some(grid) = self.conditions.select(grid, place)? else {
            return Ok(Reading { class: None, members: Vec::new(), grid: None });
        };
        let boxes = self.columns.boxes();
        let class = |up_to| class_of(&grid, up_to, boxes);
        let members = match self.grouping {
            Some(up_to) => vec![vec![Field::Text(class(up_to)?.key.clone())]],
            None => self.columns.values_of_members(&grid, place),
        };
        let class = (self.up_to != Equivalence::None).then(|| class(self.up_to)).transpose()?;
        Ok(Reading { class: class.map(|it| it.digest), members, grid: self.grouping.map(|_| grid) })
    }
}

impl Tally {
    /// A tally by these columns, with nothing counted yet.
    pub fn new(columns: Columns) -> Self {
        Self {
            margins: vec![HashMap::new(); columns.as_slice().len()],
            questions: Questions {
                conditions: Conditions::default(),
                columns,
                up_to: Equivalence::None,
                grouping: None,
            },
            origin: Provenance::default(),
            indices: HashMap::new(),
            groups: Vec::new(),
            margin_counts: Vec::new(),
            classes: HashMap::new(),
            total: 0,
        }
    }

    /// A table of the classes under an equivalence, as a classification prints it. See [`classes`](Self::classes).
    /// The `boxes` are those of [`Equivalence::Sudoku`].
    pub fn of_classes(grouping: Equivalence, boxes: impl Into<Option<BoxShape>>) -> Self {
        let mut tally = Self::new(Columns::new([grouping]).with_boxes(boxes));
        tally.questions.grouping = Some(grouping);
        tally
    }

    /// Counts classes in place of grids. A class has a property if any of its members has it. If no one
    /// member has all the properties of the class, or another kind of column differs between them, the
    /// class counts in several groups.
    pub fn up_to(mut self, up_to: Equivalence) -> Self {
        let chosen = Some(up_to).filter(|&it| it != Equivalence::None);
        let Questions { conditions, columns, .. } = self.questions;
        self.questions = Questions {
            conditions: conditions.up_to(up_to),
            columns: columns.up_to(chosen),
            up_to,
            ..self.questions
        };
        self
    }

    /// Counts only the grids that meet these conditions. They take its boxes and its equivalence, or that of
    /// its table of classes.
    pub fn require(mut self, conditions: Conditions) -> Self {
        let up_to = self.grouping().unwrap_or(self.equivalence());
        self.questions.conditions = conditions.with_boxes(self.asked().boxes()).up_to(up_to);
        self
    }

    pub(crate) fn questions(&self) -> &Questions {
        &self.questions
    }

    pub(crate) fn equivalence(&self) -> Equivalence {
        self.questions.up_to
    }

    pub(crate) fn grouping(&self) -> Option<Equivalence> {
        self.questions.grouping
    }

    pub(crate) fn conditions(&self) -> &Conditions {
        &self.questions.conditions
    }

    /// Its columns, with their boxes and their equivalence.
    pub(crate) fn asked(&self) -> &Columns {
        &self.questions.columns
    }

    /// Takes each grid for a result with such members. Only those that meet its conditions count.
    pub(crate) fn of_results(mut self, mut members: Members) -> Self {
        self.questions.conditions = self.questions.conditions.of_results(members.clone());
        members.sought.tests.push(Arc::new(self.questions.conditions.clone()));
        self.questions.columns = self.questions.columns.of_results(members);
        self
    }

    /// Records that some of the grids in question are missing. Its sentence, figure and report say so.
    pub fn mark_partial(&mut self) {
        self.origin.scope = Scope::Part;
    }

    /// Records that only some grids of its [files](Self::of_files) are counted, so that it does not
    /// pass for a tally of their search.
    pub fn mark_picked(&mut self) {
        self.origin.name = None;
        if let Some(subject) = &mut self.origin.subject {
            *subject = format!("a selection from the {subject}");
            self.origin.scope = Scope::Part;
        }
    }

    /// Counts these grids, on every core. It fails at the first that has no class, if classes are counted.
    pub fn add_all(&mut self, grids: impl IntoIterator<Item = Grid>) -> Result<(), ClassifyError> {
        self.add_read(grids.into_iter().map(|grid| Ok((grid, None))), |error, _| error)
    }

    /// The same for grids that are being read, each perhaps from a known place. `blame` makes an error
    /// for one that has no class.
    pub fn add_read<E>(
        &mut self,
        grids: impl Iterator<Item = Result<(Grid, Option<Place>), E>>,
        blame: impl Fn(ClassifyError, Option<Place>) -> E,
    ) -> Result<(), E> {
        let questions = self.questions.clone();
        let read = |(grid, place): (Grid, Option<Place>)| {
            questions.read(grid, place.as_ref()).map_err(|error| (error, place))
        };
        map_in_order(
            grids,
            |(grid, _)| grid.entries().len(),
            read,
            |reading| {
                self.add(reading.map_err(|(error, place)| blame(error, place))?, 1);
                Ok(())
            },
        )
    }

    /// Counts one grid for so many that are known to have the same values.
    pub fn add_times(&mut self, grid: Grid, times: u64) -> Result<(), ClassifyError> {
        let reading = self.questions.read(grid, None)?;
        let times = if reading.class.is_some() { times.min(1) } else { times };
        self.add(reading, times);
        Ok(())
    }

    /// Counts a result, or more of a class. A member is passed over if another has all that it has.
    pub(crate) fn add(&mut self, Reading { class, members, grid }: Reading, times: u64) {
        let earlier = class.and_then(|it| self.classes.remove(&it)).unwrap_or_default();
        let mut groups = earlier.clone();
        for values in members {
            if !groups.iter().any(|&it| covers(&self.groups[it].values, &values)) {
                groups.retain(|&it| !covers(&values, &self.groups[it].values));
                let index = self.indices.get(&values[..]).copied();
                let index = index.unwrap_or_else(|| self.new_group(values));
                let least = &mut self.groups[index].least;
                if least.is_none() || grid < *least {
                    least.clone_from(&grid);
                }
                groups.push(index);
            }
        }
        if groups != earlier {
            self.count(&earlier, |count| *count -= times);
            self.count(&groups, |count| *count += times);
        }
        self.classes.extend(class.map(|class| (class, groups)));
    }

    /// Changes each count that a class in these groups is part of.
    fn count(&mut self, groups: &[usize], change: impl Fn(&mut u64)) {
        if groups.is_empty() {
            return;
        }
        change(&mut self.total);
        groups.iter().for_each(|&it| change(&mut self.groups[it].count));
        let margins = groups.iter().flat_map(|&it| &self.groups[it].margins);
        for &margin in margins.sorted_unstable().dedup() {
            change(&mut self.margin_counts[margin]);
        }
    }

    fn new_group(&mut self, values: Vec<Field>) -> usize {
        let margin = |(known, value): (&mut HashMap<Field, usize>, &Field)| {
            *known.entry(value.clone()).or_insert_with(|| {
                self.margin_counts.push(0);
                self.margin_counts.len() - 1
            })
        };
        // With one column its margin is the table itself, and is not kept twice.
        let kept = if values.len() > 1 { values.len() } else { 0 };
        let margins = self.margins.iter_mut().zip(&values).take(kept).map(margin).collect();
        let values: Arc<[Field]> = values.into();
        self.groups.push(Counted { values: values.clone(), count: 0, margins, least: None });
        self.indices.insert(values, self.groups.len() - 1);
        self.groups.len() - 1
    }
}

/// Whether one member has every property that another has, and the same values otherwise.
fn covers(one: &[Field], other: &[Field]) -> bool {
    let is_more =
        |one: &Field, other: &Field| matches!((one, other), (Field::Truth(true), Field::Truth(_)));
    one.iter().zip(other).all(|(one, other)| one == other || is_more(one, other))
}

/// What has been counted.
impl Tally {
    /// The columns.
    pub fn columns(&self) -> &[Column] {
        self.asked().as_slice()
    }

    /// The values and the count of each group, in the order of the values.
    pub fn groups(&self) -> Vec<(&[Field], u64)> {
        let groups = self.groups.iter().filter(|it| it.count > 0);
        groups.map(|it| (&it.values[..], it.count)).sorted_unstable().collect()
    }

    /// In a table of classes: the least grid and the count of each.
    pub(super) fn least_grids(&self) -> impl Iterator<Item = (&Grid, u64)> {
        self.groups.iter().filter_map(|it| Some((it.least.as_ref()?, it.count)))
    }

    /// The count of the group with these values.
    pub fn get(&self, values: &[Field]) -> u64 {
        self.indices.get(values).map_or(0, |&index| self.groups[index].count)
    }

    /// For each value of the column with this index, how many count in a group that has it.
    pub fn margin(&self, column: usize) -> BTreeMap<&Field, u64> {
        if self.margins.len() == 1 && column == 0 {
            return self.groups().into_iter().map(|(values, count)| (&values[0], count)).collect();
        }
        let values = self.margins.get(column).into_iter().flatten();
        values
            .map(|(value, &index)| (value, self.margin_counts[index]))
            .filter(|it| it.1 > 0)
            .collect()
    }

    /// The number of grids or classes. It is less than the sum of the groups if a class is in several.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// Whether some of the grids in question are missing, or they are a mixture of several searches.
    pub fn is_partial(&self) -> bool {
        self.origin.scope != Scope::Whole
    }

    /// What follows the heading of a count.
    pub(super) fn so_far(&self) -> &'static str {
        if self.origin.scope == Scope::Part { " so far" } else { "" }
    }

    /// What to tell a reader, if a column may differ between the members of a class.
    pub fn caveat(&self) -> Option<String> {
        let of_results = self.asked().varying().collect_vec();
        let seen =
            if self.asked().members().is_some() { "" } else { ", among those that were read" };
        let varies = |it: &Column| {
            let is_own_class =
                self.asked().members().is_some_and(|it| it.up_to() == Some(self.equivalence()));
            of_results.contains(it) || !is_own_class && !it.is_kept_by(self.equivalence())
        };
        let varying = self.columns().iter().copied().filter(varies).collect_vec();
        let rule = match varying.iter().all(|it| it.property().is_some()) {
            true => "has a property if any member has it",
            false => "counts under each value of a member",
        };
        let varying = listed(varying)?;
        Some(format!("{varying} may differ within a class, so a class {rule}{seen}"))
    }

    /// What the reader of a paper must be told, under a table or beside a figure.
    pub(super) fn footnote(&self) -> Option<&'static str> {
        let overlaps = self.groups.iter().map(|it| it.count).sum::<u64>() > self.total;
        overlaps.then_some("A class counts wherever it has a member, so the counts overlap.")
    }

    /// `classes` or `squares`.
    pub(super) fn unit(&self) -> &'static str {
        let has_classes = self.equivalence() != Equivalence::None
            || self.asked().members().is_some_and(|it| it.up_to().is_some());
        if has_classes { "classes" } else { "squares" }
    }

    /// What is counted, with its equivalence.
    pub(super) fn subject(&self) -> String {
        let grids = match (&self.origin.subject, self.equivalence()) {
            (Some(subject), _) => subject.clone(),
            (None, Equivalence::None) => "grids, counting each one".into(),
            (None, up_to) => format!("grids, up to {up_to}"),
        };
        match self.conditions().as_slice() {
            [] => grids,
            all => format!("{grids}, that meet {}", all.iter().format(" and ")),
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (total, groups) =
            (thousands(self.total), self.groups.iter().filter(|it| it.count > 0).count());
        let noun = match self.grouping() {
            Some(up_to) => {
                format!("{} up to {up_to}", if groups == 1 { "class" } else { "classes" })
            }
            None => if groups == 1 { "group" } else { "groups" }.into(),
        };
        let part = match self.origin.scope {
            Scope::Whole => "",
            Scope::Part => "; these are only PART of them",
            Scope::Mixed => "; this is NOT the count of any one search",
        };
        write!(f, "{}: {total} in {} {noun}{part}", self.subject(), thousands(groups))
    }
}
