//! One line of text, measured in the DejaVu Sans that is built into the program.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, GlyphId, ScaleFont, point};

use super::area::{Area, Point};
use super::colour::{Colour, INK};

/// The distance between lines of ordinary text.
pub(super) const LEADING: i32 = 46;

/// A longer text is cut short, which bounds the size of a figure.
const MAX_CHARACTERS: usize = 500;

/// The glyph that a font gives for a character that it lacks.
const MISSING: GlyphId = GlyphId(0);

/// The regular face, then the bold one.
pub(super) static FONTS: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    let files = [dejavu::sans::regular(), dejavu::sans::bold()];
    files.map(|file| FontRef::try_from_slice(file).expect("a valid font"))
});

#[derive(Clone, Copy, Debug)]
pub(super) enum Align {
    Start,
    Centre,
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Text {
    pub content: String,
    /// The em.
    pub size: i32,
    pub is_bold: bool,
    /// Whether it reads from the bottom up.
    pub is_upright: bool,
    pub align: Align,
    pub colour: Colour,
}

impl Text {
    /// Centred, at 9 points. Control characters, which XML forbids, become spaces.
    pub fn new(content: &str) -> Self {
        let printable = |c: char| match c {
            '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
            _ if c.is_control() => ' ',
            _ => c,
        };
        let mut characters = content.trim().chars().map(printable);
        let mut content: String = characters.by_ref().take(MAX_CHARACTERS).collect();
        content.extend(characters.next().map(|_| '…'));
        let align = Align::Centre;
        Self { content, size: 36, is_bold: false, is_upright: false, align, colour: INK }
    }

    pub fn size(self, size: i32) -> Self {
        Self { size, ..self }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub fn upright(self) -> Self {
        Self { is_upright: true, ..self }
    }

    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub fn font(&self) -> &'static FontRef<'static> {
        &FONTS[usize::from(self.is_bold)]
    }

    /// Whether its font has no glyph for a character.
    pub fn lacks(&self, character: char) -> bool {
        self.font().glyph_id(character) == MISSING
    }

    /// The glyphs along a baseline that starts at the origin, and the length of that line.
    pub fn glyphs(&self) -> (Vec<Glyph>, i32) {
        let em = self.font().units_per_em().expect("the font has an em");
        let font = self.font().as_scaled(self.size as f32 * self.font().height_unscaled() / em);
        let (mut glyphs, mut x) = (Vec::<Glyph>::new(), 0.0);
        for id in self.content.chars().map(|c| font.glyph_id(c)) {
            x += glyphs.last().map_or(0.0, |last| font.kern(last.id, id));
            glyphs.push(id.with_scale_and_position(font.scale, point(x, 0.0)));
            // A viewer of SVG draws it in a font of its own, and a Chinese character is an em wide.
            x += if id == MISSING { self.size as f32 } else { font.h_advance(id) };
        }
        (glyphs, x.ceil() as i32)
    }

    pub fn width(&self) -> i32 {
        self.glyphs().1
    }

    /// How far the text starts before its point.
    pub fn lead(&self) -> i32 {
        match self.align {
            Align::Start => 0,
            Align::Centre => self.width() / 2,
            Align::End => self.width(),
        }
    }

    /// How far its baseline lies below its point.
    pub fn baseline(&self) -> i32 {
        self.size * 9 / 25
    }

    /// The place on the sheet that is `along` the text from the point `(x, y)`, and `down` from it.
    pub fn offset(&self, (x, y): Point, along: i32, down: i32) -> Point {
        if self.is_upright { (x + down, y - along) } else { (x + along, y + down) }
    }

    pub fn area(&self, at: Point) -> Area {
        let (width, height) = (self.width(), self.size * 6 / 5);
        match self.is_upright {
            true => Area::new(self.offset(at, width - self.lead(), -height / 2), (height, width)),
            false => Area::new(self.offset(at, -self.lead(), -height / 2), (width, height)),
        }
    }

    /// The text as lines of at most `width`, broken between words where it can be.
    pub fn wrap(&self, width: i32) -> Vec<Self> {
        let line = |content: &str| Self { content: content.trim_end().into(), ..self.clone() };
        let (mut lines, mut rest) = (Vec::new(), self.content.as_str());
        while !rest.is_empty() {
            let mut ends = rest.char_indices().map(|(end, _)| end).skip(1);
            let next = |end: usize| end + rest[end..].chars().next().map_or(0, char::len_utf8);
            let end = match ends.find(|&end| line(&rest[..next(end)]).width() > width) {
                Some(end) => rest[..end].rfind(' ').unwrap_or(end),
                None => rest.len(),
            };
            lines.push(line(&rest[..end]));
            rest = rest[end..].trim_start();
        }
        lines
    }
}

/// The width of the widest text.
pub(super) fn widest(texts: &[Text]) -> i32 {
    texts.iter().map(Text::width).max().unwrap_or(0)
}

/// A number as a figure shows it: with separators and a true minus sign.
pub(super) fn numeral(number: impl std::fmt::Display) -> String {
    bimagic_grid::thousands(&number as &dyn std::fmt::Display).replace('-', "−")
}

/// A measurement to three significant digits, or a whole number in full.
pub(super) fn measurement(value: f64) -> String {
    let places = if value.fract() == 0.0 { 0.0 } else { 2.0 - value.log10().floor() };
    numeral(format_args!("{value:.*}", places.clamp(0.0, 12.0) as usize))
}
