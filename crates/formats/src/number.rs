//! Whole numbers in their many spellings: `007`, `+7`, `7L`, `7.0`, `7e2`, `7^2` and `7²`.
//!
//! No float is ever made: the digits are shifted as text, so a value is exact or refused.

use bimagic_grid::Entry;

const MAX_DIGITS: u32 = 38;

/// What stands for markup between two digits, which may belong to different numbers.
pub(crate) const MARKUP: &str = "<…>";

/// Why something that stands where a number would is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Fraction,
    TooLong,
    Rounded,
    Ellipsis,
    DecimalsOrThousands,
    SignOrBullet,
    SharedField,
    Undecodable,
    Marked,
}

impl Flaw {
    pub fn words(self) -> &'static str {
        match self {
            Self::Fraction => "is not a whole number",
            Self::TooLong => "has more than 38 digits, which is the limit for an entry",
            Self::Rounded => "may have been rounded; write it out as an integer",
            Self::Ellipsis => "stands for entries that were left out; print the grid in full",
            Self::DecimalsOrThousands => "may have decimals or thousands",
            Self::SignOrBullet => {
                "may be a minus sign or a bullet; join it to its number, or remove it"
            }
            Self::SharedField => {
                "shares its field with the number before it; write one number a field"
            }
            Self::Marked => "has markup between its digits; leave just the number",
            Self::Undecodable => "holds a byte that is not UTF-8; save the file as UTF-8",
        }
    }
}

/// `None` if `text` is no number at all; an error if it is one, but no entry.
pub(crate) fn parse(text: &str) -> Option<Result<Entry, Flaw>> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (digits, rest) = split_digits(unsigned);
    let size = match rest.chars().next() {
        Some('.' | 'e' | 'E') => float(digits, rest)?,
        _ if digits.is_empty() => return None,
        _ if matches!(rest, "" | "L") => integer(digits),
        Some('/') => all_digits(&rest[1..]).then_some(Err(Flaw::Fraction))?,
        _ => {
            let exponent = exponent(rest)?;
            integer(digits).and_then(|base| in_range(base.checked_pow(exponent)))
        }
    };
    Some(size.map(|size| if text.starts_with('-') { -size } else { size }))
}

pub(crate) fn all_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a number is written as a power. Euler wrote the cells of a Graeco-Latin square so.
pub(crate) fn is_power(text: &str) -> bool {
    let (digits, rest) = split_digits(text);
    !digits.is_empty() && !rest.is_empty() && exponent(rest).is_some()
}

/// The value of a symbol that is a number, which may be written in raised digits.
pub(crate) fn of_symbol(text: &str) -> Option<Entry> {
    let raised = || exponent(text).filter(|_| !text.is_ascii()).map(Entry::from);
    parse(text).map_or_else(raised, Result::ok)
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn in_range(size: Option<Entry>) -> Result<Entry, Flaw> {
    size.filter(|&size| size < Entry::pow(10, MAX_DIGITS)).ok_or(Flaw::TooLong)
}

fn integer(digits: &str) -> Result<Entry, Flaw> {
    // Leading zeros count, so that a long run of digits is never taken for a number.
    in_range(digits.parse().ok().filter(|_| digits.len() <= MAX_DIGITS as usize))
}

fn exponent(text: &str) -> Option<u32> {
    if let Some(digits) = text.strip_prefix('^').or(text.strip_prefix("**")) {
        return digits.parse().ok();
    }
    text.chars().try_fold(0u32, |value, c| {
        let digit = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|raised| raised == c)?;
        value.checked_mul(10)?.checked_add(digit as u32)
    })
}

fn float(whole: &str, rest: &str) -> Option<Result<Entry, Flaw>> {
    let (decimals, rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
    let exponent: i16 =
        if rest.is_empty() { 0 } else { rest.strip_prefix(['e', 'E'])?.parse().ok()? };
    let digits = Some([whole, decimals].concat()).filter(|digits| !digits.is_empty())?;
    let significant = digits.trim_matches('0');
    if significant.is_empty() {
        return Some(Ok(0));
    }
    // The value is `significant` followed by `zeros` zeros, of which `unwritten` were not given.
    let unwritten = i64::from(exponent) - decimals.len() as i64;
    let zeros = unwritten + (digits.len() - digits.trim_end_matches('0').len()) as i64;
    let Ok(zeros) = u32::try_from(zeros) else { return Some(Err(Flaw::Fraction)) };
    let size = integer(significant)
        .and_then(|size| in_range(Entry::checked_pow(10, zeros).and_then(|p| p.checked_mul(size))));
    // A spreadsheet shows 123456789012 as 1.23457E+11, and a double holds 53 bits.
    let rounded = |size| significant.len() > 2 && (unwritten > 0 || size > 1 << 53);
    Some(size.and_then(|size| if rounded(size) { Err(Flaw::Rounded) } else { Ok(size) }))
}

/// The fast path: reads a line of short integers, with spaces, bars or commas between them.
#[inline]
pub(crate) fn plain_row(line: &[u8], cells: &mut Vec<Entry>) -> bool {
    cells.clear();
    let (mut at, mut commas) = (0, 0);
    while let Some(&byte) = line.get(at) {
        // Entries below 100 take no branch that depends on their length.
        if let Some(&[first, second, b' ']) = line.get(at..at + 3) {
            let (tens, units) = (first.wrapping_sub(b'0'), second.wrapping_sub(b'0'));
            if (units < 10) & ((tens < 10) | (first == b' ')) {
                cells.push(Entry::from((first & 15) * 10 + units));
                at += 3;
                continue;
            }
        }
        if let b' ' | b'\t' | b',' | b'|' = byte {
            commas += usize::from(byte == b',');
            at += 1;
            continue;
        }
        at += usize::from(byte == b'-');
        let (start, mut size) = (at, 0i64);
        if let Some(&eight) = line.get(at..).and_then(<[u8]>::first_chunk) {
            let length;
            (size, length) = leading_digits(eight);
            at += length;
        }
        while let Some(digit @ 0..10) = line.get(at).map(|byte| byte.wrapping_sub(b'0')) {
            size = size.wrapping_mul(10).wrapping_add(i64::from(digit));
            at += 1;
        }
        if !(1..=18).contains(&(at - start)) {
            return false;
        }
        match line.get(at) {
            None | Some(b' ' | b'\t' | b'|') => at += 1,
            Some(b',') => {}
            Some(_) => return false,
        }
        cells.push(Entry::from(if byte == b'-' { -size } else { size }));
    }
    commas == 0 || commas + 1 == cells.len()
}

/// The number that these bytes start with, and how many digits it has. All eight are read at once.
#[inline(always)]
fn leading_digits(bytes: [u8; 8]) -> (i64, usize) {
    const EACH: u64 = u64::MAX / 255;
    let values = u64::from_le_bytes(bytes) ^ (EACH * u64::from(b'0'));
    // A byte that is 10 or more has its top bit set, either now or after 118 is added.
    let others = (values.wrapping_add(EACH * 118) | values) & (EACH * 128);
    let length = others.trailing_zeros() / 8;
    // With zeros in front, neighbours are joined into numbers of two digits, then four, then eight.
    let digits = values.unbounded_shl(64 - 8 * length);
    let twos = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos * 100 + (twos >> 16)) & 0x0000_ffff_0000_ffff;
    (i64::from(fours.wrapping_mul(10_000).wrapping_add(fours >> 32) as u32), length as usize)
}
