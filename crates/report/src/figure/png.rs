//! Pixels as a PNG file.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::area::Point;
use super::colour;

/// The usual level, 6, takes nearly twice as long on figures, and saves about a fifth of the file.
const LEVEL: Compression = Compression::new(2);

/// That is 288 to the inch.
const PIXELS_A_METRE: u32 = 11_339;

/// What a pixel is, with the number that PNG has for that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pixel {
    /// Three bytes: red, green and blue.
    Colour = 2,
    /// An index into [`colour::palette`].
    Shade = 3,
}

pub(super) fn write((width, height): Point, pixels: &[u8], kind: Pixel) -> io::Result<Vec<u8>> {
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    // Eight bits a sample, and no interlacing.
    let layout = [8, kind as u8, 0, 0, 0];
    chunk(&mut file, b"IHDR", &[&width.to_be_bytes()[..], &height.to_be_bytes(), &layout].concat());
    let density = PIXELS_A_METRE.to_be_bytes();
    chunk(&mut file, b"pHYs", &[&density[..], &density, &[1]].concat());
    if kind == Pixel::Shade {
        chunk(&mut file, b"PLTE", colour::palette().as_flattened());
    }
    chunk(&mut file, b"IDAT", &compressed(pixels, pixels.len() / height as usize)?);
    chunk(&mut file, b"IEND", &[]);
    Ok(file)
}

/// The rows, each after the number of its filter. One that repeats the row above is given as its
/// difference from that, which is all zeros.
fn compressed(pixels: &[u8], row_length: usize) -> io::Result<Vec<u8>> {
    const AS_IT_IS: u8 = 0;
    const LESS_THE_ROW_ABOVE: u8 = 2;
    let (mut zlib, zeros) = (ZlibEncoder::new(Vec::new(), LEVEL), vec![0; row_length]);
    let mut above: &[u8] = &[];
    for row in pixels.chunks(row_length) {
        let (filter, bytes) =
            if row == above { (LESS_THE_ROW_ABOVE, &zeros[..]) } else { (AS_IT_IS, row) };
        zlib.write_all(&[filter])?;
        zlib.write_all(bytes)?;
        above = row;
    }
    zlib.finish()
}

fn chunk(file: &mut Vec<u8>, name: &[u8; 4], data: &[u8]) {
    file.extend_from_slice(&(data.len() as u32).to_be_bytes());
    let start = file.len();
    file.extend_from_slice(name);
    file.extend_from_slice(data);
    let checksum = crc32fast::hash(&file[start..]);
    file.extend_from_slice(&checksum.to_be_bytes());
}
