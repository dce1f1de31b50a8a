//! Pixels as a PNG file.

use std::io;

use png::{ColorType, DeflateCompression, Encoder, Filter, PixelDimensions, Unit};

use super::area::Point;
use super::colour;

/// The usual level, 6, takes nearly twice as long on figures, and saves about a fifth of the file.
const LEVEL: u8 = 2;

/// That is 288 to the inch.
const PIXELS_A_METRE: u32 = 11_339;

/// What a pixel is.
#[derive(Clone, Copy)]
pub(super) enum Pixel {
    /// Three bytes: red, green and blue.
    Colour,
    /// An index into [`colour::palette`].
    Shade,
}

pub(super) fn write((width, height): Point, pixels: &[u8], kind: Pixel) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width as u32, height as u32);
    match kind {
        Pixel::Colour => encoder.set_color(ColorType::Rgb),
        Pixel::Shade => {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(colour::palette().as_flattened().to_vec());
        }
    }
    let (xppu, yppu) = (PIXELS_A_METRE, PIXELS_A_METRE);
    encoder.set_pixel_dims(Some(PixelDimensions { xppu, yppu, unit: Unit::Meter }));
    encoder.set_deflate_compression(DeflateCompression::Level(LEVEL));
    // Most rows of a figure repeat the one above.
    encoder.set_filter(Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(file)
}
