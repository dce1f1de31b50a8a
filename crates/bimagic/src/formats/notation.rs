//! Short ways to type some numbers, or the first cells of a grid.

use itertools::Itertools;

use crate::{Cell, Entry, MAX_ORDER, Partial, ShapeError};

/// The numbers of a square of order 256, the greatest that takes a user's own.
pub(crate) const MOST_NUMBERS: usize = 1 << 16;

/// The greatest order whose first cells may be given. Its empty cells take memory too.
const MOST_GIVEN_ORDER: usize = 1024;

/// Why some typed numbers or cells cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// The text has a character that the notation lacks, as the name of a file would.
    #[error("this is not a list of numbers")]
    Foreign,
    /// This item is no integer and no range.
    #[error("`{0}` is not an integer of up to 38 digits, or a range such as 3..11")]
    Item(String),
    /// This range runs backwards.
    #[error("the range {0} is empty; put its smaller end first")]
    EmptyRange(String),
    /// With this item there are more numbers than any square takes.
    #[error("{0} makes too many numbers")]
    TooMany(String),
    /// This word is not a cell.
    #[error("`{0}` is neither a file nor an integer; put spaces between cells")]
    Cell(String),
    /// There are more rows than this order.
    #[error("there are more than {0} rows")]
    Rows(usize),
    /// This row, counted from 1, has more cells than this order.
    #[error("row {0} has more than {1} cells")]
    Cells(usize, usize),
    /// The first cells do not show the order.
    #[error("the first cells alone need an order")]
    NoOrder,
    /// No method takes given cells at this order.
    #[error("given cells need an order up to {MOST_GIVEN_ORDER}, not {0}")]
    Large(usize),
    /// No grid has this order.
    #[error(transparent)]
    Shape(#[from] ShapeError),
}

/// Reads integers and ranges, between commas or spaces.
///
/// ```
/// assert_eq!(bimagic::formats::read_ranges("-2..1, 7")?, [-2, -1, 0, 1, 7]);
/// # Ok::<(), bimagic::formats::NotationError>(())
/// ```
pub fn read_ranges(text: &str) -> Result<Vec<Entry>, NotationError> {
    let mut numbers = Vec::new();
    for item in words(&checked(text, "+-.,")?) {
        let (first, last) = item.split_once("..").unwrap_or((item, item));
        let integer =
            |text: &str| text.parse().ok().filter(|it: &Entry| it.unsigned_abs() < 10_u128.pow(38));
        let (first, last) =
            integer(first).zip(integer(last)).ok_or_else(|| NotationError::Item(item.into()))?;
        if first > last {
            return Err(NotationError::EmptyRange(item.into()));
        }
        if numbers.len() as u128 + last.abs_diff(first) >= MOST_NUMBERS as u128 {
            return Err(NotationError::TooMany(item.into()));
        }
        numbers.extend(first..=last);
    }
    Ok(numbers)
}

/// Reads the first cells of a grid, with `.` or `_` for an empty one and `/` to begin the next row.
///
/// ```
/// let given = bimagic::formats::read_first_cells("14 3 . 79 / 5", Some(16))?;
/// assert_eq!(given.given().count(), 4);
/// # Ok::<(), bimagic::formats::NotationError>(())
/// ```
pub fn read_first_cells(text: &str, order: Option<usize>) -> Result<Partial, NotationError> {
    let (text, mut cells) = (checked(text, "+-._,/")?, Vec::new());
    let order = order.ok_or(NotationError::NoOrder)?;
    if !(1..=MAX_ORDER).contains(&order) {
        return Err(ShapeError::Order(order).into());
    }
    if order > MOST_GIVEN_ORDER {
        return Err(NotationError::Large(order));
    }
    for (row, text) in (1..).zip(text.split('/')) {
        if row > order {
            return Err(NotationError::Rows(order));
        }
        for word in words(text) {
            let entry = (word != "." && word != "_").then(|| word.parse()).transpose();
            cells.push(entry.map_err(|_| NotationError::Cell(word.into()))?);
        }
        if cells.len() > row * order {
            return Err(NotationError::Cells(row, order));
        }
        cells.resize(row * order, None);
    }
    cells.resize(order * order, None);
    Ok(Partial::new(order, cells)?)
}

/// The text that [`read_ranges`] reads as these numbers.
pub(crate) fn write_ranges(numbers: &[Entry]) -> String {
    let run = |run: &[Entry]| match run {
        [first, .., last] => format!("{first}..{last}"),
        _ => run.iter().join(""),
    };
    numbers.chunk_by(|a, b| a.checked_add(1) == Some(*b)).map(run).join(",")
}

/// The text that [`read_first_cells`] reads as this grid.
pub(crate) fn write_first_cells(grid: &Partial) -> String {
    let text = |cell| grid.get(cell).map_or_else(|| ".".into(), |entry| entry.to_string());
    let row = |row| (0..grid.order()).map(|column| text(Cell::new(row, column))).join(" ");
    let rows =
        (0..grid.order()).map(|it| row(it).trim_end_matches([' ', '.']).to_owned()).join(" / ");
    match rows.trim_end_matches([' ', '/']) {
        "" => "/".into(),
        rows => rows.into(),
    }
}

/// The text with plain minus signs, if it has only digits, spaces and these `marks`.
fn checked(text: &str, marks: &str) -> Result<String, NotationError> {
    let text = text.replace('−', "-");
    let is_known = |c: char| c.is_ascii_digit() || c.is_whitespace() || marks.contains(c);
    if text.chars().all(is_known) { Ok(text) } else { Err(NotationError::Foreign) }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}
