//! The flags and files that grids come in through.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use bimagic::formats::{Decimal, Format, Hint, Pick, Puzzle, ReadOptions};
use bimagic::input::{Source, SourceError};
use bimagic::tally::Conditions;
use bimagic::{BoxShape, Entry, Grid, MAX_ORDER, Partial, Place};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use itertools::{Either, Itertools};

/// `--from`, `--decimal` and `--pick`, for a command with an `--order` of its own.
#[derive(clap::Args, Clone)]
pub struct FromArg {
    /// The form of the grids coming in [default: recognise it]
    #[arg(long, value_name = "FORMAT", value_parser = crate::command::output::format_parser())]
    from: Option<Format>,
    /// Take only the grids at these positions, such as 1,2 or 3..6, counted through all the files
    #[arg(long, value_name = "POSITIONS")]
    pick: Option<Pick>,
    /// The mark before decimals, where 8.000 could be eight or eight thousand
    #[arg(long, value_name = "MARK", value_parser = decimal_parser())]
    decimal: Option<Decimal>,
}

fn decimal_parser() -> impl TypedValueParser<Value = Decimal> {
    let marks = PossibleValuesParser::new([Decimal::Point, Decimal::Comma].map(Decimal::name));
    marks.try_map(|name| Decimal::named(&name).ok_or("there is no such mark"))
}

impl FromArg {
    /// What the flags say about the form of the input.
    pub fn options(&self) -> ReadOptions {
        ReadOptions::default().format(self.from).decimal(self.decimal)
    }

    /// The flags for each of two files, of which each gives one grid. Two positions go to the files in
    /// the order of their flags, which stand at these `places`; and one goes to both.
    pub fn for_two(&self, places: [Option<usize>; 2]) -> Result<[Self; 2]> {
        let mut picks: Vec<_> = self.pick.iter().flat_map(Pick::each).collect();
        let given = places.iter().flatten().count();
        ensure!(picks.len() <= given, "--pick has more positions than there are given grids");
        if places[0] > places[1] {
            picks.reverse();
        }
        Ok([picks.first(), picks.last()].map(|pick| Self { pick: pick.cloned(), ..self.clone() }))
    }

    /// The grids of a file, which may have empty cells.
    pub fn partials(
        &self,
        path: &Path,
        order: Option<usize>,
        puzzle: Puzzle,
    ) -> Result<impl Iterator<Item = Result<(Partial, Place)>> + use<>> {
        let source = open(path, self.options().order(order).puzzle(puzzle))?;
        Ok(self.picked(read(source, Source::next_partial)))
    }

    /// The items that `--pick` chooses, or all of them as they come.
    fn picked<T: Clone, I: Iterator<Item = Result<T>>>(
        &self,
        items: I,
    ) -> impl Iterator<Item = Result<T>> + use<T, I> {
        match &self.pick {
            Some(pick) => Either::Left(std::iter::once(pick.from(items)).flatten_ok()),
            None => Either::Right(items),
        }
    }
}

/// Those flags and `--order`.
#[derive(clap::Args, Clone)]
pub struct InputArgs {
    #[command(flatten)]
    from: FromArg,
    /// The order of the grids coming in, where their layout does not show it
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_ORDER as u64))]
    order: Option<usize>,
}

impl InputArgs {
    /// What the flags say about the form of the input.
    pub fn options(&self) -> ReadOptions {
        self.from.options().order(self.order)
    }

    /// As [`grids`](Self::grids), where a grid may have empty cells.
    pub fn partials(&self, paths: &[PathBuf]) -> impl Iterator<Item = Result<(Partial, Place)>> {
        let of_file =
            |path: &PathBuf| open(path, self.options()).map(|it| read(it, Source::next_partial));
        self.from.picked(paths.iter().map(of_file).flatten_ok().map(Result::flatten))
    }

