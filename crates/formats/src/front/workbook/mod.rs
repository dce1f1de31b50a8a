//! The front end for workbooks: what their owner sees, sheet after sheet.
//!
//! Line k is row k of the first sheet, so that messages point to the right place.

mod markup;
mod spoilt;

use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, Reader, SheetVisible, Sheets, Xlsx, XlsxError};
use markup::Markup;

use super::input::Piece;
use crate::error::{Note, Notes, ReadError, Result, quote};
use crate::source::{MAX_HELD, too_large_workbook};
use crate::table::row::Origin;

/// Excel keeps 15 digits, so a number from here up may not be the one that was typed.
const INEXACT: f64 = 1e15;

/// Rows are filled out with empty fields up to this width, and so many empty rows are kept together.
const MAX_EMPTY: u32 = 128;

type Bytes<'a> = Cursor<&'a [u8]>;

/// A cell that shows something. Its row and column are counted from 0.
struct SheetCell {
    place: (u32, u32),
    text: String,
    is_number: bool,
    is_formula: bool,
    /// Why it cannot be an entry, though it stands for a number.
    flaw: Option<&'static str>,
}

impl SheetCell {
    fn new(place: (u32, u32), value: &Data) -> Self {
        let (text, size) = match *value {
            Data::Float(number) => (number.to_string(), Some(number)),
            Data::Int(number) => (number.to_string(), Some(number as f64)),
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
                ("date".into(), None)
            }
            _ => (value.to_string().replace(char::is_control, " "), None),
        };
        let flaw = match value {
            Data::Error(_) => Some("holds an error in place of a number"),
            _ => size
                .filter(|size| size.abs() >= INEXACT)
                .map(|_| "holds over 15 digits, which Excel rounds; enter it as text"),
        };
        Self { place, text, is_number: size.is_some() || flaw.is_some(), is_formula: false, flaw }
    }
}

/// The rows of a workbook. What is left out of them is told in `notes`.
pub(super) fn pieces(bytes: &[u8], notes: &mut Notes) -> Result<Vec<Piece>> {
    // calamine trusts some of the offsets in a file.
    let read = std::panic::AssertUnwindSafe(|| read(bytes, notes));
    std::panic::catch_unwind(read).unwrap_or_else(|_| Err(unreadable("it is damaged")))
}

fn read(bytes: &[u8], notes: &mut Notes) -> Result<Vec<Piece>> {
    let mut workbook =
        calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut pieces, mut first_line, mut room) = (Vec::new(), 1, MAX_HELD);
    for sheet in workbook.sheets_metadata().to_vec() {
        let name = quote(&sheet.name);
        let mut note = |text: String| notes.add("sheets", Note::new(first_line, text));
        if sheet.visible != SheetVisible::Visible {
            note(format!("skipped the hidden sheet {name}"));
            continue;
        }
        let at =
            |(row, column): (u32, u32)| format!("row {}, column {} of {name}", row + 1, column + 1);
        let mut cells = if let Sheets::Xlsx(workbook) = &mut workbook {
            shown_cells(workbook, bytes, &sheet.name, &at, &mut note)?
        } else {
            let range = workbook.worksheet_range(&sheet.name).map_err(unreadable)?;
            let (top, left) = range.start().unwrap_or_default();
            range
                .used_cells()
                .map(|(row, column, value)| {
                    SheetCell::new((top + row as u32, left + column as u32), value)
                })
                .collect()
        };
        if !cells.is_sorted_by(|a, b| a.place < b.place) {
            return Err(unreadable("cells out of order"));
        }
        if let Some((first, flaw)) = cells.iter().find_map(|cell| Some((cell.place, cell.flaw?))) {
            let numbers = cells
                .iter()
                .filter(|cell| cell.is_number)
                .map(|cell| (cell.place, cell.flaw.is_some()));
            if let Some(place) = spoilt::inside_a_grid(&numbers.collect::<Vec<_>>()) {
                let flaw = cells.iter().find(|cell| cell.place == place).and_then(|cell| cell.flaw);
                return Err(ReadError::whole(format!(
                    "{} {}",
                    at(place),
                    flaw.unwrap_or_default()
                )));
            }
            note(format!(
                "skipped {} and any like it: it {}",
                at(first),
                flaw.split(';').next().unwrap_or(flaw)
            ));
            cells.retain(|cell| cell.flaw.is_none());
        }
        append(&cells, first_line, &mut pieces, &mut room)?;
        first_line += cells.last().map_or(0, |cell| cell.place.0 as usize + 2);
    }
    Ok(pieces)
}

