//! The vocabulary of columns, `bimagic tally`, and the searches' `--columns` and `--tally`.

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use bimagic::classify::{Equivalence, essential_maps, famous};
use bimagic::report::{Field, ImageFormat};
use bimagic::search::Search;
use bimagic::tally::{Column, Columns, Tally};
use bimagic::verify::{Analysis, Findings, Property};
use bimagic::{BoxShape, Grid};
use itertools::Itertools;

/// The exit code, standard output and standard error of a command.
fn run(folder: &Path, command: &str, stdin: &str) -> (i32, String, String) {
    let mut bimagic = cargo_bin_cmd!("bimagic");
    let output =
        bimagic.current_dir(folder).args(command.split(' ')).write_stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn out(folder: &Path, command: &str, stdin: &str) -> String {
    let (code, out, notes) = run(folder, command, stdin);
    assert_eq!(code, 0, "{command}: {notes}");
    out
}

fn read(folder: &Path, file: &str) -> String {
    std::fs::read_to_string(folder.join(file)).unwrap()
}

fn boyer() -> &'static Grid {
    &famous::named("boyer-square").unwrap().grid
}

fn every_column() -> Vec<Column> {
    let vocabulary = Column::vocabulary();
    let findings = vocabulary.split("; ").nth(1).unwrap().split(", ").map(String::from);
    let properties = Property::NAMED.iter().flat_map(|&it| [it, !it]).map(|it| it.to_string());
    let more = [
        "rotation-class",
        "essential-class",
        "net-class",
        "main-class",
        "diagonal-class",
        "row-degree:2",
    ];
    let names = findings.chain(properties).chain(more.map(String::from));
    names.flat_map(|name| [format!("a-{name}"), name]).map(|name| name.parse().unwrap()).collect()
}

#[test]
fn a_column_is_read_from_its_name() {
    for column in every_column() {
        assert_eq!(column.to_string().parse(), Ok(column));
    }
    assert!("a-a-magic".parse::<Column>().is_err() && "".parse::<Column>().is_err());
}

#[test]
fn the_findings_of_verify_are_columns() {
    let record = Findings::new(&Analysis::new(boyer())).record();
    for (name, value) in
        record.fields().filter(|it| !["mutually-orthogonal", "required"].contains(&it.0))
    {
        assert_eq!(&name.parse::<Columns>().unwrap().values(boyer(), None)[0], value, "{name}");
    }
}

#[test]
fn what_is_said_to_be_kept_is_kept() {
    let columns = Columns::new(every_column());
    for square in famous::all().iter().filter(|it| it.grid.order() <= 9) {
        let own = columns.values(&square.grid, None);
        let images = essential_maps(square.grid.order())
            .enumerate()
            .filter(|(at, _)| at < &8 || at % 307 == 13);
        for (index, map) in images {
            let up_to = if index < 8 { Equivalence::Rotation } else { Equivalence::Essential };
            let values = columns.values(&map.apply(&square.grid), None);
            for (column, own, value) in itertools::izip!(columns.as_slice(), &own, &values) {
                assert!(own == value || !column.is_kept_by(up_to), "{column} of {}", square.name);
            }
        }
    }
}

#[test]
fn what_the_members_of_a_result_are_said_to_share_they_share() {
    let mate =
        Grid::from_fn(5, |row, column| ((row + 2 * column) % 5 + 1) as bimagic::Entry).unwrap();
    let net = famous::named("bimagic-8-tarry").unwrap().grid.clone();
    let turned = bimagic::Symmetry::ALL[1].apply(boyer());
    let cases = [
        (
            Search::mates(&bimagic::Latin::new(&mate).unwrap()),
            mate.map(|entry| [3, 1, 2, 5, 4][entry as usize - 1]),
            &mate,
        ),
        (Search::nets(8), net.rebuilt(|row, column| net[((row + 1) % 8, column)]), &net),
        (Search::pairs(9).up_to(Equivalence::Rotation), turned, boyer()),
    ];
    for (search, other, grid) in cases {
        let shown = ["square", "a", "b", "limit"];
        for column in every_column() {
            if let Ok(columns) = search.columns_for([column])
                && !shown.contains(&column.to_string().trim_start_matches("a-"))
            {
                assert_eq!(columns.values(grid, None), columns.values(&other, None), "{column}");
            }
        }
    }
}