    /// Whether only some grids are wanted.
    pub fn has_pick(&self) -> bool {
        self.from.pick.is_some()
    }

    /// The grids of each file in turn, as they are read. A file without any is an error.
    pub fn grids(&self, paths: &[PathBuf]) -> impl Iterator<Item = Result<Input>> {
        self.from.picked(paths.iter().flat_map(|path| grids(path, self.options())))
    }
}

/// `--require`, for a command that takes only some of its grids.
#[derive(clap::Args)]
pub struct RequireArg {
    /// Take only the grids that have these properties or values, such as affine,not-famous,degree=3;
    /// `bimagic tally --help` lists the columns
    #[arg(long, value_name = "COLUMN[=VALUE],...")]
    require: Vec<Conditions>,
}

impl RequireArg {
    pub fn conditions(&self) -> Conditions {
        Conditions::new(self.require.iter().flat_map(Conditions::as_slice).cloned())
    }
}

/// A grid and where it came from.
#[derive(Clone)]
pub struct Input {
    pub grid: Grid,
    pub place: Place,
}

impl Input {
    /// Refuses a grid that the boxes of `--box` do not tile.
    pub fn with_boxes(self, boxes: Option<BoxShape>) -> Result<Self> {
        if let Some(shape) = boxes {
            let (place, fits, order) = (&self.place, shape.order(), self.grid.order());
            ensure!(fits == order, "{place}: --box {shape} is for order {fits}, not {order}");
        }
        Ok(self)
    }
}

/// The grids of one file, as they are read; `-` is standard input, and a search's report folder
/// stands for its results.
pub fn grids(path: &Path, options: ReadOptions) -> impl Iterator<Item = Result<Input>> + use<> {
    match open(path, options) {
        Ok(source) => {
            Either::Left(read(source, Source::next).map_ok(|(grid, place)| Input { grid, place }))
        }
        Err(error) => Either::Right(std::iter::once(Err(error))),
    }
}

/// Opens a source, and prints any warning about it.
fn open(path: &Path, options: ReadOptions) -> Result<Source> {
    let source = match path == Path::new("-") {
        true => Source::of_pipe("stdin", std::io::stdin(), options),
        false => Source::open(path, options)?,
    };
    source.caveat().iter().for_each(|caveat| note!("warning: {caveat}"));
    Ok(source)
}

/// What `next` gives again and again, with the notes printed as they come.
fn read<T>(
    mut source: Source,
    next: fn(&mut Source) -> Option<Result<T, SourceError>>,
) -> impl Iterator<Item = Result<T>> {
    std::iter::from_fn(move || {
        let item = next(&mut source);
        source.notes_with(flag).iter().for_each(|note| note!("note: {note}"));
        item.map(|item| item.map_err(|why| anyhow!(why.words(flag))))
    })
}

/// What the reader would need to be told, as a flag.
fn flag(hint: Hint) -> String {
    match hint {
        Hint::Format(format) => format!("--from {format}"),
        Hint::Order(order) => format!("--order {order}"),
        Hint::Decimal(mark) => format!("--decimal {}", mark.name()),
        Hint::First(1) => "--pick 1".into(),
        Hint::First(grids) => format!("--pick 1..{grids}"),
    }
}

/// The first of the grids of a file that must hold just one.
pub fn only<T>(path: &Path, mut grids: impl Iterator<Item = Result<(T, Place)>>) -> Result<T> {
    let (first, _) = grids.next().with_context(|| format!("{}: no grid", path.display()))??;
    if let Some(second) = grids.next() {
        let cause = "a second grid starts here, but this file must hold just one";
        bail!("{}: {cause}; --pick chooses it", second?.1);
    }
    Ok(first)
}

/// The integers of a file, in any layout.
pub fn integers(path: &Path) -> Result<Vec<Entry>> {
    let mut lists = read(open(path, ReadOptions::default())?, |source| Some(source.integers()));
    lists.next().context("there are no numbers")?
}
