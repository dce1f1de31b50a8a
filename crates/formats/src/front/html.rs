//! The front end for HTML. A table becomes rows of fields, and all other text becomes lines again, so
//! that a grid in `pre` or between `br`s is read like any other.

use std::mem::take;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::input::{Input, Piece};
use crate::error::{ReadError, Result};
use crate::number::{MARKUP, all_digits};
use crate::source::{self, MAX_HELD};

/// Elements that end a line of text, and those that do not.
#[rustfmt::skip]
const BLOCKS: [&str; 35] = [
    "html", "head", "title", "body", "p", "div", "pre", "br", "hr", "li", "ul", "ol", "dl", "dt",
    "dd", "h1", "h2", "h3", "h4", "h5", "h6", "center", "blockquote", "caption", "section",
    "article", "figure", "figcaption", "table", "thead", "tbody", "tfoot", "tr", "td", "th",
];
#[rustfmt::skip]
const INLINE: [&str; 19] = [
    "a", "b", "i", "u", "em", "strong", "span", "font", "big", "small", "sup", "sub", "tt", "code",
    "img", "meta", "link", "script", "style",
];

/// Elements whose content is not shown.
const UNSEEN: [&str; 3] = ["script", "style", "template"];

/// Footnotes and struck text, which are no part of an entry.
const DROPPED: [&str; 4] = ["ref", "s", "del", "strike"];

/// The only elements that may start or end within a number.
const TYPEFACES: [&str; 7] = ["b", "i", "u", "em", "strong", "font", "tt"];

/// The most tags and texts in one piece of HTML, which is enough for a table of order 1,024.
const MAX_TOKENS: usize = 1 << 22;

const MAX_NESTING: usize = 64;
const MAX_SPAN: usize = 64;

/// The name of each tag in a line that is one of HTML's, and whether it closes its element.
fn tags(text: &str) -> impl Iterator<Item = (&'static str, bool)> {
    text.split('<').skip(1).filter_map(|tag| {
        let rest = tag.strip_prefix('/').unwrap_or(tag);
        let (name, after) = rest.split_at(rest.find([' ', '\t', '>', '/']).unwrap_or(rest.len()));
        let name = *BLOCKS.iter().chain(&INLINE).find(|it| it.eq_ignore_ascii_case(name))?;
        // `i<b and` is code, but a tag may go on in the next line.
        let is_tag = after.starts_with(['>', '/'])
            || after.contains('=') && after.contains(['"', '>'])
            || name.len() > 3;
        (is_tag && !name.is_empty()).then_some((name, rest.len() < tag.len()))
    })
}

pub(super) fn is_html(text: &str) -> bool {
    text.contains('<') && (tags(text).next().is_some() || text.contains("<!"))
        || text.contains('&') && ["&nbsp;", "&#", "&minus;"].iter().any(|it| text.contains(it))
}

/// Reads on from this line until every table, comment and tag in it is closed, and puts back what they hold.
pub(super) fn feed(first_line: usize, mut html: String, input: &mut Input) -> Result<()> {
    let (mut open, mut in_comment, mut in_tag, mut seen, mut last_line) =
        (0, false, false, 0, first_line);
    loop {
        let new = &html[seen..];
        for (_, closes) in tags(new)
            .filter(|(name, _)| *name == "table" || *name == "pre" || UNSEEN.contains(name))
        {
            open = if closes { (open - 1).max(0) } else { open + 1 };
        }
        in_comment = new
            .rfind("<!--")
            .map_or(in_comment && !new.contains("-->"), |at| !new[at..].contains("-->"));
        in_tag = new.rfind(['<', '>']).map_or(in_tag, |at| {
            new[at..].starts_with('<')
                && new[at + 1..].starts_with(|c: char| c.is_ascii_alphabetic() || c == '/')
        });
        seen = html.len();
        if seen > MAX_HELD {
            return Err(ReadError::at(
                first_line,
                "the HTML that starts here is not closed within 256 MiB",
            ));
        } else if open == 0 && !in_comment && !in_tag {
            break;
        }
        let Some((line, text)) = input.peek_raw(0)? else {
            html = without_unclosed(&html, in_tag);
            break;
        };
        html.extend([if line > last_line { "\n" } else { "" }, text]);
        last_line = line;
        input.skip(1);
    }
    input.put_back(pieces(first_line, &html)?);
    Ok(())
}

