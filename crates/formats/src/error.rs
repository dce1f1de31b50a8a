//! What a reader says besides grids: why it stopped, and what it passed over.

use std::fmt;

use crate::format::Format;
use crate::options::{Decimal, ReadOptions};

/// Why some input was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}", line.map(|line| format!("line {line}: ")).unwrap_or_default(), self.words(Hint::words))]
#[non_exhaustive]
pub struct ReadError {
    /// The line at fault, counted from 1; `None` if the fault is the whole input's.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
    /// The ways to read it nonetheless.
    pub remedies: Vec<Remedy>,
}

/// Something that a reader skipped or assumed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The first line that it applies to, counted from 1.
    pub line: usize,
    /// What was skipped or assumed.
    pub text: String,
    /// The other ways to read it.
    pub remedies: Vec<Remedy>,
}

/// One way to read some input, and what the reader must be told for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remedy {
    /// When it is the right way, such as "for grids side by side".
    pub purpose: String,
    /// What to tell the reader. They go together.
    pub hints: Vec<Hint>,
}

/// Something that a user can say about the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// Its form.
    Format(Format),
    /// The order of its grids.
    Order(usize),
    /// The mark before its decimals.
    Decimal(Decimal),
    /// Only so many grids are wanted, from the first on.
    First(usize),
}

impl Hint {
    /// The hint in plain words.
    pub fn words(self) -> String {
        match self {
            Self::Format(format) => format!("format {format}"),
            Self::Order(order) => format!("order {order}"),
            Self::Decimal(mark) => format!("decimal {}", mark.name()),
            Self::First(grids) => format!("a limit of {}", count(grids, "grid")),
        }
    }
}

impl Remedy {
    pub(crate) fn new(purpose: impl Into<String>, hints: &[Hint]) -> Self {
        Self { purpose: purpose.into(), hints: hints.to_vec() }
    }

    /// `options` with its hints taken. [`Hint::First`] is left to the caller.
    pub fn applied_to(&self, mut options: ReadOptions) -> ReadOptions {
        for hint in &self.hints {
            match *hint {
                Hint::Format(format) => options.format = Some(format),
                Hint::Order(order) => options.order = Some(order),
                Hint::Decimal(mark) => options.decimal = Some(mark),
                Hint::First(_) => {}
            }
        }
        options
    }
}

fn with_remedies(text: &str, remedies: &[Remedy], spell: &dyn Fn(Hint) -> String) -> String {
    let mut words = text.to_owned();
    for remedy in remedies {
        let hints: Vec<_> = remedy.hints.iter().map(|&hint| spell(hint)).collect();
        words += &format!("; {}, give {}", remedy.purpose, hints.join(" "));
    }
    words
}

impl ReadError {
    /// The cause and the remedies, with each hint as `spell` gives it: as a flag, say.
    pub fn words(&self, spell: impl Fn(Hint) -> String) -> String {
        with_remedies(&self.cause, &self.remedies, &spell)
    }

    /// The same after the name of its file, and its line.
    pub fn words_in(&self, file: &str, spell: impl Fn(Hint) -> String) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        format!("{file}{line}: {}", self.words(spell))
    }

    pub(crate) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into(), remedies: Vec::new() }
    }

    pub(crate) fn whole(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string(), remedies: Vec::new() }
    }

    pub(crate) fn or(mut self, purpose: &str, hint: Hint) -> Self {
        self.remedies.push(Remedy::new(purpose, &[hint]));
        self
    }
}

impl Note {
    /// The text and the remedies, with each hint as `spell` gives it.
    pub fn words(&self, spell: impl Fn(Hint) -> String) -> String {
        with_remedies(&self.text, &self.remedies, &spell)
    }

    pub(crate) fn new(line: usize, text: impl Into<String>) -> Self {
        Self { line, text: text.into(), remedies: Vec::new() }
    }

    pub(crate) fn or(mut self, purpose: &str, hints: &[Hint]) -> Self {
        self.remedies.push(Remedy::new(purpose, hints));
        self
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.words(Hint::words))
    }
}

pub(crate) type Result<T, E = ReadError> = std::result::Result<T, E>;

/// Collects notes: the first few on each topic in full, and the rest as a count.
#[derive(Default)]
pub(crate) struct Notes {
    pub fresh: Vec<Note>,
    topics: Vec<Topic>,
}

struct Topic {
    name: &'static str,
    count: usize,
    first_left_out: usize,
}

impl Notes {
    const IN_FULL: usize = 3;

    pub fn add(&mut self, name: &'static str, note: Note) {
        let index = self.topics.iter().position(|known| known.name == name).unwrap_or_else(|| {
            self.topics.push(Topic { name, count: 0, first_left_out: 0 });
            self.topics.len() - 1
        });
        let topic = &mut self.topics[index];
        topic.count += 1;
        if topic.count <= Self::IN_FULL {
            self.fresh.push(note);
        } else if topic.first_left_out == 0 {
            topic.first_left_out = note.line;
        }
    }

    pub fn add_all(&mut self, notes: Vec<(&'static str, Note)>) {
        for (topic, note) in notes {
            self.add(topic, note);
        }
    }

    pub fn skipped(&mut self, line: usize, text: &str) {
        self.add("skipped text", Note::new(line, format!("skipped {}", quote(text))));
    }

    pub fn finish(&mut self) {
        for topic in self.topics.drain(..).filter(|topic| topic.count > Self::IN_FULL) {
            let text =
                format!("{} more on {}, from here on", topic.count - Self::IN_FULL, topic.name);
            self.fresh.push(Note::new(topic.first_left_out, text));
        }
    }
}

/// The start of some input, safe to show on a terminal.
pub(crate) fn quote(text: &str) -> String {
    let mut chars = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = chars.by_ref().take(48).collect();
    format!("`{start}{}`", if chars.next().is_some() { "..." } else { "" })
}

/// A number with its noun: `1 row`, `2 rows`, `3 entries`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    match (number, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "entry") => format!("{number} entries"),
        _ => format!("{number} {noun}s"),
    }
}
