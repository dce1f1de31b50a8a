//! A cell: what it holds, how it is spelled and where it stands.

use bimagic_grid::Entry;

use crate::error::{Hint, ReadError, quote};
use crate::format::Format;
use crate::number::{self, Flaw, all_digits};
use crate::options::{Decimal, ReadOptions};

/// The marks that always leave a cell empty.
const EMPTY: [&str; 8] = [".", "_", "None", "null", "NA", "Null", "NaN", "nan"];

/// The marks that do so in a partial grid that has none of those.
pub(crate) const STAND_INS: [char; 6] = ['x', 'X', '*', '?', '-', '·'];

/// The letters of Wanless's catalogues, from 1.
pub(crate) const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Number,
    Empty,
    /// One of [`STAND_INS`], where a partial grid is wanted.
    StandIn,
    Letter,
    /// Makes sense only as one cell a character, such as `0123456789ab` or `53..7`.
    Run,
    /// A symbol, or prose.
    Word,
    Bad(Flaw),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell<'a> {
    pub kind: Kind,
    /// Its number, or else 0.
    pub value: Entry,
    pub text: &'a str,
    /// What parts it from the cell before.
    pub gap: &'a str,
    /// Where it starts in the text of its row.
    pub start: usize,
    /// Its column, with empty fields counted too.
    pub field: usize,
}

impl<'a> Cell<'a> {
    pub fn new(text: &'a str, start: usize, options: &ReadOptions) -> Self {
        let (kind, value) = match number::parse(text) {
            Some(Ok(value)) => (Kind::Number, value),
            Some(Err(_)) if all_digits(text) => (Kind::Run, 0),
            Some(Err(flaw)) if !options.says(Format::Mckay) => (Kind::Bad(flaw), 0),
            _ => (kind_of_symbol(text, options), 0),
        };
        Self { kind, value, text, gap: "", start, field: 0 }
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_number(&self) -> bool {
        self.kind == Kind::Number
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Letter)
    }

    pub fn is_empty(&self) -> bool {
        matches!(self.kind, Kind::Empty | Kind::StandIn)
    }

    /// Whether it can be an entry as it stands. Letters can only in a partial grid: in a whole one
    /// they must prove themselves by making a Latin square.
    pub fn is_entry(&self, options: &ReadOptions) -> bool {
        let is_letter = self.kind == Kind::Letter && self.text.is_ascii();
        self.is_number() || self.is_empty() || is_letter && options.allows_empty
    }

    /// Whether it is an integer with too many digits. It may still be a run.
    pub fn is_too_long(&self) -> bool {
        self.kind == Kind::Bad(Flaw::TooLong) || self.kind == Kind::Run && all_digits(self.text)
    }

    /// Whether this word introduces what follows, as `A:` and `=` do.
    pub fn introduces(&self) -> bool {
        self.text.ends_with([':', '='])
    }

    /// Whether this word is one number with a mark on it: `(4)`, `4†`, `\hat4` or `f(4)`.
    pub fn is_marked_number(&self) -> bool {
        if self.kind != Kind::Word || self.introduces() {
            return false;
        }
        let mut commands = self.text.split('\\');
        let start = commands.next().unwrap_or_default();
        let argument = start.trim_start_matches(char::is_alphabetic).strip_prefix('(');
        let mut bare = argument.unwrap_or(start).to_owned();
        bare.extend(commands.map(|command| command.trim_start_matches(char::is_alphabetic)));
        self.text.matches('(').count() <= self.text.matches(')').count()
            && all_digits(bare.trim_matches(|c: char| !c.is_alphanumeric()))
    }

