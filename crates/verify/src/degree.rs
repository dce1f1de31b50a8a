//! Power sums along lines and in boxes, one power at a time.
//!
//! By Newton's identities, two lines with equal sums to degree n hold the same numbers, and so
//! agree at every degree. That is tested directly before any power above the cubes. Lines that fail the test
//! part at some power, so the climb ends however high a degree is asked for.

use std::cell::Cell;
use std::fmt;

use bimagic_grid::{Entry, Line};

use crate::analysis::Reach;
use crate::family::Parts;
use crate::small::{POWERS, Summary};
use crate::sum::{Number, Share, in_bits};
use crate::witness::{Verdict, Witness};
use crate::{Analysis, Family, Sum};

/// The highest power up to which sums agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Degree {
    /// The sums agree up to this power and not at the next. 0 means that the plain sums differ.
    Exactly(u32),
    /// The lines hold the same numbers, so the sums agree at every power.
    Every,
}

/// The number, or `every`.
impl fmt::Display for Degree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(degree) => degree.fmt(f),
            Self::Every => f.pad("every"),
        }
    }
}

const EVERY: u32 = u32::MAX;

/// How many entries are raised to a power at once, unless a row has more.
const STRIP: usize = 1024;

impl Analysis<'_> {
    /// The degree of the square: 1 if it is magic and no more, 2 if bimagic, and so on.
    pub fn degree(&self) -> Degree {
        self.highest(&Parts::MAGIC)
    }

    /// The degree of one family alone. That of the boxes is for the best shape, if any fits.
    pub fn degree_of(&self, family: Family) -> Option<Degree> {
        match parts_of(family) {
            Some(parts) => Some(self.highest(&[parts])),
            None => self.shapes().map(|shape| self.highest(&[Parts::Boxes(shape)])).max(),
        }
    }

    /// The sum of `power`-th powers along every line, in the order of [`Line::all`].
    pub fn line_sums(&self, power: u8) -> Vec<(Line, Sum)> {
        self.judged_sums(power).0
    }

    /// The same, with the sum that each line should have. A witness is a line that has another.
    #[doc(hidden)]
    pub fn judged_sums(&self, power: u8) -> (Vec<(Line, Sum)>, Sum) {
        let (sums, due) = in_bits!(self.bits_for(power.into()), self.exact_sums(power.into()));
        (Line::all(self.order()).zip(sums).collect(), due)
    }

    fn exact_sums<T: Number>(&self, power: u32) -> (Vec<Sum>, Sum) {
        let (sums, total) = self.sweep::<T>(&Parts::MAGIC, power);
        let (due, _) = self.due(&sums[..self.order()], total).to_fraction();
        (sums.into_iter().map(T::into_sum).collect(), due)
    }

    /// The whole number that every line should sum to, given the rows' sums and their total. One
    /// mistyped entry moves the share away from every row, so then the rows themselves decide.
    fn due<T: Number>(&self, rows: &[T], total: T) -> Share<T> {
        let share = Share::new(total, self.order(), self.order());
        if share.is_whole() && self.normal_from().is_some() {
            share
        } else {
            Share::whole(majority(rows).clone())
        }
    }

    fn highest(&self, families: &[Parts]) -> Degree {
        let _ = self.reaches(families, EVERY);
        match families.iter().map(|&parts| self.reach(parts).get().degree).min() {
            Some(EVERY) | None => Degree::Every,
            Some(degree) => Degree::Exactly(degree),
        }
    }

    /// What is known of a family. For a small normal square, that starts from its summary.
    #[inline]
    pub(crate) fn reach(&self, parts: Parts) -> &Cell<Reach> {
        let reach = match parts {
            Parts::Rows => &self.reached[0],
            Parts::Columns => &self.reached[1],
            Parts::Diagonals => &self.reached[2],
            Parts::Broken => &self.reached[3],
            Parts::Boxes(shape) => {
                if self.reached_boxes.replace(Some(shape)) != Some(shape) {
                    self.reached[4].take();
                }
                &self.reached[4]
            }
        };
        if let Some(small) = self.small.as_ref().filter(|_| reach.get().is_latin.is_none()) {
            let start = |Summary { degree, is_latin }| Reach {
                degree,
                is_final: degree < POWERS,
                is_latin: Some(is_latin),
            };
            if Parts::MAGIC.contains(&parts) {
                self.reached.iter().zip(small.lines()).for_each(|(reach, it)| reach.set(start(it)));
            } else {
                reach.set(start(small.summary(parts)));
            }
        }
        reach
    }

    pub(crate) fn family_reaches(&self, family: Family, degree: u32) -> Verdict {
        match parts_of(family) {
            Some(parts) => self.reaches(&[parts], degree),
            None => self.any_shape(|shape| self.reaches(&[Parts::Boxes(shape)], degree)),
        }
    }

    /// Checks that every member of `families` has its share of each power up to `degree`.
    pub(crate) fn reaches(&self, families: &[Parts], degree: u32) -> Verdict {
        while let Some(done) = families.iter().map(|&parts| self.reach(parts).get().degree).min()
            && done < degree
        {
            let (mut open, mut count) = ([Parts::Rows; 4], 0);
            for &parts in families {
                match self.reach(parts).get() {
                    reach if reach.degree > done => {}
                    reach if done == 3 && !reach.is_final && self.is_uniform(parts) => {
                        self.reach(parts).set(Reach { degree: EVERY, ..reach });
                    }
                    reach if reach.is_final && !self.is_asked_why() => {
                        return Err(Witness::Unasked);
                    }
                    // The witness is in the first family that fails, so no later one is needed.
                    reach => {
                        (open[count], count) = (parts, count + 1);
                        if reach.is_final {
                            break;
                        }
                    }
                }
            }
            if count > 0 {
                in_bits!(self.bits_for(done + 1), self.compare(&open[..count], done + 1))?;
            }
        }
        Ok(())
    }

    /// The sums of `power`-th powers in each member of each family, and in the whole grid.
    fn sweep<T: Number>(&self, families: &[Parts], power: u32) -> (Vec<T>, T) {
        let order = self.order();
        let members: usize = families.iter().map(|parts| parts.count(order)).sum();
        let height = (STRIP / order).clamp(1, order);
        // The sums, and after them the powers of one strip of rows.
        let mut memory = Vec::with_capacity(members + height * order);
        memory.resize(members, T::of(0));
        let mut total = T::of(0);
        for (strip, entries) in self.grid.entries().chunks(height * order).enumerate() {
            memory.truncate(members);
            let entries = entries.iter();
            // Choosing outside the loop spares the usual powers the general one's own loop. A product
            // of two 64-bit numbers is one instruction, where one of 128 bits is three.
            let product = |a: Entry, b: Entry| T::of(Entry::from(a as i64) * Entry::from(b as i64));
            match power {
                1 => memory.extend(entries.map(|&entry| T::of(entry))),
                2 if self.bits < 63 => memory.extend(entries.map(|&it| product(it, it))),
                3 if self.bits < 32 => memory.extend(entries.map(|&it| product(it * it, it))),
                _ => memory.extend(entries.map(|&entry| T::power(entry, power))),
            }
            let (mut sums, powers) = memory.split_at_mut(members);
            powers.iter().for_each(|value| total += value);
            let rows = (strip * height..).zip(powers.chunks_exact(order));
            for &parts in families {
                parts.add(rows.clone(), sums);
                sums = &mut sums[parts.count(order)..];
            }
        }
        memory.truncate(members);
        (memory, total)
    }

    /// Tries one more power in each of these families, and notes how far each has come.
    fn compare<T: Number>(&self, families: &[Parts], power: u32) -> Verdict {
        let order = self.order();
        let (sums, total) = self.sweep::<T>(families, power);
        let (mut rest, mut verdict) = (&sums[..], Ok(()));
        for &parts in families {
            let sums;
            (sums, rest) = rest.split_at(parts.count(order));
            let agree = sums.iter().all(|sum| *sum == sums[0]);
            if agree && sums[0].clone() * T::of(order as Entry) == total {
                self.reach(parts).update(|known| Reach { degree: power, is_final: false, ..known });
                continue;
            }
            self.reach(parts).update(|known| Reach { degree: power - 1, is_final: true, ..known });
            if verdict.is_ok() {
                verdict = Err(self.why(|| self.odd_member(parts, power, sums, total.clone())));
            }
        }
        verdict
    }

    /// The first member whose sum, of those given, is not its share.
    fn odd_member<T: Number>(&self, parts: Parts, power: u32, sums: &[T], total: T) -> Witness {
        let share = match parts {
            Parts::Rows => self.due(sums, total),
            _ => Share::new(total, self.order(), self.order()),
        };
        let member = sums.iter().position(|sum| !share.is(sum)).expect("the sums differ");
        let (place, sum) = (parts.place(member, self.order()), sums[member].clone().into_sum());
        Witness::Sum { place, power, sum, share: share.to_fraction() }
    }

    /// Whether the members hold the same numbers, and the grid holds n copies of those.
    fn is_uniform(&self, parts: Parts) -> bool {
        let order = self.order();
        let sorted = |member| self.sorted(parts.place(member, order));
        let model: Vec<Entry> = sorted(0);
        if (1..parts.count(order)).any(|member| sorted(member) != model) {
            return false;
        }
        // The members of every other family cover the grid evenly.
        parts != Parts::Diagonals || {
            let mut counts = vec![0; order + 1];
            for entry in self.grid.entries() {
                let first = model.partition_point(|number| number < entry);
                counts[if model.get(first) == Some(entry) { first } else { order }] += 1;
            }
            let runs = model.chunk_by(Entry::eq).map(|run| run.len() * order);
            counts[order] == 0 && counts.into_iter().filter(|&count| count > 0).eq(runs)
        }
    }
}

fn parts_of(family: Family) -> Option<Parts> {
    match family {
        Family::Rows => Some(Parts::Rows),
        Family::Columns => Some(Parts::Columns),
        Family::Diagonals => Some(Parts::Diagonals),
        Family::BrokenDiagonals => Some(Parts::Broken),
        Family::Boxes => None,
    }
}

/// The value that more than half of `sums` have, by Boyer and Moore's vote, or else the first.
pub(crate) fn majority<T: PartialEq>(sums: &[T]) -> &T {
    let (leader, _) = sums.iter().fold((&sums[0], 0), |(leader, lead), sum| match lead {
        0 => (sum, 1),
        _ => (leader, if sum == leader { lead + 1 } else { lead - 1 }),
    });
    let votes = sums.iter().filter(|&sum| sum == leader).count();
    if 2 * votes > sums.len() { leader } else { &sums[0] }
}