/// Makes text of what would hide all that follows it, such as a `<style>` that a sentence mentions.
fn without_unclosed(html: &str, ends_in_tag: bool) -> String {
    // No text holds this character, so it can stand for each `<` that opens nothing.
    const UNCLOSED: &str = "\0";
    let (small, mut marked) = (html.to_ascii_lowercase(), html.to_owned());
    if let Some(at) = small.rfind('<').filter(|_| ends_in_tag) {
        marked.replace_range(at..at + 1, UNCLOSED);
    }
    let mut elements = vec![("<!--".to_owned(), "-->".to_owned())];
    for name in UNSEEN {
        elements.push((format!("<{name}"), format!("</{name}")));
    }
    for (open, close) in &elements {
        let mut end = small.len();
        while let Some(at) = small[..end].rfind(open.as_str()) {
            if !small[at..end].contains(close.as_str()) {
                marked.replace_range(at..at + 1, UNCLOSED);
            }
            end = at;
        }
    }
    marked.replace(UNCLOSED, "&lt;")
}

fn attribute<'a>(tag: &'a StartTag<usize>, name: &str) -> Option<&'a str> {
    std::str::from_utf8(tag.attributes.get(name.as_bytes())?).ok()
}

fn is_hidden(tag: &StartTag<usize>) -> bool {
    let style = attribute(tag, "style").unwrap_or_default().replace(' ', "").to_lowercase();
    attribute(tag, "hidden").is_some()
        || ["display:none", "visibility:hidden", "line-through"].iter().any(|it| style.contains(it))
}

/// The text of a fragment, without its tags.
pub(super) fn text(html: &str) -> String {
    joined(pieces(0, html).unwrap_or_default())
}

/// The lines of text among the pieces, as one.
fn joined(pieces: Vec<Piece>) -> String {
    let mut lines = Vec::new();
    for piece in pieces {
        if let Piece::Text(_, text) = piece {
            lines.push(text);
        }
    }
    lines.join(" ")
}

/// A table that is open: its rows, each with its line, and in each cell what that holds.
type Rows = Vec<(usize, Vec<Vec<Piece>>)>;

#[derive(Default)]
struct Page {
    pieces: Vec<Piece>,
    tables: Vec<Rows>,
    /// The line of text so far, and where it began.
    text: String,
    text_line: usize,
    /// How many fields the last cell takes beyond its first.
    spans: usize,
    /// There has been a tag since the last text, which no number may span.
    after_tag: bool,
    /// The element whose text is being left out. That stops with the line or the cell.
    dropped: Option<String>,
}

fn pieces(mut line: usize, html: &str) -> Result<Vec<Piece>> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let (mut page, mut counted, mut is_unseen) = (Page::default(), 0, false);
    for (count, token) in Tokenizer::new_with_emitter(html, emitter).flatten().enumerate() {
        if count == MAX_TOKENS {
            return Err(ReadError::at(line, "there is too much HTML here; give the grids as text"));
        }
        let (name, opens, start) = match &token {
            Token::StartTag(tag) => (String::from_utf8_lossy(&tag.name), true, tag.span.start),
            Token::EndTag(tag) => (String::from_utf8_lossy(&tag.name), false, tag.span.start),
            Token::String(text) if !is_unseen => ("".into(), false, text.span.start),
            _ => continue,
        };
        let passed = html.as_bytes().get(counted..start).unwrap_or_default();
        (line, counted) = (line + memchr::memchr_iter(b'\n', passed).count(), counted.max(start));
        page.after_tag |= !name.is_empty() && !TYPEFACES.contains(&&*name);
        page.dropped.take_if(|dropped| !opens && *dropped == name);
        match (&*name, &token) {
            (_, Token::String(text)) => page.write(line, &String::from_utf8_lossy(text)),
            (name, _) if UNSEEN.contains(&name) => is_unseen = opens,
            ("sup", _) if opens => page.write(line, "^"),
            ("td" | "th", Token::StartTag(tag)) => {
                let span = attribute(tag, "colspan").and_then(|it| it.parse().ok());
                page.start_cell(line, span.unwrap_or(1));
            }
            ("tr", _) if opens => page.start_row(line),
            ("table", _) if opens && page.tables.len() < MAX_NESTING => {
                page.end_line();
                page.here().push(Piece::End);
                page.tables.push(Rows::new());
            }
            ("table", _) => page.end_table(true),
            ("br", _) if page.text.trim().is_empty() && page.tables.is_empty() => {
                page.pieces.push(Piece::Text(line, String::new()))
            }
            ("p" | "pre" | "hr", _) if page.tables.is_empty() => {
                page.end_line();
                page.pieces.push(Piece::Text(line, String::new()));
            }
            (name, _) if BLOCKS.contains(&name) => page.end_line(),
            ("input", Token::StartTag(tag)) => {
                let kind = attribute(tag, "type").unwrap_or("text").to_lowercase();
                if ["text", "number", "tel"].contains(&&*kind) && !is_hidden(tag) {
                    page.write(line, attribute(tag, "value").unwrap_or_default());
                }
            }
            ("img", Token::StartTag(tag)) => {
                let number = attribute(tag, "alt").filter(|it| all_digits(it) && !is_hidden(tag));
                page.write(line, number.unwrap_or_default());
            }
            (name, Token::StartTag(tag))
                if !tag.self_closing && (DROPPED.contains(&name) || is_hidden(tag)) =>
            {
                page.dropped.get_or_insert_with(|| name.into());
            }
            _ => {}
        }
    }
    page.end_line();
    while !page.tables.is_empty() {
        page.end_table(false);
    }
    Ok(page.pieces)
}

