//! The maps of existence, and the cost against the order.

use std::ops::RangeInclusive;

use anyhow::Result;
use bimagic::construct::Method;
use bimagic::report::{Axes, BarChart, CategoryMap, Figure};
use bimagic::verify::Property;
use bimagic_experiments::records;
use itertools::Itertools;

use crate::MOST_ORDER;
use crate::cases::{Case, Entry, Verdict};
use crate::second::{self, Second};

pub fn degrees(cases: &[Case]) -> Figure {
    let entry = |row: usize, order: usize| {
        let case = cases.iter().find(|it| (it.order, it.degree) == (order, 2 + row as u32));
        case.map(|it| it.entry().0)
    };
    let rows = ["bimagic", "trimagic", "tetramagic"].map(String::from);
    existence("Multimagic squares at each order", &rows, 3..=MOST_ORDER, entry)
}

pub fn second_properties(all: &[Second]) -> Figure {
    let entry = |row: usize, order: usize| {
        let found =
            all.iter().find(|it| (it.property, it.order) == (second::PROPERTIES[row], order));
        found.map(|it| it.entry)
    };
    let rows = second::PROPERTIES.map(|it| it.to_string().replace('-', " "));
    existence("Bimagic squares with a second property", &rows, second::ORDERS, entry)
}

/// The `entry` of each row at each order.
fn existence(
    title: &str,
    rows: &[String],
    orders: RangeInclusive<usize>,
    entry: impl Fn(usize, usize) -> Option<Entry>,
) -> Figure {
    let legend = ["✓", "✗", "?"].into_iter().zip(Entry::ALL.map(Entry::name)).collect_vec();
    let category =
        |row, column| entry(row, orders.start() + column).map_or(legend.len(), |it| it as usize);
    CategoryMap::new(Axes::new(title, "Order", ""), &legend, rows, orders.clone(), category)
        .figure()
}

/// The benchmark's medians for balancing, at every eighth order.
pub fn cost(cases: &[Case]) -> Result<Figure> {
    let (rows, mut times) = (records("reports/multimagic-times/times.csv")?, Vec::new());
    for &Case { order, degree, ref verdict } in cases {
        let is_shown = order <= MOST_ORDER && order % 8 == 0;
        let (words, number) = (Property::of_degree(degree).to_string(), order.to_string());
        let row = rows.iter().find(|it| it[0] == words && it[2] == number);
        if let (Verdict::Built(_, Method::Balancing), Some(row), true) = (verdict, row, is_shown) {
            times.push((degree, order, 1000.0 * row[5].parse::<f64>()?));
        }
    }
    let axes = Axes::new(
        "The cost of balancing, where that is the method used",
        "Order",
        "Median CPU-milliseconds",
    );
    let orders = (16..=MOST_ORDER).step_by(8).collect_vec();
    let chart = (2..=4).fold(BarChart::new(axes), |chart, degree| {
        let time = |order| times.iter().find(|it| (it.0, it.1) == (degree, order)).map(|it| it.2);
        let bars = orders.iter().map(|&order| (order, time(order).unwrap_or(f64::NAN)));
        chart.series(&format!("Degree {degree}"), bars)
    });
    Ok(chart.logarithmic().figure())
}
