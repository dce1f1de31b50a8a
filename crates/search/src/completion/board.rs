//! The candidates of a partial Latin square, and what they force.
//!
//! A board has a vector for each row, with a *lane* for each symbol. The lane holds, as bits, the columns
//! where that symbol may still go. A candidate is *forced* if it is the only one left in its cell, or its symbol's
//! only one in a row, a column, a box or a diagonal. One *round* finds all the forced candidates, and then strikes
//! out their rivals. It treats every symbol at once and has no branch that depends on the board, so it compiles
//! to vector instructions. A filled cell needs no record of its own, as it is forced again in each round.

use std::hint::black_box;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use num_traits::{AsPrimitive, PrimInt, WrappingSub};

use super::{LatinQuestion, crossing};
use crate::Simd;
use crate::kernel::with_kernel;

/// The boards along one path of a search, by their depth. Cells are numbered in reading order, and a set of
/// symbols is a mask.
pub trait Boards {
    /// Makes the next board from this one, with only these symbols left in a cell. Says whether it is alive.
    fn narrow(&mut self, depth: usize, cell: usize, symbols: u64) -> bool;

    /// The symbols that a cell may hold.
    fn symbols(&self, depth: usize, cell: usize) -> u64;

    /// The first cell that has several symbols left.
    fn first_open(&self, depth: usize) -> Option<usize>;

    /// The first of the open cells that have fewest.
    fn tightest(&self, depth: usize) -> Option<usize>;

    /// Writes the digits of a board with no open cell.
    fn write(&self, depth: usize, square: &mut [u8]);
}

/// The board of the given cells, at depth 0; or `None` if they force a contradiction.
pub fn boards(question: &LatinQuestion, simd: Simd) -> Option<Box<dyn Boards>> {
    match question.order() {
        ..=16 => Stack::<u16, 16>::boxed(question, simd),
        17..=32 => Stack::<u32, 32>::boxed(question, simd),
        _ => Stack::<u64, 64>::boxed(question, simd),
    }
}

/// A set of columns.
trait Word: PrimInt + WrappingSub + AsPrimitive<u64> {}

impl<W: PrimInt + WrappingSub + AsPrimitive<u64>> Word for W {}

/// The set of the first `count` columns, which is at least one.
fn first<W: Word>(count: usize) -> W {
    W::max_value() >> (8 * size_of::<W>() - count)
}

/// A set of columns for each symbol.
#[derive(Clone, Copy)]
struct Masks<W, const N: usize>([W; N]);

impl<W: Word, const N: usize> Masks<W, N> {
    #[inline(always)]
    fn all(columns: W) -> Self {
        Self([columns; N])
    }

    #[inline(always)]
    fn none() -> Self {
        Self::all(W::zero())
    }

    #[inline(always)]
    fn zip(mut self, other: Self, operation: impl Fn(W, W) -> W) -> Self {
        for lane in 0..N {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }

    /// Each lane without its first column. So a lane of several columns is one that is left with some.
    #[inline(always)]
    fn rest(self) -> Self {
        self.zip(self, |lane, _| lane & lane.wrapping_sub(&W::one()))
    }

    /// Every column in the empty lanes, and none in the others.
    #[inline(always)]
    fn where_empty(self) -> Self {
        self.zip(self, |lane, _| if lane.is_zero() { W::max_value() } else { W::zero() })
    }

    /// The lanes of one column, with the others emptied.
    #[inline(always)]
    fn singles(self) -> Self {
        self & self.rest().where_empty()
    }

    /// Removes some columns, and gives those of them that it had.
    #[inline(always)]
    fn strike(&mut self, rivals: Self) -> Self {
        let struck = *self & rivals;
        *self &= !rivals;
        end_of_row();
        struck
    }

    /// The columns that any lane has.
    #[inline(always)]
    fn union(self) -> W {
        self.0.iter().fold(W::zero(), |all, &lane| all | lane)
    }
}

macro_rules! lanewise {
    ($Operator:ident $operator:ident, $Assign:ident $assign:ident) => {
        impl<W: Word, const N: usize> $Operator for Masks<W, N> {
            type Output = Self;

            #[inline(always)]
            fn $operator(self, other: Self) -> Self {
                self.zip(other, W::$operator)
            }
        }

        impl<W: Word, const N: usize> $Assign for Masks<W, N> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$operator(other);
            }
        }
    };
}

