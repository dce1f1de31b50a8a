//! Bytes to lines, whatever the packing, the encoding and the line ending.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

use crate::error::{ReadError, Result};
use crate::number::Flaw;

/// The longest line, in bytes. A normal square of the largest order fits on one.
pub(crate) const MAX_LINE: usize = 1 << 30;

/// The most bytes of what is held whole: a workbook, or a table in markup.
pub(crate) const MAX_HELD: usize = 1 << 28;

const CHUNK: usize = 1 << 16;

pub(crate) type Stream<'a> = Box<dyn Read + 'a>;

/// What a stream holds, once it is unpacked.
pub(crate) enum Content<'a> {
    Text(TextLines<'a>),
    Workbook(Vec<u8>),
}

pub(crate) fn open(stream: Stream<'_>) -> Result<Content<'_>> {
    let (mut magic, mut stream) = with_magic(stream)?;
    if magic.starts_with(&[0x1F, 0x8B]) {
        (magic, stream) = with_magic(Box::new(Gzip(Some(GzDecoder::new(BufReader::new(stream))))))?;
    }
    if magic == b"PK\x03\x04" || magic == b"\xD0\xCF\x11\xE0" {
        let bytes = read_at_most(MAX_HELD, &mut stream)?;
        if bytes.len() == MAX_HELD {
            return Err(too_large_workbook());
        }
        return Ok(Content::Workbook(bytes));
    }
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream);
    Ok(Content::Text(TextLines::new(Box::new(text))))
}

/// The first bytes of a stream, and the stream with nothing missing.
fn with_magic(mut stream: Stream<'_>) -> Result<(Vec<u8>, Stream<'_>)> {
    let magic = read_at_most(4, &mut stream)?;
    Ok((magic.clone(), Box::new(Cursor::new(magic).chain(stream))))
}

fn read_at_most(length: usize, stream: &mut dyn Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(length as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

pub(crate) fn too_large_workbook() -> ReadError {
    ReadError::whole("this workbook is over 256 MiB; save it as CSV")
}

/// The members of a gzip file in turn. Tapes and some servers pad them with zeros or blank lines.
struct Gzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(room)?;
            if length > 0 || room.is_empty() {
                return Ok(length);
            }
            let rest = member.get_mut();
            while let [0 | b'\n' | b'\r' | b' ', ..] = rest.fill_buf()? {
                rest.consume(1);
            }
            let has_more = !rest.fill_buf()?.is_empty();
            self.0 = self.0.take().filter(|_| has_more).map(|it| GzDecoder::new(it.into_inner()));
        }
        Ok(0)
    }
}

pub(crate) struct TextLines<'a> {
    stream: Stream<'a>,
    /// `buffer[start..end]` is read but not yet handed out.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    lines_ended: usize,
    after_return: bool,
}

/// A line as it came.
pub(crate) struct RawLine<'a> {
    pub number: usize,
    pub bytes: &'a [u8],
    /// As much of what follows as has been read.
    pub rest: &'a [u8],
}

impl<'a> TextLines<'a> {
    pub fn new(stream: Stream<'a>) -> Self {
        Self { stream, buffer: Vec::new(), start: 0, end: 0, lines_ended: 0, after_return: false }
    }

    /// As much of what follows the last line as has been read.
    pub fn rest(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The next line. A long line of lists comes in parts, each ending with a list.
    #[inline]
    pub fn next(&mut self) -> Result<Option<RawLine<'_>>> {
        let line = self.lines_ended + 1;
        let mut searched = 0;
        let (length, ending) = loop {
            let rest = &self.buffer[self.start..self.end];
            if !rest.is_empty() && std::mem::take(&mut self.after_return) && rest[0] == b'\n' {
                self.start += 1;
                continue;
            }
            let new = &rest[searched..];
            if let Some(at) = memchr::memchr2(b'\n', b'\r', new) {
                self.after_return = new[at] == b'\r';
                break (searched + at, 1);
            }
            if rest.len() >= CHUNK {
                if let Some(at) = memchr::memrchr2(b']', b'}', new) {
                    break (searched + at + 1, 0);
                }
                if rest[rest.len() - CHUNK..].iter().all(u8::is_ascii_digit) {
                    return Err(ReadError::at(
                        line,
                        format!("a number here {}", Flaw::TooLong.words()),
                    ));
                }
            }
            searched = rest.len();
            if searched >= MAX_LINE {
                return Err(ReadError::at(line, "this line is longer than the limit of 1 GiB"));
            }
            match (self.fill()?, searched) {
                (0, 0) => return Ok(None),
                (0, _) => break (searched, 0),
                _ => {}
            }
        };
        let start = self.start;
        self.start += length + ending;
        self.lines_ended += ending;
        let (bytes, rest) =
            (&self.buffer[start..start + length], &self.buffer[self.start..self.end]);
        Ok(Some(RawLine { number: line, bytes, rest }))
    }

    fn fill(&mut self) -> Result<usize> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        self.buffer.resize(self.buffer.len().max(self.end + CHUNK), 0);
        let room = &mut self.buffer[self.end..self.end + CHUNK];
        let length = loop {
            match self.stream.read(room) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result.map_err(unreadable)?,
            }
        };
        if memchr::memchr(0, &room[..length]).is_some() {
            return Err(ReadError::whole(
                "this is neither text nor a workbook; save it as CSV or as text, in UTF-8",
            ));
        }
        self.end += length;
        Ok(length)
    }
}

fn unreadable(error: io::Error) -> ReadError {
    match error.kind() {
        ErrorKind::UnexpectedEof | ErrorKind::InvalidInput => {
            ReadError::whole(format!("the data are damaged or cut short ({error})"))
        }
        _ => ReadError::whole(error),
    }
}

/// A line with the typographer's spaces, minus signs, rules and wide forms made plain.
pub(crate) fn plain_text(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    // Where something else parts the numbers, these spaces group the thousands within one.
    let groups_thousands = |at: usize, c: char| {
        let digits = text[at + c.len_utf8()..].bytes().take_while(u8::is_ascii_digit).count();
        digits == 3 && text[..at].ends_with(|c: char| c.is_ascii_digit())
    };
    // An indent parts nothing, nor does the end of a row: a last mark, or `;` within brackets.
    let row = text.trim().strip_suffix([';', ',']).unwrap_or(text.trim());
    let has_fields = row.contains([',', '\t']) || row.contains(';') && !row.contains(['[', ']']);
    let has_spaces = has_fields || text.trim().contains(' ');
    let plain = text.char_indices().filter_map(|(at, c)| match c {
        '\u{A0}' if has_fields && groups_thousands(at, c) => None,
        '\u{2009}' | '\u{202F}' if has_spaces && groups_thousands(at, c) => None,
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' => None,
        '\u{2010}'..='\u{2013}' | '\u{2212}' => Some('-'),
        '\u{2500}'..='\u{257F}' | '\u{239B}'..='\u{23A6}' => Some('|'),
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32),
        '“' | '”' => Some('"'),
        _ if c.is_whitespace() && c != '\t' => Some(' '),
        _ => Some(c),
    });
    Cow::Owned(plain.collect())
}
