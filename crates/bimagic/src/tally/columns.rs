//! Several columns, and their values for a grid.

use std::collections::HashSet;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;

use super::column::listed;
use super::members::{Members, StandsFor};
use super::specimen::Specimen;
use super::{Column, UnknownColumn};
use crate::classify::{Equivalence, essential_maps};
use crate::report::{Field, Record};
use crate::{BoxShape, Grid, Place};
use bimagic_verify::{Analysis, Pair};

/// The columns of a table. They are read from their names, with commas between.
///
/// ```
/// use bimagic::classify::famous;
/// use bimagic::tally::Columns;
///
/// let columns: Columns = "degree,affine,a-sudoku".parse()?;
/// let record = columns.record(&famous::named("boyer-square").unwrap().grid, None);
/// assert_eq!(record.to_json(), r#"{"degree":2,"affine":true,"a-sudoku":true}"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Columns {
    columns: Vec<Column>,
    up_to: Option<Equivalence>,
    boxes: Option<BoxShape>,
    /// What each grid stands for, if it is the result of a search.
    members: Option<Arc<Members>>,
    /// The indices of the columns in which its members may differ.
    varying: Vec<usize>,
}

impl Columns {
    /// These columns. One that is named twice comes once.
    pub fn new(columns: impl IntoIterator<Item = impl Into<Column>>) -> Self {
        Self::each_of(columns.into_iter().map(Into::into).unique().collect())
    }

    pub(super) fn each_of(named: Vec<Column>) -> Self {
        let tied = |(at, column): (usize, &Column)| {
            column.beside(named[..at].iter().rev().chain(&named[at..]))
        };
        Self { columns: named.iter().enumerate().map(tied).collect(), ..Self::default() }
    }

    /// Sets the equivalence of `key`, `automorphisms`, `form` and `famous`. By default, and always for
    /// a digit grid, it is `main-class` for a Latin square and otherwise `essential`.
    pub fn up_to(self, up_to: impl Into<Option<Equivalence>>) -> Self {
        Self { up_to: up_to.into(), ..self }
    }

    /// Sets the shape of the boxes. By default a property may use any shape, and the class of a sudoku
    /// uses the squarest.
    pub fn with_boxes(self, boxes: impl Into<Option<BoxShape>>) -> Self {
        Self { boxes: boxes.into(), ..self }
    }

    /// The columns, in their order.
    pub fn as_slice(&self) -> &[Column] {
        &self.columns
    }

    /// The value of each for a grid, which came from `place` if that is known.
    ///
    /// If these are [a search's columns](crate::search::Search::columns_for), the grid stands for its
    /// class, and has a property if any member that meets the search's conditions has it.
    pub fn values(&self, grid: &Grid, place: Option<&Place>) -> Vec<Field> {
        let mut values = self.own_values(grid, place);
        let Some(members) = &self.members else { return values };
        let is_open = |&at: &usize| {
            let is_decidable = self.columns[at].property().is_some_and(|it| members.can_decide(it));
            values[at] == Field::Truth(false) && is_decidable
        };
        let open = self.varying.iter().copied().filter(is_open).collect_vec();
        if members.stands_for == StandsFor::Labellings {
            for at in open {
                let property = self.columns[at].property();
                values[at] = Field::Truth(members.some_labelling_has(grid, property.as_slice()));
            }
            return values;
        }
        for member in self.values_of_images(members, grid, values.clone(), &open) {
            for &at in open.iter().filter(|&&at| member[at] == Field::Truth(true)) {
                values[at] = Field::Truth(true);
            }
        }
        values
    }