lanewise!(BitAnd bitand, BitAndAssign bitand_assign);
lanewise!(BitOr bitor, BitOrAssign bitor_assign);

impl<W: Word, const N: usize> Not for Masks<W, N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.zip(self, |lane, _| !lane)
    }
}

/// The bits that at least one of some sets has, and those that at least two have.
#[inline(always)]
fn once_and_twice<T>(sets: &[T], empty: T) -> (T, T)
where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T>,
{
    let (mut once, mut twice) = (empty, empty);
    for &set in sets {
        twice = twice | once & set;
        once = once | set;
    }
    (once, twice)
}

/// Keeps the compiler from taking its vectors across the rows of a loop. That needs gathers, which are slow both
/// to run and to compile.
#[inline(always)]
fn end_of_row() {
    black_box(());
}

/// What a question asks of every board.
#[derive(Clone, Copy)]
struct Constraints<W, const N: usize> {
    order: usize,
    /// Every column, for each symbol that there is.
    full: Masks<W, N>,
    /// The height and the width of a box.
    boxes: Option<(usize, usize)>,
    diagonals: usize,
    symmetric: bool,
}

/// A board, or anything else with a vector for each row.
type Rows<W, const N: usize> = [Masks<W, N>];

impl<W: Word, const N: usize> Constraints<W, N> {
    /// Runs rounds until nothing changes, and says whether the board is alive. `forced` is scratch space.
    #[inline(always)]
    fn settle(&self, rows: &mut Rows<W, N>, forced: &mut Rows<W, N>) -> bool {
        // The cells of each row that the last round filled.
        let mut filled = [W::zero(); N];
        loop {
            if self.symmetric {
                self.mirror(rows);
            }
            let lacking = self.find_forced(rows, forced, &filled);
            let (clashing, struck) = self.strike_rivals(rows, forced, &mut filled);
            if !(lacking & self.full | clashing).union().is_zero() {
                return false;
            }
            if struck.union().is_zero() {
                return true;
            }
        }
    }

    /// Sets `forced`, and gives the places where a cell or a symbol has no way left.
    #[inline(always)]
    fn find_forced(&self, rows: &Rows<W, N>, forced: &mut Rows<W, N>, filled: &[W]) -> Masks<W, N> {
        let (once, twice) = once_and_twice(rows, Masks::none());
        let (mut lacking, mut bad_cells) = (!once, W::zero());
        for ((&row, forced), &filled) in rows.iter().zip(&mut *forced).zip(filled) {
            let (cells_once, cells_twice) = once_and_twice(&row.0[..self.order], W::zero());
            // Two symbols stay in a filled cell only if both were forced there.
            bad_cells = bad_cells | !cells_once | cells_twice & filled;
            lacking |= row.where_empty();
            *forced = row & !(twice & Masks::all(cells_twice)) | row.singles();
        }
        if let Some((height, width)) = self.boxes {
            for top in (0..width).map(|band| band * height) {
                let (once, twice) = once_and_twice(&rows[top..top + height], Masks::none());
                let mut lone = Masks::none();
                for stack in Self::stacks(height, width) {
                    let places = once & stack;
                    lacking |= places.where_empty();
                    lone |= places & (places.rest() | twice & stack).where_empty();
                }
                for row in top..top + height {
                    forced[row] |= rows[row] & lone;
                    end_of_row();
                }
            }
        }
        for diagonal in 0..self.diagonals {
            let places = self.along(diagonal, rows);
            lacking |= places.where_empty();
            for (row, forced) in forced.iter_mut().enumerate() {
                *forced |= places.singles() & self.cell_on(diagonal, row);
                end_of_row();
            }
        }
        lacking | Masks::all(bad_cells)
    }

