//! The search for codes that fit together as the rows, columns and diagonals of one square.
//!
//! Any three codes that meet only in 0 serve as the rows, the columns and the main diagonal: split
//! each word of the third into a word of the first and a word of the second. Over GF(2) the
//! antidiagonal is a coset of the same code. Otherwise it is left to chance, which is kind to small
//! fields; large ones have a sure way, in [`MapSearch::scaled`].

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bimagic_grid::Random;

use super::Digits;
use super::affine::{Affine, is_latin, power_sums};
use super::code::{self, Code};
use super::word::{LinearMap, Word, Words, ZERO};

/// The greedy attempts allowed at a first code, and again at further ones.
const CODE_ATTEMPTS: usize = 2000;
/// The disguises tried on a code to make it Latin.
const DISGUISES: usize = 32;
/// The main diagonals tried with each choice of rows and columns.
const DIAGONALS_PER_SPLIT: usize = 32;

/// One code for each weight distribution, so that the rare kinds get their turn. The usual ones may
/// all lie in one hyperplane, and then no two of them fit.
/// They are in the order of those distributions.
type Codes = Vec<(Vec<usize>, Code)>;

/// A solution, unless a fixed amount of work finds none.
pub fn search(
    words: Words,
    degree: usize,
    digits: Digits,
    random: &mut Random,
    stop: &AtomicBool,
) -> Option<Affine> {
    let go_on = |_: &usize| !stop.load(Relaxed);
    let first =
        (0..CODE_ATTEMPTS).take_while(go_on).find_map(|_| code::attempt(words, degree, random))?;
    let sums = power_sums(words, ZERO, &first, degree);
    let mut codes = vec![(code::weights(words, &first), first)];
    let mut search = MapSearch { words, sums, digits, random };
    // Small orders have fewer codes to try, and at large ones a round is slow.
    let rounds = (8192 * words.0.order).min((1 << 26) / words.0.order);
    (0..rounds).take_while(go_on).find_map(|round| {
        if round < CODE_ATTEMPTS
            && let Some(code) = code::attempt(words, degree, search.random)
        {
            let weights = code::weights(words, &code);
            match codes.binary_search_by(|known| known.0.cmp(&weights)) {
                Ok(place) => codes[place].1 = code,
                Err(place) => codes.insert(place, (weights, code)),
            }
        }
        match round % 2 {
            0 if words.0.prime >= 5 => search.scaled(&codes),
            // Order 8 has no three codes of strength 2 that fit, nor order 3 of strength 1.
            1 if degree <= 2 => {
                let weak = code::attempt(words, degree - 1, search.random)?;
                search.split(&codes, &vec![(Vec::new(), weak)])
            }
            _ => search.split(&codes, &codes),
        }
    })
}

struct MapSearch<'a> {
    words: Words,
    /// The sums of powers that every line must have.
    sums: Vec<u128>,
    digits: Digits,
    random: &'a mut Random,
}

impl MapSearch<'_> {
    /// Tries one choice of rows and columns with several main diagonals.
    fn split(&mut self, codes: &Codes, diagonals: &Codes) -> Option<Affine> {
        let words = self.words;
        let latin = self.digits.is_pair();
        let (rows, columns) = (self.draw(codes, latin)?, self.draw(codes, latin)?);
        let mut onto_rows = LinearMap::new(words);
        let complementary = rows.iter().all(|&word| onto_rows.define(word, word))
            && columns.iter().all(|&word| onto_rows.define(word, ZERO));
        (0..DIAGONALS_PER_SPLIT).take_while(|_| complementary).find_map(|_| {
            let diagonal = self.draw(diagonals, self.digits.diagonal)?;
            let across: Code = diagonal.iter().map(|&word| onto_rows.apply(word)).collect();
            let down = diagonal.iter().zip(&across).map(|(a, b)| words.subtract(a, b)).collect();
            self.finish(down, across)
        })
    }

    /// Tries columns that are the rows with each digit scaled by some s other than 0, 1 and -1.
    /// The diagonals are then the rows scaled by s+1 and s-1, so all four have the same strength.
    fn scaled(&mut self, codes: &Codes) -> Option<Affine> {
        let words = self.words;
        let across = self.draw(codes, self.digits.is_pair())?;
        let scalars = words.with_digits(|_| 2 + self.random.below(words.0.prime - 3));
        let scale = |word: &Word| {
            words.with_digits(|place| usize::from(word[place]) * usize::from(scalars[place]))
        };
        self.finish(across.iter().map(scale).collect(), across)
    }

    /// A disguise of a random one of the codes, and a Latin one if that is asked for.
    fn draw(&mut self, codes: &Codes, latin: bool) -> Option<Code> {
        let (_, code) = &codes[self.random.below(codes.len())];
        let mut disguises = (0..DISGUISES).map(|_| code::disguise(self.words, code, self.random));
        disguises.find(|code| !latin || is_latin(self.words, code))
    }

    fn finish(&mut self, down: Code, across: Code) -> Option<Affine> {
        let origin = self.words.with_digits(|_| self.random.below(self.words.0.prime));
        let square = Affine { words: self.words, origin, down, across };
        square.is_solution(&self.sums, self.digits).then_some(square)
    }
}
