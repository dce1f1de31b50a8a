//! Nets: a partition into rows, and one into columns that cross each row once.
//!
//! The rows are searched first. For each partition, the columns that cross it are searched in the same way.
//!
//! Usually the rows and the columns come from one list, and a group of maps keeps that list. Then the
//! transpose and the images of a net are nets too, and only one of them needs to be found:
//!
//! 1. Choose a point, and number the orbits of the lines through it. Every net has lines in some of those
//!    orbits. Call the one with the least number its *earliest*.
//! 2. Some image of the net, perhaps transposed, has the first line of its earliest orbit as a row. So take
//!    the first line of each orbit in turn as the first row, which is the *root*, and leave out all the
//!    earlier orbits, from the rows and the columns alike. That also makes the later searches smaller.
//! 3. Several images of a net may hold the root. That happens under a map g exactly when the net holds
//!    the line that g takes to the root. Such images are compared with the net, and the net is kept only
//!    if none is less. Those that are equal to it tell how many different images it has.

use std::cmp::Ordering;
use std::collections::HashSet;

use bimagic_grid::Random;

use super::group::{Group, Map};
use super::short::SHORT;
use super::tree::Tree;
use super::walk::{Frame, Rules, Walk};
use crate::Simd;
use crate::lines::Lines;
use crate::meter::{Flow, GO, Meter};
use crate::points::Points;

/// Which nets to find.
pub struct NetProblem {
    pub rules: Rules,
    pub rows: Lines,
    /// The possible columns, unless they are the possible rows.
    pub columns: Option<Lines>,
    /// Permutations of the points that keep the list of rows, if that is the list of columns too.
    pub maps: Group,
    /// Changes the order in which the nets are found.
    pub seed: Option<u64>,
}

/// The rows and the columns of a square, in no order yet.
#[derive(Clone, Copy)]
pub struct Net<'a> {
    pub rows: &'a [Points],
    pub columns: &'a [Points],
}

impl Net<'_> {
    /// Writes the point of each cell, row by row.
    #[inline]
    pub fn cells(self, out: &mut [u8]) {
        let order = self.rows.len();
        for (row, out) in self.rows.iter().zip(out.chunks_exact_mut(order)) {
            for (cell, column) in out.iter_mut().zip(self.columns) {
                let shared = *row & *column;
                *cell =
                    if order <= 8 { shared.0[0].trailing_zeros() as u8 } else { shared.least() };
            }
        }
    }

    /// The image under `map`, in a form that it shares with its transpose and nothing else.
    fn image(self, map: &Map) -> [Vec<Points>; 2] {
        let (rows, columns) = (map.sorted_images(self.rows), map.sorted_images(self.columns));
        if rows <= columns { [rows, columns] } else { [columns, rows] }
    }
}

/// A [`NetProblem`], cut into work units.
pub struct Nets {
    pub tree: Tree,
    columns: Option<Lines>,
    maps: Group,
}

impl Nets {
    pub fn new(problem: NetProblem, simd: Simd) -> Self {
        let NetProblem { rules, mut rows, columns, maps, seed } = problem;
        let (maps, mut roots) = (maps.normalizer_of(&rules.symmetry), Vec::new());
        seed.into_iter().for_each(|seed| rows.shuffle(&Random::new(seed, 0)));
        if columns.is_none() {
            (rows, roots) = by_orbit(&rows, &maps, rules.order, simd);
        }
        let tree = Tree::new(rules, rows, roots).cut(simd, &|tree, rows, random| {
            if tree.rules.symmetry.transposes() {
                return 0.0;
            }
            let mut crossing = Lines::default();
            crossing.keep(simd, columns.as_ref().unwrap_or(&tree.lines), Points::NONE, rows);
            Tree::new(tree.rules.clone(), crossing, Vec::new()).probe(simd, random).work
        });
        Self { tree, columns, maps }
    }

    /// Whether each net found stands for its transpose too.
    pub fn with_transposes(&self) -> bool {
        self.columns.is_none()
    }

