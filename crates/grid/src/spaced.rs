//! Numbers on one line.

/// For each number below 1,000: its digits and a space, and how many bytes those are.
const SHORT: [([u8; 4], u8); 1000] = {
    let (mut table, mut number) = ([([b' '; 4], 0); 1000], 0);
    while number < 1000 {
        let length = 1 + (number >= 10) as usize + (number >= 100) as usize;
        let (mut place, mut rest) = (length, number);
        while place > 0 {
            place -= 1;
            table[number].0[place] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        table[number].1 = length as u8 + 1;
        number += 1;
    }
    table
};

/// The numbers with single spaces between them.
#[doc(hidden)]
pub fn spaced(numbers: &[i128]) -> String {
    let short = |&number: &i128| SHORT.get(usize::try_from(number).ok()?);
    // Searches write short numbers by the billion, so no branch depends on how many digits they have.
    let (mut bytes, mut end) = (b" ".repeat(4 * numbers.len()), 0);
    let mut rest = numbers;
    while let Some((word, length)) = rest.first().and_then(short) {
        bytes[end..end + 4].copy_from_slice(word);
        (end, rest) = (end + usize::from(*length), &rest[1..]);
    }
    bytes.truncate(end);
    for &number in rest {
        bytes.extend(itoa::Buffer::new().format(number).as_bytes());
        bytes.push(b' ');
    }
    bytes.pop();
    String::from_utf8(bytes).expect("digits are text")
}
