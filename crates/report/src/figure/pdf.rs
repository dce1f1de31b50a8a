//! A figure as a PDF of one page. Its text stays text, in a subset of the font that holds just its letters.

use std::io::Write;

use ab_glyph::{Font, GlyphId};
use flate2::write::ZlibEncoder;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::area::Point;
use super::colour::{self, Colour};
use super::sheet::Mark;
use super::text::{FONTS, Text};

type Written<T> = Result<T, Box<dyn std::error::Error>>;

/// The points in a pixel.
const SCALE: f32 = 0.25;

/// The names of the two faces of [`FONTS`].
const FACES: [&str; 2] = ["DejaVuSans", "DejaVuSans-Bold"];

/// Says that a character's code is the number of its glyph.
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The glyphs of one face that a page uses, numbered afresh, and the character of each new number from 1.
#[derive(Default)]
struct Subset {
    glyphs: GlyphRemapper,
    characters: Vec<char>,
}

/// A file in the making, and its next free object.
struct Document {
    pdf: Pdf,
    next: Ref,
}

pub(super) fn write((width, height): Point, marks: &[(Point, &Mark)]) -> Written<Vec<u8>> {
    let mut document = Document { pdf: Pdf::new(), next: Ref::new(1) };
    // Older installations of pdfTeX warn of anything later.
    document.pdf.set_version(1, 4);
    let (mut content, mut subsets, mut images) =
        (Content::new(), <[Subset; 2]>::default(), Vec::new());
    content.transform([SCALE, 0.0, 0.0, -SCALE, 0.0, height as f32 * SCALE]);
    for &((x, y), mark) in marks {
        let Mark::Raster { side, shades } = mark else { continue };
        let (name, size) = (format!("Image{}", images.len()), *side as f32);
        content.save_state().transform([size, 0.0, 0.0, -size, x as f32, y as f32 + size]);
        content.x_object(Name(name.as_bytes())).restore_state();
        images.push((name, document.image(*side, shades)?));
    }
    marks.iter().for_each(|&(at, mark)| draw(&mut content, at, mark, &mut subsets));

    let mut fonts = Vec::new();
    for (face, subset) in subsets.iter().enumerate() {
        if !subset.characters.is_empty() {
            fonts.push((FACES[face], document.font(face, subset)?));
        }
    }
    let contents = document.stream(&content.finish())?;
    let (catalogue, tree, page) =
        (document.next.bump(), document.next.bump(), document.next.bump());
    document.pdf.catalog(catalogue).pages(tree);
    document.pdf.pages(tree).kids([page]).count(1);
    let mut page = document.pdf.page(page);
    page.media_box(Rect::new(0.0, 0.0, width as f32 * SCALE, height as f32 * SCALE));
    let mut resources = page.parent(tree).contents(contents).resources();
    resources.fonts().pairs(fonts.iter().map(|(name, font)| (Name(name.as_bytes()), *font)));
    resources.x_objects().pairs(images.iter().map(|(name, image)| (Name(name.as_bytes()), *image)));
    resources.finish();
    page.finish();
    Ok(document.pdf.finish())
}

fn draw(content: &mut Content, (x, y): Point, mark: &Mark, subsets: &mut [Subset; 2]) {
    let parts = |colour: &Colour| [colour.0, colour.1, colour.2].map(|it| f32::from(it) / 255.0);
    match mark {
        Mark::Block { size, colour } => {
            let [red, green, blue] = parts(colour);
            content.set_fill_rgb(red, green, blue);
            content.rect(x as f32, y as f32, size.0 as f32, size.1 as f32).fill_nonzero();
        }
        Mark::Stroke { step, width, colour } => {
            let [red, green, blue] = parts(colour);
            content.set_stroke_rgb(red, green, blue).set_line_width(*width as f32);
            content
                .move_to(x as f32, y as f32)
                .line_to((x + step.0) as f32, (y + step.1) as f32)
                .stroke();
        }
        Mark::Text(text) => {
            let [red, green, blue] = parts(&text.colour);
            content.set_fill_rgb(red, green, blue);
            set(content, (x, y), text, &mut subsets[usize::from(text.is_bold)]);
        }
        Mark::Raster { .. } => {}
    }
}

