//! Seeded properties of the readers and writers.

use std::io::Read;

use bimagic_formats::{Format, Reader};
use bimagic_grid::{Entry, Grid, Latin, Random};

use crate::{auto, data, obvious, read, square, write};

/// The formats that hold any grid. Those for Latin squares alone are tested with `symbols`.
fn general_formats() -> impl Iterator<Item = Format> {
    let latin = [Format::Oa, Format::Wanless, Format::Graeco, Format::GraecoLatex];
    Format::ALL.iter().copied().filter(move |format| !latin.contains(format))
}

/// What a grid comes back as: McKay's form counts a Latin square from 0.
fn as_written(grid: &Grid, format: Format) -> Grid {
    let from_1 = |latin: Latin| latin.symbols().iter().copied().eq(1..=grid.order() as Entry);
    let shift = format == Format::Mckay && Latin::new(grid).is_ok_and(from_1);
    grid.map(|entry| entry - Entry::from(shift))
}

#[test]
fn mckay_counts_latin_squares_from_zero() {
    let grids = obvious("1 2 3 2 3 1 3 1 2\n0 1 1 0\n4 9 2 3 5 7 8 1 6\n1 2 1 2");
    assert_eq!(write(&grids, Format::Mckay), "012 120 201\n01 10\n492 357 816\n12 12\n");
    let largest = Grid::from_fn(36, |row, column| ((row + column) % 36 + 1) as Entry).unwrap();
    assert!(write(&[largest], Format::Mckay).starts_with("0123456789abcdefghijklmnopqrstuvwxyz 1"));
}

fn random_grid(random: &mut Random, format: Format) -> Grid {
    let order = 1 + random.below(17);
    let digits = [1, 2, 3, 4, 9, 18, 19, 38][random.below(8)];
    let signed = random.below(2) == 1;
    let entry = |_, _| {
        let bits = Entry::from(random.bits() as i64) << 64 | Entry::from(random.bits());
        match (format, bits % Entry::pow(10, digits)) {
            (Format::Mckay, _) => bits.rem_euclid(36),
            (_, entry) if signed => entry,
            (_, entry) => entry.abs(),
        }
    };
    Grid::from_fn(order, entry).unwrap()
}

#[test]
fn every_format_reads_back() {
    for format in general_formats() {
        for seed in 0..300 {
            let random = &mut Random::new(seed, 0);
            let grids: Vec<_> = (0..=seed % 4).map(|_| random_grid(random, format)).collect();
            let text = write(&grids, format);
            let grids: Vec<_> = grids.iter().map(|grid| as_written(grid, format)).collect();
            assert!(read(&text, auto().format(format)) == Ok(grids), "{format}, {seed}:\n{text}");
        }
    }
}

#[test]
fn small_grids_of_order_one_read_back() {
    let grids = obvious("3\n12\n10\n0");
    for format in general_formats() {
        for grids in [&grids[..1], &grids] {
            let result = read(write(grids, format), auto().format(format));
            assert_eq!(result.as_deref(), Ok(grids), "{format}");
        }
    }
}

#[test]
fn the_fast_writer_agrees_with_display() {
    for seed in 0..300 {
        let grids = [random_grid(&mut Random::new(seed, 1), Format::Text)];
        assert_eq!(write(&grids, Format::Text), format!("{}\n", grids[0]));
        assert_eq!(obvious(&write(&grids, Format::Line)), grids);
    }
}

const SQUARES: [&str; 9] = [
    "lo-shu",
    "durer",
    "diagonal-latin-7-vatutin",
    "bimagic-8-tarry",
    "boyer-a",
    "boyer-b",
    "boyer-square",
    "latin-10-knuth",
    "franklin-16",
];

#[test]
fn every_format_of_published_squares_is_recognised() {
    for format in general_formats() {
        let mut grids = SQUARES.map(square).to_vec();
        grids.retain(|grid| format != Format::Mckay || Latin::new(grid).is_ok());
        let grids: Vec<_> = grids.iter().map(|grid| as_written(grid, format)).collect();
        assert_eq!(read(write(&grids, format), auto()).as_ref(), Ok(&grids), "{format}");
        for grid in grids {
            for copies in [1, 2, 600] {
                let grids = vec![grid.clone(); copies];
                let result = read(write(&grids, format), auto());
                assert!(result == Ok(grids), "{copies} in {format}: {:?}\n{grid}", result.err());
            }
        }
    }
}

/// However one row is spoiled, and whatever stands round its grid, the input is refused.
#[test]
fn a_grid_with_a_bad_row_never_vanishes_or_shrinks() {
    let surroundings = ["{}", "A title\n{}\nThe end", "1 2\n2 1\n\n{}\n\n1 2\n2 1", "@\n\n{}\n\n@"];
    let layouts = [(" ", "\n"), (",", "\n"), (" ", "\n\n"), (" | ", "\n"), (", ", "],\n[")];
    for grid in SQUARES.map(square) {
        let order = grid.order();
        let good: Vec<Vec<_>> =
            grid.rows().map(|row| row.iter().map(ToString::to_string).collect()).collect();
        let mut spoiled = Vec::new();
        for row in 0..order {
            let mut spoil = |change: &dyn Fn(&mut Vec<String>)| {
                let mut rows = good.clone();
                change(&mut rows[row]);
                rows.retain(|row| !row.is_empty());
                spoiled.push(rows);
            };
            spoil(&Vec::clear);
            spoil(&|row| row.fill("lost".into()));
            for column in [0, order / 2, order - 1] {
                spoil(&|row| drop(row.remove(column)));
                spoil(&|row| row.insert(column, "7".into()));
                for stray in ["x", "l2", "2.5", "?"] {
                    spoil(&|row| row[column] = stray.into());
                }
            }
        }
        let runs = [("", "\n"), ("", " ")].into_iter().filter(|_| Latin::new(&grid).is_ok());
        for rows in &spoiled {
            for (between, new_row) in layouts.into_iter().chain(runs.clone()) {
                let text = rows.iter().map(|row| row.join(between)).collect::<Vec<_>>();
                let text = text.join(new_row);
                let text = if new_row.contains(']') { format!("[[{text}]]") } else { text };
                for around in surroundings {
                    let text = around.replace("{}", &text).replace('@', &grid.to_string());
                    let result = read(&text, auto()).map(|grids| write(&grids, Format::Line));
                    assert!(result.is_err(), "{text}\nwas read as\n{}", result.unwrap());
                }
            }
        }
    }
}

