//! The front end for lists in brackets, as Python, JSON, MATLAB, Mathematica, Sage, GAP, MiniZinc and
//! Essence write them.
//!
//! An innermost list is a row, and a list of rows is a table. Brackets in prose are left alone.

use std::mem::take;

use super::code::{self, not_followed};
use super::input::Input;
use super::plain;
use super::rings::{Rings, is_reduced};
use crate::blocks::Blocks;
use crate::error::{ReadError, Result};
use crate::source::MAX_LINE;
use crate::table::row::Origin;
use crate::table::side;

const BRACKETS: [char; 6] = ['[', '{', '(', ']', '}', ')'];
const OPENING: [char; 3] = ['[', '{', '('];
const MAX_DEPTH: usize = 64;

/// How many lines below an opening bracket are looked at to judge it.
const LINES_AHEAD: usize = 8;

/// Calls that only give a number its type, without the width that may end their names.
const CASTS: [&str; 7] = ["np.int", "np.uint", "np.float", "Integer", "ZZ", "int", "mpz"];

struct List {
    bracket: char,
    line: usize,
    rows: usize,
    /// The origin of its row, if it turns out to hold just one.
    origin: Origin,
    /// It is MiniZinc's `[| ... |]`, in which a bar ends a row.
    has_bars: bool,
    /// It holds what only looks like rows: the cycles of GAP's permutations, or sizes.
    has_no_rows: bool,
    /// It stands in code that may change it.
    is_changed: bool,
    is_quoted: bool,
    /// The code takes its integers modulo this number.
    modulus: Option<u32>,
    /// The longest row in it at any depth, and how many rows there are.
    width: usize,
    height: usize,
}

#[derive(Default)]
pub(super) struct Brackets {
    open: Vec<List>,
    /// The text since the last bracket, and the line that it starts on.
    text: String,
    text_line: usize,
    /// Sage is printing matrices side by side.
    side_by_side: bool,
    /// The last row ended its line without a comma, as a row of a printed matrix does.
    is_stacked: bool,
    rings: Rings,
}

