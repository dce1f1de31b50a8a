//! The series of an order. A record holds its numbers less one, in increasing order.

use itertools::Itertools;

use super::pairs::{Pairs, latin_series};
use crate::engine::Transversals;
use crate::meter::{Flow, GO, Meter};
use crate::points::Points;
use crate::series::{self, Lister, PowerSums};
use crate::{Enumeration, Error, Sink};

/// The series of 1..n²; if `latin`, only those with every value of each base-n digit.
pub fn series(
    order: usize,
    degree: u32,
    latin: bool,
    meter: &Meter,
) -> Result<Box<dyn Enumeration>, Error> {
    if latin {
        let sums = Pairs { order, degree, ..Pairs::default() }.sums()?;
        return Ok(Box::new(LatinSeries(latin_series(&sums, (&[], &[]), meter.simd), sums)));
    }
    let sums = PowerSums::normal(order, degree)?;
    Ok(Box::new(AllSeries(Lister::new(&sums, Points::first(order * order)), sums)))
}

struct AllSeries(Lister, PowerSums);

impl Enumeration for AllSeries {
    fn units(&self) -> u64 {
        self.0.units()
    }

    fn run(&self, unit: u64, meter: &Meter, sink: &mut Sink) -> Flow {
        self.0.run(unit, meter, &mut |line| sink.push(&line.iter().collect_vec()))
    }

    fn count(&self, meter: &Meter) -> Option<u128> {
        series::count(&self.1, meter)
    }
}

struct LatinSeries(Transversals, PowerSums);

impl Enumeration for LatinSeries {
    fn units(&self) -> u64 {
        self.0.units()
    }

    fn run(&self, unit: u64, meter: &Meter, sink: &mut Sink) -> Flow {
        let mut record = Vec::new();
        self.0.run(unit, meter, &mut |path| {
            record.clear();
            record.extend(path.cells(self.1.order));
            if self.1.confirms(record.iter().copied()) { sink.push(&record) } else { GO }
        })
    }
}