/// The same text for ever.
struct Endless(Vec<u8>, usize);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = (&self.0[self.1..]).read(buffer)?;
        self.1 = (self.1 + length) % self.0.len();
        Ok(length)
    }
}

#[test]
fn endless_input_streams() {
    let grid = square("boyer-a");
    let text = |format| write(std::slice::from_ref(&grid), format);
    let mut inputs = vec![
        (text(Format::Text), auto().order(9)),
        (text(Format::Line).replace(' ', "\n"), auto().order(9)),
        (text(Format::Text).replace(' ', ""), auto()),
        (text(Format::Line).replace(' ', ""), auto()),
        (text(Format::Line), auto()),
        (text(Format::Python).replace('\n', ", "), auto()),
    ];
    let formats =
        general_formats().filter(|&format| format != Format::Json && format != Format::Mckay);
    inputs.push((text(Format::Text).replace(' ', "").replace('\n', " ") + "\n", auto()));
    inputs.extend(formats.map(|format| (text(format) + "\n", auto())));
    inputs.push((text(Format::Oa), auto()));
    inputs.push((text(Format::Text).replace('9', "∞"), auto()));
    for (input, options) in inputs {
        let reader = Reader::new(Endless(input.clone().into(), 0), options);
        let same = reader.take(3000).filter(|found| found.as_ref().is_ok_and(|f| f.grid == grid));
        assert_eq!(same.count(), 3000, "{input}");
    }
}

#[test]
fn mangled_samples_never_panic_and_what_they_give_reads_back() {
    let folders = ["inputs", "inputs/pages/grids", "inputs/pages/latin", "inputs/pages/sudoku"];
    let files = folders.iter().flat_map(|folder| data(folder).read_dir().unwrap());
    let mut files: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let marks = b"0123456789 \n\t,;.-[]{}()&\\|aZ#\"\xff";
    for sample in files.iter().filter_map(|path| std::fs::read(path).ok()) {
        for seed in 0..100 {
            let (random, mut bytes) = (&mut Random::new(seed, 2), sample.clone());
            for _ in 0..=seed % 5 {
                let (at, mark) = (random.below(bytes.len()), marks[random.below(marks.len())]);
                bytes.splice(at..at + random.below(2), vec![mark; random.below(3)]);
            }
            let _ = Reader::new(&bytes[..], auto()).partial();
            let options = auto().order((seed % 7 == 0).then(|| 1 + random.below(9)));
            if let Ok(grids) = read(&bytes, options) {
                assert_eq!(obvious(&write(&grids, Format::Line)), grids);
            }
        }
    }
}

#[test]
fn numbers_of_every_length_are_read_exactly() {
    for length in 1..=20 {
        let number: i128 = "98765432109876543210"[..length].parse().unwrap();
        let square = Grid::new(2, vec![number, -number, number + 1, -1]).unwrap();
        for format in [Format::Text, Format::Csv] {
            let text = write(std::slice::from_ref(&square), format);
            assert_eq!(read(&text, auto().order(2)), Ok(vec![square.clone()]), "{text}");
        }
        assert_eq!(square.to_line(), format!("{number} -{number} {} -1", number + 1));
    }
}

#[test]
fn a_list_may_mix_small_and_large_latin_squares() {
    let cyclic = |n| Grid::from_fn(n, |row, column| ((row + column) % n + 1) as i128).unwrap();
    for other in [cyclic(11), square("durer")] {
        let squares = [cyclic(7), cyclic(7), cyclic(7), other, cyclic(7)];
        assert_eq!(read(write(&squares, Format::Line), auto()).unwrap(), squares);
    }
}

#[test]
fn a_large_square_keeps_its_entries_whatever_their_size() {
    let order = 300;
    let entry = |at: i128| match at % 7919 {
        0 => at << 31,
        1 => i32::MIN.into(),
        _ => at * 7 - 300_000,
    };
    let grid = Grid::new(order, (0..).take(order * order).map(entry).collect()).unwrap();
    let numbers = |entries: &[i128]| entries.iter().map(|it| format!("{it} ")).collect::<String>();
    let plain: String = grid.rows().map(|row| numbers(row) + "\n").collect();
    let labelled: String =
        grid.rows().zip(1..).map(|(row, at)| format!("row{at}: {}\n", numbers(row))).collect();
    for text in [plain, labelled] {
        assert!(bimagic_formats::read_grids(&text).unwrap() == [grid.clone()]);
    }
}
