//! What calamine does not tell about a sheet: its hidden rows and columns, and which of its cells
//! hold formulas or errors.

use std::error::Error;
use std::io::{BufReader, Cursor};
use std::ops::RangeInclusive;

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// The most bytes of markup that are read from one part of a workbook.
const MAX_PART: u64 = 1 << 32;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Rows and columns are counted from 0, and cells by their place among those of the sheet.
#[derive(Default)]
pub(super) struct Markup {
    /// The program that wrote the workbook asks for it to be calculated, as those do that cannot.
    pub is_uncalculated: bool,
    /// In rising order, as the cells below are too.
    pub hidden_rows: Vec<u32>,
    pub hidden_columns: Vec<RangeInclusive<u32>>,
    /// The cells that hold formulas. One that gave text is left out, since even empty text is a result.
    pub formulas: Vec<usize>,
    /// The cells that hold errors, each with its row and column.
    pub errors: Vec<(usize, (u32, u32))>,
}

impl Markup {
    /// That of the sheet with this name.
    pub fn of(workbook: &[u8], name: &str) -> Fallible<Self> {
        let mut archive = Archive::new(Cursor::new(workbook))?;
        let (mut markup, mut id, mut target) = (Self::default(), None, None);
        each_tag(&mut archive, "xl/workbook.xml", &mut |tag| {
            if attribute(tag, "name").as_deref() == Some(name) && id.is_none() {
                id = attribute(tag, "id");
            }
            markup.is_uncalculated |= is_set(tag, "fullCalcOnLoad");
        })?;
        each_tag(&mut archive, "xl/_rels/workbook.xml.rels", &mut |tag| {
            if id.is_some() && attribute(tag, "Id") == id {
                target = attribute(tag, "Target");
            }
        })?;
        let target = target.ok_or("a sheet is missing")?;
        let part = format!("xl/{}", target.trim_start_matches('/').trim_start_matches("xl/"));
        markup.read_sheet(&mut archive, &part)?;
        if !markup.hidden_rows.is_sorted() {
            return Err("rows out of order".into());
        }
        markup.hidden_rows.dedup();
        Ok(markup)
    }

    fn read_sheet(&mut self, archive: &mut Archive, part: &str) -> Fallible<()> {
        let (mut row, mut cells, mut is_text) = (0u32, 0usize, false);
        each_tag(archive, part, &mut |tag| {
            let number = |name| attribute(tag, name)?.parse::<u32>().ok();
            match tag.local_name().as_ref() {
                b"row" => {
                    row = number("r").unwrap_or(row.saturating_add(1));
                    self.hidden_rows.extend(row.checked_sub(1).filter(|_| is_set(tag, "hidden")));
                }
                b"col" if is_set(tag, "hidden") => {
                    let [first, last] = ["min", "max"].map(|end| number(end)?.checked_sub(1));
                    self.hidden_columns.extend(first.zip(last).map(|(first, last)| first..=last));
                }
                b"c" => {
                    let kind = attribute(tag, "t").unwrap_or_default();
                    if kind == "e" {
                        let name = attribute(tag, "r").unwrap_or_default();
                        let letters = name.bytes().take(3).take_while(u8::is_ascii_uppercase);
                        let column =
                            letters.fold(0, |column, it| 26 * column + u32::from(it - b'@'));
                        self.errors.extend(
                            row.checked_sub(1).zip(column.checked_sub(1)).map(|it| (cells, it)),
                        );
                    }
                    (cells, is_text) = (cells + 1, kind == "str");
                }
                b"f" if !is_text => self.formulas.extend(cells.checked_sub(1)),
                _ => {}
            }
        })
    }
}

/// The reader has the type of calamine's own, so that it is compiled once.
fn each_tag(archive: &mut Archive, part: &str, take: &mut dyn FnMut(&BytesStart)) -> Fallible<()> {
    let name = archive.file_names().find(|name| name.eq_ignore_ascii_case(part));
    let name = name.ok_or("a part is missing")?.to_owned();
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(archive.by_name(&name)?));
    let mut room = Vec::new();
    while xml.buffer_position() < MAX_PART {
        room.clear();
        match xml.read_event_into(&mut room)? {
            Event::Start(tag) | Event::Empty(tag) => take(&tag),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
    Err("a part is over 4 GiB".into())
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut all = tag.attributes().flatten();
    let found = all.find(|it| it.key.local_name().as_ref() == name.as_bytes())?;
    Some(found.decode_and_unescape_value(tag.decoder()).ok()?.into_owned())
}

fn is_set(tag: &BytesStart, name: &str) -> bool {
    attribute(tag, name).is_some_and(|value| value == "1" || value == "true")
}
