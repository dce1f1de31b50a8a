//! Transversals of an n x n array: one cell from each row and column, under further conditions.
//!
//! A cell may hold *items*, such as its symbol or its box, each of which a transversal must have
//! exactly once; and a *weight*, whose total is prescribed. That covers the transversals of a Latin
//! square, the Latin series of the board, and the diagonals of a net.
//!
//! The search meets in the middle. A *partial transversal* has a cell in each of some rows, and no item
//! twice. Those of the bottom rows go in a hash table, under their items and their weight. Each one of
//! the top rows then looks up exactly what it lacks. At order 10 each half has about 11,000 of them,
//! where a search through all the rows would visit about 200,000.
//!
//! Both halves grow a row at a time, as [`Lines`], so the kernels that filter lines do the work. A
//! column counts as an item too. A partial transversal takes one word if its items and its path fit,
//! as for the diagonal transversals of order 10. Otherwise it takes two, and one more if there are weights:
//!
//! ```text
//!  bit 63                                                        0
//!      ┌──────┬────────────────────────┬──────────────┬──────────┐
//!      │      │ path, four bits a row  │ other items  │ columns  │
//!      └──────┴────────────────────────┴──────────────┴──────────┘
//! ```
//!
//! No field of a new cell overlaps what is there, so adding its words to those of a partial transversal
//! updates them all.

use std::cell::RefCell;

use crate::Simd;
use crate::kernel::{Kernel, Portable, with_kernel};
use crate::lines::Lines;
use crate::meter::{Flow, GO, Meter};
use crate::points::Points;

/// The most partial transversals that may be tried for the table.
const TABLE: usize = 1 << 24;

/// How many partial transversals of the top rows go down together.
const TOPS_AT_ONCE: usize = 1 << 12;

/// The rows that one work unit searches; those above give its number.
const UNIT_ROWS: usize = 11;

/// How many are hashed at a time, so that their hashes stay in the first cache.
const BLOCK: usize = 512;

/// The filter has this many bits for each chain of the table, so it lets through one miss in 32 at most.
const FILTER_BITS: usize = 32;

/// The memory of a table up to this size is kept for the next array. That covers order 11.
const MOST_KEPT: usize = 1 << 16;

/// A transversal, as the column of each row in four bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path(pub u64);

impl Path {
    pub fn from_columns(columns: impl IntoIterator<Item = usize>) -> Self {
        Self(columns.into_iter().zip(0..).map(|(column, row)| (column as u64) << (4 * row)).sum())
    }

    #[inline]
    pub fn column(self, row: usize) -> usize {
        (self.0 >> (4 * row)) as usize % 16
    }

    /// The cells, numbered row by row.
    pub fn cells(self, order: usize) -> impl Iterator<Item = u8> + Clone {
        (0..order).map(move |row| (row * order + self.column(row)) as u8)
    }

    /// The same as a set.
    pub fn points(self, order: usize) -> Points {
        if order * order > 128 {
            return self.cells(order).collect();
        }
        let set = self.cells(order).fold(0_u128, |set, cell| set | 1 << cell);
        Points([set as u64, (set >> 64) as u64, 0, 0])
    }
}

/// What one cell of the array holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    /// A set of up to 48 items.
    pub items: u64,
    pub weight: u64,
}

/// Where the parts of a partial transversal lie in its words. The items always start word 0.
#[derive(Clone, Copy, Default)]
struct Layout {
    words: usize,
    /// The bits of the items, which are all set in a whole transversal.
    items: u64,
    /// The word of the path, and its lowest bit there.
    path: (usize, u32),
    /// The word of the weight. It is past the last one if there are no weights.
    weight: usize,
}

impl Layout {
    fn new(order: usize, items: u32, is_weighted: bool) -> Self {
        let path = if items + 4 * order as u32 <= u64::BITS { (0, items) } else { (1, 0) };
        let (items, weight) = (u64::MAX >> (u64::BITS - items), path.0 + 1);
        Self { words: weight + usize::from(is_weighted), items, path, weight }
    }

    fn pack(self, items: u64, path: Path, weight: u64) -> Points {
        let mut words = [items, 0, 0, 0];
        words[self.path.0] |= path.0 << self.path.1;
        words[self.weight] = weight;
        Points(words)
    }

    /// One word for the items and the weight, with an even spread in its high bits.
    #[inline(always)]
    fn hash(self, first_word: u64, weight: u64) -> u64 {
        let items = (first_word & self.items).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        items.wrapping_add(weight.wrapping_mul(0xd6e8_feb8_6659_fd93))
    }
}

/// The partial transversals of the bottom rows, and a hash table of them.
#[derive(Default)]
struct HalfTable {
    halves: Lines,
    spare: Lines,
    /// One bit for each hash that occurs, which turns most look-ups away without a branch.
    filter: Vec<u64>,
    /// The first half of each chain and the one after each half, as an index plus one.
    heads: Vec<u32>,
    next: Vec<u32>,
}

thread_local! {
    /// A stream of squares sets up a search for each, and fresh memory would take as long as the search.
    static SPARE_TABLE: RefCell<HalfTable> = RefCell::default();
    static SPARE_LEVELS: RefCell<Vec<Lines>> = RefCell::default();
}

