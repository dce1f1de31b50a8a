//! The one member that stands for a class of grids.

use bimagic_grid::{BoxShape, Entry, Grid, Latin};
use itertools::Itertools;

use crate::backtrack::least_leaf;
use crate::essential::Image;
use crate::isotopy::{Incidence, Squares};
use crate::limits::ORDER_LIMIT;
use crate::regions::Regions;
use crate::transformation::Axis;
use crate::{ClassifyError, Equivalence, Transformation, essential_maps, key};

/// A grid's canonical form, and how the grid reaches it.
#[derive(Clone, Debug)]
pub struct Canonical {
    equivalence: Equivalence,
    form: Grid,
    automorphisms: u128,
    arrangement: Vec<usize>,
    /// The symbols of each Latin square that went in, one square after the other.
    symbols: Vec<Entry>,
}

/// The canonical form of `grid`: two grids have the same form exactly when they are equivalent.
///
/// Up to rotation, essential difference or as a net, it is the least member of the class, reading
/// row by row. Up to isotopy or main class it is a reduced square on 1..n. Up to `sudoku` and
/// `diagonal` it has the first row 1..n, and a sudoku has [the usual boxes](BoxShape::usual).
///
/// # Errors
///
/// If the equivalence does not apply to such a grid; for Latin squares above order 256; and if the
/// search passes 2^30 steps or the grid has 2^128 automorphisms, which takes repeated entries.
pub fn canonical(grid: &Grid, equivalence: Equivalence) -> Result<Canonical, ClassifyError> {
    canonical_with_boxes(grid, equivalence, None)
}

/// As [`canonical`], with the boxes for [`Equivalence::Sudoku`]. No other equivalence heeds them.
pub fn canonical_with_boxes(
    grid: &Grid,
    equivalence: Equivalence,
    boxes: impl Into<Option<BoxShape>>,
) -> Result<Canonical, ClassifyError> {
    let order = grid.order();
    let (arrangement, automorphisms) = match equivalence {
        Equivalence::Isotopy | Equivalence::MainClass => {
            let latin = Latin::new(grid).map_err(ClassifyError::NotLatin)?;
            return of_latin(&[&latin], equivalence, Regions::None);
        }
        Equivalence::Diagonal => {
            let latin = Latin::new(grid).map_err(ClassifyError::NotLatinForDiagonal)?;
            return of_latin(&[&latin], equivalence, Regions::Diagonals);
        }
        Equivalence::Sudoku => return of_sudoku(grid, boxes.into()),
        Equivalence::PairIsotopy => return canonical_pair(&digits(grid, 0)?, &digits(grid, 1)?),
        Equivalence::Essential if order > 1 => least_leaf(&Image::new(grid), order * order)?,
        Equivalence::Rotation => least_rotation(grid),
        Equivalence::Net => (least_of_net(grid)?, 1),
        Equivalence::None | Equivalence::Essential => ((0..2 * order).collect(), 1),
    };
    let form = grid.rebuilt(|row, column| {
        let (x, y) = (arrangement[row], arrangement[order + column]);
        grid[(x.min(y), x.max(y) - order)]
    });
    Ok(Canonical { equivalence, form, automorphisms, arrangement, symbols: Vec::new() })
}

/// The canonical form, as n(A-1)+B, of an ordered pair up to [`Equivalence::PairIsotopy`].
///
/// Each square's symbols are read as 1..n, in increasing order. The squares need not be orthogonal.
pub fn canonical_pair(a: &Latin, b: &Latin) -> Result<Canonical, ClassifyError> {
    canonical_pair_with_boxes(a, b, None)
}

/// The same under the maps that take boxes to boxes, if there are `boxes`.
pub fn canonical_pair_with_boxes(
    a: &Latin,
    b: &Latin,
    boxes: Option<BoxShape>,
) -> Result<Canonical, ClassifyError> {
    if a.order() != b.order() {
        let orders = format!("A has order {} and B has order {}", a.order(), b.order());
        return Err(ClassifyError::NotPair(orders));
    }
    of_latin(&[a, b], Equivalence::PairIsotopy, boxes.map_or(Regions::None, Regions::Boxes))
}

impl Canonical {
    /// The equivalence that the form is for.
    pub fn equivalence(&self) -> Equivalence {
        self.equivalence
    }

    /// The canonical form.
    pub fn form(&self) -> &Grid {
        &self.form
    }

    /// The canonical form, by value.
    pub fn into_form(self) -> Grid {
        self.form
    }

    /// How many maps of the equivalence leave the grid as it is: its autotopisms under isotopy, and
    /// its autoparatopisms under main class.
    pub fn automorphisms(&self) -> u128 {
        self.automorphisms
    }

    /// A short name for the class, the same in every release, such as `net-1-` and 20 hex digits.
    ///
    /// The 1 is the version. The digits begin the SHA-256 hash of the form's entries in decimal, row
    /// by row, with single spaces between them and a line feed after the last.
    pub fn key(&self) -> String {
        self.equivalence.key(self.digest())
    }

    /// The first 128 bits of the hash behind the [key](Self::key). It stands for the class where the
    /// forms are too many to keep: among 10^12 classes, two share a digest with a chance below 10^-14.
    #[doc(hidden)]
    pub fn digest(&self) -> u128 {
        key::digest(std::slice::from_ref(&self.form))
    }

