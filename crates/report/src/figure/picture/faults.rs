//! The failing lines of a grid. The verifier judges them; it names the first, and a picture marks them all.

use bimagic_grid::{BoxShape, Line, Partial};
use bimagic_verify::{Analysis, Pair, Sum};
use itertools::Itertools;

use crate::figure::text::numeral;

/// One sum for each line.
#[derive(Clone, Debug)]
pub(super) struct Sums {
    /// `S₁`, `S₂` and so on.
    pub name: String,
    pub of_lines: Vec<(Line, Sum)>,
    /// The sum that a line should have.
    pub due: String,
    pub failing: Vec<Line>,
}

impl Sums {
    /// Those of one power of the entries.
    pub fn new(analysis: &Analysis, power: u8) -> Self {
        let (of_lines, due) = analysis.judged_sums(power);
        let index = char::from_u32(u32::from('₀') + u32::from(power)).unwrap_or_default();
        let failing = of_lines.iter().filter(|(_, sum)| *sum != due).map(|it| it.0).collect();
        Self { name: format!("S{index}"), of_lines, due: shown(&due), failing }
    }

    /// Those of the products of a pair's digits.
    pub fn of_products(pair: &Pair) -> Self {
        Self {
            name: "Σab".into(),
            of_lines: pair.lines().map(|it| (it.line, it.products.into())).collect(),
            due: pair.needed_products().to_string(),
            failing: pair.lines().filter(|it| !it.is_bimagic()).map(|it| it.line).collect(),
        }
    }

    fn mostly_agree(&self) -> bool {
        2 * self.failing.len() < self.of_lines.len()
    }
}

/// A sum as a picture shows it. One too long to read keeps its two ends and says how long it is.
pub(super) fn shown(sum: &Sum) -> String {
    let text = numeral(sum);
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    if digits <= 24 {
        return text;
    }
    let head: String = text.split_inclusive(',').take(2).collect();
    format!("{head}…{} ({digits} digits)", &text[text.len() - 8..])
}

/// The plain sums, then those of squares and of cubes for as long as most lines agree.
pub(super) fn sums_that_mostly_agree(analysis: &Analysis) -> Vec<Sums> {
    let mut sums = vec![Sums::new(analysis, 1)];
    if sums[0].mostly_agree() {
        sums.extend((2..=3).map(|power| Sums::new(analysis, power)).take_while(Sums::mostly_agree));
    }
    sums
}

/// The rows and columns that hold an entry twice among the filled cells of a partial grid.
pub(super) fn lines_with_given_repeats(grid: &Partial) -> Vec<Line> {
    let given = |line: Line| line.cells(grid.order()).filter_map(|cell| grid.get(cell));
    Line::all(grid.order())
        .take(2 * grid.order())
        .filter(|&line| !given(line).all_unique())
        .collect()
}

/// Whether a partial grid has no more than n symbols, and none twice in a box.
pub(super) fn may_be_sudoku(grid: &Partial, shape: BoxShape) -> bool {
    let has_few_symbols = grid.given().map(|(_, entry)| entry).unique().count() <= grid.order();
    has_few_symbols && shape.boxes().all(|cells| cells.filter_map(|it| grid.get(it)).all_unique())
}
