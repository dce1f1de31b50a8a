//! Why a request failed, or was refused.

use std::fmt;

use bimagic_construct::Error as BuildError;
use bimagic_runs::JournalError;

use crate::request::Setting;

/// Why a search failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request is malformed or out of reach. The message names the remedy.
    #[error("{0}")]
    Refused(Refusal),
    /// A result failed its independent check. That is a fault in this library.
    #[error("a result failed its check, which is a bug in bimagic: {0}")]
    Unverified(String),
    /// A journal cannot be read or written, or is not the one expected.
    #[error("{0}")]
    Journal(String),
    /// The report folder cannot be written.
    #[error(transparent)]
    Report(#[from] bimagic_report::Error),
}

/// Why a search was not run, or a figure not drawn. It displays as a sentence that names settings as the command's flags.
///
/// ```
/// use bimagic::search::{Cause, Error, Search, Setting};
///
/// let Err(Error::Refused(refusal)) = Search::series(4).seed(1).count() else {
///     panic!("series have no seed");
/// };
/// assert_eq!(*refusal.cause(), Cause::Inapplicable(Setting::Seed));
/// assert_eq!(refusal.to_string(), "--seed does not apply to series");
/// assert_eq!(refusal.text(|it| format!("`{}`", it.name())), "`seed` does not apply to series");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    cause: Cause,
    message: Message,
}

/// The kinds of [`Refusal`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// A value is out of range, or two contradict each other.
    BadInput,
    /// This kind of search does not take this setting.
    Inapplicable(Setting),
    /// The search is too large to set up.
    OutOfReach,
    /// With nothing to bound it, the search would outlast its user or fill the disk.
    Endless,
    /// The squares would have to be built, and for this reason none was. They may still exist.
    NoConstruction(String),
    /// A construction came upon this proof that there is no such square.
    Impossible(String),
    /// Too little was done to estimate from.
    TooSoon,
    /// A folder holds other work, or lacks some.
    Folder,
    /// A signal or the time limit came before a construction ended.
    Stopped,
}

/// A sentence whose settings each front end spells in its own way.
pub type Message = Vec<Part>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Text(String),
    Setting(Setting),
}

impl<T: Into<String>> From<T> for Part {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

impl From<Setting> for Part {
    fn from(setting: Setting) -> Self {
        Self::Setting(setting)
    }
}

/// A [`Message`] from texts and settings.
macro_rules! message {
    ($($part:expr),* $(,)?) => { vec![$($crate::error::Part::from($part)),*] };
}

/// Returns a refusal of bad input, with this text or these parts of a message.
macro_rules! refuse {
    ([$($part:expr),* $(,)?]) => {
        return Err($crate::error::Cause::BadInput.because(message![$($part),*]).into())
    };
    ($($text:tt)*) => { refuse!([format!($($text)*)]) };
}

/// The same, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            refuse!($($message)*);
        }
    };
}

mod drawing;

/// A message as the command words it.
pub fn with_flags(message: &Message) -> String {
    spelled(message, |setting| format!("--{}", setting.name()))
}

fn spelled(message: &Message, spell: impl Fn(Setting) -> String) -> String {
    let text = |part: &Part| match part {
        Part::Text(text) => text.clone(),
        Part::Setting(setting) => spell(*setting),
    };
    message.iter().map(text).collect()
}

impl Cause {
    pub(crate) fn because(self, message: Message) -> Error {
        Error::Refused(Refusal { cause: self, message })
    }

    pub(crate) fn saying(self, text: impl Into<String>) -> Error {
        self.because(message![text.into()])
    }
}

impl Refusal {
    /// What kind of refusal this is.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// The reason and its remedy, with each setting written as `spell` writes it.
    pub fn text(&self, spell: impl Fn(Setting) -> String) -> String {
        spelled(&self.message, spell)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&with_flags(&self.message))
    }
}

impl From<BuildError> for Error {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Unverified(why) => Self::Unverified(why),
            BuildError::Unknown(why) => Error::no_construction(message![why]),
            BuildError::Impossible(ref proof) => {
                Cause::Impossible(proof.clone()).saying(error.to_string())
            }
            BuildError::Stopped => Cause::Stopped.saying(error.to_string()),
            error => Cause::BadInput.saying(error.to_string()),
        }
    }
}

impl From<Error> for BuildError {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(Refusal { cause: Cause::NoConstruction(why), .. }) => Self::Unknown(why),
            Error::Refused(Refusal { cause: Cause::Impossible(proof), .. }) => {
                Self::Impossible(proof)
            }
            Error::Refused(Refusal { cause: Cause::Stopped, .. }) => Self::Stopped,
            Error::Unverified(why) => Self::Unverified(why),
            error => Self::Invalid(error.to_string()),
        }
    }
}

impl Error {
    /// The refusal of squares that may well exist.
    pub(crate) fn no_construction(why: Message) -> Self {
        let text = with_flags(&why);
        let message = [message!["no construction known here: "], why].concat();
        Cause::NoConstruction(text).because(message)
    }

    pub(crate) fn of_run(error: bimagic_runs::Error<Self>) -> Self {
        match error {
            bimagic_runs::Error::Source(error) => error,
            bimagic_runs::Error::Journal(error) => error.into(),
        }
    }
}

#[doc(hidden)]
impl From<JournalError> for Error {
    fn from(error: JournalError) -> Self {
        Self::Journal(error.to_string())
    }
}
