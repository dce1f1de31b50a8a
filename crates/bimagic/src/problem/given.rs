//! The checks on a request's own numbers, cells and squares.

use bimagic_grid::{Cell, Entry, Latin, Line, Partial};
use bimagic_search::problems::LARGEST_OF_MANY;
use bimagic_verify::OrthogonalSet;
use itertools::Itertools;

use super::definition::Problem;
use super::subject::Subject;
use crate::classify::Original;
use crate::error::{Cause, Error};
use crate::quadrant::PROMISES;
use crate::request::Setting;

impl Problem {
    pub(super) fn settle_given(&mut self) -> Result<(), Error> {
        if let Some(numbers) = &mut self.request.numbers {
            sort_distinct(numbers)?;
        }
        for given in [&self.given, &self.given_a, &self.given_b].into_iter().flatten() {
            let (theirs, ours) = (given.order(), self.order);
            require!(theirs == ours, "the given grid has order {theirs}, not {ours}");
        }
        self.given.iter().try_for_each(|given| self.check_cells(given))?;
        self.pair = [latin(&self.given_a, 'A')?, latin(&self.given_b, 'B')?];
        self.request.row_grid = digit_grid(&self.row_grid, "row", self.all)?;
        self.request.column_grid = digit_grid(&self.column_grid, "column", self.all)?;
        self.digits = match self.subject {
            Subject::Quadrants => [self.column_grid.clone(), self.row_grid.clone()],
            _ if self.rearrange => [None, None],
            _ => [&self.given_a, &self.given_b].map(|it| it.as_ref().map(Partial::to_digits)),
        };
        self.check_given_squares()
    }

    /// The checks on squares that are to be rearranged.
    pub(super) fn settle_original(&mut self) -> Result<(), Error> {
        if !self.rearrange {
            return Ok(());
        }
        require!(
            self.has_given_pair(),
            [Setting::Rearrange, " needs ", Setting::GivenA, ", ", Setting::GivenB, " or both"]
        );
        let given = [&self.given_a, &self.given_b].into_iter().flatten().map(Partial::to_grid);
        let Some(grids) = given.collect::<Option<Vec<_>>>() else {
            refuse!([Setting::Rearrange, " takes whole squares, with no empty cell"]);
        };
        require!(
            self.degree >= Some(2),
            [Setting::Rearrange, " finds bimagic pairs, so the degree must be at least 2"]
        );
        if let Err(why) = OrthogonalSet::of(&grids).check() {
            refuse!("A and B are not orthogonal, and no rearrangement mends that: {why}");
        }
        let original = Original::new(&self.pair, self.boxes);
        self.original =
            Some(original.map_err(|why| Cause::OutOfReach.saying(why.to_string()))?.into());
        Ok(())
    }

    /// The place of an entry among the numbers.
    pub fn rank(&self, entry: Entry) -> Option<usize> {
        match self.listed.as_ref().map(|it| &it.numbers).or(self.numbers.as_ref()) {
            Some(numbers) => numbers.binary_search(&entry).ok(),
            None => {
                let rank = usize::try_from(entry.checked_sub(self.origin)?).ok();
                rank.filter(|&rank| rank < self.entry_count())
            }
        }
    }

    /// Each given entry must be one of the numbers, and come once in the square or, if that is Latin,
    /// once in each line.
    fn check_cells(&self, given: &Partial) -> Result<(), Error> {
        let (order, is_latin) = (self.order, self.subject == Subject::Latin);
        // Which numbers have been seen: in the rows and then the columns, or in the whole square.
        let mut is_seen =
            vec![
                false;
                order * order + self.listed.as_ref().map_or(order * order, |it| it.numbers.len())
            ];
        for (cell, entry) in given.given() {
            let Some(rank) = self.rank(entry) else {
                require!(self.pool.is_none(), "{cell} holds {entry}, which is not in the pool");
                let (first, last) = match self.numbers.as_deref() {
                    Some(numbers) => (numbers[0], numbers[numbers.len() - 1]),
                    None => (self.origin, self.origin + self.entry_count() as Entry - 1),
                };
                let stranger = format!(
                    "{cell} holds {entry}, which is not one of the numbers from {first} to {last}"
                );
                require!(is_latin, [stranger, "; ", Setting::Numbers, " sets them"]);
                refuse!([stranger]);
            };
            let lines: &[_] = if is_latin { &[cell.row, order + cell.column] } else { &[0] };
            if lines.iter().any(|line| std::mem::replace(&mut is_seen[line * order + rank], true)) {
                let meets = |it: Cell| !is_latin || it.row == cell.row || it.column == cell.column;
                let other = given.given().find(|it| it.1 == entry && meets(it.0));
                let other = other.map_or(cell, |it| it.0);
                let remedy = if entry == 0 {
                    "; write . for an empty cell"
                } else if is_latin {
                    ""
                } else {
                    "; the entries of a square must all differ"
                };
                refuse!("{entry} is given twice: in {other} and in {cell}{remedy}");
            }
        }
        Ok(())
    }

