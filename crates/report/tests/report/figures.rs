//! The gallery is left in `target/tmp/gallery`, to be looked at after a change.

use std::path::Path;

use bimagic_grid::{BoxShape, Cell, Entry, Grid, Line, Partial};
use bimagic_report::{
    Axes, BarChart, BarTable, CategoryMap, Figure, HeatMap, Histogram, ImageFormat, Picture,
    Report, Status,
};
use bimagic_verify::Property;

fn svg(figure: &Figure) -> String {
    String::from_utf8(figure.render(ImageFormat::Svg).unwrap()).unwrap()
}

/// The texts of a figure, in the order in which they are drawn.
fn texts(figure: &Figure) -> Vec<String> {
    svg(figure).lines().filter(|line| !line.starts_with('<')).map(String::from).collect()
}

fn says(figure: &Figure, words: &str) -> bool {
    texts(figure).join(" ").contains(words)
}

fn axes() -> Axes {
    Axes::new("A title", "across", "up")
}

fn lo_shu(change: impl FnMut(Entry) -> Entry) -> Grid {
    Grid::from_rows(&[[4, 9, 2], [3, 5, 7], [8, 1, 6]]).unwrap().map(change)
}

fn cyclic(order: usize, step: usize) -> Grid {
    Grid::from_fn(order, |row, column| ((step * row + column) % order + 1) as Entry).unwrap()
}

fn gallery() -> Vec<(&'static str, Figure)> {
    let long = "A title that goes on for much longer than its figure is wide, ".repeat(3);
    let bell = |x: i64| (9000.0 * (-(x * x) as f64 / 700.0).exp()) as u64;
    let histogram = Histogram::new(axes()).series("", (-60..=60).map(|x| (x, bell(x))));
    let peers = ["Boyer's partners", "transversals at order 10", "verifying"];
    let times = BarChart::new(Axes::new(&long, "task", "seconds"))
        .series("ours", peers.into_iter().zip([0.012, 0.4, 1.25]))
        .series("theirs", peers.into_iter().zip([1080.0, 3.5, f64::NAN]))
        .series("a third", peers.into_iter().zip([20.0, 0.0, 700.0]));
    let few = BarChart::new(axes()).series("", [(2, 1200.0), (72, 18.0), (144, 3.0)]);
    let extremes = [(i64::MIN, u64::MAX), (i64::MAX, 1)];
    let words = ["aabb", "abab", "abba", "baab"];
    let counts = HeatMap::new(axes(), "pairs", words, words, |r, c| (r * c * 400) as u64);
    let cloud = |r: usize, c: usize| bell(3 * (c as i64 - 25)) * bell(30 * (20 - r as i64)) / 900;
    let cloud = HeatMap::new(axes(), "pairs", (0..=20).rev(), 27..=81, cloud);
    let legend = [("✓", "found"), ("✗", "impossible"), ("?", "not found here"), ("–", "none")];
    let kinds = ["Latin", "diagonal", "sudoku"];
    let existence = CategoryMap::new(axes(), &legend, kinds, 1..=70, |r, c| (r + c / 2) % 4);
    let (wrong, huge) = (lo_shu(|x| x + Entry::from(x == 4)), lo_shu(|x| x - 10i128.pow(38) + 1));
    let (one, a, b, large) = (cyclic(1, 1), cyclic(6, 1), cyclic(6, 2), cyclic(1301, 2));
    let large = large.rebuilt(|r, c| large[(r, c)] + Entry::from((r, c) == (99, 700)) * 5000);
    let pair = Picture::pair(&a, &b).unwrap().boxes(BoxShape::usual(6)).title("A pair").checked();
    let marked = Picture::square(&wrong).title(&long).sums(2).highlight([Cell::new(1, 2)]);
    let puzzle =
        Partial::new(4, (0..16).map(|at| (at % 3 == 0).then_some(at / 3 % 4 + 1)).collect())
            .unwrap();
    let ticks = |columns: usize| {
        let tick =
            |row: usize, column: usize| if row >> (column % 3) & 1 == 1 { "✓" } else { "" };
        let row =
            |row| ((0..columns).map(|it| tick(row, it).into()).collect(), 3u64.pow(row as u32));
        let headings = ["Pandiagonal", "Bent diagonals", "Compact"].iter().cycle().take(columns);
        let headings = headings.map(|&it| it.into()).collect();
        BarTable::new("A title", headings, "Squares", (0..8).rev().map(row).collect())
    };
    let none = [0; 0];
    let empty = Figure::column([
        Histogram::new(axes()).logarithmic().figure(),
        BarTable::new("", Vec::new(), "", Vec::new()).figure(),
        Figure::row([
            HeatMap::new(axes(), "pairs", none, none, |_, _| 0).mark(0, 0, "gone").figure(),
            CategoryMap::new(axes(), &[], none, none, |_, _| 0).figure(),
            Picture::square(&one).title("Order 1").sums(1).figure(),
        ]),
    ]);
    vec![
        ("histogram", histogram.mark(0, "zero: 9,000 rows").figure()),
        ("grouped", times.logarithmic().figure()),
        ("few", few.mark(72, "Boyer's A").figure()),
        ("extremes", Histogram::new(axes()).series("", extremes).figure()),
        ("counts", counts.mark(1, 2, "the example").figure()),
        ("cloud", cloud.logarithmic().mark(0, 54, "Boyer's pair").figure()),
        ("existence", existence.figure()),
        ("ticks", ticks(6).note("A note.").figure()),
        ("many-ticks", ticks(12).logarithmic().figure()),
        ("property", Picture::square(&a).with_cells_of(Property::Franklin).unwrap()),
        ("marked", marked.figure()),
        ("huge", Picture::square(&huge).sums(2).figure()),
        ("pair", pair.figure()),
        ("pair-shades", pair.heat_map().figure()),
        ("large", Picture::square(&large).title("Order 1,301").checked().figure()),
        (
            "panels",
            Picture::panels(&[
                Picture::partial(&puzzle).own_boxes(),
                Picture::square(&wrong).checked(),
            ]),
        ),
        ("digits", Picture::square(&lo_shu(|x| x)).title("Lo Shu").sums(1).with_digits().unwrap()),
        ("empty", empty),
    ]
}