    /// Finds the nets of one unit, each with the number of its [`images`](Self::images).
    pub fn run(&self, unit: u64, meter: &Meter, found: &mut dyn FnMut(Net, usize) -> Flow) -> Flow {
        let (rules, board) = (&self.tree.rules, self.tree.board());
        let columns = self.columns.as_ref().unwrap_or(&self.tree.lines);
        let columns = (!rules.symmetry.transposes()).then_some(columns);
        let (mut second, mut levels) = (Walk::new(rules.clone(), None, meter), Frame::stack());
        let (mut root, mut preimages, mut undecided) = (Points::NONE, Vec::new(), Vec::new());
        let identity = Map::new([], false);
        // The identity and the prescribed symmetries leave every net unchanged.
        let fixing_all =
            1 + self.maps.others().iter().filter(|map| rules.symmetry.moves_like(map)).count()
                as u32;
        self.tree.run(unit, columns, meter, &mut |rows, mirrored, crossing| {
            if rows[0] != root {
                root = rows[0];
                let maps = self.maps.others().iter().filter(|map| !rules.symmetry.moves_like(map));
                preimages = maps.map(|map| (map, map.undo(root))).collect();
            }
            // Images are compared first by the side that holds the root, so the rows often decide alone.
            let versus = |map: &Map, theirs: &[Points], ours: &[Points]| {
                // The least lines nearly always decide, and they are found without sorting.
                let least = theirs
                    .iter()
                    .map(|&line| map.apply(line))
                    .min()
                    .cmp(&ours.iter().copied().min());
                least.then_with(|| map.sorted_images(theirs).cmp(&identity.sorted_images(ours)))
            };
            // For some maps the rows do not settle the comparison, and it waits for the columns. Either the
            // rows tied, which is noted as `None`; or the line that the map takes to the root is no row, and
            // then the image matters only if that line turns out to be a column.
            undecided.clear();
            for &(map, line) in &preimages {
                match rows.contains(&line).then(|| versus(map, rows, rows)) {
                    Some(Ordering::Less) => return GO,
                    Some(Ordering::Greater) => {}
                    Some(Ordering::Equal) => undecided.push((map, None)),
                    None => undecided.push((map, Some(line))),
                }
            }
            let mut offer = |columns: &[Points]| {
                let mut fixing = fixing_all;
                for &(map, line) in
                    undecided.iter().filter(|it| it.1.is_none_or(|line| columns.contains(&line)))
                {
                    let order = match line {
                        None => versus(map, columns, columns),
                        Some(_) => {
                            versus(map, columns, rows).then_with(|| versus(map, rows, columns))
                        }
                    };
                    match order {
                        Ordering::Less => return GO,
                        Ordering::Equal => fixing += 1,
                        Ordering::Greater => {}
                    }
                }
                found(Net { rows, columns }, (self.maps.len() as u32 / fixing) as usize)
            };
            let Some(crossing) = crossing else { return offer(mirrored) };
            // At orders 7 and 8 the columns that cross all the rows are so few that they hardly ever have
            // a partition, and showing that does not pay for a sieve. Elsewhere the sieve can be used,
            // with the first row as its pencil, since every column meets that row once.
            let are_scarce = matches!(rows.len(), 7 | 8);
            let columns = crossing.of_all(meter.simd, rows, rules.symmetry.len());
            let is_sieved = !are_scarce || columns.len() > SHORT;
            second.rules.pencils.clear();
            second.rules.pencils.extend(is_sieved.then_some(rows[0]));
            second.explore(&mut levels, (columns, board), &[], &mut |columns, _, _| offer(columns))
        })
    }

    /// Passes on `net` and its other images; just one of each two that are transposes.
    pub fn images(&self, net: Net, found: &mut dyn FnMut(Net) -> Flow) -> Flow {
        found(net)?;
        let mut seen = vec![net.image(&Map::new([], false))];
        for image in self.maps.others().iter().map(|map| net.image(map)) {
            if !seen.contains(&image) {
                found(Net { rows: &image[0], columns: &image[1] })?;
                seen.push(image);
            }
        }
        GO
    }
}

/// Puts first the orbits of the lines through one point, and says where each starts.
fn by_orbit(lines: &Lines, maps: &Group, order: usize, simd: Simd) -> (Lines, Vec<usize>) {
    let board = Points::first(order * order);
    // A point that every map fixes has the fewest orbits through it.
    let fixed: Points = board
        .iter()
        .filter(|&point| maps.others().iter().all(|map| map.of(point) == point))
        .collect();
    let (pivot, _) = lines.rarest(simd, if fixed.is_empty() { board } else { fixed });
    let pivots = maps.others().iter().map(|map| map.of(pivot)).chain([pivot]).collect::<Points>();

    let (mut sorted, mut roots, mut seen) = (Lines::on(board), Vec::new(), HashSet::new());
    for line in lines.iter().filter(|line| line.contains(pivot)) {
        if seen.insert(line) {
            roots.push(sorted.len());
            sorted.push(line);
            let images = maps.others().iter().map(|map| map.apply(line));
            sorted.extend(images.filter(|&image| seen.insert(image)));
        }
    }
    sorted.append(simd, lines, 0, pivots, &[]);
    (sorted, roots)
}
