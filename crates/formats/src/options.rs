//! What a user can say about the input where it does not speak for itself.

use bimagic_grid::Entry;

use crate::format::Format;

/// What is known about the input beforehand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Its form.
    pub format: Option<Format>,
    /// The order of its grids.
    pub order: Option<usize>,
    /// The mark before its decimals.
    pub decimal: Option<Decimal>,
    /// What its partial grids are to become.
    pub puzzle: Puzzle,
    /// Whether partial grids are being asked for.
    pub(crate) allows_empty: bool,
}

/// What a partial grid is to become. It tells whether 0 and -1 can be entries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Puzzle {
    /// Anything. 0 or -1 is an empty cell if it fills more cells than a row has.
    #[default]
    Any,
    /// A Latin square on 1 to n or on 0 to n-1.
    Latin,
    /// A square of positive numbers.
    Positive,
    /// A square of distinct numbers.
    Distinct,
    /// A grid of the quadrant method, whose rows may stop short and whose last rows may be missing.
    Quadrant,
}

impl Puzzle {
    /// A square on these numbers, or else on 1 to n².
    pub fn of_square_on(numbers: Option<&[Entry]>) -> Self {
        let is_positive = numbers.into_iter().flatten().all(|&number| number > 0);
        if is_positive { Self::Positive } else { Self::Distinct }
    }
}

/// The mark before the decimals of a number. The other one groups its thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    /// `8.000` is eight, and `8,000` eight thousand.
    Point,
    /// `8,000` is eight, and `8.000` eight thousand.
    Comma,
}

impl ReadOptions {
    /// These options with the form given, or left to be recognised.
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// These options with the order given, or left to be recognised.
    pub fn order(self, order: impl Into<Option<usize>>) -> Self {
        Self { order: order.into(), ..self }
    }

    /// These options with the decimal mark given, or left to be recognised.
    pub fn decimal(self, decimal: impl Into<Option<Decimal>>) -> Self {
        Self { decimal: decimal.into(), ..self }
    }

    /// These options for partial grids of this kind.
    pub fn puzzle(self, puzzle: Puzzle) -> Self {
        Self { puzzle, ..self }
    }

    /// Whether grids of this order may be meant.
    pub(crate) fn admits(&self, order: usize) -> bool {
        self.order.is_none_or(|given| given == order)
    }

    pub(crate) fn says(&self, format: Format) -> bool {
        self.format == Some(format)
    }

    pub(crate) fn says_pairs(&self) -> bool {
        self.format.is_some_and(Format::holds_pairs)
    }

    /// Whether the format has one grid a line.
    pub(crate) fn says_lines(&self) -> bool {
        matches!(self.format, Some(Format::Line | Format::Mckay))
    }

    pub(crate) fn says_cells(&self) -> bool {
        matches!(self.format, Some(Format::Oa | Format::Triples))
    }
}

impl Decimal {
    /// The mark that has this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        [Self::Point, Self::Comma].into_iter().find(|it| it.name() == name)
    }

    /// `point` or `comma`.
    pub fn name(self) -> &'static str {
        if self == Self::Point { "point" } else { "comma" }
    }

    /// The line with no mark between thousands, and with decimals that leave no doubt.
    pub(crate) fn settle(self, line: &str) -> String {
        let [decimal, thousands] = if self == Self::Point { ['.', ','] } else { [',', '.'] };
        // In a line that has nothing else to part its numbers, commas do that.
        let commas_part = !line.trim().replace(", ", "").contains([';', '\t', ' ', '|', '&', '"']);
        let mut settled = String::with_capacity(line.len());
        for (at, c) in line.char_indices() {
            let digits =
                line[at + c.len_utf8()..].bytes().take(4).take_while(u8::is_ascii_digit).count();
            let is_within = digits > 0
                && settled.ends_with(|c: char| c.is_ascii_digit())
                && !(c == ',' && commas_part);
            match c {
                _ if is_within && c == thousands && digits == 3 => {}
                _ if is_within && c == decimal && line[at + 1..].starts_with("000") => {
                    settled.push_str(".0")
                }
                _ if is_within && c == decimal => settled.push('.'),
                _ => settled.push(c),
            }
        }
        settled
    }
}
