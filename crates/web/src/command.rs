//! The commands for bash that the page shows.

use bimagic::classify::famous;
use bimagic::{Form, Grid, Partial, Request, Setting};

/// The command of a search, or of a construction with no method named.
pub fn of(request: &Request) -> String {
    let search = if request.kind.is_search() { "search " } else { "" };
    let mut command = format!("bimagic {search}{}", request.kind.name());
    for &setting in Setting::FIELDS {
        let Some(text) = request.text(setting) else { continue };
        let in_file = match setting {
            Setting::GivenA => request.given_a.as_ref().and_then(Partial::to_grid),
            Setting::GivenB => request.given_b.as_ref().and_then(Partial::to_grid),
            _ => None,
        };
        command += &format!(" --{}", setting.name());
        if setting.description().0 != Form::Flag {
            command += &format!(" {}", in_file.as_ref().map_or_else(|| quoted(&text), file));
        }
    }
    command
}

/// A grid as a file's name: a famous name, or else a pipe from the shell.
pub fn file(grid: &Grid) -> String {
    match famous::all().iter().find(|it| it.grid == *grid) {
        Some(square) => square.name.into(),
        None => format!("<(echo '{}')", grid.to_line()),
    }
}

fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || ",.:-".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
