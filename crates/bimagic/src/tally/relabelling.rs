//! What renaming the symbols of a Latin square can do to its properties.

use bimagic_search::problems::Labelling;
use itertools::Itertools;

use super::sought::Sought;
use crate::{BoxShape, Grid, Latin};
use bimagic_verify::{Analysis, Family, Property};

/// Up to this order all the labellings of a square are tried within a second.
const LARGEST_TRIED: usize = 8;

/// The same where [`shares`] rule most of them out, or nearly any will do.
const LARGEST_PRUNED: usize = 10;

/// Whether relabelling a Latin square may change whether it has this property.
pub fn depends_on_labels(property: Property) -> bool {
    use Property::*;
    // These depend only on where equal symbols stand, or on which symbols there are.
    let of_places = [Latin, DiagonalLatin, Sudoku, SelfOrthogonal, Symmetric, RowComplete, Prime];
    if let Not(_) = property {
        return depends_on_labels(!property);
    }
    let of_distinct_entries = [
        Distinct,
        Normal,
        LatinPair,
        DiagonalPair,
        SudokuPair,
        Affine,
        AffineRearrangement,
        BimagicExchanged,
    ];
    let of_lines = matches!(property, SemiMagic | Degree(Family::Rows | Family::Columns, _));
    !(of_lines || of_places.contains(&property) || of_distinct_entries.contains(&property))
}

/// Some sets of cells that hold their share of the total in any square with this property. They
/// only speed the search for a labelling, so any may be left out.
pub fn shares(property: Property, n: usize, boxes: Option<BoxShape>) -> Vec<Vec<usize>> {
    use Property::*;
    let at = |row: usize, column: usize| row % n * n + column % n;
    let diagonals = |shift: usize| {
        [
            (0..n).map(|k| at(k, k + shift)).collect(),
            (0..n).map(|k| at(k, n - 1 - k + shift)).collect(),
        ]
    };
    let cells = || (0..n).cartesian_product(0..n);
    match property {
        Pandiagonal | Degree(Family::BrokenDiagonals, _) => (0..n).flat_map(diagonals).collect(),
        Associative => (0..n * n).map(|cell| vec![cell, n * n - 1 - cell]).collect(),
        Compact | MostPerfect | Franklin => cells()
            .map(|(r, c)| vec![at(r, c), at(r, c + 1), at(r + 1, c), at(r + 1, c + 1)])
            .collect(),
        BimagicBoxes | Degree(Family::Boxes, _) => {
            let boxes = boxes
                .or(BoxShape::all(n).exactly_one().ok())
                .into_iter()
                .flat_map(|shape| shape.boxes());
            boxes.map(|cells| cells.map(|cell| at(cell.row, cell.column)).collect()).collect()
        }
        Magic
        | Bimagic
        | Trimagic
        | Multimagic(_)
        | Bordered
        | TrimagicDiagonals
        | Degree(Family::Diagonals, _) => diagonals(0).into(),
        _ => Vec::new(),
    }
}

/// Whether [`some_labelling_has`] is quick for this property.
pub(super) fn can_relabel(sought: &Sought, property: Property) -> bool {
    let Sought { order, boxes, .. } = *sought;
    let is_pruned = matches!(property, Property::Not(_))
        || sought
            .properties
            .iter()
            .chain([&property])
            .any(|&it| !shares(it, order, boxes).is_empty());
    order <= if is_pruned { LARGEST_PRUNED } else { LARGEST_TRIED }
}

/// Whether some labelling of a mate has these properties and those that were sought.
pub(super) fn some_labelling_has(sought: &Sought, mate: &Grid, properties: &[Property]) -> bool {
    let Sought { order, boxes, .. } = *sought;
    let Some(mate) = Latin::new(mate).ok().filter(|it| it.order() == order) else { return false };
    let all = sought.properties.iter().chain(properties).copied();
    let wanted = all.filter(|&it| depends_on_labels(it)).collect_vec();
    let sets = wanted.iter().flat_map(|&it| shares(it, order, boxes)).collect();
    let symbols = mate.symbols().to_vec();
    let tests = sought.tests.clone();
    let test = move |record: &[u8]| {
        let entries = record.iter().map(|&label| symbols[usize::from(label)]).collect();
        Grid::new(order, entries).is_ok_and(|grid| {
            let analysis = Analysis::new(&grid).with_boxes(boxes);
            wanted.iter().all(|&property| analysis.holds(property))
                && tests.iter().all(|test| test.passes(&grid))
        })
    };
    let record = mate.digits().iter().map(|&digit| digit as u8).collect_vec();
    Labelling::new(Box::new(test), mate.symbols(), sets).exists(&record)
}
