//! Everything that `verify` finds about one grid, as a record.

mod pair;
mod summary;

use bimagic_verify::{Analysis, Degree, Failure, Family, NotOrthogonal, Property, Sum, power_sum};
use itertools::Itertools;
pub use pair::PairFindings;

use crate::report::{Field, Record};
use crate::{Cell, Line, Place};

/// The name of the finding about the grids together.
pub(crate) const MUTUALLY_ORTHOGONAL: &str = "mutually-orthogonal";

/// Where every power has equal sums, those up to this one are given.
const LAST_OF_EVERY: u8 = 3;

/// The properties that a record has only when they are asked for by name. Programs rely on its columns.
const ON_REQUEST: [Property; 7] = [
    Property::Reduced,
    Property::Symmetric,
    Property::Idempotent,
    Property::RowComplete,
    Property::AffineRearrangement,
    Property::BimagicExchanged,
    Property::Prime,
];

/// The room for a label in a summary.
const LABEL_WIDTH: usize = 8;

/// Room for nearly any row of findings.
const ROW_BYTES: usize = 512;

/// The name of a finding, and how it is found.
pub(crate) type Finding = (&'static str, fn(&Findings) -> Field);

/// The findings that come before the properties in a record.
pub(crate) const LEADING: [Finding; 13] = [
    ("file", |it| Field::of(it.place, |place| Field::Text(String::from(&*place.file)))),
    ("line", |it| Field::of(it.place, |place| Field::integer(place.line))),
    ("order", |it| Field::integer(it.analysis.grid().order())),
    ("normal-from", |it| Field::of(it.analysis.normal_from(), Field::integer)),
    ("degree", |it| degree(it.analysis.degree())),
    ("s1", |it| it.common_sum(1)),
    ("s2", |it| it.common_sum(2)),
    ("s3", |it| it.common_sum(3)),
    ("row-degree", |it| it.degree_of(Family::Rows)),
    ("column-degree", |it| it.degree_of(Family::Columns)),
    ("diagonal-degree", |it| it.degree_of(Family::Diagonals)),
    ("broken-diagonal-degree", |it| it.degree_of(Family::BrokenDiagonals)),
    ("box-degree", |it| it.degree_of(Family::Boxes)),
];

/// Those that come after them.
pub(crate) const TRAILING: [Finding; 4] = [
    ("latin-kind", |it| Field::of(it.analysis.latin_kind(), Field::text)),
    ("digits-a", |it| Field::of(it.digit_grid(0), Field::Text)),
    ("digits-b", |it| Field::of(it.digit_grid(1), Field::Text)),
    ("limit", |it| Field::of(it.obstacle(), Field::text)),
];

/// Everything about one grid. It displays as a few lines for a person, with the verdict first.
#[derive(Clone, Copy)]
#[must_use]
pub struct Findings<'a> {
    pub(crate) analysis: &'a Analysis<'a>,
    place: Option<&'a Place>,
    set: Option<Result<(), &'a NotOrthogonal>>,
    required: Option<bool>,
}

impl<'a> Findings<'a> {
    /// The findings about a grid on its own.
    pub fn new(analysis: &'a Analysis<'a>) -> Self {
        Self { analysis, place: None, set: None, required: None }
    }

