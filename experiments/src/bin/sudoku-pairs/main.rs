//! The census of bimagic Latin pairs at orders 8 and 9, and Boyer's place in it.

mod bits;
mod census;
mod classification;
mod sudokus;

use std::collections::BTreeMap;
use std::process::ExitCode;

use anyhow::{Context, Result};
use bimagic::Grid;
use bimagic::classify::{Equivalence, canonical};
use bimagic::combine::combine;
use bimagic::report::{Axes, BarTable, Field, Histogram, Report, Table, Value, row, thousands};
use bimagic::verify::Property::{self, Affine, Bimagic, DiagonalPair, LatinPair, SudokuPair};
use bimagic_experiments::{Out, exit_code, finish, say, square};
use census::{Census, PROPERTIES};
use clap::Parser;
use itertools::Itertools;

/// Rebuild Boyer's square, find every bimagic Latin pair of order 8 and 9, and write the report
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    out: Out,
}

fn main() -> ExitCode {
    exit_code(run())
}

fn run() -> Result<()> {
    let mut report = Args::parse().out.open("sudoku-pairs", &[])?;

    let boyer = combine(&[square("boyer-a")?, square("boyer-b")?])?.square;
    [SudokuPair, Bimagic].into_iter().try_for_each(|it| it.check(&boyer))?;
    say!("{boyer}\n\nBoyer's square 9(A-1)+B: verified as a bimagic pair of sudokus.\n");

    let censuses = [Census::take(8)?, Census::take(9)?];
    let [eight, nine] = &censuses;
    let stages = write_stages(&mut report, &censuses)?;
    let summary = write_counts(&mut report, &censuses)?;
    censuses.iter().try_for_each(|census| write_classes(&mut report, census, &boyer))?;
    let classification = classification::write(&mut report, &censuses)?;
    let bits = bits::table(eight)?;
    report.summary("permuted-bits", &bits)?;
    let bits = bits.to_markdown();

    let form = canonical(&boyer, Equivalence::Essential)?.into_form();
    let (index, class) = nine
        .classes
        .iter()
        .find_position(|class| class.square == form)
        .context("Boyer's square is missing")?;
    let mut members = Table::new(&["property", "members"]);
    PROPERTIES.iter().try_for_each(|&it| members.push(row![it.name(), class.members(it).len()]))?;
    report.summary("boyer-class", &members)?;

    let rows = plot_rank_correlation(&mut report, nine.order)?;
    let by_side = sudokus::tallies(nine)?;
    let (partners, of_boyer) =
        (by_side[0].margin(0), by_side[0].get(&[Field::from(square("boyer-a")?)]));
    let rows_of_partners = frequencies(
        &mut report,
        "partners-per-sudoku",
        ["partners", "sudokus"],
        partners.values().copied(),
    )?;
    let his = |(mut values, count): (Vec<String>, u64)| {
        if values[0] == thousands(of_boyer) {
            values[0] += ", as Boyer's A has";
        }
        (values, count)
    };
    let headings = vec!["Sudokus B that make 9(A-1)+B bimagic".into()];
    let chart = BarTable::new(
        "Bimagic partners of 9x9 sudokus",
        headings,
        "Sudokus A",
        rows_of_partners.into_iter().map(his).collect(),
    );
    report.figure("partners-per-sudoku", &chart.logarithmic().figure())?;
    let sizes = nine.squares_of_nets.iter().map(|&it| it as u64);
    let sizes = frequencies(&mut report, "squares-per-net", ["squares", "nets"], sizes)?;
    let chart = BarTable::new(
        "Bimagic squares in each net of order 9",
        vec!["Squares in the net".into()],
        "Nets",
        sizes,
    );
    report.figure("squares-per-net", &chart.logarithmic().figure())?;

    let kinds = sudokus::kinds(&by_side)?;
    report.table("different-sudokus", &sudokus::table(&kinds)?)?;
    let [his_a, his_b] = [0, 1].map(|side| {
        let (index, kind) = kinds.iter().find_position(|it| it.is_boyers[side])?;
        let (number, automorphisms, pairs) = (index + 1, &kind.class[1], thousands(kind.pairs[side]));
        Some(format!("class {number}, which has {automorphisms} automorphisms and takes that side in {pairs} pairs"))
    });
    let (his_a, his_b) = his_a.zip(his_b).context("Boyer's sudokus are missing")?;
    let [as_a, as_b] = [0, 1].map(|side| kinds.iter().filter(|it| it.pairs[side] > 0).count());
    let kinds = kinds.len();

    let [all, _, classes] = nine.counts(LatinPair).map(thousands);
    let [sudokus, _, sudoku_classes] = nine.counts(SudokuPair).map(thousands);
    let (affine, firsts) = (thousands(nine.counts(Affine)[0]), thousands(partners.len()));
    let (number, most) = (index + 1, partners.values().max().copied().unwrap_or(0));
    let [eight_classes, eight_diagonal] =
        [LatinPair, DiagonalPair].map(|it| thousands(eight.counts(it)[2]));
    let (series, stages, summary, members) = (
        thousands(nine.series),
        stages.to_markdown(),
        summary.to_markdown(),
        members.to_markdown(),
    );
    say!(
        "Order 8: {eight_classes} essentially different bimagic Latin pairs, {eight_diagonal} of them diagonal."
    );
    say!("Order 9: {all} bimagic Latin pairs, in {classes} essential classes.");
    say!("         {sudokus} are sudoku pairs, and {affine} are affine.");
    say!("Boyer's square is in class {number}, and his A has {of_boyer} sudoku partners.");
    let page = format!(
        "# Every bimagic Latin pair of order 8 and 9

Computed here by exhaustive search. Of the ordered pairs (A, B) of 9x9 Latin squares, {all} make
9(A-1)+B a normal bimagic square. **{sudokus} of them are pairs of sudokus**, and {affine} are affine over GF(3).
[The manual](../../docs/published.md) says what is published.

## Stages

A row must be a *Latin series*: its two digits have rank correlation zero, as in {series} of the {rows} possible rows
of order 9. A *net* is a set of rows and a set of columns that fit together; a net and its transpose count as two.

{stages}
![The rank correlation of every possible row](rank-correlation.png)

![Squares per net](squares-per-net.png)

## Counts

A class counts if any of its members has the property. Boxes are 2x4 at order 8 and 3x3 at order 9.
`bimagic-exchanged` means that n(B-1)+A is bimagic too, and `affine-rearrangement` that some order of the rows
and of the columns is affine.

{summary}
{classification}
## Trump's Greco-Latin squares

Trump's page on the 8x8 bimagic squares gives 1,344 essentially different \"Greco-Latin\" ones (published). The counts here are
{eight_classes} with Latin digits and {eight_diagonal} with diagonal Latin digits, so his word means something else.

Write each entry less 1 of a diagonal pair in six binary digits, permute those in all 720 ways, and keep the squares that
are still bimagic. The last column counts their essential classes, and in its second row only the new ones (computed here).

{bits}
So we **infer** that his squares are the affine diagonal pairs with their binary digits in any order. We have not seen his
definition, and this was the third reading that we tried, so the agreement could be chance.

## Boyer's square

It is in class {number} of [classes-9.csv](classes-9.csv). That class's members have these properties:

{members}
Among the {firsts} sudokus A that have any sudoku partner B, his has {of_boyer}; the most is {most}.

![Partners per sudoku](partners-per-sudoku.png)

## The sudokus themselves

Two sudokus are essentially the same if permuting the bands, the stacks, the lines within them and the symbols, and perhaps transposing,
takes one to the other. In that sense the {sudokus} pairs hold only **{kinds} different sudokus**. Of those, {as_a} occur as A and {as_b} as B.
[different-sudokus.csv](different-sudokus.csv) says how many pairs each carries.

Boyer's A is in {his_a}. His B is in {his_b}.

## Files

| File | Holds |
|---|---|
| `classes-8.csv`, `classes-9.csv` | The least member of each essential class, how many members have each property, and whether Boyer's square is one |
| `sudoku-classes-8.csv`, `sudoku-classes-9.csv` | The least sudoku pair of each class that has one: {sudoku_classes} at order 9 |
| `different-sudokus.csv` | The canonical form of each different sudoku, and how many pairs have it as A and as B |
| `latin-pairs-8-up-to-main-class` and the like | A row for each class, with its key and a member, as CSV and LaTeX |
| `stages`, `summary`, `classification`, `permuted-bits`, `boyer-class` | The tables above, as CSV and LaTeX |
| `rank-correlation`, `squares-per-net`, `partners-per-sudoku` | The figures as SVG, PNG and PDF, and their data as CSV |

`cargo run --release --bin sudoku-pairs` writes this folder.
"
    );
    finish(report, &page)
}

