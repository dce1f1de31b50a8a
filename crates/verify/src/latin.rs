//! Latin squares: the grid itself, or the two base-n digit grids of a normal square.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bimagic_grid::{BoxShape, Cell, Entry, Grid, Latin, Line, NotLatin};

use crate::degree::majority;
use crate::family::Parts;
use crate::orthogonal::first_clash;
use crate::place::Place;
use crate::witness::{Verdict, Witness};
use crate::{Analysis, Property};

/// What a Latin square is besides.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LatinKind {
    /// Whether both diagonals hold every symbol.
    pub diagonal: bool,
    /// The shapes of box that make it a sudoku.
    pub boxes: Vec<BoxShape>,
}

/// `Latin`, `diagonal Latin`, `sudoku (3x3)` or `diagonal sudoku (2x4, 4x2)`.
impl fmt::Display for LatinKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.diagonal { "diagonal " } else { "" })?;
        let Some((first, others)) = self.boxes.split_first() else { return f.write_str("Latin") };
        write!(f, "sudoku ({first}")?;
        others.iter().try_for_each(|shape| write!(f, ", {shape}"))?;
        f.write_str(")")
    }
}

impl Analysis<'_> {
    /// What kind of Latin square the grid is, if it is one.
    pub fn latin_kind(&self) -> Option<LatinKind> {
        self.latin().ok().map(|latin| self.kind(|parts| self.fills(latin.digits(), parts)))
    }

    /// For a normal square n(A-1)+B, what kind of Latin square each of A and B is, if it is one.
    pub fn digit_kinds(&self) -> Option<[Option<LatinKind>; 2]> {
        Some([self.digit_kind(0)?, self.digit_kind(1)?])
    }

    /// The grid A, which is side 0, or B of a normal square n(A-1)+B, on 1 to n.
    #[doc(hidden)]
    pub fn digit_grid(&self, side: usize) -> Option<Grid> {
        let digits = self.digits().ok()?.get(side)?.iter();
        Grid::new(self.order(), digits.map(|&digit| Entry::from(digit) + 1).collect()).ok()
    }

    /// What kind of Latin square A or B alone is, as in [`digit_kinds`](Self::digit_kinds).
    #[doc(hidden)]
    pub fn digit_kind(&self, side: usize) -> Option<Option<LatinKind>> {
        self.normal_from().filter(|_| side < 2)?;
        let fills = |parts| self.digit_fills(side, parts);
        Some(Parts::SEMI_MAGIC.into_iter().all(fills).then(|| self.kind(fills)))
    }

    fn kind(&self, fills: impl Fn(Parts) -> bool) -> LatinKind {
        let boxes = self.shapes().filter(|&shape| fills(Parts::Boxes(shape))).collect();
        LatinKind { diagonal: fills(Parts::Diagonals), boxes }
    }

    pub(crate) fn latin(&self) -> Result<&Latin, Witness> {
        if !self.is_asked_why() && self.order() > 1 && self.normal_from().is_some() {
            return Err(Witness::Unasked);
        }
        let latin = self.latin.get_or_init(|| Latin::new(self.grid));
        latin.as_ref().map_err(|why| self.why(|| self.not_latin(why)))
    }

    /// `why` takes its symbols from the first row, which may be the one with the misprint.
    fn not_latin(&self, why: &NotLatin) -> Witness {
        if matches!(why, NotLatin::Stranger { .. })
            && self.normal_from().is_none()
            && let Some((row, symbols)) = self.symbols()
            && let Some(column) =
                self.grid.line(Line::Row(0)).position(|it| symbols.binary_search(&it).is_err())
        {
            let cell = Cell::new(0, column);
            return Witness::Stray { cell, symbol: self.grid[cell], row };
        }
        Witness::NotLatin(why.clone())
    }

    /// The symbols that a Latin square would have, in order, after the first row that holds them. Of
    /// the rows in which nothing repeats, they are what most hold, or else what the first does.
    fn symbols(&self) -> Option<(usize, Vec<Entry>)> {
        let sorted = |row| self.sorted(Place::Line(Line::Row(row)));
        let (mut rows, mut hashes) = (Vec::new(), Vec::new());
        for row in 0..self.order() {
            let entries = sorted(row);
            if entries.is_sorted_by(|a, b| a < b) {
                rows.push(row);
                hashes.push(BuildHasherDefault::<DefaultHasher>::new().hash_one(entries));
            }
        }
        if rows.is_empty() {
            return None;
        }
        let usual = majority(&hashes);
        let row = rows[hashes.iter().position(|hash| hash == usual)?];
        Some((row, sorted(row)))
    }

    /// The rows and columns that lack a symbol, if most have them all. Otherwise the grid is not
    /// meant to be Latin; nor is one that is semi-magic all the same, since a misprint spoils a sum.
    #[doc(hidden)]
    pub fn latin_faults(&self) -> Option<Vec<Line>> {
        if self.latin().is_ok() {
            return Some(Vec::new());
        }
        if self.normal_from().is_some() || self.holds(Property::SemiMagic) {
            return None;
        }
        let (_, symbols) = self.symbols()?;
        let lines = Line::all(self.order()).take(2 * self.order());
        let faults: Vec<_> = lines.filter(|&it| self.sorted(Place::Line(it)) != symbols).collect();
        (faults.len() < self.order()).then_some(faults)
    }

    /// Checks that the grid is Latin, and that each of `parts` holds every symbol too.
    pub(crate) fn latin_in(&self, parts: Parts) -> Verdict {
        let latin = self.latin()?;
        if self.fills(latin.digits(), parts) {
            return Ok(());
        }
        Err(self.why(|| {
            let (place, digit) = self.repeat(latin.digits(), parts).expect("a digit is missing");
            Witness::Twice { place, symbol: latin.symbols()[usize::from(digit)], grid: None }
        }))
    }

    /// Checks that the square is normal, that A and B are Latin, and that in both each of these
    /// further `parts` holds every digit.
    pub(crate) fn pair_in(&self, parts: Option<Parts>) -> Verdict {
        let mut families = Parts::SEMI_MAGIC.into_iter().chain(parts);
        self.normal()?;
        if families.all(|parts| (0..2).all(|side| self.digit_fills(side, parts))) {
            return Ok(());
        }
        let digits = self.digits()?;
        let twice = |(digits, name): (&Vec<u16>, char)| {
            let mut families = Parts::SEMI_MAGIC.into_iter().chain(parts);
            let (place, digit) = families.find_map(|parts| self.repeat(digits, parts))?;
            Some(Witness::Twice { place, symbol: Entry::from(digit) + 1, grid: Some(name) })
        };
        Err(self.why(|| digits.iter().zip(['A', 'B']).find_map(twice).expect("a digit is missing")))
    }

    pub(crate) fn self_orthogonal(&self) -> Verdict {
        let (order, digits) = (self.order(), self.latin()?.digits());
        let transpose = (0..order).flat_map(|column| digits[column..].iter().step_by(order));
        first_clash(order, digits.iter().zip(transpose))
            .map_or(Ok(()), |cells| Err(Witness::Transpose(cells)))
    }

    /// Checks that n(A-1)+B is normal and bimagic, and n(B-1)+A too.
    pub(crate) fn bimagic_exchanged(&self) -> Verdict {
        let ([a, b], origin, order) = (self.digits()?, self.normal()?, self.order());
        self.reaches(&Parts::MAGIC, 2)?;
        let exchanged = self.grid.rebuilt(|row, column| {
            let cell = row * order + column;
            (usize::from(b[cell]) * order + usize::from(a[cell])) as Entry + origin
        });
        let exchanged = Analysis::new(&exchanged);
        let verdict =
            exchanged.asking_why(self.is_asked_why(), || Property::Bimagic.decide(&exchanged));
        verdict.map_err(|witness| self.why(|| Witness::Exchanged(Box::new(witness))))
    }

    pub(crate) fn digits(&self) -> Result<&[Vec<u16>; 2], Witness> {
        let (origin, order) = (self.normal()? as u64, self.order() as u64);
        Ok(self.digits.get_or_init(|| {
            // Multiplying by 2^48/n, rounded up, divides exactly for numbers below 2^48/n.
            let inverse = (1u64 << 48).div_ceil(order);
            let numbers = self.grid.entries().iter().map(|&entry| entry as u64 - origin);
            let high: Vec<u16> = numbers.clone().map(|it| ((it * inverse) >> 48) as u16).collect();
            let low = numbers.zip(&high).map(|(it, &high)| (it - u64::from(high) * order) as u16);
            let low = low.collect();
            [high, low]
        }))
    }

    /// Whether each member of a family holds every digit of A, or of B, in a normal square.
    fn digit_fills(&self, side: usize, parts: Parts) -> bool {
        if let Some(is_latin) = self.small.as_ref().and_then(|_| self.reach(parts).get().is_latin) {
            return is_latin[side];
        }
        let fills = || self.digits().is_ok_and(|digits| self.fills(&digits[side], parts));
        match parts {
            Parts::Rows => *self.latin_digits[side][0].get_or_init(fills),
            Parts::Columns => *self.latin_digits[side][1].get_or_init(fills),
            _ => fills(),
        }
    }

    /// Whether each member of a family holds every digit.
    fn fills(&self, digits: &[u16], parts: Parts) -> bool {
        const BITS: usize = u32::BITS as usize;
        let order = self.order();
        if order > BITS {
            return self.repeat(digits, parts).is_none();
        }
        let mut sets = [0u32; BITS];
        let rows = digits.chunks_exact(order).enumerate();
        parts.deal(rows, &mut sets, |set, &digit| *set |= 1 << digit);
        sets[..parts.count(order)].iter().all(|&set| set == u32::MAX >> (BITS - order))
    }

    /// The first member of a family to hold a digit twice, reading row by row, and that digit.
    fn repeat(&self, digits: &[u16], parts: Parts) -> Option<(Place, u16)> {
        let (order, mut found) = (self.order(), None);
        let mut seen = vec![false; parts.count(order) * order];
        let mut members: Vec<_> = seen.chunks_mut(order).enumerate().collect();
        digits.chunks(order).enumerate().find_map(|row| {
            parts.deal(std::iter::once(row), &mut members, |(member, seen), &digit| {
                if std::mem::replace(&mut seen[usize::from(digit)], true) {
                    found.get_or_insert((*member, digit));
                }
            });
            found.map(|(member, digit)| (parts.place(member, order), digit))
        })
    }
}
