//! Everything that `identify` finds about one grid, as a record and as text.

use std::fmt;

use itertools::Itertools;

use super::{Identity, Match, Standing, is_affine_rearrangement};
use crate::Place;
use crate::quadrant::QuadrantPair;
use crate::report::{Field, Record, Summary};
use bimagic_verify::{AffineMap, Analysis, Property};

/// The orders at which the experiment `sudoku-pairs` lists every bimagic Latin pair.
const CENSUS_ORDERS: [usize; 2] = [8, 9];

/// The room for a label in a summary.
const LABEL_WIDTH: usize = 14;

/// Everything about one grid's class. It displays as a few lines for a person.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Identification<'a> {
    identity: &'a Identity,
    place: Option<&'a Place>,
    standing: Option<&'a Standing>,
}

impl<'a> Identification<'a> {
    /// What can be said of a grid on its own.
    pub fn new(identity: &'a Identity) -> Self {
        Self { identity, place: None, standing: None }
    }

    /// Adds where the grid came from.
    pub fn at(self, place: &'a Place) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Adds where it stands in some collections.
    pub fn with_standing(self, standing: &'a Standing) -> Self {
        Self { standing: Some(standing), ..self }
    }

    /// The findings. Every grid has the same names.
    pub fn record(&self) -> Record {
        let Self { identity, place, standing } = *self;
        let (grid, class, famous) = (&identity.grid, identity.class(), identity.famous());
        let first = standing.and_then(|standing| standing.first.as_ref());
        let (relative, affine) = (identity.famous_relative(), Analysis::new(grid).affine_map());
        let (relative, nearest) = (relative.as_ref(), standing.and_then(|it| it.relative.as_ref()));
        let digits = |digits: &Vec<usize>| {
            Field::List(digits.iter().map(|&it| Field::integer(it)).collect())
        };
        let matrix = |map: &AffineMap| Field::List(map.matrix.iter().map(digits).collect());
        Record::of([
            ("file", Field::of(place.map(|it| &it.file), Field::text)),
            ("line", Field::of(place.map(|it| it.line), Field::integer)),
            ("order", Field::integer(grid.order())),
            ("up-to", Field::text(class.equivalence())),
            ("key", Field::Text(class.key())),
            ("automorphisms", Field::integer(class.automorphisms())),
            ("affine", Field::Truth(affine.is_some())),
            ("affine-rearrangement", Field::Truth(is_affine_rearrangement(grid))),
            ("famous", Field::of(famous.first().map(|it| it.0.name), Field::text)),
            ("to-famous", Field::of(famous.first().map(|it| &it.1), Field::text)),
            ("compared", Field::of(standing.map(|it| it.compared), Field::integer)),
            ("matches", Field::of(standing.map(|it| it.matches), Field::integer)),
            ("match-file", Field::of(first.map(|it| &it.place.file), Field::text)),
            ("match-line", Field::of(first.map(|it| it.place.line), Field::integer)),
            ("match-position", Field::of(first.map(|it| it.position), Field::integer)),
            ("to-match", Field::of(first.map(|it| &it.steps), Field::text)),
            ("to-form", Field::Text(identity.steps_to_form())),
            ("form", Field::Text(class.form().to_line())),
            ("famous-relative", Field::of(relative, |it| Field::text(it.0.name))),
            ("famous-relation", Field::of(relative, |it| Field::Text(it.1.name()))),
            ("to-famous-relative", Field::of(relative, |it| Field::text(&it.2))),
            ("relative-file", Field::of(nearest, |it| Field::text(&it.1.place.file))),
            ("relative-line", Field::of(nearest, |it| Field::integer(it.1.place.line))),
            ("relative-position", Field::of(nearest, |it| Field::integer(it.1.position))),
            ("relation", Field::of(nearest, |it| Field::Text(it.0.name()))),
            ("to-relative", Field::of(nearest, |it| Field::text(&it.1.steps))),
            ("in-census", Field::Truth(self.is_in_census())),
            ("affine-prime", Field::of(affine.as_ref(), |it| Field::integer(it.prime))),
            ("affine-matrix", Field::of(affine.as_ref(), matrix)),
            ("affine-offset", Field::of(affine.as_ref(), |it| digits(&it.offset))),
        ])
    }

    fn is_in_census(&self) -> bool {
        let analysis = Analysis::new(&self.identity.grid);
        CENSUS_ORDERS.contains(&analysis.grid().order())
            && analysis.holds(Property::LatinPair)
            && analysis.holds(Property::Bimagic)
    }
}

impl fmt::Display for Identification<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary().fmt(f)
    }
}