#[test]
fn the_quick_walk_of_a_class_gives_each_image_its_own_values() {
    let columns: Columns =
        "affine,sudoku-pair,associative,b-sudoku,key,a-class,box-degree".parse().unwrap();
    // Turning a square keeps boxes of 3x3, but not those of 2x4.
    let oblong = BoxShape::usual(8);
    let eight = Search::pairs(8).sudoku(oblong).limit(1).grids().unwrap().remove(0);
    for (square, columns) in [(boyer(), columns.clone()), (&eight, columns.with_boxes(oblong))] {
        let mut images = 0;
        columns.for_each_image(square, usize::MAX, |image, values| {
            assert_eq!(values, columns.values(image, None));
            images += 1;
        });
        assert_eq!(images, 1536);
    }
}

#[test]
fn a_search_up_to_an_equivalence_counts_as_a_tally_of_all_its_results_does() {
    let cases = [
        (Search::squares(4), "pandiagonal,a-latin"),
        (Search::squares(4).require([Property::Compact]), "affine,b-diagonal-latin"),
        (Search::pairs(8).diagonal().sudoku(BoxShape::usual(8)), "affine,bimagic-boxes"),
    ];
    for (search, by) in cases {
        let (columns, all) = (by.parse::<Columns>().unwrap(), search.grids().unwrap());
        let boxes = BoxShape::usual(8).filter(|_| all[0].order() == 8);
        for up_to in [Equivalence::None, Equivalence::Rotation, Equivalence::Essential] {
            let (quick, outcome) =
                search.clone().up_to(up_to).tally(columns.as_slice().to_vec()).unwrap();
            let mut slow = Tally::new(columns.clone().with_boxes(boxes)).up_to(up_to);
            slow.add_all(all.clone()).unwrap();
            assert_eq!(quick.cross_table(), slow.cross_table(), "{by} up to {up_to}");
            assert_eq!(u128::from(quick.total()), outcome.count);
        }
    }
}

#[test]
fn the_totals_of_a_cross_table_count_each_class_once() {
    let search = Search::squares(4).up_to(Equivalence::Essential);
    let (tally, _) = search.tally([Property::Pandiagonal.into(), Property::Magic.into()]).unwrap();
    let table = tally.cross_table().unwrap().to_csv();
    assert_eq!(table, "pandiagonal,magic=true,total\nfalse,196,196\ntrue,24,24\ntotal,220,220\n");
    assert!(tally.caveat().unwrap().starts_with("pandiagonal may differ"));
}

#[test]
fn a_class_follows_the_kind_of_grid_whatever_its_symbols() {
    let (columns, a) =
        ("class".parse::<Columns>().unwrap(), &famous::named("boyer-a").unwrap().grid);
    let key = |grid: &Grid| columns.values(grid, None)[0].to_string();
    assert!(key(a).starts_with("sudoku-1-") && key(boyer()).starts_with("essential-1-"));
    assert!(key(&famous::named("latin-10-knuth").unwrap().grid).starts_with("main-class-1-"));
    assert_eq!(key(&a.map(|x| 100 - 7 * x)), key(a));
    assert_eq!("a-class".parse::<Columns>().unwrap().values(boyer(), None), [Field::Text(key(a))]);
    assert_eq!(
        "main-class,a".parse::<Columns>().unwrap().values(&a.map(|_| 1), None),
        [Field::Absent, Field::Absent]
    );
}

#[test]
fn files_pipes_tables_folders_and_searches_give_one_tally() {
    let folder = tempfile::tempdir().unwrap();
    let (at, by) = (folder.path(), "--by associative,not-pandiagonal --csv");
    let expected =
        "associative,not-pandiagonal,count\nfalse,false,48\nfalse,true,784\ntrue,true,48\n";
    let search = "search squares --order 4 --up-to rotation";
    let squares = out(at, search, "");
    out(at, &format!("{search} --report all --columns a,limit"), "");
    assert_eq!(out(at, &format!("tally - {by}"), &squares), expected);
    assert_eq!(out(at, &format!("tally all {by}"), ""), expected);
    assert_eq!(out(at, &format!("tally - {by}"), &read(at, "all/results.csv")), expected);
    assert_eq!(
        out(at, &format!("tally - {by}"), &out(at, &format!("{search} --csv"), "")),
        expected
    );
    assert_eq!(
        out(at, &format!("{search} --tally associative,not-pandiagonal --csv"), ""),
        expected
    );
}

