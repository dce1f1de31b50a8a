//! Sage's matrices over a finite ring, which reduce the integers that are written in them.

use bimagic_grid::Entry;

use super::code::last_name;

/// Sage's names for the integers modulo a number, and then for a finite field.
const RINGS: [&str; 4] = ["Zmod(", "Integers(", "IntegerModRing(", "ZZ.quo("];
const FIELDS: [&str; 2] = ["GF(", "FiniteField("];

/// What earlier lines have said about rings.
#[derive(Default)]
pub(super) struct Rings {
    /// The last ring that got a name, as in `F = GF(5)`, and its modulus.
    named: Option<(String, u32)>,
    /// The modulus of a call such as `Matrix(GF(5),` whose rows are still to come.
    waiting: Option<u32>,
}

impl Rings {
    /// Takes note of a line that stands outside all lists.
    pub fn see(&mut self, text: &str) {
        let waiting = self.waiting.take();
        if !text.contains('(') {
            self.waiting = waiting.filter(|_| text.trim_start().starts_with('['));
        } else if text.contains("atrix") {
            self.waiting = self.of_call(text).filter(|_| text.trim_end().ends_with(','));
        } else if let Some((left, right)) = text.split_once('=') {
            // `F.<a> = GF(9)` names a generator too, and `<a>` may have been taken for HTML.
            let name =
                last_name(left.split(".<").next().unwrap_or(left).trim_end_matches([' ', '.']));
            if let Some(modulus) = modulus(right) {
                self.named = Some((name.into(), modulus));
            }
        }
    }

    /// The number modulo which the integers of a list are taken, given the code before and after its bracket.
    pub fn of_list(&self, before: &str, after: &str) -> Option<u32> {
        if !before.contains("atrix") {
            return self.waiting;
        }
        self.of_call(before).or_else(|| modulus(after.split_once("ring=")?.1))
    }

    fn of_call(&self, call: &str) -> Option<u32> {
        match &self.named {
            Some((name, modulus)) if call.contains(&format!("({name},")) => Some(*modulus),
            _ => modulus(call),
        }
    }
}

/// The characteristic of the ring that some code names.
fn modulus(code: &str) -> Option<u32> {
    let size = |call: &&str| {
        let (_, after) = code.rsplit_once(call)?;
        let after = after.trim_start().trim_start_matches("order=");
        after.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok()
    };
    let Some(order) = FIELDS.iter().find_map(size) else { return RINGS.iter().find_map(size) };
    let prime = (2..=order.isqrt()).find(|&prime| order.is_multiple_of(prime));
    Some(prime.unwrap_or(order))
}

/// Whether every integer of a row is from 0 to one less than the modulus.
pub(super) fn is_reduced(row: &str, modulus: u32) -> bool {
    let mut integers = row.split([' ', ',']).filter_map(|field| field.parse::<Entry>().ok());
    integers.all(|integer| (0..modulus.into()).contains(&integer))
}
