//! What `verify` and `identify` say of one square.

use anyhow::Result;
use bimagic::classify::{Identification, Identity};
use bimagic::report::Summary;
use bimagic::verify::{Analysis, Degree, Findings, Property};
use bimagic::{BoxShape, Grid, Line};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::command;
use crate::sheet::{Sheet, numbers};

/// The findings, with the sums up to this `power` or else up to the square's degree.
pub fn check(grid: &Grid, power: Option<u8>) -> Value {
    let (analysis, order) = (Analysis::new(grid), grid.order());
    let degree = match analysis.degree() {
        Degree::Exactly(degree) => u8::try_from(degree).unwrap_or(u8::MAX).max(1),
        Degree::Every => 1,
    };
    let findings = Findings::new(&analysis);
    let mut sheet = Sheet::new(&analysis, power.unwrap_or(degree), boxes(&analysis));
    match analysis.latin_faults() {
        Some(faults) => {
            sheet.failing = Line::all(order).positions(|line| faults.contains(&line)).collect();
        }
        None => sheet.ringed = numbers(findings.repeated_cells(), order),
    }
    let property = |&property: &Property| {
        let failure = analysis.check(property).err();
        json!({
            "name": property.name(),
            "definition": property.definition(),
            "failure": failure.as_ref().map(|it| it.witness().to_string()),
            "cells": numbers(failure.iter().flat_map(|it| it.cells()), order),
        })
    };
    json!({
        "sheet": sheet,
        "summary": converted(findings.summary()),
        "properties": Property::NAMED.iter().map(property).collect_vec(),
        "command": format!("bimagic verify {}", command::file(grid)),
    })
}

/// The sets of cells that a property speaks of, each with its name.
pub fn shapes(grid: &Grid, property: Property) -> Result<Value> {
    let (order, boxes) = (grid.order(), boxes(&Analysis::new(grid)));
    let mut shapes = Vec::new();
    for pattern in property.patterns() {
        let sets = pattern.sets(order, boxes)?;
        for (set, number) in sets.iter().zip(1..) {
            let name = format!("{pattern}, {number} of {}", sets.len());
            shapes.push(json!({ "name": name, "cells": numbers(set.iter().copied(), order) }));
        }
    }
    Ok(shapes.into())
}

pub fn relative(grid: Grid) -> Result<Value> {
    let identity = Identity::new(grid, None)?;
    Ok(converted(Identification::new(&identity).summary()))
}

fn converted(summary: Summary) -> Value {
    json!({ "headline": summary.headline, "items": summary.items })
}

/// The squarest boxes in which the grid is a sudoku, or both its digit grids are.
fn boxes(analysis: &Analysis) -> Option<BoxShape> {
    let fits = |&shape: &BoxShape| {
        let boxed = analysis.clone().with_boxes(shape);
        boxed.holds(Property::Sudoku) || boxed.holds(Property::SudokuPair)
    };
    BoxShape::all(analysis.grid().order()).filter(fits).min_by_key(|it| it.rows() + it.columns())
}
