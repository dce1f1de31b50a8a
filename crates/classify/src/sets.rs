//! Canonical forms of sets of mutually orthogonal Latin squares.
//!
//! A set of k squares has k + 2 axes, and any two lines on different axes meet in one cell. So no axis is special.
//! Choose four lines through one cell: they make the top row, the left column, and the first symbols of two squares.
//! Name every symbol after the column that holds it in the top row, and every row after its first symbol in the left
//! column. Then number some columns and what they generate in the two squares, as for a single square. Once all the
//! columns are numbered, the other squares follow in increasing order.
//!
//! Stored keys depend on these rules and on the order of the trace.

use bimagic_grid::{Entry, Grid, Latin};
use itertools::{Itertools, iproduct};

use crate::backtrack::{Node, Trace, least_leaf};
use crate::limits::{LINE_LIMIT, ORDER_LIMIT};
use crate::{ClassifyError, Equivalence, key};

/// The canonical form of a set of orthogonal Latin squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CanonicalSet {
    equivalence: Equivalence,
    form: Vec<Grid>,
    automorphisms: u128,
}

/// The canonical form of two or more mutually orthogonal Latin squares.
///
/// Up to [`Equivalence::Isotopy`], the rows, the columns and the symbols of each square are permuted, and the
/// squares keep their order. Up to [`Equivalence::MainClass`], the rows, the columns and the squares may exchange
/// roles too.
///
/// # Errors
///
/// For any other equivalence; if the squares are no such set; and past the limits of [`canonical`](crate::canonical).
pub fn canonical_set(
    squares: &[Latin],
    equivalence: Equivalence,
) -> Result<CanonicalSet, ClassifyError> {
    if ![Equivalence::Isotopy, Equivalence::MainClass].contains(&equivalence) {
        return Err(ClassifyError::NotSet(format!(
            "a set is taken up to isotopy or main-class, not {equivalence}"
        )));
    }
    let set = Set::new(squares, equivalence == Equivalence::MainClass)?;
    let (order, root) = (set.order, Part { set: &set, corner: Vec::new(), columns: Vec::new() });
    let (lines, automorphisms) = least_leaf(&root, squares.len() * order * order)?;
    let mut places = vec![0; lines.len()];
    lines.iter().enumerate().for_each(|(place, &line)| places[line] = place % order);
    let square = |symbols: &[usize]| {
        let entry = |row, column| {
            places[set.through(lines[row], lines[order + column], symbols[0] / order)]
        };
        Grid::from_fn(order, |row, column| entry(row, column) as Entry + 1)
            .expect("it has the order of a grid")
    };
    Ok(CanonicalSet {
        equivalence,
        form: lines.chunks(order).skip(2).map(square).collect(),
        automorphisms,
    })
}

impl CanonicalSet {
    /// The equivalence that the form is for.
    pub fn equivalence(&self) -> Equivalence {
        self.equivalence
    }

    /// The squares of the form. Each has the first row 1 to n.
    pub fn form(&self) -> &[Grid] {
        &self.form
    }

    /// How many maps of the equivalence leave the set as it is.
    pub fn automorphisms(&self) -> u128 {
        self.automorphisms
    }

    /// A short name for the class, the same in every release, such as `set-isotopy-1-` and 20 hex digits. It is
    /// made as [that of a grid](crate::Canonical::key) is, from one line for each square.
    pub fn key(&self) -> String {
        format!("set-{}", self.equivalence.key(self.digest()))
    }

    /// The first 128 bits of the hash behind the key.
    #[doc(hidden)]
    pub fn digest(&self) -> u128 {
        key::digest(&self.form)
    }
}

struct Set {
    order: usize,
    axes: usize,
    /// Whether the axes may exchange roles.
    has_free_roles: bool,
    /// The line of each axis through each cell.
    lines: Vec<Vec<u16>>,
    /// The cell where each two lines meet.
    cells: Vec<u16>,
}

impl Set {
    fn new(squares: &[Latin], has_free_roles: bool) -> Result<Self, ClassifyError> {
        let refusal = |why: String| Err(ClassifyError::NotSet(why));
        let (order, axes) = (squares.first().map_or(0, Latin::order), squares.len() + 2);
        if squares.len() < 2 || order < 3 {
            return refusal(format!(
                "a set needs two squares or more, of order 3 or more; this has {} of order {order}",
                squares.len()
            ));
        }
        if let Some(other) = squares.iter().position(|it| it.order() != order) {
            return refusal(format!(
                "squares 1 and {} of the set have different orders",
                other + 1
            ));
        }
        if order > ORDER_LIMIT || axes * order > LINE_LIMIT {
            return Err(ClassifyError::SetSize(squares.len(), order));
        }
        if let Some((i, j)) = (0..squares.len())
            .tuple_combinations()
            .find(|&(i, j)| !squares[i].is_orthogonal_to(&squares[j]))
        {
            return refusal(format!(
                "squares {} and {} of the set are not orthogonal",
                i + 1,
                j + 1
            ));
        }
        let through = |cell: usize| {
            let symbols = squares.iter().map(|square| usize::from(square.digits()[cell]));
            let own = [cell / order, cell % order].into_iter().chain(symbols);
            own.enumerate().map(|(axis, own)| (axis * order + own) as u16).collect_vec()
        };
        let (lines, mut cells) =
            ((0..order * order).map(through).collect_vec(), vec![0; (axes * order).pow(2)]);
        for (cell, lines) in lines.iter().enumerate() {
            for (&x, &y) in iproduct!(lines, lines) {
                cells[usize::from(x) * axes * order + usize::from(y)] = cell as u16;
            }
        }
        Ok(Self { order, axes, has_free_roles, lines, cells })
    }

