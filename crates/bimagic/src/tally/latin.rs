//! The columns that count something in a Latin square.

use std::sync::atomic::AtomicBool;

use bimagic_runs::Trail;
use bimagic_search::problems::{self, Extra, LARGEST_OF_MANY, MateQuestion};
use bimagic_search::{Enumeration, Meter, Selection, Simd, Sink};
use itertools::Itertools;

use crate::Latin;

/// The largest orders at which a count takes about a second.
const LARGEST_FOR_INTERCALATES: usize = 1024;
const LARGEST_FOR_TRANSVERSALS: usize = 14;

/// With more transversals than this, the mates may take more than some seconds. Equivalent squares have
/// as many, so they are all within reach or all out of it.
const MOST_TRANSVERSALS: u128 = 1500;

/// The subsquares of order 2.
pub fn intercalates(square: &Latin) -> Option<u128> {
    let order = Some(square.order()).filter(|&it| it <= LARGEST_FOR_INTERCALATES)?;
    let (rows, mut corners) = (square.digits().chunks(order).collect_vec(), 0);
    let mut columns = vec![0; order];
    for (index, upper) in rows.iter().enumerate() {
        for (column, &digit) in upper.iter().enumerate() {
            columns[usize::from(digit)] = column;
        }
        for lower in &rows[index + 1..] {
            let is_corner =
                |&(above, below): &(&u16, &u16)| lower[columns[usize::from(*below)]] == *above;
            corners += upper.iter().zip(*lower).filter(is_corner).count() as u128;
        }
    }
    Some(corners / 2)
}

/// The transversals, or only those that meet each diagonal once.
pub fn transversals(square: &Latin, diagonal: bool) -> Option<u128> {
    if square.order() > LARGEST_FOR_TRANSVERSALS {
        return None;
    }
    results(|meter| Some(problems::transversals(square, Extra { boxes: None, diagonal }, meter)))
}

/// The orthogonal mates, up to relabelling.
pub fn mates(square: &Latin) -> Option<u128> {
    if square.order() > LARGEST_OF_MANY || transversals(square, false)? > MOST_TRANSVERSALS {
        return None;
    }
    let (extra, selection) = (Extra::default(), Selection::default());
    let question = MateQuestion { extra, selection, labelling: None, seed: None, sample: false };
    results(|meter| problems::mates(square, &[], question, meter).ok())
}

/// Counts the results of a search on this thread, if it can be set up.
fn results(set_up: impl FnOnce(&Meter) -> Option<Box<dyn Enumeration>>) -> Option<u128> {
    let stop = AtomicBool::new(false);
    let trail = Trail::new(&stop);
    let meter = Meter::new(Simd::default(), &trail);
    let search = set_up(&meter)?;
    for unit in 0..search.units() {
        search.run(unit, &meter, &mut Sink::counting(&meter)).continue_value()?;
    }
    Some(trail.take_count())
}