impl Identification<'_> {
    /// The findings as they are displayed.
    pub fn summary(&self) -> Summary {
        let (identity, grid, class) = (self.identity, &self.identity.grid, self.identity.class());
        let headline = format!("order {}, up to {}", grid.order(), class.equivalence());
        let mut summary = summary_at(self.place, headline);
        summary.push("key", class.key());
        summary.push("automorphisms", class.automorphisms());
        if Analysis::new(grid).normal_from().is_some() {
            let affine = match Analysis::new(grid).affine_map() {
                Some(map) => format!("yes\n{}", equations(&map)),
                None if is_affine_rearrangement(grid) => {
                    "no, but a rearrangement of an affine square".into()
                }
                None => "no, nor a rearrangement of an affine square".into(),
            };
            summary.push("affine", affine);
        }
        if let Some(QuadrantPair { group, row_word, column_word, .. }) = QuadrantPair::of(grid) {
            let text =
                format!("{group}, with the row grid {row_word} and the column grid {column_word}");
            summary.push("quadrant group", text);
        }
        let famous = identity
            .famous()
            .iter()
            .map(|(it, steps)| format!("{it}\nto get it: {steps}"))
            .join("\n");
        let famous = match identity.famous_relative() {
            _ if !famous.is_empty() => famous,
            Some((it, relation, steps)) => {
                format!("{it}, in disguise: {relation}\nto get it: {steps}")
            }
            None => "none of the built-in squares".into(),
        };
        summary.push("famous", famous);
        if self.is_in_census() {
            let order = grid.order();
            summary.push(
                "census",
                format!(
                    "it is in the census, which holds every bimagic Latin pair of order {order}"
                ),
            );
        }
        if let Some(Standing { compared, matches, first, relative }) = self.standing {
            let mut text = format!("{matches} of the {compared} grids of order {}", grid.order());
            if let Some(Match { place, position, steps }) = first {
                text +=
                    &format!("\nfirst at {place}, grid {position} of its file\nto get it: {steps}");
            }
            summary.push("matches", text);
            if let Some((relation, Match { place, position, steps })) =
                relative.as_ref().filter(|_| first.is_none())
            {
                summary.push(
                    "relative",
                    format!(
                        "{place}, grid {position} of its file, in disguise: {relation}\nto get it: {steps}"
                    ),
                );
            }
        }
        let form = format!("{}\nto get it: {}", class.form(), identity.steps_to_form());
        summary.push("canonical form", form);
        summary
    }
}

/// The map as a matrix equation. The digits of the entry are on the left, and those of the position on the right.
fn equations(AffineMap { prime, matrix, offset, .. }: &AffineMap) -> String {
    let (half, width) = (matrix.len() / 2, (prime - 1).to_string().len());
    let name = |letters: [char; 2], index: usize| match half {
        1 => letters[index].to_string(),
        _ => format!("{}{}", letters[index / half], half - 1 - index % half),
    };
    let lines = matrix.iter().zip(offset).enumerate().map(|(index, (row, offset))| {
        let row = row.iter().map(|it| format!("{it:width$}")).join(" ");
        let [equals, plus] = if index == 0 { ['=', '+'] } else { [' '; 2] };
        let (digit, position) = (name(['a', 'b'], index), name(['r', 'c'], index));
        format!("[{digit}] {equals} [{row}] [{position}] {plus} [{offset:width$}]")
    });
    format!(
        "over GF({prime}), with the base-{prime} digits of A, B, the row and the column, all from 0:\n{}",
        lines.format("\n")
    )
}

/// A summary of the class of what stands at this place.
pub(super) fn summary_at(place: Option<&Place>, headline: String) -> Summary {
    let place = place.map(|place| format!("{place}: ")).unwrap_or_default();
    Summary::new(place + &headline, LABEL_WIDTH)
}
