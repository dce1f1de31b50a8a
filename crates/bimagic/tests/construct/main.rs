//! The constructions, through the library and the command.
//!
//! The library verifies what it returns, so here a successful call is already a check. Each method
//! is also compared with a slow, obvious definition.

mod classic;
mod orthogonal;
mod own;
mod planner;
mod remedies;
mod routes;
mod settings;
mod shapes;

use std::collections::{HashMap, HashSet};

use assert_cmd::cargo::cargo_bin_cmd;
use bimagic::construct::{self, Error, LLeap, Multimagic, Rule, Start};
use bimagic::verify::Property;
use bimagic::{BoxShape, Entry, Grid, Latin, Line};
use itertools::{Itertools, iproduct};

const RULES: [Rule; 3] = [Rule::Plain, Rule::Cross, Rule::Reversed];

fn grid(text: &str) -> Grid {
    let entries = text.split([' ', '/', '\n']).filter_map(|word| word.parse().ok()).collect_vec();
    Grid::new(entries.len().isqrt(), entries).unwrap()
}

/// Whether every line has the same sums of powers up to `degree`.
fn has_degree(square: &Grid, degree: u32) -> bool {
    let sum = |line, power| square.line(line).map(|entry| entry.pow(power)).sum::<Entry>();
    (1..=degree).all(|power| Line::all(square.order()).map(|line| sum(line, power)).all_equal())
}

fn is_normal_of_degree(square: &Grid, degree: u32) -> bool {
    let numbers = 1..=square.order().pow(2) as Entry;
    square.entries().iter().copied().sorted().eq(numbers) && has_degree(square, degree)
}

