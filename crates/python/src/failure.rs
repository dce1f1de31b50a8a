//! The library's errors as the package's exceptions.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::str::FromStr;

use bimagic::classify::ClassifyError;
use bimagic::combine::CombineError;
use bimagic::formats::{Hint, PickError, Unwritable};
use bimagic::input::SourceError;
use bimagic::report::DrawingError;
use bimagic::search::{Cause, Refusal, Setting};
use bimagic::{report, search};
use pyo3::prelude::*;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// An error on its way to Python. It can be made without the interpreter's lock.
pub struct Failure(pub Exception, pub String);

/// The exceptions of `bimagic.errors`, each without the `Error` that ends its name.
#[derive(Clone, Copy, Debug)]
pub enum Exception {
    Input,
    Impossible,
    NoConstruction,
    OutOfReach,
    Incomplete,
    File,
    MissingFile,
    FilePermission,
    Internal,
}

impl Exception {
    fn of_file(cause: &io::Error) -> Self {
        match cause.kind() {
            ErrorKind::NotFound => Self::MissingFile,
            ErrorKind::PermissionDenied => Self::FilePermission,
            _ => Self::File,
        }
    }
}

pub fn bad_input(why: impl Display) -> Failure {
    Failure(Exception::Input, why.to_string())
}

/// The value that the command would take this name for.
pub fn parsed<T: FromStr<Err: Display>>(name: &str) -> Result<T> {
    name.parse().map_err(bad_input)
}

pub fn optional<T: FromStr<Err: Display>>(name: &Option<String>) -> Result<Option<T>> {
    name.as_deref().map(parsed).transpose()
}

pub fn all_parsed<T: FromStr<Err: Display>>(names: &[String]) -> Result<Vec<T>> {
    names.iter().map(|name| parsed(name)).collect()
}

/// The name of a setting's keyword.
pub fn keyword(setting: Setting) -> String {
    setting.name().replace('-', "_")
}

/// A setting as a message names it.
fn spelled(setting: Setting) -> String {
    match setting {
        Setting::Count | Setting::Estimate | Setting::Tally => format!("`.{}()`", setting.name()),
        Setting::Label => "`labels`".into(),
        _ => format!("`{}`", keyword(setting)),
    }
}

/// What the reader would need to be told, as a keyword of `bimagic.read`.
pub fn reading_keyword(hint: Hint) -> String {
    match hint {
        Hint::Format(format) => format!("`format=\"{format}\"`"),
        Hint::Order(order) => format!("`order={order}`"),
        Hint::Decimal(mark) => format!("`decimal=\"{}\"`", mark.name()),
        Hint::First(grids) => format!("`pick=range(1, {})`", grids + 1),
    }
}

/// Why grids could not be written as text.
pub fn unwritten(error: io::Error) -> Failure {
    match error.get_ref().and_then(|cause| cause.downcast_ref::<Unwritable>()) {
        Some(cause) => bad_input(cause.words(|format| reading_keyword(Hint::Format(format)))),
        None => bad_input(error),
    }
}

impl From<Failure> for PyErr {
    fn from(Failure(exception, message): Failure) -> Self {
        Python::attach(|py| {
            let class = py.import("bimagic.errors")?.getattr(format!("{exception:?}Error"))?;
            class.call1((message,)).map(Self::from_value)
        })
        .unwrap_or_else(|error| error)
    }
}

/// Gives each error its [`Exception`], by the first pattern that fits.
macro_rules! exceptions {
    ($($error:ty { $($pattern:pat $(if $guard:expr)? => $exception:ident,)* })*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                let exception = match &error {
                    $($pattern $(if $guard)? => Exception::$exception,)*
                };
                Self(exception, error.to_string())
            }
        }
    )*};
}

exceptions! {
    bimagic::ShapeError { _ => Input, }
    PickError { _ => Input, }
    ClassifyError { error if error.is_limit() => OutOfReach, _ => Input, }
    CombineError { CombineError::Repeat { .. } => Impossible, _ => Input, }
}

impl From<report::Error> for Failure {
    fn from(error: report::Error) -> Self {
        let exception = match &error {
            report::Error::Extension(_) | report::Error::Input(_) | report::Error::Draw(_) => {
                Exception::Input
            }
            report::Error::Write { cause, .. } => Exception::of_file(cause),
            _ => Exception::File,
        };
        Self(exception, error.to_string())
    }
}

impl From<SourceError> for Failure {
    fn from(error: SourceError) -> Self {
        match error {
            SourceError::Open(_, ref cause) => Self(Exception::of_file(cause), error.to_string()),
            SourceError::Folder(_) => Self(Exception::File, error.to_string()),
            SourceError::Text(_, ref cause) if !cause.remedies.is_empty() => {
                let words = error.words(reading_keyword);
                bad_input(format!("{words} (`bimagic.read` takes the keywords for reading)"))
            }
            _ => bad_input(error),
        }
    }
}

impl From<search::Error> for Failure {
    fn from(error: search::Error) -> Self {
        match error {
            search::Error::Refused(refusal) => refusal.into(),
            search::Error::Report(error) => error.into(),
            search::Error::Journal(why) => Self(Exception::File, why),
            search::Error::Unverified(_) => Self(Exception::Internal, error.to_string()),
            _ => bad_input(error),
        }
    }
}

impl From<DrawingError> for Failure {
    fn from(error: DrawingError) -> Self {
        Refusal::from(error).into()
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let exception = match refusal.cause() {
            Cause::Impossible(_) => Exception::Impossible,
            Cause::NoConstruction(_) => Exception::NoConstruction,
            Cause::OutOfReach | Cause::Endless => Exception::OutOfReach,
            Cause::TooSoon | Cause::Stopped => Exception::Incomplete,
            Cause::Folder => Exception::File,
            _ => Exception::Input,
        };
        Self(exception, refusal.text(spelled))
    }
}