    /// Why this is not an entry.
    pub fn fault(&self, line: usize) -> ReadError {
        let why = match self.kind {
            _ if self.text.contains(char::REPLACEMENT_CHARACTER) => Flaw::Undecodable.words(),
            Kind::Bad(flaw) => flaw.words(),
            _ if self.is_too_long() => Flaw::TooLong.words(),
            Kind::Empty => "leaves a cell empty, but a whole grid is needed",
            _ => "is not a number",
        };
        let error = ReadError::at(line, format!("{} {why}", quote(self.text)));
        if self.kind != Kind::Bad(Flaw::DecimalsOrThousands) {
            return error;
        }
        let mut marks = [Decimal::Point, Decimal::Comma].map(Hint::Decimal);
        if self.text.contains(',') {
            marks.reverse();
        }
        error.or("for decimals", marks[0]).or("for thousands", marks[1])
    }
}

fn kind_of_symbol(text: &str, options: &ReadOptions) -> Kind {
    let is_single = text.chars().nth(1).is_none();
    if options.says(Format::Mckay) && text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        Kind::Run
    } else if EMPTY.contains(&text) {
        Kind::Empty
    } else if options.allows_empty && is_single && text.starts_with(STAND_INS) {
        Kind::StandIn
    } else if is_single && text.starts_with(char::is_alphabetic) {
        Kind::Letter
    } else if matches!(text, "…" | "⋯" | "⋮" | "⋱") || text == "..." && !options.allows_empty
    {
        Kind::Bad(Flaw::Ellipsis)
    } else if text.starts_with('\\') && text.contains("frac") && !text.contains("frak") {
        Kind::Bad(Flaw::Fraction)
    } else if text.contains(char::REPLACEMENT_CHARACTER) && !text.contains(char::is_alphabetic) {
        Kind::Bad(Flaw::Undecodable)
    } else if text.contains(number::MARKUP) {
        Kind::Bad(Flaw::Marked)
    } else if is_full_run(text) || is_letter_row(text) || is_gapped_run(text, options) {
        Kind::Run
    } else {
        Kind::Word
    }
}

/// Whether a word is a row of a Latin square, or a whole one, by the symbols that it uses.
fn is_full_run(text: &str) -> bool {
    let symbols = text.chars().try_fold(0u64, |set, c| Some(set | 1 << c.to_digit(36)?));
    let Some(symbols @ 1..) = symbols else { return false };
    let order = if text.len() > 36 { text.len().isqrt() } else { text.len() };
    match (symbols.trailing_zeros(), symbols.ilog2() as usize) {
        (0..10, largest) => order >= 10 && largest <= order,
        _ => (3..=26).contains(&order) && symbols == ((1 << order) - 1) << 10,
    }
}

/// The entries of a row as Wanless writes it, with 0 for a backtick: n letters of the first n.
pub(crate) fn letter_row(text: &str) -> Option<Vec<Entry>> {
    let letters = LETTERS.get(..text.len())?;
    let entry = |c: char| if c == '`' { Some(0) } else { Some(letters.find(c)? as Entry + 1) };
    text.chars().map(entry).collect()
}

fn is_letter_row(text: &str) -> bool {
    text.len() > 2 && (text.len() > 26 || text.contains('`')) && letter_row(text).is_some()
}

/// Whether a word is a run with empty cells, as `53..7`, `9xx` and `A.3..F` are.
fn is_gapped_run(text: &str, options: &ReadOptions) -> bool {
    let is_mark = |c: char| {
        c.is_ascii_digit() || "._".contains(c) || options.allows_empty && STAND_INS.contains(&c)
    };
    let is_lettered = || {
        let is_in_reach = |c: char| c.to_digit(36).is_some_and(|it| it as usize <= text.len() + 9);
        options.allows_empty
            && text.chars().all(|c| is_mark(c) || is_in_reach(c))
            && !(text.contains(char::is_lowercase) && text.contains(char::is_uppercase))
            && (text.trim_end_matches('.').contains(['.', '_'])
                || text.ends_with("..")
                || text.contains('0') && text.len() > 9 && !text.contains(char::is_lowercase))
    };
    text.chars().all(is_mark) || is_lettered()
}
