//! What a picture shows: its grids, and the sums and marks that go with them.

use std::borrow::Cow;

use bimagic_grid::{BoxShape, Cell, Grid, Latin, Line, Partial};
use bimagic_verify::{Analysis, Pair};
use itertools::Itertools;

use super::faults::{self, Sums};
use crate::Error;
use crate::figure::colour::Colour;

/// A note names no more lines or pairs than this.
const MOST_NAMED: usize = 6;

/// A picture of a square or of a pair. Above order 32 it is a heat map.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    pub(super) grid: Cow<'a, Grid>,
    /// Which cells are filled, if not all are.
    pub(super) given: Option<&'a Partial>,
    /// The B of a pair.
    pub(super) mate: Option<&'a Grid>,
    pub(super) title: String,
    pub(super) boxes: Option<BoxShape>,
    pub(super) sums: Vec<Sums>,
    /// These two lists are in order, and without repeats.
    pub(super) failing: Vec<Line>,
    pub(super) highlighted: Vec<Cell>,
    /// Sets of cells, each with its tint.
    pub(super) outlined: Vec<(Vec<Cell>, Colour)>,
    pub(super) notes: Vec<String>,
    pub(super) is_heat_map: bool,
}

impl<'a> Picture<'a> {
    /// The highest power whose sums a picture shows.
    pub const MAX_DEGREE: u8 = 9;

    /// Above this order the entries would be too small to read on a page.
    pub const MAX_WRITTEN_ORDER: usize = 32;

    /// The entries of one grid, and nothing else yet.
    pub fn square(grid: &'a Grid) -> Self {
        Self::new(Cow::Borrowed(grid))
    }

    /// The filled cells of a partial grid. It has no sums until it is full.
    pub fn partial(given: &'a Partial) -> Self {
        // An empty cell takes the least entry, which leaves the scale of a heat map as it is.
        let least = given.given().map(|(_, entry)| entry).min().unwrap_or(0);
        let entry = |row, column| given.get(Cell::new(row, column)).unwrap_or(least);
        let grid = Grid::from_fn(given.order(), entry).expect("a partial grid has a valid order");
        let has_gaps = given.given().count() < grid.entries().len();
        Self { given: has_gaps.then_some(given), ..Self::new(Cow::Owned(grid)) }
    }

    fn new(grid: Cow<'a, Grid>) -> Self {
        Self {
            given: None,
            mate: None,
            title: String::new(),
            boxes: None,
            sums: Vec::new(),
            failing: Vec::new(),
            highlighted: Vec::new(),
            outlined: Vec::new(),
            notes: Vec::new(),
            is_heat_map: grid.order() > Self::MAX_WRITTEN_ORDER,
            grid,
        }
    }

    /// Two grids of one order laid over each other, each in its own colour and corner of the cell.
    pub fn pair(a: &'a Grid, b: &'a Grid) -> Result<Self, Error> {
        if a.order() != b.order() {
            return Err(Error::Orders(a.order(), b.order()));
        }
        Ok(Self { mate: Some(b), ..Self::square(a) })
    }

    /// Writes a title above the grid.
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Rules boxes of this shape, if they tile the grid.
    #[must_use]
    pub fn boxes(self, shape: impl Into<Option<BoxShape>>) -> Self {
        Self { boxes: shape.into().filter(|shape| shape.tiles(self.grid.order())), ..self }
    }

    /// Rules the squarest boxes for which the grid, or each of a pair, is a sudoku, if there are any.
    /// For a partial grid they are the squarest in which nothing repeats.
    #[must_use]
    pub fn own_boxes(self) -> Self {
        let square = Latin::new(&self.grid).ok();
        let mate = self.mate.map(|mate| Latin::new(mate).ok());
        let fits = |&shape: &BoxShape| {
            let is_sudoku =
                |square: &Option<Latin>| square.as_ref().is_some_and(|it| it.is_sudoku(shape));
            match self.given {
                Some(given) => faults::may_be_sudoku(given, shape),
                None => is_sudoku(&square) && mate.as_ref().is_none_or(is_sudoku),
            }
        };
        let shape =
            BoxShape::all(self.grid.order()).filter(fits).min_by_key(|it| it.rows() + it.columns());
        self.boxes(shape)
    }

    /// Shows each line's sums of powers 1 to `degree`, and marks the lines that the verifier
    /// faults. A pair has no sums.
    #[must_use]
    pub fn sums(self, degree: u8) -> Self {
        let has_sums = self.mate.is_none() && self.given.is_none();
        let powers = (1..=degree.min(Self::MAX_DEGREE)).filter(|_| has_sums);
        let analysis = Analysis::new(&self.grid);
        let sums = powers.map(|power| Sums::new(&analysis, power)).collect();
        self.with_sums(sums)
    }