#[test]
fn every_figure_renders_the_same_twice() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("gallery");
    let mut report = Report::open(&folder, "cargo test").unwrap();
    for ((name, first), (_, second)) in gallery().into_iter().zip(gallery()) {
        report.figure(name, &first).unwrap();
        for extension in ["svg", "png", "pdf"] {
            let path = folder.join(name).with_extension(extension);
            let format = ImageFormat::of(&path).unwrap();
            let bytes = std::fs::read(&path).unwrap();
            assert!(bytes == second.render(format).unwrap(), "{name}.{extension} changed");
            assert!(bytes.len() < 500_000, "{name}.{extension} has {} bytes", bytes.len());
        }
    }
    report.finish(Status::Complete).unwrap();
}

#[test]
fn the_png_has_each_block_exactly_where_the_svg_has_it() {
    let figure = BarChart::new(axes()).series("", [("only", 3.0)]).figure();
    let svg = svg(&figure);
    let bar: Vec<_> =
        svg.lines().find(|line| line.contains("#0072B2")).unwrap().split('"').collect();
    let [x, y, width] = [1, 3, 5].map(|field| bar[field].parse::<usize>().unwrap());
    let png = figure.render(ImageFormat::Png).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(&png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let line = reader.next_frame(&mut pixels).unwrap().line_size;
    let row = pixels[(y + 9) * line..][..line].chunks(3).enumerate();
    let blue = row.filter(|(_, pixel)| *pixel == [0x00, 0x72, 0xb2]).map(|(x, _)| x);
    assert_eq!(Vec::from_iter(blue), Vec::from_iter(x..x + width));
}

#[test]
fn ticks_on_counts_are_whole_numbers_with_separators() {
    let ticks = |most| texts(&Histogram::new(axes()).series("", [(7, most)]).figure());
    assert!(ticks(2).join(" ").starts_with("up across 0 1 2 7 "), "{:?}", ticks(2));
    assert!(ticks(2_900_000).join(" ").contains(" 0 500,000 1,000,000 "));
}

#[test]
fn a_wide_histogram_states_its_bins_and_adds_up_their_counts() {
    let figure = Histogram::new(axes()).series("", [(0, 4), (1, 3), (9000, 1)]).figure();
    assert!(says(&figure, "start of a bin of 50"));
    assert!(says(&figure, "0 1 2 3 4 5 6 7 "));
}

#[test]
fn a_map_of_categories_names_every_column_and_repeats_the_rows_in_each_band() {
    let map = CategoryMap::new(axes(), &[("✓", "found")], ["Latin"], 1..=128, |_, at| at % 2);
    let texts = texts(&map.figure());
    let count = |text: &str| texts.iter().filter(|it| *it == text).count();
    assert!((1..=128).all(|order| count(&order.to_string()) == 1));
    assert_eq!([count("Latin"), count("across"), count("✓")], [6, 6, 64 + 1]);
}

#[test]
fn a_heat_map_widens_its_cells_to_hold_their_counts() {
    let map = HeatMap::new(axes(), "pairs", 0..3, 0..20, |row, column| {
        (123_000 + 20 * row + column) as u64
    });
    assert!(says(&map.figure(), "123,058 123,059"));
}

#[test]
fn labels_are_never_markup() {
    let svg = svg(&Figure::default().titled("</text><script>\u{0}&"));
    assert!(svg.contains("\n&lt;/text&gt;&lt;script&gt; &amp;\n"), "{svg}");
}

#[test]
fn only_svg_takes_a_character_that_the_font_lacks() {
    let grid = lo_shu(|x| x);
    for figure in [
        Picture::square(&grid).title("The 洛書").figure(),
        Picture::panels(&[Picture::square(&grid).title("The 洛書")]),
        BarChart::new(axes()).series("", [("The 洛書", 1.0)]).figure(),
        Histogram::new(Axes::new("", "", "The 洛書")).series("", [(1, 1)]).figure(),
    ] {
        assert!(says(&figure, "The 洛書"));
        for format in [ImageFormat::Png, ImageFormat::Pdf] {
            let error = figure.render(format).unwrap_err().to_string();
            assert!(error.contains("`洛` (U+6D1B)") && error.contains("as SVG"), "{error}");
        }
    }
    assert!(Figure::default().titled("Dürer, Эйлер, αβγ").render(ImageFormat::Pdf).is_ok());
}

#[test]
fn marks_just_the_lines_through_a_wrong_entry() {
    // The second scale overflows 128 bits, and so takes the other route to the sums.
    for scale in [1, Entry::MAX / 11] {
        let (right, wrong) =
            (lo_shu(|x| x * scale), lo_shu(|x| (x + Entry::from(x == 2) * 8) * scale));
        assert!(!says(&Picture::square(&right).checked().figure(), "✗"));
        let figure = Picture::square(&wrong).checked().figure();
        assert!(says(&figure, "Failing: row 1, column 3, the antidiagonal."));
    }
}

/// The lines that a checked picture names, or nothing.
fn marked(picture: Picture) -> String {
    let text = texts(&picture.checked().figure()).join(" ");
    let named = text.split_once("✗ Failing: ").and_then(|(_, rest)| rest.split_once('.'));
    named.map_or("", |(lines, _)| lines).into()
}

#[test]
fn marks_the_lines_that_the_verifier_faults() {
    // Five lines sum to 19 or 7, and the three that sum to 15 are right.
    let normal = Grid::from_rows(&[[2, 7, 6], [1, 9, 5], [4, 3, 8]]).unwrap();
    let faulted = "column 1, column 2, column 3, the main diagonal, the antidiagonal";
    assert_eq!(marked(Picture::square(&normal)), faulted);
    // Here four lines are right, and four wrong alike.
    let centre = lo_shu(|x| if x == 5 { 6 } else { x });
    assert_eq!(
        marked(Picture::square(&centre)),
        "row 2, column 2, the main diagonal, the antidiagonal"
    );
}

#[test]
fn any_one_misprint_is_marked_where_the_verifier_finds_it() {
    let (magic, latin, mate) = (lo_shu(|x| x), cyclic(5, 1), cyclic(5, 2));
    for (right, property) in [(&magic, Property::Magic), (&latin, Property::Latin)] {
        let order = right.order();
        for (at, symbol) in (0..order * order).flat_map(|at| [(at, 1), (at, 12)]) {
            let cell = Cell::new(at / order, at % order);
            let wrong =
                right.rebuilt(|r, c| if Cell::new(r, c) == cell { symbol } else { right[(r, c)] });
            let Err(failure) = property.check(&wrong) else { continue };
            assert!(failure.cells().contains(&cell), "{failure}");
            let through = Line::all(order).filter(|line| line.cells(order).any(|it| it == cell));
            let count = if property == Property::Latin { 2 } else { 4 };
            let lines = Vec::from_iter(through.take(count).map(|line| line.to_string())).join(", ");
            assert_eq!(marked(Picture::square(&wrong)), lines);
            if property == Property::Latin {
                assert_eq!(marked(Picture::pair(&mate, &wrong).unwrap()), lines);
            }
        }
    }
}

#[test]
fn shows_the_sums_of_every_line() {
    let grid = Grid::from_rows(&[[1, 20], [300, 4000]]).unwrap();
    let figure = Picture::square(&grid).sums(2).figure();
    assert!(says(&figure, "21 4,300 301 4,020 4,001 320 S₁"));
    assert!(says(&figure, "401 16,090,000 90,001 16,000,400 16,000,001 90,400 S₂"));
}

#[test]
fn judges_a_pair_by_its_repeats_and_its_products() {
    let (a, b, broken) = (cyclic(5, 1), cyclic(5, 2), cyclic(4, 2));
    let pair = |a, b| Picture::pair(a, b).unwrap().checked().figure();
    assert!(
        says(&pair(&a, &b), "needs Σab = 20.")
            && says(&pair(&a, &b), "✗")
            && !says(&pair(&a, &b), "Not orthogonal")
    );
    assert!(says(&pair(&a, &a), "Not orthogonal") && says(&pair(&a, &a), "and 14 more."));
    assert!(says(&pair(&broken, &broken), "B is not a Latin square."));
    assert!(Picture::pair(&a, &broken).is_err());
}

#[test]
fn ignores_marks_outside_the_grid() {
    let grid = lo_shu(|x| x);
    let plain = Picture::square(&grid);
    let marked = plain.clone().failing([Line::Row(3)]).highlight([Cell::new(0, usize::MAX)]);
    assert_eq!(svg(&marked.boxes(BoxShape::usual(4)).figure()), svg(&plain.figure()));
}

#[test]
fn a_pdf_keeps_its_text() {
    let pdf = Picture::square(&lo_shu(|x| x)).title("Lo Shu").figure().render(ImageFormat::Pdf);
    let pdf = String::from_utf8_lossy(&pdf.unwrap()).into_owned();
    assert!(pdf.contains("+DejaVuSans") && pdf.contains("/ToUnicode"));
}

#[test]
fn only_the_title_of_the_whole_is_left_off() {
    let figure = Picture::square(&lo_shu(|x| x)).title("Lo Shu").with_digits().unwrap();
    assert!(says(&figure, "Lo Shu"));
    let figure = figure.untitled();
    assert!(!says(&figure, "Lo Shu") && says(&figure, "3(A-1)+B"));
    let chart = BarChart::new(axes()).series("", [("only", 3.0)]).figure();
    assert!(says(&chart, "A title") && !says(&chart.untitled(), "A title"));
}

#[test]
fn a_partial_grid_shows_only_its_filled_cells() {
    let puzzle = Partial::new(2, vec![Some(7), None, Some(7), Some(9)]).unwrap();
    assert_eq!(texts(&Picture::partial(&puzzle).sums(1).figure()), ["7", "7", "9"]);
    assert!(says(&Picture::partial(&puzzle).checked().figure(), "Failing: column 1."));
}

#[test]
fn no_amount_breaks_an_axis() {
    for value in [0.0, 1e-300, 1e-7, 0.3, 1.0, 1e19, 1e25, f64::MAX] {
        let chart = BarChart::new(axes()).series("", [("a", value), ("b", value / 3.0)]);
        for chart in [chart.clone(), chart.logarithmic()] {
            assert!(says(&chart.figure(), "across"), "{value}");
        }
    }
}
