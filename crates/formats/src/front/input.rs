//! The lines that front ends read. They can look ahead, and put back what markup has turned into.

use std::collections::VecDeque;

use crate::error::Result;
use crate::number::all_digits;
use crate::source::{self, TextLines};
use crate::table::row::Origin;

pub(crate) enum Piece {
    /// A line as it came, which may be HTML.
    Raw(usize, String),
    /// A line of text that markup held.
    Text(usize, String),
    /// A row of a table, with a tab between its fields.
    Fields(usize, String, Origin),
    /// The start or the end of a table.
    End,
}

impl Piece {
    /// The row with these fields, in which any white space becomes a plain space.
    pub fn row(line: usize, fields: &[impl AsRef<str>]) -> Self {
        let mut text = String::new();
        for field in fields {
            for c in field.as_ref().trim().chars() {
                text.push(if c.is_control() { ' ' } else { c });
            }
            text.push('\t');
        }
        text.pop();
        Self::Fields(line, text, Origin::Markup)
    }

    /// Its line and its text, unless it is an end.
    pub fn text(&self) -> Option<(usize, &str)> {
        match self {
            Self::Raw(line, text) | Self::Text(line, text) | Self::Fields(line, text, _) => {
                Some((*line, text))
            }
            Self::End => None,
        }
    }
}

pub(crate) struct Input<'a> {
    pub lines: TextLines<'a>,
    pub ahead: VecDeque<Piece>,
    /// A fence of Markdown is open, within which knitr marks a program's output with `##`.
    pub is_fenced: bool,
}

impl Input<'_> {
    /// Reads on until there are more than `index` pieces ahead, or the input ends.
    fn fill(&mut self, index: usize) -> Result<()> {
        while self.ahead.len() <= index {
            let Some(line) = self.lines.next()? else { break };
            self.ahead.push_back(Piece::Raw(line.number, decoded(line.bytes)));
        }
        Ok(())
    }

    /// The line that many pieces ahead, as it came, if that piece is a line.
    pub fn peek_raw(&mut self, index: usize) -> Result<Option<(usize, &str)>> {
        self.fill(index)?;
        Ok(match self.ahead.get(index) {
            Some(Piece::Raw(line, text) | Piece::Text(line, text)) => Some((*line, text)),
            _ => None,
        })
    }

    /// The same without its margin and its comment.
    pub fn peek(&mut self, index: usize) -> Result<Option<(usize, &str)>> {
        let is_fenced = self.is_fenced;
        Ok(self
            .peek_raw(index)?
            .map(|(line, text)| (line, split_comment(without_margin(text, is_fenced)).0)))
    }

    /// How many blank lines come from that many pieces ahead, up to a few.
    pub fn blank_lines(&mut self, index: usize) -> Result<usize> {
        let mut count = 0;
        while count < 8 && self.peek(index + count)?.is_some_and(|(_, text)| text.trim().is_empty())
        {
            count += 1;
        }
        Ok(count)
    }

    /// Whether a number is known to come next, without reading ahead, which would leave the fast path.
    pub fn is_before_number(&self) -> bool {
        self.ahead.is_empty() && starts_with_number(self.lines.rest())
    }

    pub fn skip(&mut self, count: usize) {
        self.ahead.drain(..count);
    }

    /// Makes these pieces the next.
    pub fn put_back(&mut self, pieces: Vec<Piece>) {
        pieces.into_iter().rev().for_each(|piece| self.ahead.push_front(piece));
    }
}

#[inline]
pub(crate) fn starts_with_number(bytes: &[u8]) -> bool {
    matches!(bytes.trim_ascii_start(), [b'0'..=b'9' | b'-', ..])
}

pub(crate) fn decoded(bytes: &[u8]) -> String {
    source::plain_text(&String::from_utf8_lossy(bytes)).into_owned()
}

/// Removes what mail, interpreters, knitr and the OEIS put at the start of every line.
pub(crate) fn without_margin(text: &str, is_fenced: bool) -> &str {
    let rest = text.trim_start_matches(['>', ' ']);
    if let Some(example) = rest.strip_prefix("%e A") {
        return example.trim_start_matches(|c: char| c.is_ascii_digit());
    }
    let is_output = |rest: &&str| {
        is_fenced
            || rest.trim_start().starts_with("[,")
            || without_row_number(rest).len() < rest.len()
    };
    if let Some(output) = rest.strip_prefix("#>").or(rest.strip_prefix("##").filter(is_output)) {
        return output;
    }
    let after_dots = rest.trim_start_matches('.');
    match after_dots.strip_prefix(':') {
        Some(code) if after_dots.len() < rest.len() => code,
        _ if after_dots.trim_start().starts_with('[') => after_dots,
        // Spaces stay, since they may stand for cells.
        _ => text[..text.len() - rest.len()].rfind('>').map_or(text, |at| &text[at + 1..]),
    }
}

/// Removes R's `[3,]` or `[3]` from the start of a row.
pub(crate) fn without_row_number(text: &str) -> &str {
    match text.trim_start().strip_prefix('[').and_then(|rest| rest.split_once("] ")) {
        Some((number, row)) if all_digits(number.trim_end_matches(',')) && !row.contains('[') => {
            row
        }
        _ => text,
    }
}

/// Whether what looks like a comment is R's `%>%`, a remainder, or Mathematica's `// Transpose`.
fn is_operator(before: &str, rest: &str) -> bool {
    let (code, operand) = (before.trim_end(), rest.trim_start_matches(['%', '/', ' ']).trim_end());
    let is_inner_row = || code.starts_with([' ', '\t']) && code.matches(['{', '}']).count() == 2;
    let is_function = || {
        let name = operand.split(['[', '/', ';']).next().unwrap_or_default().trim_end();
        name.starts_with(char::is_uppercase) && name.bytes().all(|it| it.is_ascii_alphabetic())
    };
    !code.is_empty() && ["%>%", "%*%"].iter().any(|it| rest.starts_with(it))
        || code.ends_with(')') && all_digits(operand)
        || rest.starts_with("//")
            && code.ends_with(['}', ']'])
            && code.contains('}')
            && !is_inner_row()
            && is_function()
}

/// Parts a line from its comment. A spreadsheet's error, such as `#N/A` or `#REF!`, is not one.
pub(crate) fn split_comment(text: &str) -> (&str, &str) {
    let is_error = |rest: &str| {
        let after =
            rest[1..].trim_start_matches(|c: char| c.is_ascii_uppercase() || "/0".contains(c));
        rest.starts_with("#N/A") || rest.len() > after.len() + 3 && after.starts_with(['!', '?'])
    };
    let start = memchr::memchr3_iter(b'#', b'%', b'/', text.as_bytes()).find(|&at| {
        let (before, rest) = text.split_at(at);
        before.chars().next_back().is_none_or(char::is_whitespace)
            && (rest.starts_with('#') && !is_error(rest)
                || rest.starts_with('%')
                || rest.starts_with("//"))
            && !is_operator(before, rest)
    });
    text.split_at(start.unwrap_or(text.len()))
}
