//! `bimagic search`.

mod batch;
mod flags;
mod results;
mod run;
mod slurm;

use std::path::PathBuf;

use anyhow::{Context, Result};
use bimagic::{Kind, Latin, Request, Setting};
use clap::{Args as _, Command, FromArgMatches};
pub use flags::RunArgs;
pub use run::Session;

use crate::command::exit::Exit;
use crate::command::input::{Input, InputArgs};
use crate::command::request::{self, Typed};

built_by!(command);

/// The settings whose flags may stand before the name of the search too.
const SHARED: &[Setting] = &[
    Setting::Require,
    Setting::UpTo,
    Setting::Seed,
    Setting::Limit,
    Setting::TimeLimit,
    Setting::Threads,
    Setting::Shard,
    Setting::Columns,
];

/// The flags that need results that are squares.
const FOR_SQUARES: [&str; 4] = ["no_title", "tally", "classes", "to"];

const SHARED_HEADING: &str = "Options that the searches share";

/// Each search, with what it finds and some examples.
const SEARCHES: &[(Kind, &str, &str)] = &[
    (
        Kind::Pairs,
        "Latin squares A and B for which n(A-1)+B is bimagic; prints those squares",
        "  bimagic search pairs --order 8 --sudoku --count
  bimagic search pairs --order 8 --diagonal --up-to essential --report out/diagonal-8
  bimagic search pairs --sudoku --given-a boyer-a
  bimagic search pairs --sudoku --given-a boyer-b --given-b boyer-a --rearrange --limit 1
  bimagic search pairs --order 8 --diagonal --up-to essential --classes main-class
  bimagic search pairs --order 11 --limit 1 --seed 7  # slow",
    ),
    (
        Kind::Squares,
        "Magic or multimagic squares on any distinct numbers",
        "  bimagic search squares --numbers 3..11
  bimagic search squares --order 4 --require pandiagonal --up-to rotation --count
  echo '16 3 2 13 . . . . . . . . 4 15 14 1' | bimagic search squares --given -",
    ),
    (
        Kind::Series,
        "Sets of n numbers from 1 to n² that could be a row of a magic or multimagic square",
        "  bimagic search series --order 4
  bimagic search series --order 9 --degree 2 --count",
    ),
    (
        Kind::Quadrants,
        "The 8x8 squares 1+R+8C of the quadrant method, with 1 at the top left and no transposes",
        "  bimagic search quadrants --group 11 --require property-x --count
  bimagic search quadrants --row-grid quadrant-group11-row --csv
  bimagic search quadrants --all --up-to rotation --count",
    ),
    (
        Kind::Latin,
        "Latin squares or sudokus, or the completions of a partly filled one",
        "  bimagic search latin --order 6 --up-to isotopy --count
  echo '1 . . . . . 2 . . 3 . . . . . 4' | bimagic search latin --sudoku --given -",
    ),
    (
        Kind::Transversals,
        "The transversals of Latin squares, each as the column of every row, from 1",
        "  bimagic search transversals boyer-a --diagonal --count",
    ),
    (
        Kind::Mates,
        "The orthogonal mates of Latin squares, up to relabelling",
        "  bimagic search mates latin-10-knuth
  bimagic construct latin --order 10 --limit 5 | bimagic search mates - --count
  bimagic construct latin --order 9 --limit 100 | bimagic search mates - --report mates-9
  bimagic construct mols --order 7 --squares 2 | bimagic search mates - --common",
    ),
];

#[derive(clap::Args)]
struct Files {
    /// Files of Latin squares; - is standard input, and `bimagic famous` lists names
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
}

fn command(command: Command) -> Command {
    let shared = |setting| request::flag(setting).global(true).help_heading(SHARED_HEADING);
    let run = RunArgs::augment_args(Command::new("search"));
    let searches = SEARCHES.iter().map(|&(kind, about, examples)| {
        let search = request::add_flags(Command::new(kind.name()), kind, SHARED);
        let search = if kind.takes(Setting::Square) { Files::augment_args(search) } else { search };
        let search = search.args(SHARED.iter().map(|&it| shared(it).hide(!kind.takes(it))));
        // Flags that the parent shares out are hidden by giving the search its own.
        let lacks_squares = [Kind::Series, Kind::Transversals].contains(&kind);
        let of_squares =
            run.get_arguments().filter(|it| FOR_SQUARES.contains(&it.get_id().as_str()));
        let search = search.args(
            of_squares.filter(|_| lacks_squares).map(|it| it.clone().global(true).hide(true)),
        );
        search.about(about).long_about(None).after_help(format!("Examples:\n{examples}"))
    });
    let command =
        command.args(SHARED.iter().copied().map(shared)).next_help_heading(SHARED_HEADING);
    RunArgs::augment_args(command)
        .mut_args(|flag| flag.global(true))
        .about("Search for pairs, magic squares, series, quadrant squares, Latin squares, transversals or mates")
        .long_about(None)
        .subcommands(searches)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .after_help(
            "Examples:
  bimagic search pairs --sudoku --given-a boyer-a --count
  bimagic search squares --order 4 --up-to rotation --report order-4
  bimagic search pairs --order 8 --diagonal --up-to essential --tally affine,associative
  bimagic search squares --order 3 --csv --columns a,b,key
  bimagic search mates latin-10-knuth",
        )
}

pub fn run(Args(matches): Args) -> Result<Exit> {
    let search = SEARCHES
        .iter()
        .find_map(|&(kind, ..)| Some((kind, matches.subcommand_matches(kind.name())?)));
    let (kind, matches) = search.context("name a search")?;
    let (flags, mut typed) =
        (RunArgs::from_arg_matches(matches)?, Typed::new(kind, matches, SHARED)?);
    let (has_one_table, boxes) = (flags.report.is_some() || flags.tallies(), typed.request.boxes);
    let mut session = Session::new(flags, &mut typed.request, boxes)?;
    if !kind.takes(Setting::Square) {
        session
            .run_each(move |take| typed.each(|request, place| take(Ok(request.into()), place)))?;
        return session.finish();
    }
    let (Files { files, input }, request) = (Files::from_arg_matches(matches)?, typed.request);
    if kind == Kind::Mates && (request.common || has_one_table) {
        session.run_one(move || {
            let squares: Vec<_> =
                input.grids(&files).map(|it| latin(&it?)).collect::<Result<_>>()?;
            let each = !request.common && squares.len() > 1;
            Ok(Request { of_squares: Some(squares.into()), each, ..request }.into())
        })?;
    } else {
        session.run_each(move |take| {
            let search =
                |square| Request { of_squares: Some([square].into()), ..request.clone() }.into();
            input.grids(&files).try_for_each(|input| {
                let input = input?;
                take(latin(&input).map(search), Some(input.place))
            })
        })?;
    }
    session.finish()
}

fn latin(Input { grid, place }: &Input) -> Result<Latin> {
    Latin::new(grid).with_context(|| format!("{place}: not a Latin square"))
}