/// The cells of a sheet of an xlsx file that hold something. Its hidden rows and columns are closed up.
fn shown_cells(
    workbook: &mut Xlsx<Bytes>,
    bytes: &[u8],
    name: &str,
    at: &dyn Fn((u32, u32)) -> String,
    note: &mut dyn FnMut(String),
) -> Result<Vec<SheetCell>> {
    let mut reader = match workbook.worksheet_cells_reader(name) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
        reader => reader.map_err(unreadable)?,
    };
    let markup = Markup::of(bytes, name).map_err(unreadable)?;
    let (mut cells, mut size, mut has_hidden) = (Vec::new(), 0, false);
    for index in 0.. {
        let mut cell = match reader.next_cell() {
            Ok(Some(cell)) => SheetCell::new(cell.get_position(), &cell.get_value().clone().into()),
            Ok(None) => break,
            // An error that is newer than calamine, such as #SPILL!.
            Err(XlsxError::CellError(_)) => {
                let found = markup.errors.binary_search_by_key(&index, |&(cell, _)| cell);
                let (_, place) =
                    markup.errors[found.map_err(|_| unreadable("a cell has no place"))?];
                SheetCell::new(place, &Data::Error(calamine::CellErrorType::Value))
            }
            Err(why) => return Err(unreadable(why)),
        };
        cell.is_formula = markup.formulas.binary_search(&index).is_ok();
        let (row, column) = cell.place;
        size += cell.text.len() + size_of::<SheetCell>() / 8;
        if size > MAX_HELD {
            return Err(too_large_workbook());
        } else if cell.text.is_empty() && !cell.is_formula {
            continue;
        } else if markup.hidden_rows.binary_search(&row).is_ok()
            || markup.hidden_columns.iter().any(|it| it.contains(&column))
        {
            has_hidden = true;
        } else {
            cells.push(cell);
        }
    }
    // Programs that cannot calculate store no result, or store 0 for every formula and ask for the
    // workbook to be calculated when it is opened.
    let mut formulas = cells.iter().filter(|cell| cell.is_formula);
    let all_zero = markup.is_uncalculated && formulas.clone().all(|cell| cell.text == "0");
    if let Some(cell) = formulas.find(|cell| all_zero || cell.text.is_empty()) {
        let cause = "holds a formula that was never calculated; open the workbook in a spreadsheet program, recalculate it and save it";
        return Err(ReadError::whole(format!("{} {cause}", at(cell.place))));
    }
    if has_hidden {
        note(format!("skipped the hidden rows and columns of {}", quote(name)));
        for (row, column) in cells.iter_mut().map(|cell| &mut cell.place) {
            *row -= markup.hidden_rows.partition_point(|hidden| hidden < row) as u32;
            let before = markup.hidden_columns.iter().filter(|hidden| hidden.end() < column);
            *column =
                column.saturating_sub(before.map(|hidden| hidden.clone().count() as u32).sum());
        }
    }
    Ok(cells)
}

/// Adds the rows of a sheet. `room` is how many more bytes they may take.
fn append(
    cells: &[SheetCell],
    first_line: usize,
    pieces: &mut Vec<Piece>,
    room: &mut usize,
) -> Result<()> {
    let last_column = cells.iter().map(|cell| cell.place.1.min(MAX_EMPTY)).max().unwrap_or(0);
    let tabs = |count: u32| "\t".repeat(count.min(1 << 15) as usize);
    let mut next_row = 0u32;
    for cells in cells.chunk_by(|a, b| a.place.0 == b.place.0) {
        let (row, mut text, mut column) = (cells[0].place.0, String::new(), 0);
        let line = |row: u32| first_line + row as usize;
        let empty_rows = next_row..row.min(next_row.saturating_add(MAX_EMPTY));
        let empty_bytes = empty_rows.len() * (size_of::<Piece>() + last_column as usize);
        pieces.extend(
            empty_rows.map(|row| Piece::Fields(line(row), tabs(last_column), Origin::Sheet)),
        );
        for cell in cells {
            text.extend([&tabs(cell.place.1 - column), &cell.text].map(String::as_str));
            column = cell.place.1;
        }
        text += &tabs(last_column.saturating_sub(column));
        *room = room.checked_sub(text.len() + empty_bytes).ok_or_else(too_large_workbook)?;
        pieces.push(match cells {
            // People paste whole lines into one cell.
            [cell] if cell.text.trim().contains([' ', ',']) => {
                Piece::Text(line(row), cell.text.clone())
            }
            _ => Piece::Fields(line(row), text, Origin::Sheet),
        });
        next_row = row.saturating_add(1);
    }
    pieces.push(Piece::End);
    Ok(())
}

fn unreadable(why: impl Display) -> ReadError {
    ReadError::whole(format!("this is not a readable workbook ({why}); save it as CSV"))
}
