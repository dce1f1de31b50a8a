//! Two grids judged as a pair, and rearranged.

use anyhow::{Context, Result, anyhow, bail};
use bimagic::combine::{combine, origin, split, usual_base};
use bimagic::verify::{Analysis, Pair, PairFindings, PairLine, Region};
use bimagic::{BoxShape, Cell, Entry, Exchange, Grid, Kind, Line, Request};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::command;
use crate::make::watched;
use crate::sheet::{Cells, Sheet, Sums, cells, grid, numbers};

/// A condition lists no more of its faults than this.
const MOST_FAULTS: usize = 24;

pub fn new(a: &[String], b: &[String]) -> Result<Pair> {
    Ok(Pair::new(grid(a).context("in A")?, grid(b).context("in B")?)?)
}

/// A and B, from the two grids, from their square, or from all three as the page writes them.
pub fn digits(grids: &[Cells]) -> Result<Value> {
    let both = match grids {
        [square] => {
            let square = grid(square)?;
            let digit = |side| Analysis::new(&square).digit_grid(side);
            let (a, b) =
                digit(0).zip(digit(1)).context("one grid alone must be a normal square")?;
            vec![a, b]
        }
        [a, b] => renumbered(&new(a, b)?)?,
        [a, b, square] if cells(new(a, b)?.square()) == *square => renumbered(&new(a, b)?)?,
        _ => bail!("a pair is two grids or their square, but there are {} grids", grids.len()),
    };
    Ok(both.iter().map(cells).collect())
}

/// The grids as they are if `combine` takes their symbols, and otherwise on 1 to n.
fn renumbered(pair: &Pair) -> Result<Vec<Grid>> {
    if combine(pair.grids()).is_ok() {
        return Ok(pair.grids().into());
    }
    Ok(split(pair.square(), usual_base(pair.square()))?.collect())
}

pub fn judge(pair: &Pair) -> Value {
    let order = pair.square().order();
    let boxes = boxes(pair);
    let sheet = |grid: &Grid, highest| Sheet::new(&Analysis::new(grid), highest, boxes);
    let mut digits = pair.grids().each_ref().map(|grid| sheet(grid, 1));
    let mut square = sheet(pair.square(), 2);
    // Where entries collide, the verifier goes by what most rows have. A pair must reach a normal square's sums.
    let normal = pair.square().rebuilt(|row, column| (order * row + column + 1) as Entry);
    for (sums, power) in square.sums.iter_mut().zip(1..) {
        let due = Analysis::new(&normal).judged_sums(power).1.to_string();
        sums.lines.iter_mut().for_each(|[_, needs]| needs.clone_from(&due));
    }

    let (mut kinds, mut repeats) = (Vec::new(), Vec::new());
    for (side, name) in ["A", "B"].into_iter().enumerate() {
        let kind = Analysis::new(&pair.grids()[side]).latin_kind();
        kinds.push(format!("{name}: {}", kind.map_or("not Latin".into(), |it| it.to_string())));
        for repeat in pair.repeats(side, Region::Lines) {
            digits[side].failing.extend(Line::all(order).position(|it| Some(it) == repeat.line));
            digits[side].ringed.extend(numbers(repeat.cells, order));
            repeats.push((format!("in {name}, {repeat}"), repeat.cells.to_vec()));
        }
    }

    let (doubled, missing) = (pair.doubled(), pair.missing().collect_vec());
    square.ringed = numbers(doubled.iter().flat_map(|it| it.1.iter().copied()), order);
    let doubled = doubled.into_iter().map(|([a, b], cells)| {
        (format!("({a}, {b}) occurs {} times, first in {}", cells.len(), cells[0]), cells)
    });
    let absent = missing.iter().map(|[a, b]| (format!("({a}, {b}) is missing"), Vec::new()));
    let occurring =
        format!("{} of the {} pairs occur", order * order - missing.len(), order * order);

    let lines = pair.lines().collect_vec();
    let products = lines.iter().map(|it| [it.products.to_string(), it.needed.to_string()]);
    digits[1].sums.push(Sums { name: "Σab".into(), lines: products.collect() });
    let in_words = |it: &PairLine| (it.to_string(), it.line.cells(order).collect());
    let failing = lines.iter().filter(|it| !it.is_bimagic()).map(in_words).collect_vec();
    let right = format!("{} of the {} lines are right", lines.len() - failing.len(), lines.len());

    // `combine` gives no square whose entries collide.
    let verb = if missing.is_empty() { "combine" } else { "verify --as-pair" };
    let [a, b] = pair.grids().each_ref().map(command::file);
    let [high, low] = pair.grids().each_ref().map(origin);
    let (high, low) =
        (if high == 0 { "A" } else { "(A − 1)" }, if low == 0 { "B + 1" } else { "B" });
    json!({
        "formula": format!("{order}{high} + {low}"),
        "verdict": PairFindings::new(pair).verdict(),
        "isBimagic": pair.is_bimagic(),
        "needed": pair.needed_products().to_string(),
        "sheets": [digits[0], digits[1], square],
        "conditions": [
            condition(kinds.join("\n"), repeats, order),
            condition(occurring, doubled.chain(absent).collect(), order),
            condition(right, failing, order),
        ],
        "command": format!("bimagic {verb} {a} {b}"),
    })
}

fn condition(summary: String, faults: Vec<(String, Vec<Cell>)>, order: usize) -> Value {
    let more = faults.len().saturating_sub(MOST_FAULTS);
    let fault = |(text, cells)| json!({ "name": text, "cells": numbers(cells, order) });
    let faults = faults.into_iter().take(MOST_FAULTS).map(fault).collect_vec();
    json!({ "summary": summary, "faults": faults, "more": more })
}

/// The grid with two of its rows, columns or symbols exchanged.
pub fn exchange(grid: &Grid, what: &str, both: &[String; 2]) -> Result<Value> {
    let exchange = match what {
        "rows" => Exchange::Rows,
        "columns" => Exchange::Columns,
        _ => Exchange::Symbols,
    };
    let stranger = |text: &str| anyhow!("“{text}” is not one of the {what}");
    let [first, second] = both.each_ref().map(|text| text.parse().map_err(|_| stranger(text)));
    let image = exchange.apply(grid, [first?, second?]).map_err(|it| stranger(&it.to_string()))?;
    Ok(cells(&image).into())
}

/// The first bimagic rearrangement, with the steps to it.
pub fn rearrange(pair: &Pair, sudoku: bool) -> Result<Value> {
    let [given_a, given_b] = pair.grids().each_ref().map(|grid| Some(grid.into()));
    let boxes = boxes(pair).filter(|_| sudoku);
    let request = Request { given_a, given_b, sudoku, boxes, ..Request::new(Kind::Pairs) };
    let search = watched(request).rearrange().limit(1);
    let square = search.build()?.swap_remove(0);
    Ok(json!({
        "pair": digits(&[cells(&square)])?,
        "steps": search.steps_to(&square)?,
        "command": command::of(search.request()),
    }))
}

/// The boxes in which A is a sudoku, but for a few misprints.
fn boxes(pair: &Pair) -> Option<BoxShape> {
    let Region::Boxes(shape) = pair.regions().pop()? else { return None };
    (2 * pair.repeats(0, Region::Boxes(shape)).len() < shape.order()).then_some(shape)
}
