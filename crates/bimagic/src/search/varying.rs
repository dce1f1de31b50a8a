//! Refusing the columns to which a result that stands for many squares cannot give one value.

use bimagic_runs::Key;

use super::{Cause, Error};
use crate::classify::Equivalence;
use crate::error::Message;
use crate::request::Setting;
use crate::tally::{Columns, Conditions, Members, StandsFor};

/// These columns, for the rows of the search with this key.
pub fn for_rows(columns: Columns, key: &Key) -> Result<Columns, Error> {
    let columns = columns.of_results(Members::of(key));
    let Some((unfit, members)) = columns.unfit_for_a_row().zip(columns.members()) else {
        return Ok(columns);
    };
    let remedy = if members.can_list() {
        message!["Use ", Setting::Tally, ", which looks at every member"]
    } else {
        remedy(members)
    };
    let fault = format!(
        "each result is {}, and has no one value of {unfit} that can be found",
        members.stands_for
    );
    let alone = "To ask about the printed squares alone, pipe them to `bimagic verify - --csv --columns ...`";
    Err(refusal(&fault, remedy, Some(alone)))
}

/// Checks that the results can be counted by these columns. `pipe` says how to get the printed squares.
pub fn check_for_tally(columns: &Columns, pipe: &str) -> Result<(), Error> {
    let Some((unfit, members)) = columns.unfit_for_a_tally().zip(columns.members()) else {
        return Ok(());
    };
    let fault = format!(
        "{unfit} may differ within {}, which is too large to look through",
        members.stands_for
    );
    Err(refusal(&fault, remedy(members), Some(&counting_alone(pipe))))
}

/// Checks that a member of each result can be chosen by these conditions.
pub fn check_for_selection(conditions: &Conditions, pipe: &str) -> Result<(), Error> {
    let columns = conditions.columns();
    match columns.varying().next().zip(columns.members().filter(|it| !it.can_list())) {
        None => Ok(()),
        Some((column, members)) => Err(Cause::OutOfReach.saying(format!(
            "{column} may differ within {}, which is too large to look through. Give the search that \
             requirement itself. To choose among the printed squares alone, pipe {pipe} to this command",
            members.stands_for
        ))),
    }
}

/// How to search so that each result answers for itself.
pub fn remedy(members: &Members) -> Message {
    match members.stands_for {
        StandsFor::Class(Equivalence::Net) => {
            message!["Search for the pairs, without ", Setting::Nets]
        }
        StandsFor::Class(_) => message!["Search without ", Setting::UpTo],
        StandsFor::Labellings => {
            message![
                "A search with ",
                Setting::Require,
                " finds the mates that can have a property"
            ]
        }
    }
}

/// How to count the squares that `pipe` prints, each for itself.
pub fn counting_alone(pipe: &str) -> String {
    format!("To count the printed squares alone, pipe {pipe} to `bimagic tally -`")
}

/// A fault, its remedy, and perhaps what to do with the printed squares `alone`, as sentences.
pub fn refusal(fault: &str, remedy: Message, alone: Option<&str>) -> Error {
    let mut message = [message![fault, ". "], remedy].concat();
    if let Some(alone) = alone {
        message.extend(message![". ", alone]);
    }
    Cause::OutOfReach.because(message)
}
