//! A tally as a figure.

use std::cmp::Reverse;

use bimagic_grid::cold::sorted_by_key;
use itertools::Itertools;

use super::Tally;
use super::labels::Labels;
use crate::report::{Axes, BarChart, BarTable, Field, Figure, HeatMap, Histogram, thousands};

/// The most bars, and the most rows or columns of a heat map.
const MOST_SHOWN: usize = 40;

/// With more integers than this, an axis of numbers is clearer than a name under each bar.
const FEW_INTEGERS: usize = 12;

/// Counts that differ by a larger factor than this get a logarithmic scale.
const WIDE_RANGE: u64 = 200;

impl Tally {
    /// A heat map for two columns, upright bars for one column of integers, and otherwise a row for each
    /// group, with its values or ticks beside a horizontal bar. Classes are numbered from the commonest, and
    /// named by any famous square in them. Of too many bars, rows or columns it shows the 40 largest, and says so.
    pub fn figure(&self) -> Figure {
        let (labels, groups) = (Labels::new(self), self.groups());
        let (least, most) = groups.iter().map(|it| it.1).minmax().into_option().unwrap_or((1, 1));
        let is_wide = most / least > WIDE_RANGE;
        let integers: Option<Vec<_>> =
            groups.iter().map(|(values, count)| Some((integer(values)?, *count))).collect();
        if self.columns().len() == 2 {
            self.heat_map(&labels, is_wide)
        } else if let Some(counts) = integers.filter(|counts| !counts.is_empty()) {
            self.upright_bars(counts, is_wide)
        } else {
            self.bar_table(&labels, is_wide)
        }
    }

    fn heat_map(&self, labels: &Labels, is_wide: bool) -> Figure {
        let [(down, rows, y), (across, columns, x)] = [0, 1].map(|column| {
            let (values, cut) = largest(labels.margin(column));
            let names = values.iter().map(|it| labels.of(column, it.0)).collect_vec();
            (values, names, format!("{}{cut}", self.columns()[column].heading()))
        });
        let count =
            |row: usize, column: usize| self.get(&[down[row].0.clone(), across[column].0.clone()]);
        let axes = Axes::new(&self.title(), &self.noted(x), &y);
        let map = HeatMap::new(axes, &self.amount(), rows, columns, count);
        if is_wide { map.logarithmic() } else { map }.figure()
    }

    fn upright_bars(&self, counts: Vec<(i64, u64)>, is_wide: bool) -> Figure {
        let x = self.noted(self.columns()[0].heading());
        let axes = Axes::new(&self.title(), &x, &self.amount());
        if counts.len() > FEW_INTEGERS {
            let chart = Histogram::new(axes).series("", counts);
            return if is_wide { chart.logarithmic() } else { chart }.figure();
        }
        let bars = counts.into_iter().map(|(value, count)| (thousands(value), count as f64));
        let chart = BarChart::new(axes).series("", bars);
        if is_wide { chart.logarithmic() } else { chart }.figure()
    }

    fn bar_table(&self, labels: &Labels, is_wide: bool) -> Figure {
        let (mut groups, cut) = largest(labels.groups());
        let has_ticks = self.columns().len() > 1;
        if has_ticks && !labels.has_classes() {
            groups = sorted_by_key(groups, |group| Reverse(group.1));
        }
        let text = |(column, value): (usize, &Field)| match value {
            Field::Truth(truth) if has_ticks => if *truth { "✓" } else { "·" }.into(),
            _ => labels.of(column, value),
        };
        let row = |(values, count): (&[Field], u64)| {
            (values.iter().enumerate().map(text).collect(), count)
        };
        let (headings, rows) =
            (self.columns().iter().map(|it| it.heading()), groups.into_iter().map(row));
        let table = BarTable::new(
            &self.title(),
            headings.collect(),
            &(self.amount() + &cut),
            rows.collect(),
        );
        let table = table.note(self.footnote().unwrap_or_default());
        if is_wide { table.logarithmic() } else { table }.figure()
    }

    fn title(&self) -> String {
        bimagic_report::heading(&self.subject())
    }

    /// What the counts are of.
    fn amount(&self) -> String {
        bimagic_report::heading(self.unit()) + self.so_far()
    }

    /// The label of an axis, with any footnote.
    fn noted(&self, label: String) -> String {
        match self.footnote() {
            Some(note) => format!("{label}. {note}"),
            None => label,
        }
    }
}

/// The items with the largest counts, still in their order, and what to add to a label if some are left out.
fn largest<T>(items: Vec<(T, u64)>) -> (Vec<(T, u64)>, String) {
    let all = items.len();
    if all <= MOST_SHOWN {
        return (items, String::new());
    }
    let by_count = sorted_by_key(items.into_iter().enumerate(), |(_, item)| Reverse(item.1));
    let items = sorted_by_key(by_count.into_iter().take(MOST_SHOWN), |(index, _)| *index);
    let cut = format!(" (the {MOST_SHOWN} commonest of {})", thousands(all));
    (items.into_iter().map(|(_, item)| item).collect(), cut)
}

fn integer(values: &[Field]) -> Option<i64> {
    let [Field::Integer(number)] = values else { return None };
    number.to_entry()?.try_into().ok()
}
