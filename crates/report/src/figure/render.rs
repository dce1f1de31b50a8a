//! From marks to bytes, through the SVG and bitmap back ends of `plotters`, or through `pdf`.
//!
//! Nothing here reads a clock or a system font, so equal figures give equal bytes.

use std::path::Path;

use ab_glyph::Font;
use base64::prelude::{BASE64_STANDARD, Engine};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::area::{Area, Point};
use super::png::{self, Pixel};
use super::sheet::{Figure, Mark};
use super::text::{Align, Text};
use super::{colour, pdf};
use crate::Error;

const MARGIN: i32 = 30;
const MAX_PIXELS: i64 = 1 << 27;

type Drawn<T> = Result<T, Box<dyn std::error::Error>>;

/// A kind of image file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageFormat {
    /// Vector graphics for the web.
    Svg,
    /// A bitmap at 288 pixels to the inch.
    Png,
    /// Vector graphics for LaTeX, with the font embedded.
    Pdf,
}

impl ImageFormat {
    pub(crate) const ALL: [Self; 3] = [Self::Svg, Self::Png, Self::Pdf];

    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default();
        let is_asked = |format: &Self| extension.eq_ignore_ascii_case(format.extension());
        Self::ALL.into_iter().find(is_asked).ok_or_else(|| Error::Extension(path.to_owned()))
    }

    /// The name of a figure's file in this format.
    pub(crate) fn file_name(self, figure: &str) -> String {
        format!("{figure}.{}", self.extension())
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Pdf => "pdf",
        }
    }
}

impl Figure {
    /// The figure as the bytes of an image file. Only SVG takes a character that DejaVu Sans lacks.
    pub fn render(&self, format: ImageFormat) -> Result<Vec<u8>, Error> {
        if format != ImageFormat::Svg {
            self.check_characters()?;
        }
        let page = self.bounds().grown(MARGIN);
        let bytes = match format {
            ImageFormat::Svg => self.svg(page).map(String::into_bytes),
            ImageFormat::Png => self.png(page),
            ImageFormat::Pdf => pdf::write(page.size(), &self.marks_on(page)),
        };
        bytes.map_err(|cause| Error::Draw(cause.to_string()))
    }