    /// The line of this axis through the cell where two others meet.
    fn through(&self, x: usize, y: usize, axis: usize) -> usize {
        self.lines[usize::from(self.cells[x * self.axes * self.order + y])][axis].into()
    }
}

/// The lines chosen so far, and the columns that they generate.
struct Part<'a> {
    set: &'a Set,
    /// The top row, the left column, and the two symbols where they meet.
    corner: Vec<usize>,
    columns: Vec<usize>,
}

impl Part<'_> {
    fn axis(&self, role: usize) -> usize {
        self.corner[role] / self.set.order
    }

    /// The row that is named after a column.
    fn row(&self, column: usize) -> usize {
        let symbol = self.set.through(self.corner[0], column, self.axis(2));
        self.set.through(self.corner[1], symbol, self.axis(0))
    }

    /// The column whose top has the same symbol of this axis as a cell has.
    fn product(&self, row: usize, column: usize, axis: usize) -> usize {
        self.set.through(self.corner[0], self.set.through(row, column, axis), self.axis(1))
    }

    /// At a leaf, the axes that are not chosen, each with its square, in their final order.
    fn other_squares(&self) -> Vec<(Vec<u16>, usize)> {
        let (order, rows) =
            (self.set.order, self.columns.iter().map(|&it| self.row(it)).collect_vec());
        let mut places = vec![0; order];
        (0..).zip(&self.columns).for_each(|(place, column)| places[column % order] = place);
        let square = |axis| {
            let cells = iproduct!(&rows, &self.columns);
            (
                cells
                    .map(|(&row, &column)| places[self.product(row, column, axis) % order])
                    .collect(),
                axis,
            )
        };
        let mut squares =
            (0..self.set.axes).filter(|&it| self.is_unused(it)).map(square).collect_vec();
        if self.set.has_free_roles {
            squares.sort_unstable();
        }
        squares
    }

    fn is_unused(&self, axis: usize) -> bool {
        (0..self.corner.len()).all(|role| self.axis(role) != axis)
    }
}

impl Node for Part<'_> {
    type Value = u16;

    fn choices(&self, trace: &mut Trace<u16>) -> Vec<usize> {
        let Set { order, axes, has_free_roles, .. } = *self.set;
        let lines = |axis: usize| axis * order..(axis + 1) * order;
        let role = self.corner.len();
        let axes = (0..axes)
            .filter(|&axis| if has_free_roles { self.is_unused(axis) } else { axis == role });
        trace.steps += order;
        match self.corner[..] {
            [] | [_] => axes.flat_map(lines).collect(),
            [top, left] | [top, left, _] => {
                axes.map(|axis| self.set.through(top, left, axis)).collect()
            }
            _ => lines(self.axis(1)).filter(|line| !self.columns.contains(line)).collect(),
        }
    }

    fn child(&self, line: usize, trace: &mut Trace<u16>) -> Option<Self> {
        let mut next =
            Self { set: self.set, corner: self.corner.clone(), columns: self.columns.clone() };
        if next.corner.len() < 4 {
            next.corner.push(line);
            next.columns = next.corner.get(1).copied().into_iter().collect();
            return Some(next);
        }
        next.columns.push(line);
        let (order, mut places) = (self.set.order, [u16::MAX; ORDER_LIMIT]);
        (0..).zip(&next.columns).for_each(|(place, column)| places[column % order] = place);
        // Each column in turn borders the two tables: with its row, then with itself.
        let mut last = self.columns.len();
        while last < next.columns.len() {
            for (i, j) in (0..=last).map(|j| (last, j)).chain((1..last).map(|i| (i, last))) {
                let row = self.row(next.columns[i]);
                for axis in [self.axis(2), self.axis(3)] {
                    let product = self.product(row, next.columns[j], axis);
                    if places[product % order] == u16::MAX {
                        places[product % order] = next.columns.len() as u16;
                        next.columns.push(product);
                    }
                    trace.write(places[product % order])?;
                }
            }
            last += 1;
        }
        if last == order {
            trace.steps += (self.set.axes - 4) * order * order;
            next.other_squares()
                .into_iter()
                .flat_map(|it| it.0)
                .try_for_each(|it| trace.write(it))?;
        }
        Some(next)
    }

    fn arrangement(&self) -> Vec<usize> {
        let axes = [self.axis(2), self.axis(3)]
            .into_iter()
            .chain(self.other_squares().into_iter().map(|it| it.1));
        let symbols = iproduct!(axes, &self.columns)
            .map(|(axis, &it)| self.set.through(self.corner[0], it, axis));
        self.columns
            .iter()
            .map(|&it| self.row(it))
            .chain(self.columns.iter().copied())
            .chain(symbols)
            .collect()
    }
}
