//! `bimagic convert`: the same grids in another form.

use std::borrow::Cow;
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use bimagic::classify::{Equivalence, SetIdentity, Unique};
use bimagic::{Grid, Place, Transform};

use crate::command::classes::{self, ClassArgs};
use crate::command::exit::Exit;
use crate::command::input::{Input, InputArgs, RequireArg};
use crate::command::output::OutputArgs;

/// Read grids in any form and write them in another
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bimagic convert boyer-square --to latex --box 3x3
  echo '{{4, 9, 2}, {3, 5, 7}, {8, 1, 6}}' | bimagic convert - --to csv
  bimagic convert latin-10-knuth --transform conjugate:rsc,reduce
  bimagic search squares --order 4 | bimagic convert - --require pandiagonal,not-affine
  bimagic search squares --order 3 | bimagic convert - --unique --up-to rotation")]
pub struct Args {
    /// Files of grids; - is standard input, and `bimagic famous` lists names
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Change each grid as it is written: transpose, antitranspose, quarter-turn, half-turn, three-quarter-turn,
    /// mirror-left-right, mirror-top-bottom, complement, reduce, or a conjugate such as conjugate:rsc
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    transform: Vec<Transform>,
    #[command(flatten)]
    require: RequireArg,
    /// Write only the first grid of each class
    #[arg(long)]
    unique: bool,
    /// What makes a class: none, rotation, essential, net, pair-isotopy, isotopy, main-class, sudoku or diagonal
    /// [default: none, or main-class for sets]
    #[arg(long, value_name = "EQUIVALENCE", requires = "unique")]
    up_to: Option<Equivalence>,
    #[command(flatten)]
    classes: ClassArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let has_sets = args.classes.has_sets();
    anyhow::ensure!(args.unique || !has_sets, "--as-set and --set-size need --unique");
    let up_to =
        args.up_to.unwrap_or(if has_sets { SetIdentity::USUAL_UP_TO } else { Equivalence::None });
    let conditions = args
        .require
        .conditions()
        .up_to(up_to)
        .with_boxes(args.classes.boxes)
        .of_files(&args.files)?;
    let chooses = !conditions.as_slice().is_empty();
    anyhow::ensure!(!has_sets || !chooses, "--require chooses single grids, not sets");
    let boxes = match args.output.rules_boxes() || chooses {
        true => args.classes.boxes,
        false => args
            .classes
            .boxes(args.up_to)
            .map_err(|why| anyhow!("{why}, --require or --to latex"))?,
    };
    let (mut classes, mut read) = (Unique::new(up_to).with_boxes(boxes), 0u64);
    let mut kept = 0u64;
    let mut writer = args.output.writer(boxes);
    let mut write = |grid: &Grid, place: &Place| {
        let mut grid = Cow::Borrowed(grid);
        for transform in &args.transform {
            let refusal = || format!("{place}: {transform} needs a Latin square");
            grid = Cow::Owned(transform.apply(&grid).with_context(refusal)?);
        }
        writer.write(&grid).with_context(|| format!("cannot write the grid at {place}"))
    };
    if has_sets {
        args.classes.each_set(&args.files, &args.input, |grids, place| {
            read += 1;
            let is_new = classes.insert_set(&grids).with_context(|| place.clone())?;
            grids.iter().filter(|_| is_new).try_for_each(|grid| write(grid, &place))
        })?;
    } else {
        for input in args.input.grids(&args.files) {
            let Input { grid, place } = input?;
            read += 1;
            let Some(grid) =
                conditions.select(grid, Some(&place)).with_context(|| place.clone())?
            else {
                continue;
            };
            kept += 1;
            classes::warn(up_to, &grid);
            if !args.unique || classes.insert(&grid).with_context(|| place.clone())? {
                write(&grid, &place)?;
            }
        }
    }
    writer.finish().context("cannot write the grids")?;
    if args.unique {
        note!(
            "kept {} of {read}{}, up to {up_to}",
            classes.count(),
            if has_sets { " sets" } else { "" }
        );
    } else if chooses {
        note!("kept {kept} of {read}");
    }
    Ok(Exit::Done)
}
