//! Spoilt cells: errors, and numbers that Excel may have rounded. In a grid they spoil it; beside one they do no harm.

/// A row and a column.
type Place = (u32, u32);

/// The first spoilt cell that is part of a grid. `numbers` tells of each, in reading order, whether it is spoilt.
///
/// Each patch of adjoining numbers is judged alone. Its spoilt ones are beside a grid if the exact
/// ones fill a square without them, or if the patch is too irregular to be a grid itself.
pub(super) fn inside_a_grid(numbers: &[(Place, bool)]) -> Option<Place> {
    let mut is_seen = vec![false; numbers.len()];
    for &(start, is_spoilt) in numbers {
        if !is_spoilt {
            continue;
        }
        let (mut patch, mut exact, mut next) = (Vec::new(), Vec::new(), vec![start]);
        while let Some(place @ (row, column)) = next.pop() {
            let Ok(at) = numbers.binary_search_by_key(&place, |number| number.0) else { continue };
            if std::mem::replace(&mut is_seen[at], true) {
                continue;
            }
            patch.push(place);
            if !numbers[at].1 {
                exact.push(place);
            }
            next.extend([(row.wrapping_sub(1), column), (row.wrapping_add(1), column)]);
            next.extend([(row, column.wrapping_sub(1)), (row, column.wrapping_add(1))]);
        }
        let is_among_exact = bounds(&exact).is_some_and(|[(top, left), (bottom, right)]| {
            let is_within =
                |it: &Place| (top..=bottom).contains(&it.0) && (left..=right).contains(&it.1);
            patch.iter().filter(|it| is_within(it)).count() > exact.len()
        });
        if is_among_exact || square_side(&patch) >= Some(2) && square_side(&exact) < Some(3) {
            return Some(start);
        }
    }
    None
}

/// The top left and bottom right corners.
fn bounds(places: &[Place]) -> Option<[Place; 2]> {
    let [mut first, mut last] = [*places.first()?; 2];
    for &(row, column) in places {
        first = (first.0.min(row), first.1.min(column));
        last = (last.0.max(row), last.1.max(column));
    }
    Some([first, last])
}

/// The side of the square that the places fill, if they fill one.
fn square_side(places: &[Place]) -> Option<usize> {
    let [(top, left), (bottom, right)] = bounds(places)?;
    let spans = [bottom - top, right - left].map(|span| span as usize + 1);
    crate::table::side(places.len()).filter(|&side| spans == [side; 2])
}
