//! Choosing grids by the value of any column.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;

use super::column::{Column, UnknownColumn, parts_of_key};
use super::columns::Columns;
use super::members::Members;
use super::sought::Test;
use super::specimen::OUT_OF_REACH;
use crate::classify::{ClassifyError, Equivalence, famous};
use crate::report::Field;
use crate::{BoxShape, Entry, Grid, Place};
use bimagic_verify::Property;

/// A class may be named by so many digits of its hash.
const KEY_DIGITS: RangeInclusive<usize> = 8..=20;

/// What a grid must have in one [`Column`]. It is read from and written as a word of `--require`:
///
/// - a column alone, such as `a-self-orthogonal` or `famous`, must be true, or have a value other than 0;
/// - `degree=3` or `a-class=KEY` must have that value, as a tally shows it. `none` is an empty cell;
/// - `not-` before either denies it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    column: Column,
    value: Wanted,
    is_denied: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Wanted {
    /// Anything but false, 0 or an empty cell.
    Something,
    Exactly(Field),
    /// A key whose hash begins with these digits.
    Key(String),
    /// What a cell shows, in lower case.
    Text(String),
}

/// A word that is no [`Condition`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnknownCondition {
    /// It names no column.
    #[error(
        "{:?} is not a property or a column; choose from {list}. A column may be given a value, as in degree=3",
        .0.word(), list = Column::vocabulary()
    )]
    Column(UnknownColumn),
    /// The column never has this value, but values of the kind that the last text describes.
    #[error("{0} cannot be {1:?}; it is {2}")]
    Value(Column, String, &'static str),
}

impl Condition {
    /// The property of the grid itself that it asks for, if it is no more than that.
    pub fn property(&self) -> Option<Property> {
        let is_plain = self.column.side.is_none() && self.value == Wanted::Something;
        let property = self.column.property().filter(|_| is_plain)?;
        Some(if self.is_denied { !property } else { property })
    }

    /// The least degree of a square that meets it, if it is about the degree.
    pub(crate) fn degree(&self) -> Option<u32> {
        self.number_in("degree")?.try_into().ok().filter(|&degree| degree > 0)
    }

    /// The magic sum of a square that meets it, if it is about that.
    pub(crate) fn sum(&self) -> Option<Entry> {
        self.number_in("s1")
    }

    /// The number that it asks for in the column of this name, if it does.
    fn number_in(&self, name: &str) -> Option<Entry> {
        let Wanted::Exactly(Field::Integer(number)) = &self.value else { return None };
        number.to_entry().filter(|_| !self.is_denied && name.parse() == Ok(self.column))
    }

    pub(crate) fn column(&self) -> Column {
        self.column
    }

    /// It fails if the value is not known, unless that is just what was asked.
    fn is_met_by(&self, field: &Field) -> Result<bool, ClassifyError> {
        let holds = match (&self.value, field) {
            (Wanted::Text(value), _) if field.to_string().to_lowercase() == *value => true,
            (_, Field::Text(text)) if text == OUT_OF_REACH => {
                return Err(ClassifyError::Undecided(self.column.to_string()));
            }
            (Wanted::Something, Field::Integer(number)) => number.to_entry() != Some(0),
            (Wanted::Something, _) => !matches!(field, Field::Absent | Field::Truth(false)),
            (Wanted::Exactly(value), _) => value == field,
            (Wanted::Key(digits), Field::Text(key)) => {
                key.rsplit('-').next().is_some_and(|hash| hash.starts_with(digits))
            }
            (Wanted::Key(_) | Wanted::Text(_), _) => false,
        };
        Ok(holds != self.is_denied)
    }

    /// Reads words with commas between them. A value may hold a comma, if a space follows that.
    pub fn list(text: &str) -> Result<Vec<Self>, UnknownCondition> {
        Self::words(text).into_iter().map(|word| word.parse()).collect()
    }

    pub(crate) fn words(text: &str) -> Vec<String> {
        let mut words: Vec<String> = Vec::new();
        for word in text.split(',') {
            let may_continue = word.starts_with(' ') && word.parse::<Self>().is_err();
            match words.last_mut().filter(|last| may_continue && last.contains('=')) {
                Some(last) => last.extend([",", word]),
                None => words.push(word.into()),
            }
        }
        words
    }
}

