//! Logarithms and powers to base 2 that are the same on every machine.
//!
//! The standard library's come from the system and may differ in the last place. That could tip the
//! choice between two schemes, and with it the solution that a seed gives. Estimates need only the
//! four digits that these have.

use std::f64::consts::LN_2;

const MANTISSA_BITS: u32 = 52;
const BIAS: i64 = 1023;

/// The logarithm of a positive number.
pub fn log2(x: f64) -> f64 {
    let exponent = (x.to_bits() >> MANTISSA_BITS) as i64 - BIAS;
    let mantissa = f64::from_bits(x.to_bits() & ((1 << MANTISSA_BITS) - 1) | 1_f64.to_bits());
    // ln m = 2 artanh z, with z = (m - 1)/(m + 1) below 1/3.
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    let zz = z * z;
    exponent as f64 + 2.0 / LN_2 * z * (1.0 + zz * (1.0 / 3.0 + zz * (1.0 / 5.0 + zz / 7.0)))
}

/// Two to this power, which is first brought within -500 to 500.
pub fn exp2(x: f64) -> f64 {
    let x = x.clamp(-500.0, 500.0);
    let biased = (x + BIAS as f64 + 0.5) as i64;
    let y = (x - (biased - BIAS) as f64) * LN_2;
    let series = 1.0 + y * (1.0 + y * (1.0 / 2.0 + y * (1.0 / 6.0 + y / 24.0)));
    f64::from_bits((biased as u64) << MANTISSA_BITS) * series
}

#[test]
fn both_have_four_digits() {
    for x in (-3000..3000).map(|step| f64::from(step) / 7.0) {
        assert!((exp2(x) / x.exp2() - 1.0).abs() < 1e-4, "{x}");
        assert!((log2(x.exp2()) - x).abs() < 1e-4, "{x}");
    }
}