#[test]
fn added_columns_follow_the_default_ones_and_survive_a_merge() {
    let folder = tempfile::tempdir().unwrap();
    let (at, search) =
        (folder.path(), "search squares --order 4 --up-to essential --columns limit,key,square");
    for command in ["--report whole", "--shard 0/2 --report 0", "--shard 1/2 --report 1"] {
        out(at, &format!("{search} {command}"), "");
    }
    out(at, "merge 0 1 --report merged", "");
    let table = read(at, "whole/results.csv");
    assert!(table.starts_with("number,square,limit,key\n") && table.contains(",\"not bimagic: "));
    assert_eq!(table, read(at, "merged/results.csv"));
    assert_eq!(
        table.lines().skip(1).filter_map(|row| row.rsplit(',').next()).unique().count(),
        220
    );
    assert!(
        !read(at, "whole/summary.tex").contains("0/1") && read(at, "0/summary.tex").contains("0/2")
    );
    let (code, _, error) = run(at, "search squares --order 4 --up-to essential --report whole", "");
    assert!(code == 2 && error.contains("columns limit,key"), "{error}");
}

#[test]
fn a_paper_numbers_the_classes_by_size_and_names_the_famous() {
    let mut tally = Tally::new("essential-class".parse().unwrap());
    let named = |name: &str| famous::named(name).unwrap().grid.clone();
    let other = named("lo-shu").map(|entry| 2 * entry);
    tally
        .add_all([vec![named("durer"); 2], vec![other; 3], vec![named("lo-shu")]].concat())
        .unwrap();
    let csv = tally.table().to_csv();
    assert!(csv.lines().map(|line| line.rsplit(',').next().unwrap()).eq(["count", "3", "2", "1"]));
    let svg = String::from_utf8(tally.figure().render(ImageFormat::Svg).unwrap()).unwrap();
    let texts: Vec<_> = svg.lines().filter(|line| !line.starts_with('<')).collect();
    assert_eq!(texts[..6], ["1", "3", "2 (durer)", "2", "3 (lo-shu)", "1"]);
}

#[test]
fn yes_or_no_columns_are_ticks_beside_bars() {
    let mut tally = Tally::new("associative,pandiagonal,magic".parse().unwrap());
    let named = |name: &str| famous::named(name).unwrap().grid.clone();
    tally.add_all(["khajuraho", "durer", "lo-shu"].map(named)).unwrap();
    let svg = String::from_utf8(tally.figure().render(ImageFormat::Svg).unwrap()).unwrap();
    let texts: Vec<_> = svg.lines().filter(|line| !line.starts_with('<')).collect();
    assert_eq!(texts[..9], ["✓", "·", "✓", "2", "·", "✓", "✓", "1", "Associative"]);
}

#[test]
fn a_report_has_both_tables_and_a_figure_and_replaces_only_a_tally() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    out(at, "search squares --order 4 --tally pandiagonal,associative --report t --no-title", "");
    assert!(read(at, "t/cross-table.tex").contains("Pandiagonal & no & yes & Total"));
    assert!(
        read(at, "t/tally.csv").ends_with("true,false,384\n")
            && !read(at, "t/tally.svg").contains("order 4")
    );
    out(at, "search squares --order 4 --limit 9 --report s", "");
    out(at, "tally s --by degree --report t", "");
    assert!(!at.join("t/cross-table.csv").exists() && read(at, "t/run.json").contains("partial"));
    assert!(read(at, "t/tally.tex").contains("so far"));
    assert_eq!(run(at, "tally lo-shu --by degree --report s", "").0, 2);
    assert_eq!(read(at, "s/results.csv").lines().count(), 10);
}

