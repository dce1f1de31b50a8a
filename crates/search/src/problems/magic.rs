//! Multimagic squares on any distinct numbers. A record holds the rank of each cell's number.

use bimagic_grid::Entry;
use itertools::Itertools;

use super::candidates::gather;
use super::diagonals::DiagonalRules;
use super::net_search::NetSearch;
use super::only::only;
use crate::engine::{Group, Map, NetProblem, Nets, Rules};
use crate::meter::{GO, Meter};
use crate::points::Points;
use crate::series::{Lister, PowerSums};
use crate::{Enumeration, Error, Selection};

/// Which squares to find.
#[derive(Clone, Debug, Default)]
pub struct Magic {
    /// The n² distinct numbers, in increasing order.
    pub numbers: Vec<Entry>,
    /// The degree.
    pub degree: u32,
    /// For each cell, the rank of its number if that is given; or nothing at all.
    pub given: Vec<Option<u8>>,
    /// Whether the square must be associative.
    pub associative: bool,
    /// Whether the selection requires a pandiagonal square, which lets the search skip most nets.
    pub pandiagonal: bool,
    /// Changes the order of the results.
    pub seed: Option<u64>,
}

/// The squares.
pub fn magic_squares(
    magic: &Magic,
    mut selection: Selection,
    meter: &Meter,
) -> Result<Box<dyn Enumeration>, Error> {
    let (size, order) = (magic.numbers.len(), magic.numbers.len().isqrt());
    if order == 1 {
        return Ok(only(Some(vec![0]), selection));
    }
    let sums = PowerSums::new(order, magic.degree, &magic.numbers)?;
    let complement =
        Group::generated_by(&[Map::new((0..size).rev().map(|point| point as u8), false)]);
    if magic.associative && !sums.are_symmetric() {
        return Err(Error::Impossible("the numbers do not pair off with one sum".into()));
    }
    let symmetry = if magic.associative { complement.clone() } else { Group::default() };
    let places = places(magic)?;
    let given =
        places.iter().enumerate().filter_map(|(point, place)| Some((point as u8, (*place)?)));
    let given = given.collect_vec();

    // A line holds the given numbers of one row or column, and no other given number.
    let board = Points::first(size);
    let lister = Lister::new(&sums, board - given.iter().map(|given| given.0).collect());
    let lines = |index_of: fn((usize, usize)) -> usize| {
        let on = |index| {
            given.iter().filter(|given| index_of(given.1) == index).map(|given| given.0).collect()
        };
        gather(board, meter, |found| {
            (0..order).map(on).unique().try_for_each(|part: Points| {
                lister.all(part, meter, &mut |line| {
                    if symmetry.admits(line) { found(line) } else { GO }
                })
            })
        })
    };
    let rows = lines(|place| place.0)?;
    let columns = (!given.is_empty()).then(|| lines(|place| place.1)).transpose()?;
    let maps = if given.is_empty() && sums.are_symmetric() { complement } else { Group::default() };

    // Pinned lines hide the transversals that are broken diagonals.
    let least_diagonals = if magic.pandiagonal && given.is_empty() { 2 * order } else { 2 };
    if !given.is_empty() {
        let cells =
            given.iter().map(|&(point, (row, column))| (row * order + column, point)).collect_vec();
        selection
            .first_require(move |square| cells.iter().all(|&(cell, point)| square[cell] == point));
    }
    let rules = Rules { order, symmetry, pencils: Vec::new() };
    Ok(Box::new(NetSearch {
        nets: Nets::new(NetProblem { rules, rows, columns, maps, seed: magic.seed }, meter.simd),
        diagonals: DiagonalRules::new(sums, false, places).associative(magic.associative),
        images_alike: true,
        least_diagonals,
        boxes: None,
        selection,
    }))
}

/// The row and column of each point that is given, or whose complement is in an associative square.
fn places(magic: &Magic) -> Result<Vec<Option<(usize, usize)>>, Error> {
    let (size, order) = (magic.numbers.len(), magic.numbers.len().isqrt());
    let (mut places, mut points) = (vec![None; size], vec![None; size]);
    // Says whether the cell holds no other point, and the point is in no other cell.
    let mut put = |cell: usize, point: usize| {
        let place = (cell / order, cell % order);
        *points[cell].get_or_insert(point) == point && *places[point].get_or_insert(place) == place
    };
    for (cell, point) in magic.given.iter().enumerate() {
        let Some(point) = point.map(usize::from) else { continue };
        if !put(cell, point) || magic.associative && !put(size - 1 - cell, size - 1 - point) {
            return Err(Error::Impossible(
                "the given cells are not those of an associative square".into(),
            ));
        }
    }
    Ok(places)
}
