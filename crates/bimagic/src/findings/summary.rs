//! A few lines for a person, the verdict first.

use std::fmt;

use bimagic_verify::{Analysis, Degree, Family, Property};
use itertools::Itertools;

use super::{Findings, LABEL_WIDTH, recorded};
use crate::report::Summary;

impl fmt::Display for Findings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary().fmt(f)
    }
}

impl Findings<'_> {
    /// The findings as they are displayed.
    pub fn summary(&self) -> Summary {
        let analysis = self.analysis;
        let mut headline = format!("{}: order {}", verdict(analysis), analysis.grid().order());
        headline.extend(self.place.map(|place| format!(", {place}")));
        let mut summary = Summary::new(headline, LABEL_WIDTH);
        if let Err(repeat) = analysis.check(Property::Distinct) {
            summary.push("repeat", repeat.witness());
        }
        summary.push("sums", sums(self));
        summary.push("limit", self.obstacle().iter().format(""));
        let degrees = Family::ALL.iter().filter_map(|&family| {
            let name = family.degree_name().trim_end_matches("-degree");
            Some(format!("{name} {}", analysis.degree_of(family)?))
        });
        summary.push("degrees", degrees.format(", "));
        if let Some((a, b)) = self.digit_grid(0).zip(self.digit_grid(1)) {
            summary.push("digits", format!("A is {a}; B is {b}"));
        }
        let listed = recorded().chain([Property::Prime]);
        summary.push("holds", listed.filter(|&it| analysis.holds(it)).format(", "));
        summary
    }
}

fn verdict(analysis: &Analysis) -> String {
    let sums = match analysis.degree() {
        Degree::Every => "magic at every degree".into(),
        Degree::Exactly(0) if analysis.holds(Property::SemiMagic) => "only semi-magic".into(),
        Degree::Exactly(0) => "not magic".into(),
        Degree::Exactly(degree) => Property::of_degree(degree).to_string(),
    };
    match (analysis.normal_from(), analysis.latin_kind()) {
        (Some(1), _) => format!("{sums}, normal"),
        (Some(origin), _) => format!("{sums}, normal from {origin}"),
        (None, Some(kind)) if analysis.grid().order() > 1 => {
            format!("{kind}, so ENTRIES REPEAT; {sums}")
        }
        _ if analysis.holds(Property::Distinct) => format!("{sums}, distinct but not normal"),
        _ => format!("ENTRIES REPEAT; {sums}"),
    }
}

fn sums(findings: &Findings) -> String {
    let analysis = findings.analysis;
    let semi = analysis.degree_of(Family::Rows).min(analysis.degree_of(Family::Columns));
    let (degree, scope) = match (analysis.degree(), semi) {
        (Degree::Exactly(0), Some(semi)) if semi > Degree::Exactly(0) => {
            (semi, " in the rows and columns")
        }
        (degree, _) => (degree, ""),
    };
    let sums = findings.common_sums(degree);
    let sums = sums.iter().zip(1..).map(|(sum, power)| format!("S{power} = {sum}")).join(", ");
    format!("{sums}{}{scope}", if degree == Degree::Every { " and so on" } else { "" })
}