/// The transversals of one array.
pub struct Transversals {
    /// For each row, its usable cells as partial transversals.
    rows: Vec<Vec<Points>>,
    layout: Layout,
    /// The weight of a whole transversal.
    total: u64,
    /// The number of rows above the table's.
    top: usize,
    table: HalfTable,
}

impl Drop for Transversals {
    fn drop(&mut self) {
        if self.table.halves.len() <= MOST_KEPT {
            let _ = SPARE_TABLE.try_with(|spare| spare.replace(std::mem::take(&mut self.table)));
        }
    }
}

impl Transversals {
    /// Cells that give `None` are not used. `goal` has every item, and the total weight.
    pub fn new(
        simd: Simd,
        order: usize,
        goal: Load,
        cell: impl Fn(usize, usize) -> Option<Load>,
    ) -> Self {
        let is_wanted = |load: &Load| load.items & !goal.items == 0;
        let loads: Vec<_> =
            (0..order * order).map(|at| cell(at / order, at % order).filter(is_wanted)).collect();
        Self::of_loads(simd, order, goal, &loads)
    }

    /// The same from the load of each cell, row by row.
    fn of_loads(simd: Simd, order: usize, goal: Load, loads: &[Option<Load>]) -> Self {
        let is_weighted = goal.weight != 0 || loads.iter().flatten().any(|load| load.weight != 0);
        let layout = Layout::new(order, order as u32 + goal.items.count_ones(), is_weighted);
        let cells = |(row, loads): (usize, &[Option<Load>])| {
            let usable =
                loads.iter().enumerate().filter_map(|(column, load)| Some((column, (*load)?)));
            let packed = usable.map(|(column, Load { items, weight })| {
                let items = Portable.gather(items, goal.items) << order | 1 << column;
                layout.pack(items, Path((column as u64) << (4 * row)), weight)
            });
            let mut cells = Vec::with_capacity(order);
            cells.extend(packed);
            cells
        };
        let rows = loads.chunks(order).enumerate().map(cells).collect();
        let mut search =
            Self { rows, layout, total: goal.weight, top: order, table: SPARE_TABLE.take() };
        search.fill_table(simd);
        with_kernel!(simd, _kernel => search.table.index(layout));
        search
    }

    /// Lists the partial transversals of half the rows, or of as many as there is room for.
    fn fill_table(&mut self, simd: Simd) {
        let HalfTable { halves, spare, .. } = &mut self.table;
        halves.start_with(self.layout.words, Points::NONE);
        while 2 * self.top > self.rows.len() + 1
            && halves.len() * self.rows[self.top - 1].len() <= TABLE
        {
            self.top -= 1;
            spare.restart(self.layout.words);
            for &cell in &self.rows[self.top] {
                extend(simd, halves, cell, self.layout, spare);
            }
            std::mem::swap(halves, spare);
        }
    }

    pub fn order(&self) -> usize {
        self.rows.len()
    }

    fn unit_rows(&self) -> &[Vec<Points>] {
        &self.rows[..self.rows.len().saturating_sub(UNIT_ROWS).min(self.top)]
    }

    pub fn units(&self) -> u64 {
        self.unit_rows().iter().map(|cells| cells.len() as u64).product()
    }

    /// Finds every transversal.
    pub fn all(&self, meter: &Meter, found: &mut dyn FnMut(Path) -> Flow) -> Flow {
        (0..self.units()).try_for_each(|unit| self.run(unit, meter, found))
    }

    /// Finds the transversals of one unit.
    pub fn run(&self, mut unit: u64, meter: &Meter, found: &mut dyn FnMut(Path) -> Flow) -> Flow {
        let mut start = [0_u64; 4];
        for cells in self.unit_rows() {
            let cell = cells[(unit % cells.len() as u64) as usize].0;
            unit /= cells.len() as u64;
            if cell[0] & start[0] & self.layout.items != 0 {
                return GO;
            }
            start = std::array::from_fn(|word| start[word].wrapping_add(cell[word]));
        }
        let mut levels = SPARE_LEVELS.take();
        levels.resize_with(levels.len().max(self.top + 1), Lines::default);
        levels[0].start_with(self.layout.words, Points(start));
        let flow = self.descend(self.unit_rows().len(), &mut levels, meter, found);
        SPARE_LEVELS.set(levels);
        flow
    }

    /// Completes `levels[0]`, which covers the rows above `row`.
    fn descend(
        &self,
        row: usize,
        levels: &mut [Lines],
        meter: &Meter,
        found: &mut dyn FnMut(Path) -> Flow,
    ) -> Flow {
        let (partial, deeper) = levels.split_first_mut().expect("a level for each row");
        meter.visit(partial.len())?;
        if row == self.top {
            return with_kernel!(meter.simd, _kernel => self.meet(partial, found));
        }
        deeper[0].restart(partial.words());
        for (index, &cell) in self.rows[row].iter().enumerate() {
            extend(meter.simd, partial, cell, self.layout, &mut deeper[0]);
            let is_last = index + 1 == self.rows[row].len();
            if deeper[0].len() >= TOPS_AT_ONCE || is_last && deeper[0].len() > 0 {
                self.descend(row + 1, deeper, meter, found)?;
                deeper[0].clear();
            }
        }
        GO
    }

