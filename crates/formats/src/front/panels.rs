//! The front end for the printouts of R, pandas, MATLAB and Octave, which cut a wide table into panels
//! of columns.

use bimagic_grid::MAX_ORDER;

use super::input::{Input, Piece, without_row_number};
use crate::error::{ReadError, Result};

/// The line over a panel.
enum Header {
    /// `[,7] [,8]` or `Columns 7 through 8`, and whether it starts at the first column.
    Matrix(bool),
    /// So many names of columns, whose rows start with an index. R's own names, `V7 V8`, have a first
    /// and a last number, and pandas ends every header but the last with a backslash.
    Frame { names: usize, numbers: Option<[u64; 2]>, goes_on: bool },
}

impl Header {
    fn of(text: &str) -> Self {
        let words = || text.trim().trim_end_matches(['\\', ':']).split_whitespace();
        let column = match words().take(5).collect::<Vec<_>>()[..] {
            ["Columns", column, "through" | "and", _] | ["Column", column] => Some(column),
            [first, ..] => first.strip_prefix("[,").and_then(|it| it.strip_suffix(']')),
            [] => None,
        };
        if let Some(column) = column.filter(|it| it.parse::<u32>().is_ok()) {
            return Self::Matrix(column == "1");
        }
        let mut numbers =
            words().map(|name| name.strip_prefix(['V', 'X'])?.parse::<u32>().ok().map(u64::from));
        let first = numbers.next().flatten();
        let last = first.and_then(|first| {
            numbers.try_fold(first, |last, next| next.filter(|&it| it == last + 1))
        });
        let goes_on = text.trim_end().ends_with(" \\") && !text.contains([',', '&', '[', '{', '(']);
        Self::Frame { names: words().count(), numbers: first.zip(last).map(Into::into), goes_on }
    }

    fn is_continued_by(&self, next: &Self) -> bool {
        match (self, next) {
            (Self::Matrix(_), Self::Matrix(is_first)) => !is_first,
            (Self::Frame { goes_on: true, .. }, Self::Frame { names, .. }) => *names > 0,
            (Self::Frame { numbers: Some(last), .. }, Self::Frame { numbers: Some(next), .. }) => {
                last[1] + 1 == next[0]
            }
            _ => false,
        }
    }

    /// The cells of a line, if it is a row under this header.
    fn row<'a>(&self, text: &'a str) -> Option<&'a str> {
        let text = text.trim();
        match self {
            Self::Matrix(_) => {
                let row = without_row_number(text);
                (row.len() < text.len()
                    || row.starts_with(|c: char| c.is_ascii_digit() || c == '-')
                    || row.starts_with("NaN"))
                .then_some(row)
            }
            Self::Frame { names, .. } => {
                let (_, row) = text.split_once(' ').filter(|_| !text.ends_with('\\'))?;
                (row.split_whitespace().count() == *names).then_some(row)
            }
        }
    }
}

/// Puts back the joined rows of the printout that starts with this line; `false` if none does.
pub(super) fn feed(line: usize, text: &str, input: &mut Input) -> Result<bool> {
    let start = text.trim_start();
    if start.starts_with("1.0e") && text.trim_end().ends_with('*') {
        return Err(ReadError::at(
            line,
            "the numbers below are scaled and rounded; print them with mat2str",
        ));
    } else if !["[,", "Column", "V", "X"].iter().any(|it| start.starts_with(it))
        && !text.trim_end().ends_with('\\')
    {
        return Ok(false);
    }
    let mut header = Header::of(text);
    if let Header::Frame { numbers, goes_on: false, .. } = header
        && !numbers.is_some_and(|[first, last]| first <= 1 && last > first)
    {
        return Ok(false);
    }
    let mut rows: Vec<(usize, String)> = Vec::new();
    for panel in 0.. {
        let (blank, mut count) = (input.blank_lines(0)?, 0);
        while let Some((line, text)) = input.peek(blank + count)?.filter(|_| count <= MAX_ORDER) {
            match (header.row(text), rows.get_mut(count)) {
                (Some(row), Some((_, start))) => start.extend([" ", row]),
                (Some(row), None) if panel == 0 => rows.push((line, row.into())),
                _ => break,
            }
            count += 1;
        }
        if rows.is_empty() {
            return Ok(false);
        }
        input.skip(blank + count);
        let blank = input.blank_lines(0)?;
        match input.peek(blank)?.map(|(_, text)| Header::of(text)) {
            Some(next) if header.is_continued_by(&next) => header = next,
            _ => break,
        }
        input.skip(blank + 1);
    }
    let mut pieces = vec![Piece::End];
    for (line, row) in rows {
        pieces.push(Piece::Text(line, row));
    }
    pieces.push(Piece::End);
    input.put_back(pieces);
    Ok(true)
}