impl Brackets {
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.open.is_empty()
    }

    /// Whether a blank line would be nothing but a gap.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.is_idle() && !self.side_by_side
    }

    pub fn finish(&self) -> Result<()> {
        match self.open.iter().rfind(|list| list.bracket != '(' || self.open.len() > 1) {
            Some(list) => {
                Err(ReadError::at(list.line, format!("this `{}` is never closed", list.bracket)))
            }
            None => Ok(()),
        }
    }

    /// Takes any line. One that is not part of a list goes on as a plain line.
    pub fn feed(
        &mut self,
        line: usize,
        text: &str,
        input: &mut Input,
        blocks: &mut Blocks,
    ) -> Result<()> {
        if self.is_idle() {
            self.rings.see(text);
        }
        if self.open.len() < 2 && (self.is_idle() || text.is_empty()) && !text.contains(BRACKETS) {
            if take(&mut self.side_by_side) {
                blocks.end()?;
            }
            return plain::line(line, text, Origin::Line, blocks);
        }
        let joined = continued(text, input)?;
        let mut rest = joined.as_deref().unwrap_or(text);
        while let Some(at) = rest.bytes().position(|byte| b"[]{}();|".contains(&byte)) {
            let mark = char::from(rest.as_bytes()[at]);
            self.append(line, &rest[..at])?;
            rest = &rest[at + 1..];
            if mark == '('
                && let Some(after) = self.wrapped_entry(rest)
            {
                rest = after;
                continue;
            }
            match mark {
                '[' | '{' | '('
                    if !self.is_idle() || starts_list(&self.text, mark, rest, input)? =>
                {
                    self.open_list(mark, line, rest, blocks)?
                }
                '|' if self.open.last().is_some_and(|list| list.has_bars) => {
                    self.end_row(Origin::Markup, blocks)?
                }
                _ if self.is_idle() || mark == '|' => {
                    self.append(line, mark.encode_utf8(&mut [0; 4]))?
                }
                // Essence may end a list with the range of its indices.
                ';' if rest.trim_start().starts_with("int(") => {
                    rest = rest.split_once(')').map_or("", |it| it.1)
                }
                ';' => self.end_row(Origin::Markup, blocks)?,
                // Sage prints a list of matrices with a comma after the last row of each.
                ']' if self.is_stacked && !self.side_by_side && rest.starts_with(',') => {
                    self.close_list(line, rest, blocks)?;
                    blocks.end()?;
                }
                ']' => match rest.trim_start_matches([',', ' ']).strip_prefix('[') {
                    Some(after) if is_spaced(&self.text) => {
                        self.text.push_str("      ");
                        (self.side_by_side, rest) = (true, after);
                    }
                    _ => self.close_list(line, rest, blocks)?,
                },
                _ => self.close_list(line, rest, blocks)?,
            }
        }
        self.append(line, rest)?;
        // A line break ends a row only as MATLAB has it: in the only list, and after no comma.
        let is_wrapped = self
            .open
            .last()
            .is_some_and(|list| list.has_bars || self.text.trim_end().ends_with(','));
        if self.open.len() > 1 || is_wrapped {
            self.text.push(' ');
            Ok(())
        } else {
            self.end_row(if self.is_idle() { Origin::Line } else { Origin::Markup }, blocks)
        }
    }

    /// Takes one entry in parentheses, if `rest` goes on with one, and gives the text after it.
    /// `(7)` and `np.int64(7)` are 7. Any other call, such as `sqrt(9)`, stays behind as a word.
    fn wrapped_entry<'a>(&mut self, rest: &'a str) -> Option<&'a str> {
        let parts = |c: char| c.is_whitespace() || ",;".contains(c) || BRACKETS.contains(&c);
        let (entry, after) = rest.split_at(rest.find(parts)?);
        let after = after.strip_prefix(')').filter(|_| !entry.is_empty())?;
        let before = self.text.trim_end_matches(|c| !parts(c)).len();
        let name = &self.text[before..];
        let is_cast = CASTS.contains(&name.trim_end_matches(|c: char| c.is_ascii_digit()));
        if !is_cast && (self.is_idle() || name == "c") {
            return None;
        }
        if (is_cast || name.is_empty()) && (after.is_empty() || after.starts_with(parts)) {
            self.text.replace_range(before.., entry);
        } else {
            self.text.extend(["(", entry, ")"]);
        }
        Some(after)
    }

    fn append(&mut self, line: usize, text: &str) -> Result<()> {
        if self.text.trim_start().is_empty() {
            self.text.clear();
            self.text_line = line;
        }
        self.text.push_str(text);
        if self.text.len() > MAX_LINE {
            return Err(ReadError::at(
                self.text_line,
                "this list is longer than the limit of 1 GiB",
            ));
        }
        Ok(())
    }

    fn open_list(
        &mut self,
        bracket: char,
        line: usize,
        rest: &str,
        blocks: &mut Blocks,
    ) -> Result<()> {
        if self.open.len() == MAX_DEPTH {
            return Err(ReadError::at(line, format!("brackets are nested over {MAX_DEPTH} deep")));
        }
        let mut origin = if self.is_idle() { Origin::Line } else { Origin::Markup };
        let mut has_no_rows = self.open.last().is_some_and(|outer| outer.has_no_rows);
        has_no_rows |= bracket == '[' && rest.starts_with(" (") && starts_cycle(&rest[2..])
            || bracket == '(' && is_product_of_cycles(rest);
        let is_changed = self.open.last().is_some_and(|outer| outer.is_changed)
            || !matches!(self.text.trim(), "" | ",") && code::acts_before(&self.text, bracket);
        let is_quoted =
            self.open.last().is_some_and(|outer| outer.is_quoted) || self.text.contains('\'');
        let is_code = self.text.contains(char::is_alphabetic);
        let mut modulus = self.open.last().and_then(|outer| outer.modulus);
        if self.is_idle() || is_code {
            modulus = self.rings.of_list(&self.text, rest).or(modulus);
        }
        if is_code {
            // The names of the functions that are called, such as `array` or R's `c`, are not prose.
            let before = self.text.len() - code::last_name(&self.text).len();
            let outer = self.text[..before].split(' ').filter(|word| word.find('(') > Some(0));
            let calls = outer.chain([&self.text[before..]]).collect::<String>().to_lowercase();
            has_no_rows |= code::takes_no_rows(&calls);
            if !calls.contains("array") && !calls.contains("matrix") {
                origin = plain::aside(&self.text);
            }
            if self.text[before..].starts_with(char::is_alphabetic) {
                self.text.truncate(before);
            }
        }
        let before = if matches!(origin, Origin::Aside(_)) {
            Origin::Aside(String::new())
        } else {
            origin.clone()
        };
        self.end_row(before, blocks)?;
        let has_bars = bracket == '[' && rest.starts_with('|');
        self.open.push(List {
            bracket,
            line,
            rows: 0,
            origin,
            has_bars,
            has_no_rows,
            is_changed,
            is_quoted,
            modulus,
            width: 0,
            height: 0,
        });
        Ok(())
    }

    fn close_list(&mut self, line: usize, rest: &str, blocks: &mut Blocks) -> Result<()> {
        let Some(list) = self.open.last() else { return Ok(()) };
        self.is_stacked = self.open.len() > 1 && rest.trim().is_empty() && is_spaced(&self.text);
        let goes_on = self.open.len() == 1 && rest.trim_start().starts_with(char::is_alphabetic);
        let origin = match &list.origin {
            _ if list.rows > 0 => Origin::Markup,
            Origin::Line if goes_on => Origin::Aside(String::new()),
            origin => origin.clone(),
        };
        self.end_row(origin, blocks)?;
        let Some(list) = self.open.pop() else { return Ok(()) };
        let holds_grid = (2..=list.height).contains(&list.width)
            || side(list.width) > Some(2)
            || list.width == 4 && rest.starts_with(").reshape");
        // The rows in a call such as `do.call(cbind, list(` come as lists of their own.
        let is_first_row = self.is_idle()
            && list.width > 2
            && rest.strip_prefix(',').is_some_and(|next| {
                next.matches("c(").nth(list.width - 2).is_some() || next.trim().is_empty()
            });
        if list.is_changed && (holds_grid || is_first_row)
            || holds_grid && code::acts_after(rest, list.is_quoted)
        {
            return Err(not_followed(line));
        } else if list.rows > 1 {
            self.side_by_side = false;
            blocks.end()?;
        }
        if let Some(outer) = self.open.last_mut() {
            // A list that holds any list ends a table, unless it is just a call's parentheses.
            outer.is_changed |= list.is_changed && list.modulus.is_some();
            outer.rows += if outer.bracket == '(' { 1 } else { 2 };
            (outer.width, outer.height) = (outer.width.max(list.width), outer.height + list.height);
        }
        Ok(())
    }

    fn end_row(&mut self, origin: Origin, blocks: &mut Blocks) -> Result<()> {
        let (mut text, line) = (take(&mut self.text), self.text_line);
        let list = self.open.last_mut();
        // A row of a partial grid may hold nothing but dots, and one of symbols no letter.
        let has_marks = list.is_some()
            && text.trim() != "..."
            && text.bytes().any(|byte| matches!(byte, b'.' | b'_' | b'"' | b'\'' | 128..));
        if has_marks || text.contains(char::is_alphanumeric) {
            let mut is_prose = false;
            if let Some(list) = list {
                list.rows += 1;
                text = written_out(&text).unwrap_or(text);
                // Parentheses may hold the arguments of a call.
                let width = fields(&text).filter(|it| list.bracket != '(' || is_number(it)).count();
                // Two numbers in other code are sizes, as in `np.zeros((3, 3))`.
                is_prose = list.has_no_rows || list.is_changed && width == 2;
                list.is_changed |= list.modulus.is_some_and(|it| !is_reduced(&text, it));
                if width > 1 && !list.has_no_rows {
                    (list.width, list.height) = (list.width.max(width), list.height + 1);
                }
                // Sage prints a row over a finite field as `[0 a a + 1 1]`.
                if text.contains('+') && !text.contains(',') {
                    text = text.replace(" + ", "+");
                }
            }
            let row =
                text.trim_end().strip_suffix(',').filter(|it| !it.ends_with(',')).unwrap_or(&text);
            if is_prose {
                blocks.prose(line, row)?
            } else {
                plain::line(line, row, origin, blocks)?
            }
        }
        text.clear();
        self.text = text;
        Ok(())
    }
}

