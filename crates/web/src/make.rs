//! A request from the page's form, with its plan and its square.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};
use bimagic::formats::{ReadOptions, Reader, read_first_cells};
use bimagic::search::{Event, Search};
use bimagic::{Cell, Request, Setting};
use itertools::Itertools;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::command;
use crate::sheet::{cells, check_order};

/// The text of each setting that is given, under the name of its flag.
pub type Fields = BTreeMap<String, String>;

#[wasm_bindgen]
extern "C" {
    /// The worker's own function. A note has no total.
    fn tell(text: &str, done: f64, total: f64);
}

/// A search whose news goes to the page.
pub fn watched(request: Request) -> Search {
    Search::from(request).on_event(|event| match event {
        Event::Note(text) | Event::Warning(text) => tell(text, 0.0, 0.0),
        Event::Progress { done, total, .. } | Event::Partway { done, total, .. } => {
            tell("work units", done as f64, total as f64);
        }
        Event::Lines { stage, done, total, .. } => {
            tell(&stage.to_string(), done as f64, total as f64);
        }
        _ => {}
    })
}

/// The cells to keep, with an empty text in the others. There are none until the order is known.
pub fn given(form: &Fields) -> Result<Value> {
    let request = request(form)?;
    let order = request.order().unwrap_or(0);
    let text = |(row, column)| {
        let entry = request.given.as_ref().and_then(|given| given.get(Cell::new(row, column)));
        entry.iter().join("")
    };
    Ok((0..order).cartesian_product(0..order).map(text).collect())
}

pub fn plan(form: &Fields) -> Result<Value> {
    let plan = Search::from(request(form)?).explain()?;
    Ok(json!({
        "impossible": plan.impossible,
        "methods": plan.methods,
        "isSure": plan.is_sure,
    }))
}

pub fn make(form: &Fields) -> Result<Value> {
    let request = request(form)?;
    let command = command::of(&request);
    let squares = watched(request).build()?;
    Ok(json!({ "square": cells(squares.first().context("none was built")?), "command": command }))
}

fn request(form: &Fields) -> Result<Request> {
    let mut request = Request::default();
    for &setting in Setting::FIELDS.iter().filter(|&&it| it != Setting::Given) {
        let Some(text) = form.get(setting.name()) else { continue };
        request.set(setting, text).map_err(|why| anyhow!("--{}: {why}", setting.name()))?;
    }
    check_order(request.order().unwrap_or(0))?;
    if let Some(text) = form.get(Setting::Given.name()) {
        // Several lines are read as the command reads a file.
        let given = if text.contains('\n') {
            let options = ReadOptions::default().order(request.order()).puzzle(request.puzzle());
            Reader::new(text.as_bytes(), options).partial().context("--given")?
        } else {
            read_first_cells(text, request.order()).context("--given")?
        };
        check_order(given.order())?;
        request.given = Some(given);
        // The command gets the first cells, which do not show the order.
        request.order = request.order();
    }
    Ok(request)
}