    /// Writes the figure, whole or not at all, in the format that `path` asks for. Another's file
    /// of that name is [kept](crate::save).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Option<crate::Backup>, Error> {
        let path = path.as_ref();
        crate::save(path, &self.render(ImageFormat::of(path)?)?)
    }

    /// Refuses a character that the built-in font would draw as an empty box.
    fn check_characters(&self) -> Result<(), Error> {
        for (_, mark) in &self.marks {
            if let Mark::Text(text) = mark
                && let Some(character) = text.content.chars().find(|&it| text.lacks(it))
            {
                let code = u32::from(character);
                return Err(Error::Draw(format!(
                    "the font of PNG and PDF files lacks `{character}` (U+{code:04X}); \
                     write the figure as SVG, which uses the viewer's fonts, or change that text"
                )));
            }
        }
        Ok(())
    }

    fn marks_on(&self, page: Area) -> Vec<(Point, &Mark)> {
        self.marks.iter().map(|((x, y), mark)| ((x - page.left, y - page.top), mark)).collect()
    }

    fn svg(&self, page: Area) -> Drawn<String> {
        let ((width, height), mut body) = (page.size(), String::new());
        let mut image = String::new();
        for ((x, y), mark) in self.marks_on(page) {
            let Mark::Raster { side, shades } = mark else { continue };
            let png = BASE64_STANDARD.encode(png::write((*side, *side), shades, Pixel::Shade)?);
            image += &format!(
                "<image x=\"{x}\" y=\"{y}\" width=\"{side}\" height=\"{side}\" \
                 href=\"data:image/png;base64,{png}\"/>\n"
            );
        }
        let mut svg = SVGBackend::with_string(&mut body, (width as u32, height as u32));
        for ((x, y), mark) in self.marks_on(page) {
            match mark {
                Mark::Text(text) => {
                    // This anchor puts the baseline 0.76 em down, and it belongs 0.36 em down.
                    let at = text.offset((x, y), 0, -text.size * 2 / 5);
                    svg.draw_text(&text.content, &svg_style(text), at)?;
                }
                shape => paint(&mut svg, (x, y), shape)?,
            }
        }
        svg.present()?;
        drop(svg);
        // The back end's own first line would show the figure at three times its size.
        let (_, body) = body.split_once('\n').unwrap_or_default();
        Ok(format!(
            "<svg width=\"{}pt\" height=\"{}pt\" viewBox=\"0 0 {width} {height}\" \
             xmlns=\"http://www.w3.org/2000/svg\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n{image}{body}",
            f64::from(width) / 4.0,
            f64::from(height) / 4.0,
        ))
    }

    fn png(&self, page: Area) -> Drawn<Vec<u8>> {
        let (width, height) = page.size();
        if i64::from(width) * i64::from(height) > MAX_PIXELS {
            return Err(format!("{width} by {height} pixels is too large; write it as SVG").into());
        }
        let (palette, mut pixels) = (colour::palette(), vec![255; 3 * (width * height) as usize]);
        for ((x, y), mark) in self.marks_on(page) {
            let Mark::Raster { side, shades } = mark else { continue };
            let lines = pixels.chunks_mut(3 * width as usize).skip(y as usize);
            for (line, row) in lines.zip(shades.chunks(*side as usize)) {
                for (at, &shade) in (x as usize..).zip(row) {
                    line[3 * at..][..3].copy_from_slice(&palette[usize::from(shade)]);
                }
            }
        }
        let mut bitmap = BitMapBackend::with_buffer(&mut pixels, (width as u32, height as u32));
        for ((x, y), mark) in self.marks_on(page) {
            match mark {
                Mark::Text(text) => rasterise(&mut bitmap, (x, y), text),
                shape => paint(&mut bitmap, (x, y), shape)?,
            }
        }
        drop(bitmap);
        Ok(png::write((width, height), &pixels, Pixel::Colour)?)
    }
}

/// Draws a block or a stroke, the marks that both back ends take alike.
fn paint<B: DrawingBackend<ErrorType: 'static>>(page: &mut B, at: Point, mark: &Mark) -> Drawn<()> {
    let end = |step: &Point| (at.0 + step.0, at.1 + step.1);
    match mark {
        Mark::Block { size, colour } => page.draw_rect(at, end(size), colour, true)?,
        Mark::Stroke { step, width, colour } => {
            page.draw_line(at, end(step), &colour.stroke_width(*width as u32))?;
        }
        Mark::Raster { .. } | Mark::Text(_) => {}
    }
    Ok(())
}

fn svg_style(text: &Text) -> TextStyle<'static> {
    let weight = if text.is_bold { FontStyle::Bold } else { FontStyle::Normal };
    let turn = if text.is_upright { FontTransform::Rotate270 } else { FontTransform::None };
    let align = match text.align {
        Align::Start => HPos::Left,
        Align::Centre => HPos::Center,
        Align::End => HPos::Right,
    };
    // The back end divides sizes by 1.24.
    let font =
        ("DejaVu Sans, Verdana, sans-serif", f64::from(text.size) * 1.24, weight).into_font();
    font.transform(turn).color(&text.colour).pos(Pos::new(align, VPos::Top))
}

/// Paints the glyphs one by one: the back end's own text drops their side bearings, which crowds
/// every 1 and every comma against its neighbour.
fn rasterise(bitmap: &mut BitMapBackend<'_>, at: Point, text: &Text) {
    let (start, baseline) = (-text.lead(), text.baseline());
    for outline in text.glyphs().0.into_iter().filter_map(|glyph| text.font().outline_glyph(glyph))
    {
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, cover| {
            let (along, down) = (corner.x as i32 + x as i32, corner.y as i32 + y as i32);
            let ink = text.colour.mix(cover.min(1.0).into()).to_backend_color();
            // Painting in memory cannot fail.
            let _ = bitmap.draw_pixel(text.offset(at, start + along, baseline + down), ink);
        });
    }
}