    /// Strikes out every other candidate that meets a forced one, and sets `filled`. Gives the places where
    /// a symbol is forced twice, and those where something was struck out.
    #[inline(always)]
    fn strike_rivals(
        &self,
        rows: &mut Rows<W, N>,
        forced: &Rows<W, N>,
        filled: &mut [W],
    ) -> (Masks<W, N>, Masks<W, N>) {
        let (columns, mut clashing) = once_and_twice(forced, Masks::none());
        let mut struck = Masks::none();
        for ((row, &forced), filled) in rows.iter_mut().zip(forced).zip(filled) {
            // The hint has the same purpose as `end_of_row`.
            *filled = black_box(forced.union());
            clashing |= forced.rest();
            struck |= row.strike((columns | Masks::all(*filled) | !forced.where_empty()) & !forced);
        }
        if let Some((height, width)) = self.boxes {
            for top in (0..width).map(|band| band * height) {
                let (band, _) = once_and_twice(&forced[top..top + height], Masks::none());
                let mut taken = Masks::none();
                for stack in Self::stacks(height, width) {
                    clashing |= (band & stack).rest();
                    taken |= stack & !(band & stack).where_empty();
                }
                for row in top..top + height {
                    struck |= rows[row].strike(taken & !forced[row]);
                }
            }
        }
        for diagonal in 0..self.diagonals {
            let places = self.along(diagonal, forced);
            clashing |= places.rest();
            for (index, row) in rows.iter_mut().enumerate() {
                struck |=
                    row.strike(self.cell_on(diagonal, index) & !(places.where_empty() | places));
            }
        }
        (clashing, struck)
    }

    /// Leaves each cell only the symbols that its mirror image has too.
    #[inline(always)]
    fn mirror(&self, rows: &mut Rows<W, N>) {
        for i in 0..self.order {
            for j in 0..i {
                let lost = rows[i].zip(rows[j], |a, b| !(a >> j & b >> i) & W::one());
                rows[i] = rows[i].zip(lost, |lane, lost| lane & !(lost << j));
                rows[j] = rows[j].zip(lost, |lane, lost| lane & !(lost << i));
            }
        }
    }

    /// The columns of each stack of boxes.
    #[inline(always)]
    fn stacks(height: usize, width: usize) -> impl Iterator<Item = Masks<W, N>> {
        (0..height).map(move |stack| Masks::all(first::<W>(width) << (stack * width)))
    }

    #[inline(always)]
    fn cell_on(&self, diagonal: usize, row: usize) -> Masks<W, N> {
        Masks::all(W::one() << crossing(diagonal, row, self.order))
    }

    /// A diagonal, as if it were a row.
    #[inline(always)]
    fn along(&self, diagonal: usize, rows: &Rows<W, N>) -> Masks<W, N> {
        let mut places = Masks::none();
        for (index, &row) in rows.iter().enumerate() {
            places |= row & self.cell_on(diagonal, index);
            end_of_row();
        }
        places
    }
}

struct Stack<W, const N: usize> {
    constraints: Constraints<W, N>,
    simd: Simd,
    /// The scratch space of a round, and then the board of each depth.
    rows: Vec<Masks<W, N>>,
}