impl Page {
    /// Where the next piece goes: into the open cell, or else onto the page.
    fn here(&mut self) -> &mut Vec<Piece> {
        let cell = self.tables.last_mut().and_then(|rows| rows.last_mut()?.1.last_mut());
        cell.unwrap_or(&mut self.pieces)
    }

    fn write(&mut self, line: usize, text: &str) {
        for (index, part) in text.split('\n').enumerate() {
            if index > 1 && self.text.trim().is_empty() && self.tables.is_empty() {
                self.pieces.push(Piece::Text(line + index - 1, String::new()));
            }
            if index > 0 {
                self.end_line();
            }
            if self.text.is_empty() {
                self.text_line = line + index;
            }
            if self.dropped.is_some() || part.is_empty() {
                continue;
            }
            if take(&mut self.after_tag)
                && self.text.ends_with(|c: char| c.is_ascii_digit() || c == '^')
                && part.starts_with(|c: char| c.is_ascii_digit())
            {
                self.text.push_str(MARKUP);
            }
            self.text.push_str(part);
        }
    }

    fn end_line(&mut self) {
        let (line, text) = (self.text_line, take(&mut self.text));
        self.dropped = None;
        if !text.trim().is_empty() {
            let pieces = self.here();
            // Most cells hold just this.
            pieces.reserve_exact(usize::from(pieces.is_empty()));
            pieces.push(Piece::Text(line, source::plain_text(&text).into_owned()));
        }
    }

    fn start_row(&mut self, line: usize) {
        self.end_line();
        self.fill_span();
        match self.tables.last_mut() {
            Some(rows) => rows.push((line, Vec::new())),
            // A row may have been copied without its table.
            None => self.tables.push(vec![(line, Vec::new())]),
        }
    }

    fn start_cell(&mut self, line: usize, span: usize) {
        if self.tables.last().is_none_or(Vec::is_empty) {
            self.start_row(line);
        }
        self.end_line();
        self.spans += 1;
        self.fill_span();
        self.spans = span.clamp(1, MAX_SPAN) - 1;
    }

    fn fill_span(&mut self) {
        if let Some((_, cells)) = self.tables.last_mut().and_then(|rows| rows.last_mut()) {
            cells.resize_with(cells.len() + take(&mut self.spans), Vec::new);
        }
    }

    /// Ends the innermost table. Unless it `is_closed`, more of its rows may follow.
    fn end_table(&mut self, is_closed: bool) {
        self.end_line();
        self.fill_span();
        let Some(rows) = self.tables.pop() else { return };
        // A table whose cells hold tables or paragraphs only lays out the page.
        let is_rich = |cell: &Vec<Piece>| {
            cell.len() > 2 || cell.iter().any(|it| !matches!(it, Piece::Text(..)))
        };
        let is_layout = rows.iter().any(|(_, cells)| cells.iter().any(is_rich))
            || matches!(&rows[..], [(_, cells)] if cells.len() == 1);
        let out = self.here();
        for (line, cells) in rows {
            let mut fields = Vec::new();
            for mut cell in cells {
                if is_layout {
                    out.append(&mut cell);
                    out.push(Piece::End);
                } else {
                    fields.push(joined(cell));
                }
            }
            if !fields.is_empty() {
                out.push(Piece::row(line, &fields));
            }
        }
        if is_closed {
            out.push(Piece::End);
        }
    }
}