    /// Takes away the sums of the two diagonals and the marks on them, as for a net.
    #[must_use]
    pub fn without_diagonals(mut self) -> Self {
        let is_kept = |line: &Line| matches!(line, Line::Row(_) | Line::Column(_));
        self.sums.iter_mut().for_each(|sums| sums.of_lines.retain(|(line, _)| is_kept(line)));
        self.failing.retain(is_kept);
        self
    }

    /// Judges the grid as what it seems meant to be, and marks what fails.
    ///
    /// If most of its rows and columns hold the same n symbols, they all should. Any other grid gets
    /// its [`sums`](Self::sums), to the highest power up to 3 at which most lines are right. No two
    /// cells of a pair should agree in both grids, and a Latin pair gets the sums of its products.
    #[must_use]
    pub fn checked(self) -> Self {
        if let Some(given) = self.given {
            return self.with_failing(faults::lines_with_given_repeats(given));
        }
        if let Some(mate) = self.mate {
            return self.checked_with(mate);
        }
        let analysis = Analysis::new(&self.grid);
        if let Some(lines) = analysis.latin_faults() {
            return self.with_failing(lines);
        }
        let sums = faults::sums_that_mostly_agree(&analysis);
        self.with_sums(sums)
    }

    fn checked_with(mut self, mate: &Grid) -> Self {
        let (mut are_latin, mut failing, mut framed) = (true, Vec::new(), Vec::new());
        for (grid, name) in [(&*self.grid, 'A'), (mate, 'B')] {
            let faults = Analysis::new(grid).latin_faults();
            are_latin &= faults.as_ref().is_some_and(Vec::is_empty);
            match faults {
                Some(lines) => failing.extend(lines),
                None => self.notes.push(format!("{name} is not a Latin square.")),
            }
        }
        self = self.with_failing(failing);
        let Ok(pair) = Pair::new(self.grid.clone().into_owned(), mate.clone()) else { return self };
        let (doubled, missing) = (pair.doubled(), pair.missing().count());
        if missing > 0 {
            let first =
                pair.missing().take(MOST_NAMED).map(|[a, b]| format!("({a}, {b})")).join(" ");
            let more = if missing > MOST_NAMED {
                format!(" and {} more", missing - MOST_NAMED)
            } else {
                String::new()
            };
            self.notes.push("Not orthogonal: the framed pairs are doubled.".into());
            self.notes.push(format!("Missing: {first}{more}."));
            for (_, cells) in doubled {
                framed.extend(cells);
            }
            self = self.with_highlighted(framed);
        }
        if !are_latin {
            return self;
        }
        let products = Sums::of_products(&pair);
        self.notes.push(format!("With digits from 0, a Latin line needs Σab = {}.", products.due));
        self.with_sums(vec![products])
    }

    /// Marks these lines as failing.
    #[must_use]
    pub fn failing(self, lines: impl IntoIterator<Item = Line>) -> Self {
        self.with_failing(lines.into_iter().collect())
    }

    fn with_failing(mut self, lines: Vec<Line>) -> Self {
        let order = self.grid.order();
        self.failing.extend(lines.into_iter().filter(|line| line.cells(order).next().is_some()));
        self.failing.sort_unstable();
        self.failing.dedup();
        self
    }

    /// Tints and frames these cells.
    #[must_use]
    pub fn highlight(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.with_highlighted(cells.into_iter().collect())
    }

    pub(super) fn with_highlighted(mut self, cells: Vec<Cell>) -> Self {
        let order = self.grid.order();
        self.highlighted.extend(cells.into_iter().filter(|cell| cell.row.max(cell.column) < order));
        self.highlighted.sort_unstable();
        self.highlighted.dedup();
        self
    }

    /// Shows the entries as shades, whatever the order.
    #[must_use]
    pub fn heat_map(self) -> Self {
        Self { is_heat_map: true, ..self }
    }

    pub(super) fn is_filled(&self, cell: Cell) -> bool {
        self.given.is_none_or(|given| given.get(cell).is_some())
    }

    fn with_sums(self, sums: Vec<Sums>) -> Self {
        let mut failing = Vec::new();
        for of_power in &sums {
            failing.extend_from_slice(&of_power.failing);
        }
        Self { sums, ..self }.with_failing(failing)
    }

    /// The failing lines in words, if there are any.
    pub(super) fn failures(&self) -> Option<String> {
        let mut names: Vec<_> = self.failing.iter().take(MOST_NAMED).map(Line::to_string).collect();
        if self.failing.len() > names.len() {
            names.push(format!("and {} more", crate::thousands(self.failing.len() - names.len())));
        }
        (!names.is_empty()).then(|| format!("✗ Failing: {}.", names.join(", ")))
    }
}