fn write_stages(report: &mut Report, censuses: &[Census]) -> Result<Table> {
    let mut table =
        Table::new(&["order", "latin-series", "nets", "nets-with-diagonals", "squares"]);
    for Census { order, series, squares_of_nets: nets, .. } in censuses {
        let fertile = nets.iter().filter(|&&squares| squares > 0).count();
        table.push(row![*order, *series, nets.len(), fertile, nets.iter().sum::<usize>()])?;
    }
    report.summary("stages", &table)?;
    Ok(table)
}

fn write_counts(report: &mut Report, censuses: &[Census]) -> Result<Table> {
    let mut table =
        Table::new(&["order", "property", "squares", "up-to-rotation", "up-to-essential"]);
    for (census, property) in censuses.iter().cartesian_product(PROPERTIES) {
        let [all, rotation, essential] = census.counts(property);
        table.push(row![census.order, property.name(), all, rotation, essential])?;
    }
    report.summary("summary", &table)?;
    Ok(table)
}

fn write_classes(report: &mut Report, census: &Census, boyer: &Grid) -> Result<()> {
    let boyer = canonical(boyer, Equivalence::Essential)?.into_form();
    let names = PROPERTIES.map(Property::name);
    let mut classes = Table::new(&[&["class", "square"], &names[..], &["boyer"]].concat());
    let mut sudokus = Table::new(&["class", "square"]);
    for (number, class) in (1_usize..).zip(&census.classes) {
        let members = PROPERTIES.map(|it| Value::from(class.members(it).len()));
        classes.push(
            [&row![number, &class.square][..], &members, &row![class.square == boyer]].concat(),
        )?;
        census
            .sudoku_pairs(class)
            .min()
            .iter()
            .try_for_each(|least| sudokus.push(row![number, least]))?;
    }
    report.table(&format!("classes-{}", census.order), &classes)?;
    Ok(report.table(&format!("sudoku-classes-{}", census.order), &sudokus)?)
}