#[test]
fn refusals_name_the_cause() {
    for (command, cause) in [
        ("tally lo-shu --by afine", "not a column"),
        ("tally lo-shu --by magic --up-to isotopy", "lo-shu:1: isotopy"),
        ("tally lo-shu --by magic --box 2x2", "is for order 4"),
        ("search series --order 3 --tally magic", "--tally does not apply to series"),
        ("search series --order 3 --csv --columns magic", "--columns does not apply to series"),
        ("search squares --order 3 --columns key", "--columns needs"),
        (
            "search latin --order 5 --up-to isotopy --tally diagonal-latin",
            "too large to look through",
        ),
        ("search squares --order 7 --tally magic", "cannot finish"),
        ("combine boyer-a boyer-b --box 3x3", "--box needs --to latex"),
    ] {
        let (code, out, error) = run(Path::new("."), command, "");
        assert!(code == 2 && out.is_empty() && error.contains(cause), "{command}: {error}");
    }
}

#[test]
fn a_cell_too_long_for_a_spreadsheet_gets_one_warning() {
    let notes = |order| {
        let square = out(Path::new("."), &format!("construct coxeter --order {order}"), "");
        run(Path::new("."), "verify - --csv --columns square", &format!("{square}\n{square}")).2
    };
    assert_eq!([notes(81), notes(83)].map(|it| it.matches("32,767").count()), [0, 1]);
}

#[test]
fn the_first_picture_shows_what_was_searched_for() {
    let folder = tempfile::tempdir().unwrap();
    let picture = |search: &str| {
        let name = search.replace(' ', "");
        out(folder.path(), &format!("search {search} --limit 1 --report {name}"), "");
        read(folder.path(), &format!("{name}/first.svg"))
    };
    let pair = picture("pairs --sudoku --given-a boyer-a");
    assert!(pair.contains("9(A-1)+B") && pair.contains("S₂") && !pair.contains('✗'));
    assert!(
        !picture("pairs --order 8 --nets").contains('✗')
            && !picture("latin --order 5").contains("S₁")
    );
}

#[test]
fn a_folder_tells_the_tally_what_its_squares_are() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    out(here, "search squares --order 4 --up-to essential --report classes", "");
    let (_, _, notes) = run(here, "tally classes --by pandiagonal --report members", "");
    assert!(notes.contains("if any member has it"), "{notes}");
    assert!(notes.contains("magic squares of order 4 on 1..16, up to essential: 220"), "{notes}");
    let (_, _, notes) = run(here, "tally classes --by associative", "");
    assert!(!notes.contains("may differ"), "{notes}");

    out(here, "search latin --order 6 --box 3x2 --limit 20 --report sudokus", "");
    let by_folder = out(here, "tally sudokus --by class --csv", "");
    assert_eq!(
        by_folder,
        out(here, "tally sudokus --by sudoku-class --box 3x2 --csv", "")
            .replace("sudoku-class", "class")
    );
}

#[test]
fn a_paper_is_told_when_classes_overlap() {
    let folder = tempfile::tempdir().unwrap();
    let search = "search squares --order 4 --up-to essential --tally";
    out(folder.path(), &format!("{search} pandiagonal,not-compact --report mixed"), "");
    out(folder.path(), &format!("{search} degree,associative --report kept"), "");
    assert!(read(folder.path(), "mixed/cross-table.tex").contains("the counts overlap"));
    assert!(!read(folder.path(), "kept/cross-table.tex").contains("overlap"));
}

#[test]
fn what_a_latin_class_is_said_to_keep_it_keeps() {
    let squares = Search::latin(4).grids().unwrap();
    for up_to in [Equivalence::Isotopy, Equivalence::MainClass] {
        let kept =
            every_column().into_iter().filter(|column| column.is_kept_by(up_to)).collect_vec();
        assert!(kept.contains(&"main-class".parse().unwrap()));
        let mut tally = Tally::new(Columns::new(kept)).up_to(up_to);
        tally.add_all(squares.clone()).unwrap();
        assert_eq!((tally.total(), tally.groups().len()), (2, 2), "{up_to}");
    }
}
