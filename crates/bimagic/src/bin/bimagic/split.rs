//! `bimagic split`: the digit grids of a square.

use std::path::PathBuf;

use anyhow::{Context, Result};
use bimagic::Entry;
use bimagic::combine::{origin, split, usual_base};

use crate::command::exit::Exit;
use crate::command::input::InputArgs;
use crate::command::output::RuledOutputArgs;

/// Take a square apart into its digit grids, the most significant first
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bimagic split boyer-square
  bimagic split boyer-square --base 3 --zero-based
  bimagic split boyer-square | bimagic verify - --require sudoku,mutually-orthogonal")]
pub struct Args {
    /// Files of squares; - is standard input, and `bimagic famous` lists names
    #[arg(required = true, value_name = "SQUARE")]
    files: Vec<PathBuf>,
    /// The base of the digits [default: the order]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    #[arg(value_parser = crate::command::combine::parse_base)]
    base: Option<Entry>,
    /// Write the digits from 0, not from 1
    #[arg(long)]
    zero_based: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: RuledOutputArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut writer = args.output.writer()?;
    let mut announced = None;
    for input in args.input.grids(&args.files) {
        let input = input?;
        let base = args.base.unwrap_or(usual_base(&input.grid));
        let grids = split(&input.grid, base).with_context(|| input.place.to_string())?;
        // A stream of like squares gets one note.
        let reading @ (count, _, origin) = (grids.len(), base, origin(&input.grid));
        if announced.replace(reading) != Some(reading) {
            note!(
                "note: {count} digits in base {base}, with the square counted from {origin} and \
                 the grids from {}",
                u8::from(!args.zero_based)
            );
        }
        for grid in grids {
            writer.write(&if args.zero_based { grid.map(|digit| digit - 1) } else { grid })?;
        }
    }
    writer.finish()?;
    Ok(Exit::Done)
}