/// Plots the covariance of the digits over all n! rows, and says how many those are.
fn plot_rank_correlation(report: &mut Report, order: usize) -> Result<String> {
    let digits = -(order as i64 / 2)..=order as i64 / 2;
    let covariance = |row: Vec<i64>| digits.clone().zip(row).map(|(a, b)| a * b).sum::<i64>();
    let rows: BTreeMap<i64, usize> =
        digits.clone().permutations(order).map(covariance).counts().into_iter().collect();
    let mut table = Table::new(&["sum-of-centred-products", "rows"]);
    rows.iter().try_for_each(|(&sum, &count)| table.push(row![sum, count]))?;
    report.table("rank-correlation", &table)?;

    let (all, most) =
        (thousands(rows.values().sum::<usize>()), covariance(digits.clone().collect()));
    let x = format!("Sum of (a-5)(b-5) along the row, which is {most} times the rank correlation");
    let axes = Axes::new(&format!("Rank correlation of the digits in all {all} rows"), &x, "Rows");
    let chart =
        Histogram::new(axes).series("Rows", rows.iter().map(|(&sum, &count)| (sum, count as u64)));
    let label = format!("{} bimagic rows", thousands(rows.get(&0).unwrap_or(&0)));
    report.figure("rank-correlation", &chart.mark(0, &label).figure())?;
    Ok(all)
}

/// Writes how often each value occurs, and gives the rows of a chart of that.
fn frequencies(
    report: &mut Report,
    name: &str,
    columns: [&str; 2],
    values: impl Iterator<Item = u64>,
) -> Result<Vec<(Vec<String>, u64)>> {
    let counts: BTreeMap<u64, usize> = values.counts().into_iter().collect();
    let mut table = Table::new(&columns);
    counts.iter().try_for_each(|(&value, &count)| table.push(row![value, count]))?;
    report.table(name, &table)?;
    Ok(counts.iter().map(|(value, &count)| (vec![thousands(value)], count as u64)).collect())
}
