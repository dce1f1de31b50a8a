//! The words for a figure that cannot be drawn.

use std::fmt;

use bimagic_verify::Property;
use itertools::Itertools;

use super::{Cause, Refusal};
use crate::report::{Drawing, DrawingError, Picture};
use crate::request::Setting::{self, Degree, HeatMap, Highlight, Label, Panels, Show, WithSquare};

impl From<DrawingError> for Refusal {
    fn from(error: DrawingError) -> Self {
        let message = match error {
            DrawingError::Count(count) => {
                let most = Drawing::MOST_GRIDS;
                message![format!("a figure has from 1 to {most} grids, not {count}")]
            }
            DrawingError::Labels(labels, panels) => {
                message![format!(
                    "there are {labels} labels for {panels} panels; give one for each"
                )]
            }
            DrawingError::Boxes(shape, order) => message![
                Setting::Box,
                format!(" {shape} does not tile a grid of order {order}"),
                "; both its sides must divide the order"
            ],
            DrawingError::Outside(cell, order) => {
                message![Highlight, format!(": {cell} is outside a grid of order {order}")]
            }
            DrawingError::Degree => {
                message![Degree, format!(" must be from 1 to {}", Picture::MAX_DEGREE)]
            }
            DrawingError::SumsOfPair => {
                message![Degree, " needs one square; ", WithSquare, " draws the square of a pair"]
            }
            DrawingError::Unfinished => {
                message!["a pair can have no empty cell; ", Panels, " draws the grids apart"]
            }
            DrawingError::Orders(a, b) => message![
                "the grids of a pair must have one order, ",
                format!("but these have orders {a} and {b}; "),
                Panels,
                " draws them apart"
            ],
            DrawingError::Combine(why) => message![WithSquare, format!(": {why}")],
            DrawingError::NoDigits => {
                message![WithSquare, " needs a normal square, or its two digit grids"]
            }
            DrawingError::Show => [
                message![Show, " needs one grid of order at most "],
                message![format!("{}, and goes with none of ", Picture::MAX_WRITTEN_ORDER)],
                message![WithSquare, ", ", HeatMap, ", ", Degree, " and ", Label],
            ]
            .concat(),
            DrawingError::NoPattern(word) => {
                let list = Property::NAMED.iter().filter(|it| !it.patterns().is_empty()).join(", ");
                message![Show, format!(": {word} has no cells of its own; choose from {list}")]
            }
            DrawingError::Pattern(why) => message![Show, format!(": {why}")],
        };
        Self { cause: Cause::BadInput, message }
    }
}

impl fmt::Display for DrawingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Refusal::from(self.clone()).fmt(f)
    }
}

impl std::error::Error for DrawingError {}
