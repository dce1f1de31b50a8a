//! `bimagic verify`: everything about some grids, or whether they meet requirements.

use std::cell::Cell;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use bimagic::BoxShape;
use bimagic::parallel::map_in_order;
use bimagic::search::Folder;
use bimagic::tally::{Column, Columns};
use bimagic::verify::{
    Analysis, Family, Findings, NotOrthogonal, OrthogonalSet, Pair, PairFindings, Property,
    Requirement, Requirements,
};
use itertools::Itertools;

use crate::command::exit::Exit;
use crate::command::input::{Input, InputArgs};
use crate::command::output::{BUFFER_BYTES, FindingsArgs, warn_of_long_cells};

/// Say exactly what each grid is: its degree, its sums and its properties
#[derive(clap::Args)]
#[command(after_help = help())]
pub struct Args {
    /// Files of grids, or searches' folders to check against their record; - is standard input, and
    /// `bimagic famous` lists names
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Exit with 1 unless every grid has these; lists the failures in place of the summaries
    #[arg(long = "require", value_name = "PROPERTY,...", value_parser = Requirement::list)]
    lists: Vec<Words>,
    #[arg(skip)]
    require: Vec<Requirement>,
    /// Judge each two grids as a pair A, B, and say why their square n(A-1)+B is not bimagic
    #[arg(long)]
    as_pair: bool,
    /// The boxes' rows and columns [default: any shape that fits]
    #[arg(long = "box", value_name = "RxC")]
    boxes: Option<BoxShape>,
    /// With --csv or --json, add these columns; `bimagic tally --help` lists them
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',')]
    columns: Vec<Column>,
    #[command(flatten)]
    findings: FindingsArgs,
    #[command(flatten)]
    input: InputArgs,
}

/// One value of `--require`. Under its own name, clap does not take it for several values.
type Words = Vec<Requirement>;

fn help() -> String {
    let named = Property::NAMED.iter().join(", ");
    let degrees = Family::ALL.iter().map(|family| family.degree_name()).join(":D, ");
    let together = Requirement::MutuallyOrthogonal;
    format!(
        "Properties:
  {named}, multimagic:D, {degrees}:D, {together}
  With not- before it, as in not-affine, a property is denied. Any column of `bimagic tally --help` may be
  required too, as in a-self-orthogonal, not-famous or degree=3.
  A requirement about sums implies distinct, unless the grids are asked to be Latin or not-distinct.

Examples:
  bimagic verify boyer-square
  echo 4 9 2 3 5 7 8 1 6 | bimagic verify - --require normal,magic
  bimagic verify bimagic-8-tarry franklin-8 --box 2x4 --csv > findings.csv
  bimagic verify boyer-a boyer-b --as-pair
  bimagic verify boyer-a boyer-b --require {together}"
    )
}

/// A grid, with what depends on the grids before it.
struct Item {
    input: Input,
    /// With `--as-pair`, the grid that follows it.
    second: Option<Input>,
    is_first: bool,
    set: Result<(), NotOrthogonal>,
}

/// What is to be printed about a grid, and what the end needs to know of it.
struct Examined {
    text: Vec<u8>,
    has_failed: bool,
    is_latin: bool,
}

impl Args {
    /// Whether each grid gets a summary for a person.
    fn describes(&self) -> bool {
        self.require.is_empty() && !self.has_records()
    }

    fn has_records(&self) -> bool {
        self.findings.json || self.findings.csv
    }

    fn examine_pair(
        &self,
        required: &Requirements,
        columns: &Columns,
        [a, b]: [Input; 2],
        is_first: bool,
    ) -> Result<Examined> {
        let places = format!("{} and {}", a.place, b.place);
        let pair = Pair::new(a.grid, b.grid).context(places.clone())?.with_boxes(self.boxes);
        let (failures, mut text) = (required.failures_of_pair(&pair), Vec::new());
        let findings = PairFindings::new(&pair).at([&a.place, &b.place]);
        if self.describes() || self.has_records() {
            let (analysis, set) = (pair.analysis(), OrthogonalSet::of(pair.grids()));
            let met = (!self.require.is_empty()).then_some(failures.is_empty());
            let square = Findings::new(&analysis).at(&a.place).among(set.check()).required(met);
            let record = |is_full| match is_full {
                true => square.full_record().and(findings.full_record()),
                false => square.record().and(findings.record()),
            };
            self.findings.write(&mut text, is_first, findings, |is_full| {
                record(is_full).and(columns.record_of_pair(&pair))
            })?;
        } else {
            failures.iter().try_for_each(|failure| writeln!(text, "{places}: {failure}"))?;
        }
        if self.describes()
            && pair.is_latin()
            && pair.missing().next().is_none()
            && !pair.is_bimagic()
        {
            writeln!(
                text,
                "  remedy   `bimagic search pairs --given-a A --given-b B --rearrange` tries every order of the lines and symbols"
            )?;
        }
        Ok(Examined { text, has_failed: !failures.is_empty(), is_latin: false })
    }