/// The line joined to those that continue it, if any do. GAP and Mathematica break a line anywhere,
/// even within a number.
fn continued(text: &str, input: &mut Input) -> Result<Option<String>> {
    let mut joined = text.ends_with('\\').then(|| text.to_owned());
    while let Some(text) =
        joined.as_mut().filter(|text| text.ends_with('\\') && text.len() < MAX_LINE)
    {
        text.pop();
        let Some((_, next)) = input.peek(0)? else { break };
        text.push_str(next);
        input.skip(1);
    }
    Ok(joined)
}

/// Whether the text goes on as a cycle does after its `(`: with `1,2,3)`, or just `)`.
fn starts_cycle(text: &str) -> bool {
    text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',').starts_with(')')
}

/// Whether the text goes on like `1,2)(3,4,5)`, with no number twice, as no list of cells does.
fn is_product_of_cycles(text: &str) -> bool {
    let end = text.find(|c: char| !c.is_ascii_digit() && !",()".contains(c)).unwrap_or(text.len());
    let numbers: Vec<_> =
        text[..end].split([',', '(', ')']).filter(|it| !it.is_empty()).take(16).collect();
    text[..end].contains(")(") && (1..numbers.len()).all(|at| !numbers[..at].contains(&numbers[at]))
}

/// Whether only spaces part the entries of a row, as in a printed matrix.
fn is_spaced(row: &str) -> bool {
    !row.contains(',') && !row.contains(" .. ") && row.trim().contains(' ')
}