impl<W: Word, const N: usize> Stack<W, N> {
    fn boxed(question: &LatinQuestion, simd: Simd) -> Option<Box<dyn Boards>> {
        let (order, mut full) = (question.order(), Masks::none());
        full.0[..order].fill(first(order));
        let constraints = Constraints {
            order,
            full,
            boxes: question.extra.boxes.map(|shape| (shape.rows(), shape.columns())),
            diagonals: question.diagonals(),
            symmetric: question.symmetric,
        };
        let mut rows = vec![Masks::<W, N>::none(); 2 * order];
        for (row, cells) in rows[order..].iter_mut().zip(question.given.chunks(order)) {
            let mut empty = W::zero();
            for (column, cell) in cells.iter().enumerate() {
                let bit = W::one() << column;
                let lane = &mut row.0[usize::from(cell.unwrap_or(0))];
                *lane = *lane | bit;
                empty = empty | if cell.is_none() { bit } else { W::zero() };
            }
            *row |= full & Masks::all(empty);
        }
        let mut stack = Self { constraints, simd, rows };
        if stack.settle(0) { Some(Box::new(stack)) } else { None }
    }

    fn start(&self, depth: usize) -> usize {
        (depth + 1) * self.constraints.order
    }

    fn board(&self, depth: usize) -> &Rows<W, N> {
        &self.rows[self.start(depth)..self.start(depth + 1)]
    }

    fn settle(&mut self, depth: usize) -> bool {
        let (constraints, start) = (&self.constraints, self.start(depth));
        let (before, board) = self.rows.split_at_mut(start);
        let (board, forced) = (&mut board[..constraints.order], &mut before[..constraints.order]);
        with_kernel!(self.simd, _kernel => constraints.settle(board, forced))
    }
}

impl<W: Word, const N: usize> Boards for Stack<W, N> {
    fn narrow(&mut self, depth: usize, cell: usize, symbols: u64) -> bool {
        let (order, start) = (self.constraints.order, self.start(depth + 1));
        self.rows.truncate(start);
        self.rows.extend_from_within(start - order..);
        let others = !(W::one() << (cell % order));
        for (symbol, lane) in self.rows[start + cell / order].0.iter_mut().enumerate() {
            *lane = if symbols >> symbol & 1 == 1 { *lane } else { *lane & others };
        }
        self.settle(depth + 1)
    }

    fn symbols(&self, depth: usize, cell: usize) -> u64 {
        let order = self.constraints.order;
        let (lanes, column) = (&self.board(depth)[cell / order].0[..order], cell % order);
        lanes.iter().rev().fold(0, |symbols, lane| symbols << 1 | lane.as_() >> column & 1)
    }

    fn first_open(&self, depth: usize) -> Option<usize> {
        let order = self.constraints.order;
        self.board(depth).iter().enumerate().find_map(|(index, row)| {
            let (_, open) = once_and_twice(&row.0, W::zero());
            (!open.is_zero()).then(|| index * order + open.trailing_zeros() as usize)
        })
    }

    fn tightest(&self, depth: usize) -> Option<usize> {
        let (order, mut best) = (self.constraints.order, None);
        for (index, row) in self.board(depth).iter().enumerate() {
            if row.rest().union().is_zero() {
                continue;
            }
            // Count the symbols of all the row's cells at once: plane k holds bit k of each count.
            let mut planes = [W::zero(); 7];
            for mut carry in row.0[..order].iter().copied() {
                for plane in &mut planes[..=N.ilog2() as usize] {
                    (*plane, carry) = (*plane ^ carry, *plane & carry);
                }
            }
            let mut cells = planes[1..].iter().fold(W::zero(), |open, &plane| open | plane);
            let mut count = 0;
            for &plane in planes.iter().rev() {
                let fewer = cells & !plane;
                count = 2 * count + usize::from(fewer.is_zero());
                cells = if fewer.is_zero() { cells } else { fewer };
            }
            if best.is_none_or(|(least, _)| count < least) {
                best = Some((count, index * order + cells.trailing_zeros() as usize));
            }
            if count == 2 {
                break;
            }
        }
        best.map(|(_, cell)| cell)
    }

    fn write(&self, depth: usize, square: &mut [u8]) {
        let order = self.constraints.order;
        for (row, digits) in self.board(depth).iter().zip(square.chunks_mut(order)) {
            for (digit, lane) in (0..).zip(&row.0[..order]) {
                digits[lane.trailing_zeros() as usize] = digit;
            }
        }
    }
}
