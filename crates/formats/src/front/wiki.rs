//! The front end for the tables of wikitext, from `{|` to `|}`.

use super::html;
use super::input::{Input, Piece};
use crate::error::Result;
use crate::source::MAX_HELD;

pub(super) fn starts_table(text: &str) -> bool {
    text.trim_start_matches([' ', ':']).starts_with("{|")
}

/// Reads the table whose first line has just been taken, and puts back its rows. A table within it
/// gives rows of its own.
pub(super) fn feed(input: &mut Input) -> Result<()> {
    let (mut pieces, mut depth, mut size) = (vec![Piece::End], 1, 0);
    let (mut cells, mut row_line) = (Vec::<String>::new(), 0);
    while depth > 0 && size < MAX_HELD {
        let Some((line, text)) = input.peek_raw(0)? else { break };
        let text = text.trim();
        let (opens, closes) = (starts_table(text), text.starts_with("|}"));
        size += text.len() + 1;
        if opens
            || closes
            || text.starts_with("|-") && !text[2..].starts_with(|c: char| c.is_ascii_digit())
        {
            let is_frame = opens && cells.iter().all(String::is_empty);
            if !cells.is_empty() && !is_frame {
                pieces.push(Piece::row(row_line, &cells));
            }
            if opens || closes {
                pieces.push(Piece::End);
            }
            cells.clear();
            depth += i32::from(opens) - i32::from(closes);
        } else if let Some(rest) = text.strip_prefix(['|', '!']).filter(|_| !text.starts_with("|+"))
        {
            row_line = if cells.is_empty() { line } else { row_line };
            for part in rest.split("||") {
                for cell in part.split("!!") {
                    cells.push(content(cell));
                }
            }
        } else if let Some(last) = cells.last_mut() {
            last.extend([" ", &content(text)]);
        }
        input.skip(1);
    }
    if !cells.is_empty() {
        pieces.push(Piece::row(row_line, &cells));
    }
    input.put_back(pieces);
    Ok(())
}

/// What a cell shows. Its attributes, the target of a link and the name of a template each end at a bar.
fn content(cell: &str) -> String {
    const BRACKETS: [char; 4] = ['[', '{', ']', '}'];
    let mut depth = 0;
    let bar = cell.rfind(|c| {
        depth += i64::from("]}".contains(c)) - i64::from("[{".contains(c));
        c == '|' && depth <= 0
    });
    // The template `0` is padding.
    let bare = cell[bar.map_or(0, |at| at + 1)..]
        .replace("'''", "")
        .replace("''", "")
        .replace("{{0}}", "");
    let parts = bare.split(BRACKETS).filter_map(|part| part.rsplit('|').next());
    let shown = parts.collect::<Vec<_>>().join("<span>");
    if shown.contains(['<', '&']) { html::text(&shown) } else { shown }
}