/// The numbers of a range, as GAP prints a row such as `[ 1 .. 3 ]` or `[ 3, 2 .. 1 ]`.
fn written_out(range: &str) -> Option<String> {
    let (start, last) = Some(range).filter(|it| it.contains('.'))?.split_once(" .. ")?;
    let number = |text: &str| text.trim().parse::<i16>().ok().map(i32::from);
    let (first, step) = match start.split_once(',') {
        Some((first, second)) => (number(first)?, number(second)? - number(first)?),
        None => (number(start)?, 1),
    };
    let steps = (number(last)? - first).checked_div(step).filter(|&steps| steps > 0)?;
    Some((0..=steps).map(|k| (first + k * step).to_string()).collect::<Vec<_>>().join(", "))
}

/// Whether a bracket opens data, and not a remark, a call or the body of a function. `before` and
/// `after` are the rest of its line.
fn starts_list(before: &str, bracket: char, after: &str, input: &mut Input) -> Result<bool> {
    let is_opening = |c: char| c.is_whitespace() || OPENING.contains(&c) || c == '|';
    let is_bare = after.chars().all(is_opening);
    let mut below = String::new();
    // A line that ends in a new list, or with its first entry, does not show what the list is.
    if is_bare || !after.contains(BRACKETS) && fields(after).count() == 1 {
        for index in 0..LINES_AHEAD {
            let Some((_, text)) = input.peek(index)? else { break };
            below.push(' ');
            below.extend(text.chars().take(256));
            if text.contains(']') {
                break;
            }
        }
    }
    if is_bare {
        let data = below.trim_start_matches(is_opening);
        let start = &data[..data.find(BRACKETS).unwrap_or(data.len())];
        let is_entry =
            start.starts_with(['"', '\'']) || fields(start).next().is_some_and(is_number);
        let is_call =
            ["array", "c"].contains(&start) || start.starts_with("np.") || CASTS.contains(&start);
        let is_nested = below.trim_start().starts_with(['[', '{']);
        return Ok(
            data.is_empty() || (is_entry || is_call || is_nested) && !start.contains([':', '='])
        );
    }
    let joined = (!below.is_empty()).then(|| [after, &below].concat());
    let text = joined.as_deref().unwrap_or(after);
    let (inside, rest) = text.split_at(text.find(BRACKETS).unwrap_or(text.len()));
    let (all, numbers) =
        (fields(inside).count(), fields(inside).filter(|it| is_number(it)).count());
    let is_nested = rest.starts_with(OPENING);
    // `range(1, 10)` is a call, but `c(4, 9, 2)` and `List(4, 9, 2)` are lists.
    let is_call =
        bracket == '(' && before.ends_with(char::is_alphanumeric) && !before.ends_with('c');
    let is_printed_row = bracket == '['
        && before.trim().is_empty()
        && rest.trim() == "]"
        && all > 2
        && !inside.contains(',');
    Ok(all == 0 && is_nested
        || numbers >= 2 + usize::from(is_call) && all <= numbers + 1 && !is_nested
        || inside.starts_with("np.")
        || is_nested && CASTS.contains(&inside)
        || is_printed_row)
}

fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', ';', '|']).filter(|field| !field.is_empty()).take(64)
}

/// Whether a field starts like a number, or stands for a missing one.
fn is_number(field: &str) -> bool {
    field.trim_start_matches(['-', '"', '\'']).starts_with(|c: char| c.is_ascii_digit())
        || ["None", "null", "Null", "NA", "NaN", "nan", ".", "_"].contains(&field)
}
