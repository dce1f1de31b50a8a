//! The web page's door to the library: convert, call, convert back.
//!
//! Questions and answers are JSON, and `page/library.ts` gives their types. Every entry and every sum
//! is a string there, since JavaScript's numbers are exact only to 2^53.

#![cfg(feature = "page")]

mod check;
mod command;
mod files;
mod make;
mod pair;
mod sheet;

use anyhow::Result;
use bimagic::classify::famous;
use bimagic::verify::Property;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::make::Fields;
use crate::sheet::{Cells, grid};

#[derive(Deserialize)]
#[serde(tag = "name", rename_all = "lowercase")]
enum Question {
    Vocabulary,
    Read { remedies: Vec<usize> },
    Check { square: Cells, power: Option<u8> },
    Shapes { square: Cells, property: String },
    Relative { square: Cells },
    Digits { grids: Vec<Cells> },
    Pair { a: Cells, b: Cells },
    Exchange { square: Cells, what: String, both: [String; 2] },
    Rearrange { a: Cells, b: Cells, sudoku: bool },
    Given { form: Fields },
    Plan { form: Fields },
    Make { form: Fields },
}

/// Answers a question, or says why not. `bytes` are what `read` reads.
#[wasm_bindgen]
pub fn ask(question: &str, bytes: &[u8]) -> Result<String, String> {
    answer(question, bytes).map(|it| it.to_string()).map_err(|why| format!("{why:#}"))
}

/// A file of this format, with a square or with a pair and its square.
#[wasm_bindgen]
pub fn write(grids: &str, format: &str) -> Result<Vec<u8>, String> {
    files::write(grids, format).map_err(|why| format!("{why:#}"))
}

fn answer(question: &str, bytes: &[u8]) -> Result<Value> {
    match serde_json::from_str(question)? {
        Question::Vocabulary => Ok(vocabulary()),
        Question::Read { remedies } => Ok(files::read(bytes, &remedies)),
        Question::Check { square, power } => Ok(check::check(&grid(&square)?, power)),
        Question::Shapes { square, property } => check::shapes(&grid(&square)?, property.parse()?),
        Question::Relative { square } => check::relative(grid(&square)?),
        Question::Digits { grids } => pair::digits(&grids),
        Question::Pair { a, b } => Ok(pair::judge(&pair::new(&a, &b)?)),
        Question::Exchange { square, what, both } => pair::exchange(&grid(&square)?, &what, &both),
        Question::Rearrange { a, b, sudoku } => pair::rearrange(&pair::new(&a, &b)?, sudoku),
        Question::Given { form } => make::given(&form),
        Question::Plan { form } => make::plan(&form),
        Question::Make { form } => make::make(&form),
    }
}

fn vocabulary() -> Value {
    let property = |it: &Property| json!({ "name": it.name(), "definition": it.definition() });
    let square = |it: &famous::Famous| json!({ "name": it.name, "title": it.to_string(), "text": it.grid.to_string() });
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "properties": Property::NAMED.iter().map(property).collect_vec(),
        "famous": famous::all().iter().map(square).collect_vec(),
    })
}
