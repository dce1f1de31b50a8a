//! One grid, and what its properties have in common.

use std::cell::{Cell as Shared, OnceCell};

use bimagic_combine::{first_repeat, origin};
use bimagic_grid::{BoxShape, Cell, Entry, Grid, Latin, NotLatin};

use crate::small::Small;
use crate::sum::Number;
use crate::witness::{Verdict, Witness};

/// A grid under examination. Whatever two questions have in common is worked out once.
#[derive(Clone, Debug)]
pub struct Analysis<'a> {
    pub(crate) grid: &'a Grid,
    shape: Option<BoxShape>,
    /// Every entry is at most 2^bits in size.
    pub(crate) bits: u64,
    pub(crate) small: Option<Small>,
    /// Whether a failure needs its witness. Finding one takes far longer than the verdict alone.
    is_asked_why: Shared<bool>,
    /// What is known of the rows, columns, diagonals and broken diagonals, and of the boxes of one shape.
    pub(crate) reached: [Shared<Reach>; 5],
    pub(crate) reached_boxes: Shared<Option<BoxShape>>,
    origin: OnceCell<Option<Entry>>,
    pub(crate) latin: OnceCell<Result<Latin, NotLatin>>,
    /// The two base-n digit grids of a normal square, counted from 0, and whether each is Latin in its
    /// rows and in its columns.
    pub(crate) digits: OnceCell<[Vec<u16>; 2]>,
    pub(crate) latin_digits: [[OnceCell<bool>; 2]; 2],
}

/// What is known of one family of lines.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reach {
    /// Its members have their share of each power up to this.
    pub degree: u32,
    /// Whether the next power is known to fail.
    pub is_final: bool,
    /// For a small normal square, whether each digit grid is Latin there. It is not known at first.
    pub is_latin: Option<[bool; 2]>,
}

impl<'a> Analysis<'a> {
    /// Starts on `grid`. A property of boxes holds if it does for some shape of box.
    pub fn new(grid: &'a Grid) -> Self {
        // A negative entry becomes its complement, which is smaller in size by 1.
        let widest = || grid.entries().iter().fold(0, |all, entry| all | (entry ^ (entry >> 127)));
        let small = Small::new(grid);
        let widest = if small.is_some() { grid.entries().len() as Entry } else { widest() };
        Self {
            grid,
            shape: None,
            bits: u64::from(Entry::BITS - widest.leading_zeros()),
            small,
            is_asked_why: Shared::new(false),
            reached: Default::default(),
            reached_boxes: Shared::new(None),
            origin: OnceCell::new(),
            latin: OnceCell::new(),
            digits: OnceCell::new(),
            latin_digits: Default::default(),
        }
    }

    /// Allows boxes of this shape only, if one is given.
    pub fn with_boxes(self, shape: impl Into<Option<BoxShape>>) -> Self {
        Self { shape: shape.into(), ..self }
    }

    /// The grid.
    pub fn grid(&self) -> &'a Grid {
        self.grid
    }

    /// The least entry, 0 or 1, if the grid is normal.
    pub fn normal_from(&self) -> Option<Entry> {
        if let Some(small) = &self.small {
            return Some(small.origin.into());
        }
        *self.origin.get_or_init(|| {
            // n² different numbers from 0 to n² are normal if the one left out is at either end.
            let entries = self.grid.entries();
            let mut seen = vec![0_u64; entries.len() / 64 + 1];
            let is_new = |&entry: &Entry| {
                usize::try_from(entry).ok().filter(|&it| it <= entries.len()).is_some_and(|at| {
                    seen[at / 64] ^= 1 << (at % 64);
                    seen[at / 64] >> (at % 64) & 1 == 1
                })
            };
            let are_distinct = entries.iter().all(is_new);
            let [has_zero, has_last] =
                [0, entries.len()].map(|at| seen[at / 64] >> (at % 64) & 1 == 1);
            (are_distinct && !(has_zero && has_last)).then_some(Entry::from(!has_zero))
        })
    }

    /// The sum of all the entries.
    pub(crate) fn total<T: Number>(&self) -> T {
        if let Some(small) = &self.small {
            let cells = self.grid.entries().len() as Entry;
            return T::of(cells * (cells - 1) / 2 + cells * Entry::from(small.origin));
        }
        self.grid.entries().iter().fold(T::of(0), |mut total, &entry| {
            total += &T::of(entry);
            total
        })
    }

    /// Has `decide` give its verdict, with a witness or without.
    pub(crate) fn asking_why(
        &self,
        is_asked_why: bool,
        decide: impl FnOnce() -> Verdict,
    ) -> Verdict {
        let before = self.is_asked_why.replace(is_asked_why);
        let verdict = decide();
        self.is_asked_why.set(before);
        verdict
    }

    pub(crate) fn is_asked_why(&self) -> bool {
        self.is_asked_why.get()
    }

    /// The witness that `find` gives, if one is wanted.
    pub(crate) fn why(&self, find: impl FnOnce() -> Witness) -> Witness {
        if self.is_asked_why() { find() } else { Witness::Unasked }
    }

    pub(crate) fn order(&self) -> usize {
        self.grid.order()
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell::new(index / self.order(), index % self.order())
    }

    /// Bits enough for the total of all `power`-th powers, times the size of any place.
    pub(crate) fn bits_for(&self, power: u32) -> u64 {
        self.bits * u64::from(power) + 3 * u64::from((self.order().max(4) - 1).ilog2() + 1) + 1
    }

    pub(crate) fn distinct(&self) -> Verdict {
        let repeat = self.normal_from().is_none().then(|| self.equal_entries()).flatten();
        repeat.map_or(Ok(()), Err)
    }

    pub(crate) fn prime(&self) -> Verdict {
        let is_prime = |&entry: &Entry| entry > 1 && machine_prime::is_prime_128(entry as u128);
        let Some(index) = self.grid.entries().iter().position(|it| !is_prime(it)) else {
            return Ok(());
        };
        Err(Witness::NotPrime(self.cell(index), self.grid.entries()[index]))
    }

    /// The least entry of a normal square.
    pub(crate) fn normal(&self) -> Result<Entry, Witness> {
        let witness = || self.outsider().or_else(|| self.equal_entries());
        self.normal_from().ok_or_else(|| self.why(|| witness().expect("one or the other is why")))
    }

    fn outsider(&self) -> Option<Witness> {
        let (entries, origin) = (self.grid.entries(), origin(self.grid));
        let range = origin..origin + entries.len() as Entry;
        let cell = self.cell(entries.iter().position(|entry| !range.contains(entry))?);
        Some(Witness::Outside { cell, entry: self.grid[cell], origin: origin as u8 })
    }

    fn equal_entries(&self) -> Option<Witness> {
        first_repeat(self.grid).map(|cells| Witness::Equal { entry: self.grid[cells[0]], cells })
    }

    /// The shapes of box in question that tile the grid.
    pub(crate) fn shapes(&self) -> impl Iterator<Item = BoxShape> {
        BoxShape::all(self.order()).filter(|&shape| self.shape.is_none_or(|given| given == shape))
    }

    /// Passes if `check` does for some shape. If not, the witness is for the usual shape.
    pub(crate) fn any_shape(&self, check: impl Fn(BoxShape) -> Verdict) -> Verdict {
        let mut witness = None;
        for shape in self.shapes() {
            let Err(found) = check(shape) else { return Ok(()) };
            if witness.is_none() || shape.rows() <= shape.columns() {
                witness = Some(found);
            }
        }
        Err(witness.unwrap_or(Witness::NoBoxes(self.shape)))
    }
}