impl From<Property> for Condition {
    fn from(property: Property) -> Self {
        Self { column: property.into(), value: Wanted::Something, is_denied: false }
    }
}

impl FromStr for Condition {
    type Err = UnknownCondition;

    fn from_str(text: &str) -> Result<Self, UnknownCondition> {
        let (name, value) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
        let denied = name.trim().to_ascii_lowercase().replace('_', "-");
        let (column, is_denied): (Column, _) = match (name.parse(), denied.strip_prefix("not-")) {
            (Ok(column), _) => (column, false),
            (Err(why), denied) => {
                (denied.and_then(|it| it.parse().ok()).ok_or(UnknownCondition::Column(why))?, true)
            }
        };
        let value = value.unwrap_or("true").split_whitespace().join(" ").to_lowercase();
        let wanted = |wanted| Ok(Self { column, value: wanted, is_denied });
        let wrong = |kind| Err(UnknownCondition::Value(column, value.clone(), kind));
        // A square that is not normal has no digit grids, so such a cell may be neither true nor false.
        let is_yes_or_no = column.property().is_some();
        let may_be_empty = !is_yes_or_no || column.side.is_some();
        match value.as_str() {
            "true" | "yes" => wanted(Wanted::Something),
            "false" | "no" if is_yes_or_no && may_be_empty => {
                wanted(Wanted::Exactly(Field::Truth(false)))
            }
            "false" | "no" => Ok(Self { column, value: Wanted::Something, is_denied: !is_denied }),
            "" | "none" if may_be_empty => wanted(Wanted::Exactly(Field::Absent)),
            _ if is_yes_or_no => wrong("true or false"),
            "every" | OUT_OF_REACH => wanted(Wanted::Text(value)),
            _ if column.is_key() => {
                // A key says which equivalence it is of.
                let (up_to, digits) =
                    parts_of_key(&value).map_or((None, &*value), |it| (Some(it.0), it.1));
                if !KEY_DIGITS.contains(&digits.len())
                    || !digits.bytes().all(|it| it.is_ascii_hexdigit())
                {
                    return wrong("a key as `identify` gives it, or the first 8 of its 20 digits");
                }
                let column = up_to.map_or(column, |up_to| column.with_equivalence(up_to));
                Ok(Self { column, value: Wanted::Key(digits.into()), is_denied })
            }
            _ if column.is_number() => match value.parse::<Entry>() {
                Ok(number) => wanted(Wanted::Exactly(Field::Integer(number.into()))),
                // A sum of powers may be too large for an entry.
                Err(_)
                    if value.trim_start_matches('-').parse::<f64>().is_ok_and(|it| it > 1e38) =>
                {
                    wanted(Wanted::Text(value))
                }
                Err(_) => wrong("a whole number"),
            },
            _ if column.to_string().ends_with("famous") && famous::named(&value).is_none() => {
                wrong("a name that `bimagic famous` lists")
            }
            _ => wanted(Wanted::Text(value)),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(property) = self.property() {
            return property.fmt(f);
        }
        write!(f, "{}{}", if self.is_denied { "not-" } else { "" }, self.column)?;
        match &self.value {
            Wanted::Something => Ok(()),
            Wanted::Exactly(Field::Absent) => f.write_str("=none"),
            Wanted::Exactly(value) => write!(f, "={value}"),
            Wanted::Key(text) | Wanted::Text(text) => write!(f, "={text}"),
        }
    }
}

/// Several conditions, which choose the grids that meet them all.
///
/// ```
/// use bimagic::classify::famous;
/// use bimagic::tally::Conditions;
///
/// let conditions: Conditions = "degree=2,a-sudoku,not-b-symmetric".parse()?;
/// let [boyer, durer] = ["boyer-square", "durer"].map(|name| &famous::named(name).unwrap().grid);
/// assert!(conditions.are_met_by(boyer)?);
/// assert_eq!(conditions.failures(durer, None)[0], "not degree=2: degree is 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Conditions {
    all: Vec<Condition>,
    columns: Columns,
}

