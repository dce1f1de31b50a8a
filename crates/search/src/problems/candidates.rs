//! Gathering the candidate lines of a search, or of a part of it when they are too many to hold.

use bimagic_grid::Random;

use crate::Error;
use crate::lines::Lines;
use crate::meter::{Flow, GO, Meter};
use crate::points::Points;

/// The most words of candidate lines that a search holds: 320 MB.
const MOST_WORDS: usize = 40_000_000;

/// The most lines of a search that need not be complete. More would only delay its first result.
const SAMPLED_LINES: usize = 2_000_000;

/// Takes each candidate line.
pub type TakeLine<'a> = &'a mut dyn FnMut(Points) -> Flow;

/// Gathers the lines on `board` that `list` passes on.
pub fn gather(
    board: Points,
    meter: &Meter,
    list: impl Fn(TakeLine) -> Flow,
) -> Result<Lines, Error> {
    gather_part(board, None, meter, |_, take| list(take)).map(|(lines, _)| lines)
}

/// As [`gather`]; but with a `seed`, while the lines are too many, one of them is fixed at random
/// and `list` is asked for those that go with all the lines fixed. Says too whether any was fixed.
pub fn gather_part(
    board: Points,
    seed: Option<u64>,
    meter: &Meter,
    list: impl Fn(&[Points], TakeLine) -> Flow,
) -> Result<(Lines, bool), Error> {
    let most = if seed.is_some() { SAMPLED_LINES } else { MOST_WORDS / board.words() };
    let (mut lines, mut fixed) = (Lines::on(board), Vec::new());
    let mut random = seed.map(|seed| Random::new(seed, 1));
    loop {
        lines.clear();
        lines.extend(fixed.iter().copied());
        let flow = list(&fixed, &mut |line| {
            lines.push(line);
            if lines.len() > most { Flow::Break(()) } else { GO }
        });
        match (flow, meter.visit(0), &mut random) {
            (GO, ..) => return Ok((lines, !fixed.is_empty())),
            (_, GO, Some(random)) => fixed.push(lines.get(most - random.below(most / 2))),
            (_, GO, None) => return Err(Error::TooManyLines(most)),
            _ => return Err(Error::Stopped),
        }
    }
}