fn set(content: &mut Content, at: Point, text: &Text, subset: &mut Subset) {
    let ((x, y), font) = (text.offset(at, -text.lead(), text.baseline()), text.font());
    let [a, b, c, d] = if text.is_upright { [0.0, -1.0, -1.0, 0.0] } else { [1.0, 0.0, 0.0, -1.0] };
    content
        .begin_text()
        .set_font(Name(FACES[usize::from(text.is_bold)].as_bytes()), text.size as f32);
    let mut line = content.set_text_matrix([a, b, c, d, x as f32, y as f32]).show_positioned();
    let (mut items, mut before) = (line.items(), None);
    for character in text.content.chars() {
        let glyph = font.glyph_id(character);
        let kerning = before.replace(glyph).map_or(0.0, |before| font.kern_unscaled(before, glyph));
        if kerning != 0.0 {
            items.adjust(-thousandths(font, kerning));
        }
        let number = subset.glyphs.remap(glyph.0);
        if usize::from(number) > subset.characters.len() {
            subset.characters.push(character);
        }
        items.show(Str(&number.to_be_bytes()));
    }
    items.finish();
    line.finish();
    content.end_text();
}

/// A length in a font's own units, as PDF measures it: in thousandths of an em.
fn thousandths(font: &impl Font, length: f32) -> f32 {
    1000.0 * length / font.units_per_em().expect("the font has an em")
}

fn compressed(bytes: &[u8]) -> Written<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

impl Document {
    fn stream(&mut self, bytes: &[u8]) -> Written<Ref> {
        let stream = self.next.bump();
        self.pdf.stream(stream, &compressed(bytes)?).filter(Filter::FlateDecode);
        Ok(stream)
    }

    fn image(&mut self, side: i32, shades: &[u8]) -> Written<Ref> {
        let (object, bytes) = (self.next.bump(), compressed(shades)?);
        let mut image = self.pdf.image_xobject(object, &bytes);
        image.filter(Filter::FlateDecode);
        image.width(side).height(side).bits_per_component(8);
        image.color_space().indexed(Name(b"DeviceRGB"), 255, colour::palette().as_flattened());
        Ok(object)
    }

    fn font(&mut self, face: usize, Subset { glyphs, characters }: &Subset) -> Written<Ref> {
        let font = &FONTS[face];
        let file = self.stream(&subsetter::subset(font.font_data(), 0, glyphs)?)?;
        let mut map = UnicodeCmap::new(Name(b"Characters"), IDENTITY);
        for (number, &character) in (1u16..).zip(characters) {
            map.pair(number, character);
        }
        let map = self.stream(&map.finish())?;

        // Six capitals before a font's name tell one subset of it from another.
        let hash = glyphs
            .remapped_gids()
            .fold(0u32, |hash, it| hash.wrapping_mul(31).wrapping_add(it.into()));
        let tag: String =
            (0..6).map(|place| char::from(b'A' + (hash / 26u32.pow(place) % 26) as u8)).collect();
        let name = format!("{tag}+{}", FACES[face]);
        let name = Name(name.as_bytes());
        let (whole, part, descriptor) = (self.next.bump(), self.next.bump(), self.next.bump());

        let mut outer = self.pdf.type0_font(whole);
        outer
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(part)
            .to_unicode(map);
        outer.finish();
        let mut inner = self.pdf.cid_font(part);
        inner.subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY);
        inner.font_descriptor(descriptor).cid_to_gid_map_predefined(Name(b"Identity"));
        let width = |glyph| thousandths(font, font.h_advance_unscaled(GlyphId(glyph)));
        inner.widths().consecutive(0, glyphs.remapped_gids().map(width));
        inner.finish();
        let [ascent, descent] =
            [font.ascent_unscaled(), font.descent_unscaled()].map(|it| thousandths(font, it));
        // A viewer needs these measures only to choose a stand-in, and the font itself is here.
        let mut measures = self.pdf.font_descriptor(descriptor);
        measures.name(name).flags(FontFlags::SYMBOLIC).font_file2(file).italic_angle(0.0);
        measures.bbox(Rect::new(-1100.0, -500.0, 2000.0, 1300.0)).ascent(ascent).descent(descent);
        measures.cap_height(730.0).stem_v(90.0);
        Ok(whole)
    }
}