impl Conditions {
    /// These conditions.
    pub fn new(all: impl IntoIterator<Item = impl Into<Condition>>) -> Self {
        let all: Vec<Condition> = all.into_iter().map(Into::into).unique().collect();
        Self { columns: Columns::each_of(all.iter().map(Condition::column).collect()), all }
    }

    /// Sets the equivalence of `key`, `automorphisms`, `form` and `famous`, as [`Columns::up_to`] does.
    pub fn up_to(self, up_to: Equivalence) -> Self {
        let chosen = Some(up_to).filter(|&it| it != Equivalence::None);
        Self { columns: self.columns.up_to(chosen), ..self }
    }

    /// Sets the shape of the boxes, as [`Columns::with_boxes`] does.
    pub fn with_boxes(self, boxes: impl Into<Option<BoxShape>>) -> Self {
        Self { columns: self.columns.with_boxes(boxes), ..self }
    }

    /// The conditions, in their order.
    pub fn as_slice(&self) -> &[Condition] {
        &self.all
    }

    /// Whether a grid meets them all. It fails if that depends on a value that is out of reach.
    pub fn are_met_by(&self, grid: &Grid) -> Result<bool, ClassifyError> {
        self.are_met_at(grid, None)
    }

    fn are_met_at(&self, grid: &Grid, place: Option<&Place>) -> Result<bool, ClassifyError> {
        if self.all.is_empty() {
            return Ok(true);
        }
        self.columns.all(grid, place, |index, field| self.all[index].is_met_by(&field))
    }

    /// Each condition that a grid fails, with the value that it has. It came from `place`, if that is known.
    pub fn failures(&self, grid: &Grid, place: Option<&Place>) -> Vec<String> {
        self.failures_among(self.columns.own_values(grid, place))
    }

    /// The same for the square of two grids, which need not be normal.
    pub(crate) fn failures_of_pair(&self, square: &Grid) -> Vec<String> {
        self.failures_among(self.columns.values_of_pair(square))
    }

    fn failures_among(&self, values: Vec<Field>) -> Vec<String> {
        let failed =
            self.all.iter().zip(values).filter(|(it, value)| it.is_met_by(value) != Ok(true));
        let failure = |(condition, value): (&Condition, Field)| {
            let verb = match condition.is_met_by(&value) {
                Err(_) => "not shown to meet",
                Ok(_) if condition.is_denied => "fails",
                Ok(_) => "not",
            };
            let value = if value == Field::Absent { "none".into() } else { value.to_string() };
            format!("{verb} {condition}: {} is {value}", condition.column)
        };
        failed.map(failure).collect()
    }

    /// The grid, if it meets them all. If it is a result that [stands for a class](Self::of_files), then
    /// any member of that which does.
    pub fn select(&self, grid: Grid, place: Option<&Place>) -> Result<Option<Grid>, ClassifyError> {
        if self.are_met_at(&grid, place)? {
            return Ok(Some(grid));
        }
        let varies = self.columns.varying().next().is_some();
        let Some(members) = self.columns.members().filter(|_| varies) else { return Ok(None) };
        for member in members.images(&grid) {
            if self.are_met_at(&member, place)? && members.sought.check(&member).is_ok() {
                return Ok(Some(member));
            }
        }
        Ok(None)
    }

    /// Takes each grid for a result with such members.
    pub(crate) fn of_results(self, members: Members) -> Self {
        Self { columns: self.columns.of_results(members), ..self }
    }

    pub(crate) fn columns(&self) -> &Columns {
        &self.columns
    }
}

impl Test for Conditions {
    fn check(&self, grid: &Grid) -> Result<(), String> {
        match self.are_met_by(grid) {
            Ok(true) => Ok(()),
            _ => Err(self.failures(grid, None).join("; ")),
        }
    }

    fn passes(&self, grid: &Grid) -> bool {
        self.are_met_by(grid) == Ok(true)
    }
}

impl FromStr for Conditions {
    type Err = UnknownCondition;

    fn from_str(text: &str) -> Result<Self, UnknownCondition> {
        Condition::list(text).map(Self::new)
    }
}

/// The words, with commas between them.
impl fmt::Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.all.iter().format(","))
    }
}