    fn check_given_squares(&self) -> Result<(), Error> {
        let (squares, order) = (self.given_squares(), self.order);
        require!(
            squares.len() <= 1 || self.common || self.each,
            "this search takes one square, not {}; search them one at a time",
            squares.len()
        );
        for (square, number) in squares.iter().zip(1_usize..) {
            require!(
                square.order() == order,
                "square {number} has order {}, but the first has order {order}",
                square.order()
            );
            require!(
                !self.each || square.symbols() == squares[0].symbols(),
                "square {number} has other symbols than the first, so they cannot share one search"
            );
        }
        require!(
            !self.each || order <= LARGEST_OF_MANY,
            "several squares share one search only up to order {LARGEST_OF_MANY}; search them one at a time"
        );
        Ok(())
    }
}

/// Puts numbers in increasing order. None may be there twice.
pub(super) fn sort_distinct(numbers: &mut [Entry]) -> Result<(), Error> {
    numbers.sort_unstable();
    match numbers.windows(2).find(|it| it[0] == it[1]) {
        Some(twice) => refuse!("the numbers must be distinct, but {} is there twice", twice[0]),
        None => Ok(()),
    }
}

/// A given square of a pair, if it is whole.
fn latin(given: &Option<Partial>, name: char) -> Result<Option<Latin>, Error> {
    let Some(given) = given else { return Ok(None) };
    let Some(grid) = given.to_grid() else {
        let order = given.order();
        let digits = given.to_digits();
        let stranger = digits.given().find(|it| !(0..order as Entry).contains(&it.1));
        if let Some((cell, entry)) = stranger.and_then(|(cell, _)| Some((cell, given.get(cell)?))) {
            refuse!("{cell} of the given {name} holds {entry}; use the symbols 1 to {order}");
        }
        let lines = |(cell, entry): (Cell, Entry)| {
            [Line::Row(cell.row), Line::Column(cell.column)].map(|line| (line, entry))
        };
        if let Some((line, entry)) = given.given().flat_map(lines).duplicates().next() {
            refuse!("the given {name} is not Latin: {line} holds {entry} twice");
        }
        return Ok(None);
    };
    match Latin::new(&grid) {
        Ok(square) => Ok(Some(square)),
        Err(why) => refuse!("the given {name} is not a Latin square: {why}"),
    }
}

/// A given grid of the quadrant method, in 8x8 form on 0 to 7.
fn digit_grid(grid: &Option<Partial>, name: &str, all: bool) -> Result<Option<Partial>, Error> {
    let Some(grid) = grid else { return Ok(None) };
    let order = grid.order();
    require!(
        order == 4 || order == 8,
        "the given {name} grid has order {order}; give an 8x8 grid or its first 4x4 quadrant"
    );
    let holds = |entry| grid.given().any(|cell| cell.1 == entry);
    let from = Entry::from(holds(8) && !holds(0));
    if let Some((cell, entry)) = grid.given().find(|it| !(from..from + 8).contains(&it.1)) {
        refuse!("{cell} of the given {name} grid holds {entry}; use the digits 0 to 7, or 1 to 8");
    }
    let cells = (0..8).cartesian_product(0..8).map(|(row, column)| Cell::new(row, column));
    let digits = cells.map(|cell| Some(grid.get(cell)? - from)).collect();
    let grid = Partial::new(8, digits).expect("there are 64 cells");
    require!(
        all || grid.get(Cell::new(0, 0)).is_none_or(|digit| digit == 0),
        [
            format!(
                "the given {name} grid does not start with the digit 0, so its squares cannot have 1 at the top left; "
            ),
            Setting::All,
            " allows that"
        ]
    );
    if let Some(Err(why)) =
        grid.to_grid().map(|whole| PROMISES[1..].iter().try_for_each(|it| it.check(&whole)))
    {
        refuse!("the given {name} grid lacks the sums of a digit grid: {why}");
    }
    Ok(Some(grid))
}