    /// A transformation that takes the grid to its canonical form.
    pub fn transformation(&self) -> Transformation {
        let labels = (1..=self.form.order() as Entry).collect_vec();
        let axes = self.axes();
        let plain = (0..axes.len()).map(|index| Axis { index, labels: labels.clone() }).collect();
        Transformation::new(axes, plain)
    }

    /// A transformation that takes the grid to `other`'s grid, if they are in the same class.
    pub fn transformation_to(&self, other: &Self) -> Option<Transformation> {
        let same = self.equivalence == other.equivalence && self.form == other.form;
        same.then(|| Transformation::new(self.axes(), other.axes()))
    }

    /// The arrangement in the grid's own terms: row numbers, column numbers and symbols.
    fn axes(&self) -> Vec<Axis> {
        let order = self.form.order();
        let label = move |&line: &usize| match line.checked_sub(2 * order) {
            Some(symbol) => self.symbols[symbol],
            None => (line % order + 1) as Entry,
        };
        let axes = self.arrangement.chunks(order);
        axes.map(move |x| Axis { index: x[0] / order, labels: x.iter().map(label).collect() })
            .collect()
    }
}

fn least_rotation(grid: &Grid) -> (Vec<usize>, u128) {
    let least = essential_maps(grid.order()).take(8).min_set_by(|a, b| {
        a.cells().map(|cell| grid.entries()[cell]).cmp(b.cells().map(|cell| grid.entries()[cell]))
    });
    (least[0].arrangement(), least.len() as u128)
}

/// The least entry goes in the corner, and its row and its column are sorted.
fn least_of_net(grid: &Grid) -> Result<Vec<usize>, ClassifyError> {
    let sorted = grid.entries().iter().sorted_unstable();
    if let Some((&entry, _)) = sorted.tuple_windows().find(|(a, b)| a == b) {
        return Err(ClassifyError::Repeat(entry));
    }
    let (order, corner) = (grid.order(), grid.entries().iter().position_min().unwrap_or(0));
    let entry = |&line: &usize| match line.checked_sub(order) {
        None => grid[(line, corner % order)],
        Some(column) => grid[(corner / order, column)],
    };
    let mut lines = (0..2 * order).collect_vec();
    lines.chunks_mut(order).for_each(|axis| axis.sort_by_key(entry));
    Ok(lines)
}

/// The square A (place 0) or B (place 1) of n(A-1)+B.
fn digits(grid: &Grid, place: usize) -> Result<Latin, ClassifyError> {
    let base = grid.order() as Entry;
    if let Some(entry) = grid.entries().iter().find(|entry| !(1..=base * base).contains(entry)) {
        return Err(ClassifyError::NotPair(format!("{entry} is not from 1 to {}", base * base)));
    }
    Latin::new(&grid.map(|entry| [(entry - 1) / base, (entry - 1) % base][place] + 1))
        .map_err(|witness| ClassifyError::NotPair(format!("in {}, {witness}", ["A", "B"][place])))
}

fn of_sudoku(grid: &Grid, boxes: Option<BoxShape>) -> Result<Canonical, ClassifyError> {
    let (order, refusal) = (grid.order(), ClassifyError::NotSudoku);
    let latin = Latin::new(grid).map_err(|why| refusal(why.to_string()))?;
    let shape = boxes
        .or(BoxShape::usual(order))
        .ok_or_else(|| refusal(format!("no boxes tile order {order}")))?;
    if shape.order() != order {
        return Err(refusal(format!("{shape} boxes make order {}, not {order}", shape.order())));
    }
    if !latin.is_sudoku(shape) {
        let other = BoxShape::all(order).find(|&it| latin.is_sudoku(it));
        let hint =
            other.map(|it| format!("; it is a sudoku with boxes of {it}")).unwrap_or_default();
        return Err(refusal(format!("a {shape} box of this square repeats a symbol{hint}")));
    }
    of_latin(&[&latin], Equivalence::Sudoku, Regions::Boxes(shape))
}

fn of_latin(
    squares: &[&Latin],
    equivalence: Equivalence,
    regions: Regions,
) -> Result<Canonical, ClassifyError> {
    let (order, conjugates) = (squares[0].order(), equivalence == Equivalence::MainClass);
    if order > ORDER_LIMIT {
        return Err(ClassifyError::Order(order));
    }
    let axes = match (equivalence, regions) {
        (Equivalence::MainClass, _) => 3,
        (Equivalence::Sudoku, Regions::Boxes(shape)) if shape.rows() == shape.columns() => 2,
        _ => 1,
    };
    let layers = squares.iter().map(|latin| Incidence::new(latin)).collect_vec();
    let (arrangement, automorphisms) = match order {
        1 => ((0..2 + layers.len()).collect(), if conjugates { 6 } else { 1 }),
        _ => {
            least_leaf(&Squares::new(&layers, axes, regions).root(), layers.len() * order * order)?
        }
    };
    let mut places = vec![0; arrangement.len()];
    arrangement.iter().zip((0..order).cycle()).for_each(|(&line, place)| places[line] = place);
    let form = Grid::from_fn(order, |row, column| {
        let (x, y) = (arrangement[row], arrangement[order + column]);
        let digits = layers.iter().enumerate().map(|(k, a)| places[a.third(x, y) + k * order]);
        digits.fold(0, |number, digit| number * order + digit) as Entry + 1
    });
    let form = form.expect("a Latin square has the order of a grid");
    let symbols = match squares {
        [square] => square.symbols().to_vec(),
        _ => (1..=order as Entry).cycle().take(2 * order).collect(),
    };
    Ok(Canonical { equivalence, form, automorphisms, arrangement, symbols })
}