    /// Joins each of `tops` to every half in the table that has just what it lacks.
    #[inline(always)]
    fn meet(&self, tops: &Lines, found: &mut dyn FnMut(Path) -> Flow) -> Flow {
        let (HalfTable { halves, filter, heads, next, .. }, layout) = (&self.table, self.layout);
        let (words, weights) = (tops.plane(0), tops.plane(layout.weight));
        let (paths, shift) =
            ((tops.plane(layout.path.0), halves.plane(layout.path.0)), self.table.shift());
        let (half_words, half_weights) = (halves.plane(0), halves.plane(layout.weight));
        // The hash is linear, so that of what a top lacks is the hash of a whole transversal less its own.
        let (whole, mut slots) = (layout.hash(layout.items, self.total), [0; BLOCK]);
        let (mut chains, mut matches) = ([(0, 0); BLOCK], [0; BLOCK]);
        // Whether a look-up succeeds cannot be predicted, so it moves an index and takes no branch.
        for start in (0..words.len()).step_by(BLOCK) {
            let slot = |hash| whole.wrapping_sub(hash) >> shift;
            let mut hopeful = 0;
            for (top, &slot) in
                (start as u32..).zip(hashes(layout, (words, weights), start, &mut slots, slot))
            {
                chains[hopeful % BLOCK] = (top, slot);
                hopeful += (filter[slot as usize / 64] >> (slot % 64) & 1) as usize;
            }
            chains[..hopeful]
                .iter_mut()
                .for_each(|(_, link)| *link = heads[*link as usize / FILTER_BITS]);
            let (mut at, mut count) = (0, 0);
            while at < hopeful {
                let (top, half) = (chains[at].0 as usize, chains[at].1 as usize - 1);
                let has_weight = weights.is_empty()
                    || weights[top].wrapping_add(half_weights[half]) == self.total;
                matches[count] = (paths.0[top] | paths.1[half]) >> layout.path.1;
                count += usize::from(
                    has_weight & (!(words[top] ^ half_words[half]) & layout.items == 0),
                );
                chains[at].1 = next[half];
                at += usize::from(next[half] == 0);
                if count == BLOCK || at == hopeful {
                    matches[..std::mem::take(&mut count)]
                        .iter()
                        .try_for_each(|&path| found(Path(path)))?;
                }
            }
        }
        GO
    }
}

impl HalfTable {
    /// How far a hash is shifted down to give its *slot*, which is its bit in the filter.
    fn shift(&self) -> u32 {
        u64::BITS - (self.heads.len() * FILTER_BITS).ilog2()
    }

    #[inline(always)]
    fn index(&mut self, layout: Layout) {
        let chains = self.halves.len().next_power_of_two().max(2);
        self.heads.clear();
        self.heads.resize(chains, 0);
        self.filter.clear();
        self.filter.resize(chains * FILTER_BITS / 64, 0);
        self.next.resize(self.halves.len(), 0);
        let (planes, shift) =
            ((self.halves.plane(0), self.halves.plane(layout.weight)), self.shift());
        let (filter, heads, mut slots) = (&mut self.filter[..], &mut self.heads[..], [0; BLOCK]);
        // Going backwards leaves each chain in the order of the halves.
        for (block, next) in self.next.chunks_mut(BLOCK).enumerate().rev() {
            let slots = hashes(layout, planes, BLOCK * block, &mut slots, |hash| hash >> shift);
            for (index, (&slot, next)) in slots.iter().zip(next).enumerate().rev() {
                filter[slot as usize / 64] |= 1 << (slot % 64);
                let link = (BLOCK * block + index + 1) as u32;
                *next = std::mem::replace(&mut heads[slot as usize / FILTER_BITS], link);
            }
        }
    }
}

/// What `slot` makes of the hashes of a block of partial transversals, from `start` on. It is a loop of its
/// own, so that it runs on vectors.
#[inline(always)]
fn hashes<'a>(
    layout: Layout,
    (words, weights): (&[u64], &[u64]),
    start: usize,
    out: &'a mut [u32; BLOCK],
    slot: impl Fn(u64) -> u64,
) -> &'a [u32] {
    let words = &words[start..words.len().min(start + BLOCK)];
    let pairs = out.iter_mut().zip(words);
    if weights.is_empty() {
        pairs.for_each(|(out, &word)| *out = slot(layout.hash(word, 0)) as u32);
    } else {
        let triples = pairs.zip(&weights[start..]);
        triples.for_each(|((out, &word), &weight)| *out = slot(layout.hash(word, weight)) as u32);
    }
    &out[..words.len()]
}

/// Adds to `out` each of `partial` that has room for `cell`, with it.
fn extend(simd: Simd, partial: &Lines, cell: Points, layout: Layout, out: &mut Lines) {
    let start = out.len();
    out.append(simd, partial, 0, Points([cell.0[0] & layout.items, 0, 0, 0]), &[]);
    out.add(simd, start, cell);
}