/// The exit code, standard output and standard error of `bimagic`, given this input.
fn bimagic(args: &str, input: &str) -> (i32, String, String) {
    let output =
        cargo_bin_cmd!("bimagic").args(args.split(' ')).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// The same of `bimagic construct`.
fn run(args: &str) -> (i32, String, String) {
    bimagic(&format!("construct {args}"), "")
}

#[test]
fn the_odd_squares_follow_their_walks() {
    for n in (1..30).step_by(2) {
        for (square, step) in [(construct::loubere(n), 1), (construct::coxeter(n), n - 1)] {
            let mut walked = vec![0; n * n];
            let (mut row, mut column) = (0, n / 2);
            for entry in 1..=n * n {
                walked[row * n + column] = entry as Entry;
                let next = ((row + n - 1) % n, (column + step) % n);
                let free = walked[next.0 * n + next.1] == 0;
                (row, column) = if free { next } else { ((row + 1) % n, column) };
            }
            assert_eq!(square.unwrap().entries(), walked);
        }
    }
}

#[test]
fn every_order_but_two_has_a_magic_square() {
    for order in (1..=100).filter(|&order| order != 2) {
        assert!(is_normal_of_degree(&construct::magic(order).unwrap(), 1), "order {order}");
    }
}

/// These are reconstructed from the source's text. Its text fixes those of order 5, and the cross
/// square of order 7; the other two are inferred.
#[test]
fn l_leap_gives_the_reconstructed_squares() {
    let expected = [
        (Rule::Plain, "19 6 21 4 15/8 24 1 14 18/17 3 13 23 9/10 12 25 2 16/11 20 5 22 7"),
        (Rule::Cross, "21 16 9 4 15/8 24 1 14 18/19 3 13 23 7/6 12 25 2 20/11 10 17 22 5"),
        (Rule::Reversed, "19 8 17 10 11/6 24 1 12 22/21 3 13 23 5/4 14 25 2 20/15 16 9 18 7"),
        (
            Rule::Plain,
            "34 15 36 13 38 11 28/17 41 48 1 8 27 33/32 47 5 7 26 40 18/19 4 6 25 44 46 31/
             30 10 24 43 45 3 20/21 23 42 49 2 9 29/22 35 14 37 12 39 16",
        ),
        (
            Rule::Cross,
            "38 29 20 31 18 11 28/17 41 48 1 8 27 33/34 47 5 7 26 40 16/15 4 6 25 44 46 35/
             36 10 24 43 45 3 14/13 23 42 49 2 9 37/22 21 30 19 32 39 12",
        ),
        (
            Rule::Reversed,
            "34 17 30 19 32 21 22/15 41 48 1 8 23 39/38 47 5 7 24 40 14/13 4 6 25 44 46 37/
             36 10 26 43 45 3 12/11 27 42 49 2 9 35/28 29 18 31 20 33 16",
        ),
    ];
    for (rule, text) in expected {
        let square = grid(text);
        assert_eq!(LLeap::new(square.order(), rule).build().unwrap(), square);
    }
    assert_eq!(
        LLeap::new(5, Rule::Cross).start(Start::LeftBottom).build().unwrap(),
        grid("21 8 19 6 11/16 24 1 14 10/9 3 13 23 17/4 12 25 2 22/15 18 7 20 5")
    );
}

#[test]
fn each_variant_starts_in_the_cell_that_names_it() {
    let cells = [
        ("top-left", (0, 1)),
        ("top-right", (0, 5)),
        ("right-top", (1, 6)),
        ("right-bottom", (5, 6)),
        ("bottom-right", (6, 5)),
        ("bottom-left", (6, 1)),
        ("left-bottom", (5, 0)),
        ("left-top", (1, 0)),
    ];
    for (rule, (start, cell)) in iproduct!(["plain", "cross", "reversed"], cells) {
        let (code, out, _) = run(&format!("l-leap --order 7 --rule {rule} --start {start}"));
        if rule != "reversed" || ["left-bottom", "bottom-left"].contains(&start) {
            assert_eq!(grid(&out)[cell], 11, "{rule} from {start}");
        } else {
            assert_eq!(code, 2);
        }
    }
}

#[test]
fn l_leap_works_from_every_core_and_every_start() {
    for (order, rule) in iproduct!((3..26).step_by(2), RULES) {
        for (core, &start) in iproduct!((1..order).step_by(2), rule.starts()) {
            let method = LLeap::new(order, rule).core(core).start(start);
            let steps: Vec<Grid> = method.steps().unwrap().try_collect().unwrap();
            let square = method.build().unwrap();
            assert!(is_normal_of_degree(&square, 1));
            assert!(steps.iter().map(Grid::order).eq((core..=order).step_by(2)));
            assert_eq!(steps.last(), Some(&square));
        }
    }
    for rule in RULES {
        assert_eq!(LLeap::new(1, rule).build().unwrap().entries(), [1]);
        assert!(is_normal_of_degree(&LLeap::new(301, rule).core(1).build().unwrap(), 1));
    }
}

/// Pearson's statistic for `draws` samples of `kinds` equally likely grids, in standard deviations
/// above its mean, and the share of the samples that have 12 subsquares of order 2.
fn sample(kinds: usize, draws: u64, draw: impl Fn(u64) -> Result<Grid, Error>) -> (f64, f64) {
    let counts: HashMap<Grid, usize> = (0..draws).map(|index| draw(index).unwrap()).counts();
    assert_eq!(counts.len(), kinds);
    let (expected, freedom) = (draws as f64 / kinds as f64, (kinds - 1) as f64);
    let pearson: f64 = counts.values().map(|&n| (n as f64 - expected).powi(2) / expected).sum();
    let rich = counts.iter().filter(|(square, _)| intercalates(square) == 12).map(|(_, &n)| n);
    ((pearson - freedom) / (2.0 * freedom).sqrt(), rich.sum::<usize>() as f64 / draws as f64)
}

/// The number of subsquares of order 2.
fn intercalates(square: &Grid) -> usize {
    let pairs = || (0..square.order()).tuple_combinations::<(_, _)>();
    let same = |a, b| square[a] == square[b];
    let cell = |row: usize, column: usize| (row, column);
    iproduct!(pairs(), pairs())
        .filter(|&((r, s), (c, d))| same(cell(r, c), cell(s, d)) && same(cell(r, d), cell(s, c)))
        .count()
}

#[test]
fn random_latin_squares_of_order_four_are_uniform() {
    // Of the 576, 144 have 12 subsquares. The tolerances are four standard deviations.
    let (pearson, rich) = sample(576, 57_600, |index| construct::latin(4, 1, index));
    assert!(pearson.abs() < 4.0 && (rich - 0.25).abs() < 0.0072, "{pearson} {rich}");
    sample(12, 200, |index| construct::latin(3, 1, index));
    sample(2, 20, |index| construct::latin(2, 1, index));
    assert_eq!(construct::latin(1, 1, 0).unwrap().entries(), [1]);
}

#[test]
fn random_sudokus_of_order_four_are_uniform() {
    // Of the 288, 96 have 12 subsquares.
    let shape = BoxShape::new(2, 2).unwrap();
    let (pearson, rich) = sample(288, 57_600, |index| construct::sudoku(shape, 1, index));
    assert!(pearson.abs() < 4.0 && (rich - 1.0 / 3.0).abs() < 0.0079, "{pearson} {rich}");
}

/// Visits every way to complete a sudoku from its first cells, in reading order.
fn complete(shape: BoxShape, cells: &mut Vec<Entry>, visit: &mut impl FnMut(Grid)) {
    let (n, next) = (shape.order(), cells.len());
    if next == n * n {
        return visit(Grid::new(n, cells.clone()).unwrap());
    }
    let box_of = |cell| (cell / n / shape.rows(), cell % n / shape.columns());
    let sees = |cell| cell / n == next / n || cell % n == next % n || box_of(cell) == box_of(next);
    for symbol in 1..=n as Entry {
        if (0..next).all(|cell| cells[cell] != symbol || !sees(cell)) {
            cells.push(symbol);
            complete(shape, cells, visit);
            cells.pop();
        }
    }
}

#[test]
#[ignore = "CI: draws 400,000 sudokus"]
fn random_sudokus_of_order_six_have_the_right_numbers_of_subsquares() {
    let (shape, mut all) = (BoxShape::new(2, 3).unwrap(), Vec::new());
    complete(shape, &mut (1..=6).collect(), &mut |sudoku| all.push(intercalates(&sudoku)));
    let drawn = (0..400_000).map(|i| intercalates(&construct::sudoku(shape, 1, i).unwrap()));
    let (exact, drawn) = (all.iter().counts(), drawn.counts());
    let gap = |(&&kind, &count)| count as f64 / all.len() as f64 - drawn[&kind] as f64 / 400_000.0;
    let total_variation = exact.iter().map(gap).map(f64::abs).sum::<f64>() / 2.0;
    println!("total variation distance: {total_variation:.4}");
    assert!(total_variation < 0.008);
}

#[test]
fn every_shape_of_box_has_random_sudokus() {
    for shape in (4..=64).flat_map(BoxShape::all) {
        assert!(Latin::new(&construct::sudoku(shape, 2, 0).unwrap()).unwrap().is_sudoku(shape));
    }
}

/// The orders p^k in this range with k at least 2.
fn higher_prime_powers(orders: std::ops::RangeInclusive<usize>) -> impl Iterator<Item = usize> {
    orders.filter(|&order| {
        let prime = (2..order).find(|p| order % p == 0);
        prime.is_some_and(|p| p.pow(order.ilog(p)) == order)
    })
}

#[test]
fn multimagic_squares_reach_their_degrees() {
    let bimagic = higher_prime_powers(8..=256).map(|order| (order, 2));
    let magic = [1, 3, 4, 5, 7, 8, 131].map(|order| (order, 1));
    for (order, degree) in bimagic.chain(magic).chain([(32, 3), (81, 3), (125, 3), (256, 4)]) {
        let square = Multimagic::new(order, degree).build(0, 0).unwrap();
        assert!(is_normal_of_degree(&square, degree), "degree {degree} at order {order}");
        assert!(order == 1 || Property::Affine.holds(&square));
    }
}

#[test]
#[ignore = "CI: builds squares of order up to 4,096"]
fn multimagic_squares_reach_the_smallest_published_orders() {
    for (order, degree) in [(243, 4), (729, 5)] {
        assert!(is_normal_of_degree(&Multimagic::new(order, degree).build(0, 0).unwrap(), degree));
    }
    // Its sums pass 128 bits, so only the verifier can check it.
    assert!(Property::Multimagic(6).holds(&Multimagic::new(4096, 6).build(0, 0).unwrap()));
}

#[test]
#[ignore = "by hand: minutes"]
fn large_multimagic_squares_reach_their_degrees() {
    let bimagic = higher_prime_powers(257..=1024).map(|order| (order, 2));
    for (order, degree) in bimagic.chain([(2401, 4), (1024, 5)]) {
        assert!(is_normal_of_degree(&Multimagic::new(order, degree).build(0, 0).unwrap(), degree));
    }
    for (seed, (order, degree)) in iproduct!(0..10, [(8, 2), (32, 3), (243, 4), (256, 4)]) {
        Multimagic::new(order, degree).build(seed, 0).unwrap();
    }
    // The rarest request that the search must not give up on.
    let pair = Multimagic::new(8, 2).diagonal_pair(true).sudoku_pair(BoxShape::usual(8));
    (0..50).for_each(|seed| drop(pair.build(seed, 0).unwrap()));
}

#[test]
fn multimagic_digits_can_be_diagonal_sudokus_of_any_shape() {
    for shape in [8, 9, 16, 25, 27, 32, 49, 64, 81].into_iter().flat_map(BoxShape::all) {
        let n = shape.order();
        let square = Multimagic::new(n, 2).diagonal_pair(true).sudoku_pair(shape).build(0, 0);
        let (square, n) = (square.unwrap(), n as Entry);
        for digits in [square.map(|x| (x - 1) / n), square.map(|x| (x - 1) % n)] {
            let digits = Latin::new(&digits).unwrap();
            assert!(digits.is_sudoku(shape) && digits.is_diagonal());
        }
    }
    assert!(
        Property::LatinPair.holds(&Multimagic::new(8, 2).latin_pair(true).build(0, 0).unwrap())
    );
}

#[test]
fn a_seed_and_an_index_fix_a_square() {
    let shape = BoxShape::new(3, 3).unwrap();
    let methods: [&dyn Fn(u64, u64) -> Result<Grid, Error>; 3] = [
        &|seed, index| construct::latin(9, seed, index),
        &|seed, index| construct::sudoku(shape, seed, index),
        &|seed, index| Multimagic::new(25, 2).build(seed, index),
    ];
    for method in methods {
        let draw = || iproduct!(0..5, 0..5).map(|(seed, index)| method(seed, index).unwrap());
        assert!(draw().eq(draw()));
        assert_eq!(draw().collect::<HashSet<_>>().len(), 25);
    }
}

#[test]
fn the_command_prints_what_the_library_builds() {
    let line = |square: Result<Grid, Error>| square.unwrap().entries().iter().join(" ") + "\n";
    let shape = BoxShape::new(3, 2).unwrap();
    let steps = LLeap::new(7, Rule::Cross).core(3).steps().unwrap();
    let pair = Multimagic::new(16, 2).sudoku_pair(BoxShape::usual(16));
    let cases = [
        ("coxeter --order 3", "6 1 8 7 5 3 2 9 4\n".into()),
        ("loubere --order 3", "8 1 6 3 5 7 4 9 2\n".into()),
        ("magic --order 6", line(construct::magic(6))),
        ("l-leap --order 7 --core 3 --steps", steps.map(line).collect()),
        (
            "mols --order 8 --squares 3",
            construct::mols(8, None).unwrap().take(3).map(line).collect(),
        ),
        (
            "latin --order 5 --seed 3 --limit 2",
            [0, 1].map(|i| line(construct::latin(5, 3, i))).concat(),
        ),
        ("sudoku --order 6 --box 3x2", line(construct::sudoku(shape, 0, 0))),
        ("multimagic --order 16 --sudoku --seed 4", line(pair.build(4, 0))),
    ];
    for (args, expected) in cases {
        let note = match args.split(' ').next() {
            Some("multimagic") => "note: built by the affine method\n",
            Some("mols") => "note: built by the finite field\n",
            _ => "",
        };
        assert_eq!(run(&format!("{args} --to line")), (0, expected, note.into()), "{args}");
    }
}

#[test]
fn refusals_have_the_right_code_and_reason() {
    let cases = [
        ("magic --order 2", 1, "cannot exist"),
        ("mols --order 6", 1, "Tarry"),
        ("mols --order 5 --squares 5", 1, "at most n-1"),
        ("mols --order 14 --squares 13", 1, "Bruck-Ryser"),
        ("sudoku --order 7", 1, "no box"),
        ("multimagic --order 7", 1, "Boyer and Trump"),
        ("multimagic --order 10 --degree 3", 1, "cubes"),
        ("multimagic --order 9 --degree 3", 1, "3 to 11"),
        ("multimagic --order 16 --degree 4", 2, "multiples of 4 from 56"),
        ("multimagic --order 10 --latin", 1, "not a whole number"),
        ("mols --order 10 --squares 3", 2, "no construction known here"),
        ("multimagic --order 15 --degree 3", 2, "odd orders from 19"),
        ("multimagic --order 44 --degree 4", 2, "multiples of 4 from 56"),
        ("multimagic --order 8192 --degree 16", 2, "up to degree 5"),
        ("multimagic --order 14 --threads 0", 2, "from 1 to 4096"),
        ("magic --order 9 --require bimagic", 2, "with no method named"),
        ("multimagic --order 17 --degree 3", 2, "no construction known here"),
        ("multimagic --order 9 --degree 0", 2, "from 1 to 16"),
        ("multimagic --order 9 --sudoku --box 2x4", 2, "needs --order 8"),
        ("mols --order 8191", 2, "ask for 16 or fewer"),
        ("mols --order 5 --squares 0", 2, "at least 1 square"),
        ("coxeter --order 4", 2, "odd order"),
        ("l-leap --order 7 --core 7", 2, "at most 5"),
        ("l-leap --order 7 --core 0", 2, "odd"),
        ("latin --order 1025", 2, "from 1 to 1024"),
        ("sudoku --order 4096", 2, "from 1 to 1024"),
    ];
    for (args, code, reason) in cases {
        let (found, out, error) = run(&format!("{args} --to json"));
        assert!(found == code && out.is_empty() && error.contains(reason), "{args}: {error}");
    }
    let methods = "magic coxeter loubere l-leap mols latin sudoku multimagic inflation".split(' ');
    for (method, order) in iproduct!(methods, [0, 8193, usize::MAX]) {
        let (code, _, error) = run(&format!("{method} --order {order}"));
        assert!(code == 2 && error.contains("the order must be"), "{method}: {error}");
    }
}