    /// Whether each value passes a test, which is also told its index. They are found as far as needed.
    pub(super) fn all<E>(
        &self,
        grid: &Grid,
        place: Option<&Place>,
        test: impl Fn(usize, Field) -> Result<bool, E>,
    ) -> Result<bool, E> {
        let mut values = vec![Field::Absent; self.columns.len()];
        self.with_specimen(grid, place, |specimen| {
            for index in 0..values.len() {
                self.fill(specimen, |at| at == index, &mut values);
                if !test(index, std::mem::replace(&mut values[index], Field::Absent))? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// The values for the square of a [`Pair`](bimagic_verify::Pair), whose A and B need not be orthogonal.
    pub(super) fn values_of_pair(&self, square: &Grid) -> Vec<Field> {
        let (analysis, mut values) =
            (Analysis::new(square).with_boxes(self.boxes), vec![Field::Absent; self.columns.len()]);
        self.fill(
            &Specimen::new(&analysis, None, (self.up_to, self.boxes)).of_pair(),
            |_| true,
            &mut values,
        );
        values
    }

    /// The same as [`record`](Self::record), for the square of a pair.
    pub fn record_of_pair(&self, pair: &Pair) -> Record {
        Record::of(
            self.columns.iter().map(Column::to_string).zip(self.values_of_pair(pair.square())),
        )
    }

    pub(super) fn own_values(&self, grid: &Grid, place: Option<&Place>) -> Vec<Field> {
        let mut values = vec![Field::Absent; self.columns.len()];
        self.with_specimen(grid, place, |specimen| self.fill(specimen, |_| true, &mut values));
        values
    }

    /// The same, with their names.
    pub fn record(&self, grid: &Grid, place: Option<&Place>) -> Record {
        Record::of(self.columns.iter().map(Column::to_string).zip(self.values(grid, place)))
    }

    /// Gives `take` the image of `grid` under each [essential map](essential_maps), with its values.
    /// The first 8 are its rotations and reflections, and so on for each further 8; `count` says how
    /// many are wanted.
    ///
    /// A value that the maps keep is found only once, so this is much faster than asking each image.
    pub fn for_each_image(&self, grid: &Grid, count: usize, mut take: impl FnMut(&Grid, &[Field])) {
        // After how many images each column must be asked again.
        let period = |column: &Column| {
            if self.up_to.is_some_and(|it| it != Equivalence::Essential) {
                // Under another equivalence, a key may change with the image.
                1
            } else if column.is_kept_by(Equivalence::Essential) {
                usize::MAX
            } else if self.is_kept_by_turning(*column, grid.order()) {
                8
            } else {
                1
            }
        };
        let periods = self.columns.iter().map(period).collect_vec();
        let mut values = vec![Field::Absent; periods.len()];
        for (index, map) in essential_maps(grid.order()).take(count).enumerate() {
            let (image, is_due) = (map.apply(grid), |at: usize| index % periods[at] == 0);
            if (0..periods.len()).any(is_due) {
                self.with_specimen(&image, None, |it| self.fill(it, is_due, &mut values));
            }
            take(&image, &values);
        }
    }

    /// Whether the rotations and reflections of a grid of this order have one value in a column.
    fn is_kept_by_turning(&self, column: Column, order: usize) -> bool {
        let mut shapes =
            BoxShape::all(order).filter(|&it| self.boxes.is_none_or(|ours| ours == it));
        column.is_kept_by(Equivalence::Rotation)
            || column.is_kept_but_for_boxes() && shapes.all(|it| it.rows() == it.columns())
    }

    fn with_specimen<R>(
        &self,
        grid: &Grid,
        place: Option<&Place>,
        ask: impl FnOnce(&Specimen) -> R,
    ) -> R {
        let analysis = Analysis::new(grid).with_boxes(self.boxes);
        ask(&Specimen::new(&analysis, place, (self.up_to, self.boxes)))
    }

    /// Finds the values whose indices are `wanted`.
    fn fill(&self, specimen: &Specimen, wanted: impl Fn(usize) -> bool, values: &mut [Field]) {
        let about = |side| {
            let (columns, wanted) = (self.columns.iter().enumerate(), &wanted);
            columns.filter(move |(index, column)| column.side == side && wanted(*index))
        };
        about(None).for_each(|(index, column)| values[index] = column.of(specimen));
        for side in [0, 1].into_iter().filter(|&side| about(Some(side)).next().is_some()) {
            let analysis = specimen.digit(side).map(|it| Analysis::new(it).with_boxes(self.boxes));
            let of_digit = |it| Specimen::new(it, specimen.place, (None, self.boxes));
            let digit = analysis.as_ref().map(of_digit);
            for (index, column) in about(Some(side)) {
                values[index] = Field::of(digit.as_ref(), |digit| column.of(digit));
            }
        }
    }
}

/// Asking about results that stand for many squares.
impl Columns {
    /// These columns, for the results of a search. It gives the boxes and the equivalence, where those
    /// have not been set.
    pub(crate) fn of_results(self, members: Members) -> Self {
        let varying = self.columns.iter().positions(|&it| !members.agree_on(it)).collect();
        let (up_to, boxes) = (self.up_to.or(members.up_to()), self.boxes.or(members.sought.boxes));
        Self { up_to, boxes, varying, members: Some(members.into()), ..self }
    }

    pub(super) fn boxes(&self) -> Option<BoxShape> {
        self.boxes
    }

    pub(crate) fn members(&self) -> Option<&Members> {
        self.members.as_deref()
    }

    /// The columns in which the members of a result may differ.
    pub(crate) fn varying(&self) -> impl Iterator<Item = Column> {
        self.varying.iter().map(|&at| self.columns[at])
    }

    /// Those to which one row cannot give a value, in words.
    pub(crate) fn unfit_for_a_row(&self) -> Option<String> {
        listed(self.varying().filter(|&it| !it.shows_the_grid() && !self.can_decide(it)))
    }

    /// Those by which the results cannot be counted.
    pub(crate) fn unfit_for_a_tally(&self) -> Option<String> {
        let can_list = self.members().is_some_and(Members::can_list);
        listed(self.varying().filter(|&it| !can_list && !self.can_decide(it)))
    }

    /// Whether release 0.2.0 may have given other [values](Self::values). It asked one member, and took
    /// no notice of the key beside a column.
    pub(crate) fn differ_from_0_2(&self) -> bool {
        self.varying().any(|it| it.property().is_some())
            || self.columns.iter().any(|it| it.follows_a_class())
    }

    fn can_decide(&self, column: Column) -> bool {
        let both = self.members().zip(column.property());
        both.is_some_and(|(members, property)| members.can_decide(property))
    }

    /// The values of the members of a result.
    pub(crate) fn values_of_members(&self, grid: &Grid, place: Option<&Place>) -> Vec<Vec<Field>> {
        self.spread(grid, self.own_values(grid, place))
    }

    /// The same, from the result's `own` values.
    fn spread(&self, grid: &Grid, own: Vec<Field>) -> Vec<Vec<Field>> {
        let Some(members) = self.members().filter(|_| !self.varying.is_empty()) else {
            return vec![own];
        };
        if members.stands_for != StandsFor::Labellings {
            return self.values_of_images(members, grid, own, &self.varying);
        }
        // Each set of properties that one labelling has is a smaller such set and one more.
        let mut sets = vec![Vec::new()];
        for property in self.varying().filter_map(Column::property) {
            let larger = sets.iter().map(|set| [set, &[property][..]].concat());
            let found = larger.filter(|set| members.some_labelling_has(grid, set)).collect_vec();
            sets.extend(found);
        }
        let values_of = |set: Vec<_>| {
            let mut values = own.clone();
            for &at in &self.varying {
                values[at] =
                    Field::Truth(self.columns[at].property().is_some_and(|it| set.contains(&it)));
            }
            values
        };
        sets.into_iter().map(values_of).collect()
    }

    /// The different values of a result's members, which have its `own` in all but the `asked` columns.
    fn values_of_images(
        &self,
        members: &Members,
        grid: &Grid,
        own: Vec<Field>,
        asked: &[usize],
    ) -> Vec<Vec<Field>> {
        if asked.is_empty() || grid.order() != members.sought.order {
            return vec![own];
        }
        let has_eights = members.up_to() == Some(Equivalence::Essential);
        let is_steady =
            |column: &Column| has_eights && self.is_kept_by_turning(*column, grid.order());
        let turning =
            asked.iter().copied().filter(|&at| !is_steady(&self.columns[at])).collect_vec();
        let (mut values, mut found) = (own.clone(), HashSet::from([own]));
        for (index, image) in members.images(grid).enumerate() {
            let due = if index % 8 == 0 { asked } else { &turning };
            if !due.is_empty() {
                self.with_specimen(&image, None, |it| {
                    self.fill(it, |at| due.contains(&at), &mut values)
                });
            }
            if !found.contains(&values) && members.sought.check(&image).is_ok() {
                found.insert(values.clone());
            }
        }
        found.into_iter().collect()
    }
}

impl FromStr for Columns {
    type Err = UnknownColumn;

    fn from_str(text: &str) -> Result<Self, UnknownColumn> {
        text.split(',').map(str::parse::<Column>).process_results(|columns| Self::new(columns))
    }
}