    /// Adds where the grid came from.
    pub fn at(self, place: &'a Place) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Adds whether this grid and those before it are mutually orthogonal, as
    /// [`OrthogonalSet::check`](bimagic_verify::OrthogonalSet::check) says.
    pub fn among(self, set: Result<(), &'a NotOrthogonal>) -> Self {
        Self { set: Some(set), ..self }
    }

    /// Adds whether the grid met its requirements, if it had any.
    pub fn required(self, met: impl Into<Option<bool>>) -> Self {
        Self { required: met.into(), ..self }
    }

    /// The findings that fit a row of a table. Every grid has the same names.
    pub fn record(&self) -> Record {
        let mut fields = Vec::with_capacity(LEADING.len() + Property::NAMED.len() + TRAILING.len());
        self.each_field(|name, field| fields.push((name, field)));
        Record::of(fields)
    }

    /// The same as the [record](Self::record)'s [`csv_row`](Record::csv_row), but quicker.
    pub fn csv_row(&self) -> String {
        let mut line = String::with_capacity(ROW_BYTES);
        self.each_field(|_, field| {
            field.write_cell(&mut line);
            line.push(',');
        });
        line.pop();
        line + "\n"
    }

    #[inline(always)]
    fn each_field(&self, mut take: impl FnMut(&'static str, Field)) {
        LEADING.iter().for_each(|(name, find)| take(name, find(self)));
        recorded().for_each(|it| take(it.name(), Field::Truth(self.analysis.holds(it))));
        take(MUTUALLY_ORTHOGONAL, Field::of(self.set, |set| Field::Truth(set.is_ok())));
        TRAILING.iter().for_each(|(name, find)| take(name, find(self)));
        take("required", Field::of(self.required, Field::Truth));
    }

    /// The same, with the `witnesses` of the properties that fail, and every line's `sums` up to the
    /// first power at which they differ.
    pub fn full_record(&self) -> Record {
        let witness =
            |it: Property| Some((it.name(), Field::text(self.analysis.check(it).err()?.witness())));
        let of_set = self.set.and_then(Result::err);
        let of_set = of_set.map(|why| (MUTUALLY_ORTHOGONAL, Field::text(why)));
        let witnesses = Record::of(recorded().filter_map(witness).chain(of_set));
        let last = match self.analysis.degree() {
            Degree::Exactly(degree) => u8::try_from(degree + 1).unwrap_or(u8::MAX),
            Degree::Every => LAST_OF_EVERY,
        };
        let sums = (1..=last).map(|power| self.line_sums(power)).collect();
        let more = [("witnesses", Field::Record(witnesses)), ("sums", Field::List(sums))];
        self.record().and(Record::of(more))
    }

    /// Every cell whose entry is in another cell too, row by row.
    pub fn repeated_cells(&self) -> Vec<Cell> {
        let grid = self.analysis.grid();
        let counts = grid.entries().iter().counts();
        let cells = (0..grid.order()).flat_map(|row| Line::Row(row).cells(grid.order()));
        cells.filter(|&cell| counts[&grid[cell]] > 1).collect()
    }

    fn line_sums(&self, power: u8) -> Field {
        let (order, sums) = (self.analysis.grid().order(), self.analysis.line_sums(power));
        let [rows, columns, diagonals] = [0..order, order..2 * order, 2 * order..2 * order + 2]
            .map(|lines| {
                Field::List(
                    sums[lines].iter().map(|(_, sum)| Field::Integer(sum.clone())).collect(),
                )
            });
        let power = Field::integer(power);
        Field::Record(Record::of([
            ("power", power),
            ("rows", rows),
            ("columns", columns),
            ("diagonals", diagonals),
        ]))
    }

    /// The sums of row 1 for each power up to `degree`.
    fn common_sums(&self, degree: Degree) -> Vec<Sum> {
        let last = match degree {
            Degree::Exactly(degree) => u8::try_from(degree).unwrap_or(u8::MAX),
            Degree::Every => LAST_OF_EVERY,
        };
        (1..=last).map(|power| power_sum(self.analysis.grid().line(Line::Row(0)), power)).collect()
    }

    /// The sum of this power that every line has, if the square's degree is so high.
    fn common_sum(&self, power: u8) -> Field {
        let has_it = self.analysis.holds(Property::Multimagic(power.into()));
        let row = self.analysis.grid().line(Line::Row(0));
        Field::of(has_it.then(|| power_sum(row, power)), Field::Integer)
    }

    fn degree_of(&self, family: Family) -> Field {
        Field::of(self.analysis.degree_of(family), degree)
    }

    /// The first line that keeps the square from a higher degree.
    fn obstacle(&self) -> Option<Failure> {
        let Degree::Exactly(degree) = self.analysis.degree() else { return None };
        self.analysis.check(Property::of_degree(degree + 1)).err()
    }

    /// What the base-n digit grid A or B of a normal square is.
    fn digit_grid(&self, side: usize) -> Option<String> {
        let kind = self.analysis.digit_kind(side)?;
        Some(kind.map_or_else(|| "not Latin".into(), |kind| kind.to_string()))
    }
}

/// The properties that a record has unasked.
pub(crate) fn recorded() -> impl Iterator<Item = Property> {
    Property::NAMED.iter().copied().filter(|it| !ON_REQUEST.contains(it))
}

fn degree(degree: Degree) -> Field {
    match degree {
        Degree::Exactly(degree) => Field::integer(degree),
        Degree::Every => Field::Every,
    }
}