    fn examine(&self, required: &Requirements, columns: &Columns, item: Item) -> Result<Examined> {
        if let Some(second) = item.second {
            return self.examine_pair(required, columns, [item.input, second], item.is_first);
        }
        let (Input { grid, place }, set) = (&item.input, item.set.as_ref().copied());
        let (analysis, mut text) = (Analysis::new(grid).with_boxes(self.boxes), Vec::new());
        let failures = required.failures(&analysis, set);
        if self.describes() || self.has_records() {
            let met = (!self.require.is_empty()).then_some(failures.is_empty());
            let findings = Findings::new(&analysis).at(place).among(set).required(met);
            let record = |is_full| {
                let record = if is_full { findings.full_record() } else { findings.record() };
                if self.columns.is_empty() {
                    record
                } else {
                    record.and(columns.record(grid, Some(place)))
                }
            };
            // The usual row of a long stream needs no record.
            if self.findings.csv && self.columns.is_empty() && !item.is_first {
                let row = findings.csv_row();
                warn_of_long_cells(&row);
                text = row.into_bytes();
            } else {
                self.findings.write(&mut text, item.is_first, findings, record)?;
            }
        } else {
            failures.iter().try_for_each(|failure| writeln!(text, "{place}: {failure}"))?;
        }
        Ok(Examined {
            text,
            has_failed: !failures.is_empty(),
            is_latin: self.describes() && analysis.holds(Property::Latin),
        })
    }
}

pub fn run(mut args: Args) -> Result<Exit> {
    ensure!(args.columns.is_empty() || args.has_records(), "--columns needs --csv or --json");
    let (mut exit, mut files) = (Exit::Done, Vec::new());
    args.require = args.lists.concat();
    let audits = args.describes() && !args.input.has_pick() && !args.as_pair;
    for path in std::mem::take(&mut args.files) {
        let Some(folder) =
            (audits && path.is_dir()).then(|| Folder::open(&path)).transpose()?.flatten()
        else {
            files.push(path);
            continue;
        };
        let audit = folder.audit()?;
        if !audit.is_passed() {
            exit = Exit::No;
        }
        // The exit code must not depend on whether anyone reads.
        let _ = writeln!(io::stdout(), "{audit}");
    }
    let of_files = examine_all(Args { files, ..args })?;
    Ok(if exit == Exit::Done { of_files } else { exit })
}

fn examine_all(args: Args) -> Result<Exit> {
    let columns = Columns::new(args.columns.clone()).with_boxes(args.boxes);
    let mut out = Some(BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock()));
    let (required, mut set) =
        (Requirements::new(args.require.clone()).with_boxes(args.boxes), OrthogonalSet::default());
    let (mut grids, mut failed, mut latin_squares) = (0_u64, 0, 0);
    let needs_set = args.require.contains(&Requirement::MutuallyOrthogonal);
    let follows_set = (needs_set || args.describes() || args.has_records()) && !args.as_pair;
    // It is set when nobody reads the output and a requirement has failed, so that the answer is known.
    let is_settled = Cell::new(false);
    let inputs = args.input.grids(&args.files).take_while(|_| !is_settled.get());
    let inputs = inputs.map(|input| input?.with_boxes(args.boxes));
    let grouped = inputs
        .batching(|inputs| Some((inputs.next()?, if args.as_pair { inputs.next() } else { None })));
    let items = grouped.enumerate().map(|(index, (input, second))| {
        let (input, second) = (input?, second.transpose()?);
        ensure!(second.is_some() || !args.as_pair, "{}: this grid has no partner, and --as-pair takes the grids two at a time; --pick chooses them", input.place);
        if follows_set {
            set.push(&input.grid);
        }
        anyhow::Ok(Item { input, second, is_first: index == 0, set: set.check().map_err(Clone::clone) })
    });
    let size = |item: &Item| item.input.grid.entries().len();
    map_in_order(
        items,
        size,
        |item| args.examine(&required, &columns, item),
        |examined| {
            let Examined { text, has_failed, is_latin } = examined?;
            grids += 1;
            failed += u64::from(has_failed);
            latin_squares += u64::from(is_latin);
            write(&mut out, &args, |out| out.write_all(&text))?;
            is_settled.set(out.is_none() && failed > 0);
            Ok(())
        },
    )?;
    write(&mut out, &args, |out| {
        if latin_squares > 1 {
            match set.check() {
                Ok(()) => {
                    writeln!(out, "\nThe {grids} grids are mutually orthogonal Latin squares.")?
                }
                Err(why) => {
                    writeln!(out, "\nThe {grids} grids are not mutually orthogonal: {why}.")?
                }
            }
        }
        out.flush()
    })?;
    if out.is_some() && !args.require.is_empty() {
        note!("{}: {} passed, {failed} failed", args.require.iter().join(", "), grids - failed);
    }
    Ok(if failed == 0 { Exit::Done } else { Exit::No })
}

/// Writes while anyone reads. A closed pipe ends the command, unless a requirement is waiting for
/// its answer: then only the writing ends.
fn write<W>(
    out: &mut Option<W>,
    args: &Args,
    step: impl FnOnce(&mut W) -> io::Result<()>,
) -> io::Result<()> {
    match out.as_mut().map_or(Ok(()), step) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe && !args.require.is_empty() => {
            *out = None;
            Ok(())
        }
        result => result,
    }
}
