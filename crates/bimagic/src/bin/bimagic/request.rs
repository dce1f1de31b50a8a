//! The flags of a request. The library declares each setting, and they are made from that.

use std::path::Path;

use anyhow::{Context, Result};
use bimagic::{Form, Kind, Pool, Request, Setting};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use super::input::{self, FromArg};
use super::{given, numbers};

/// The settings that the command gives in another way: by its files, and by how many squares they hold.
const NO_FLAG: [Setting; 2] = [Setting::Square, Setting::Each];

/// The flag of a setting.
pub fn flag(setting: Setting) -> Arg {
    let (form, value_name, help) = setting.description();
    let flag = Arg::new(setting.name()).long(setting.name()).help(help);
    let check = move |text: &str| Request::default().set(setting, text).map(|()| text.to_owned());
    match form {
        Form::Flag => flag.action(ArgAction::SetTrue),
        Form::Text => flag
            .value_name(value_name)
            .allow_negative_numbers(setting == Setting::Sum)
            .value_parser(check),
        Form::List => flag.value_name(value_name).value_parser(check).action(ArgAction::Append),
        _ => flag
            .value_name(value_name)
            .allow_hyphen_values(true)
            .value_parser(clap::value_parser!(std::path::PathBuf)),
    }
}

/// The settings of this kind that have flags.
fn settings(kind: Kind) -> impl Iterator<Item = Setting> {
    Setting::FIELDS.iter().copied().filter(move |&it| kind.takes(it) && !NO_FLAG.contains(&it))
}

/// Adds the flags of a kind, but for those that its parent command `shares` out.
pub fn add_flags(command: Command, kind: Kind, shares: &[Setting]) -> Command {
    let command = command.args(settings(kind).filter(|it| !shares.contains(it)).map(flag));
    if settings(kind).any(|it| it.description().0 == Form::Grid) {
        return FromArg::augment_args(command);
    }
    // With no grid to show it, the order has no default.
    let order = Setting::Order.description().2.split(" [").next().unwrap_or_default();
    command.mut_args(|it| if it.get_id() == Setting::Order.name() { it.help(order) } else { it })
}

/// A request as it was typed. Its files are read later, on a thread that a stop can leave behind.
#[derive(Clone)]
pub struct Typed {
    /// All the settings that need no file.
    pub request: Request,
    matches: ArgMatches,
}

impl Typed {
    pub fn new(kind: Kind, matches: &ArgMatches, shares: &[Setting]) -> Result<Self> {
        let mut request = Request::new(kind);
        for setting in
            settings(kind).filter(|it| !shares.contains(it)).chain(shares.iter().copied())
        {
            let name = setting.name();
            let text = match setting.description().0 {
                Form::Flag => Some(matches.get_flag(name).to_string()),
                Form::Text | Form::List => {
                    matches.get_many::<String>(name).map(|it| itertools::join(it, ","))
                }
                _ => None,
            };
            text.iter()
                .try_for_each(|text| request.set(setting, text))
                .map_err(anyhow::Error::msg)?;
        }
        Ok(Self { request, matches: matches.clone() })
    }

    /// The request with its numbers and its grids. A file for `--given` must hold one grid.
    pub fn one(&self) -> Result<Request> {
        let mut request = self.with_files()?;
        if let Some(path) = self.path(Setting::Given) {
            request.given =
                Some(given::one(path, request.order(), request.puzzle(), &self.from()?)?);
        }
        Ok(request)
    }

    /// Gives `take` the request for each grid of `--given`, or else the only one.
    pub fn each(&self, take: impl Fn(Request, Option<bimagic::Place>) -> Result<()>) -> Result<()> {
        let request = self.with_files()?;
        let Some(path) = self.path(Setting::Given) else { return take(request, None) };
        for given in given::all(path, request.order(), request.puzzle(), &self.from()?)? {
            let (grid, place) = given?;
            take(Request { given: Some(grid), ..request.clone() }, Some(place))?;
        }
        Ok(())
    }

    fn with_files(&self) -> Result<Request> {
        let mut request = self.request.clone();
        if let Some(path) = self.path(Setting::Numbers) {
            request.numbers = Some(numbers::parse(&path.to_string_lossy(), "--numbers")?);
        }
        if let Some(text) = self.path(Setting::Pool).map(Path::to_string_lossy) {
            request.pool = match Pool::named(&text) {
                None => Some(Pool::Numbers(numbers::parse(&text, "--pool")?)),
                named => named,
            };
        }
        for both in [[Setting::GivenA, Setting::GivenB], [Setting::RowGrid, Setting::ColumnGrid]] {
            if !request.kind.takes(both[0]) {
                continue;
            }
            let flags = self.from()?.for_two(both.map(|it| self.matches.index_of(it.name())))?;
            for (setting, from) in both.into_iter().zip(flags) {
                let Some(path) = self.path(setting) else { continue };
                let grid = input::only(path, from.partials(path, None, request.puzzle())?)?;
                *request.grid_mut(setting).context("this flag takes no grid")? = Some(grid);
            }
        }
        Ok(request)
    }

    fn path(&self, setting: Setting) -> Option<&Path> {
        let path = self.matches.try_get_one::<std::path::PathBuf>(setting.name());
        path.ok().flatten().map(AsRef::as_ref)
    }

    fn from(&self) -> Result<FromArg> {
        Ok(FromArg::from_arg_matches(&self.matches)?)
    }
}

/// The flags of a command that builds them itself.
macro_rules! built_by {
    ($command:path) => {
        pub struct Args(clap::ArgMatches);

        impl clap::Args for Args {
            fn augment_args(command: clap::Command) -> clap::Command {
                $command(command)
            }

            fn augment_args_for_update(command: clap::Command) -> clap::Command {
                $command(command)
            }
        }

        impl clap::FromArgMatches for Args {
            fn from_arg_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
                Ok(Self(matches.clone()))
            }

            fn update_from_arg_matches(
                &mut self,
                matches: &clap::ArgMatches,
            ) -> Result<(), clap::Error> {
                self.0 = matches.clone();
                Ok(())
            }
        }
    };
}
