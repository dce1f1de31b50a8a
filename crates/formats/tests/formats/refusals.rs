//! Input that must be refused, with the place and the cause.

use std::io::Read;

use bimagic_formats::{Format, Reader, Writer, write_b_file};
use bimagic_grid::Grid;

use crate::{all_refused, auto, read, square, write};

#[test]
fn errors_name_the_line_and_the_cause() {
    let lines = "4 9 2 3 5 7 8 1 6\n".repeat(5000);
    let sudoku = write(&[square("boyer-a")], Format::Text);
    let cases = [
        ("", "there is no grid"),
        ("Dear all,\n\nno square today.", "there is no grid"),
        ("4 9 2\n3 5 7\n8 1", "line 3: this row has 2 entries, the rows above have 3"),
        ("4 9\n3 5 7\n8 1 6", "line 1: this row has 2 entries, the rows below have 3"),
        ("4 9 2\n3 5\n7 8 1 6", "line 2: this row has 2 entries"),
        ("4,9,2\n3,,7\n8,1,6", "line 1: this grid has empty cells"),
        ("4 9 2\n3 x 7\n8 1 6", "line 2: `x` is not a number"),
        ("4 9 2\n3 5 7\n8 1 six", "line 3: `six` is not a number"),
        ("oops 4 9 2\n3 5 7\n8 1 6", "line 1: `oops` is not a number"),
        ("4\t9\t2\n3\t#N/A\t7\n8\t1\t6", "line 2: `#N/A` is not a number"),
        ("#DIV/0!,9,2\n3,5,7\n8,1,6", "line 1: `#DIV/0!` is not a number"),
        ("4 9 2\n3 5.5 7\n8 1 6", "line 2: `5.5` is not a whole number"),
        ("4 9 2\n3 1/2 7\n8 1 6", "line 2: `1/2` is not a whole number"),
        ("4;9;2\n3;5,5;7\n8;1;6", "line 2: `5,5` is not a whole number"),
        ("1,5 2,5\n3,5 4,5\n1,5 2,5\n3,5 4,5", "line 1: `1,5` is not a whole number"),
        ("1.000;2\n3;4", "line 1: `1.000` may have decimals or thousands"),
        ("1.23457E+11,2\n3,4", "line 1: `1.23457E+11` may have been rounded"),
        ("4 9 2\n3 . 7\n8 1 6", "line 1: this grid has empty cells"),
        ("[[1 2 ... 8]\n ...\n [3 4 ... 9]]", "line 1: `...` stands for entries"),
        ("   1.0e+03 *\n\n1 2\n3 4", "line 1: the numbers below are scaled"),
        ("[[1, 2], [3, 4", "line 1: this `[` is never closed"),
        ("\\begin{matrix}1&\\frac{1}{2}\\\\3&4\\end{matrix}", "line 1:"),
        ("0 1 2 3\n1 0 3 2\n2 3 0 1", "3 rows of 4 entries"),
        ("1 2 3\n1 0 3 2\n2 3 0 1\n3 2 1 0", "line 1: this row has 3 entries"),
        ("1 2 3 4 5 6\n6 5 4 3 2 1\n1 1 1 1 1 1", "side by side, give order 3"),
        ("1 2\n3 4\n5 6\n7 8", "one under another, give order 2"),
        ("123\n231\n311", "not a Latin square, give order 3"),
        ("123231311", "give order 3"),
        ("1 2 3 4\n2 1 4 3\n3 4 1 2\n4 3 2 1\n-------\n10 10 10 10", "line 6: this row is one too"),
        (&sudoku[18..], "for one grid of order 3 a line, give format line"),
        (&sudoku[..54], "3 rows of 9 entries"),
        (&sudoku.repeat(5), "one under another, give order 9"),
        (&format!("{}\n{sudoku}", &sudoku[18..]), "line 1: this block, 8 rows of 9 entries"),
        (&format!("{lines}1 2 3 4\n"), "line 5001: this row has 4 entries"),
        (&format!("{lines}4 9 2 3 x 7 8 1 6\n"), "line 5001: `x` is not a number"),
        (&format!("1 2\n3 1{}", "0".repeat(38)), "has more than 38 digits"),
        (&"1 ".repeat(8195), "the largest order is 8192"),
        (&"[".repeat(100), "nested over 64 deep"),
        ("1 2\n3 4\0", "neither text nor a workbook"),
        ("PK\x03\x04", "not a readable workbook"),
        ("- 4 9 2\n- 3 5 7\n- 8 1 6", "line 1: `-` may be a minus sign or a bullet"),
        ("− 4,9,2\n− 3,5,7\n− 8,1,6", "line 1: `-` may be a minus sign"),
        ("[[- 4, 9], [- 3, 5]]", "line 1: `-` may be a minus sign"),
        ("\\begin{matrix}- 4&9&2\\\\- 3&5&7\\\\- 8&1&6\\end{matrix}", "`-` may be a minus sign"),
        ("1 004;1 009\n1 003;1 005", "line 1: `004` shares its field"),
        ("[[sqrt(16), 9, 2], [3, 5, 7], [8, 1, 6]]", "line 1: `sqrt(16)` is not a number"),
        ("[[(-2)^2, 9, 2], [3, 5, 7], [8, 1, 6]]", "line 1: `(-2)^2` is not a number"),
        ("[[2(2), 9, 2], [3, 5, 7], [8, 1, 6]]", "line 1: `2(2)` is not a number"),
    ];
    all_refused(&cases);
}

#[test]
fn an_entry_that_is_too_long_is_named() {
    let mut cases = Vec::new();
    // Some of these lengths would make a grid if each digit were a cell.
    for (order, digits) in (2..=4).flat_map(|order| [39, 49, 50, 81].map(|it| (order, it))) {
        let long = &"9876543210".repeat(9)[..digits];
        for other in [long, "123", &long[..38]] {
            let mut entries = vec![other; order * order];
            entries[order + 1] = long;
            let rows: Vec<_> = entries.chunks(order).map(|row| row.join(", ")).collect();
            cases.extend([rows.join("\n"), format!("[[{}]]", rows.join("], ["))]);
            cases.extend([entries.join(" "), entries.join("\n")]);
        }
    }
    cases.push("1 ".repeat(300 * 300 - 1) + &"9876543210".repeat(4));
    cases.push("1 2 3 4\n".repeat(5000) + &["9876543210".repeat(4).as_str(); 4].join(" "));
    for case in cases {
        let cause = read(&case, auto()).unwrap_err().cause;
        let is_named = cause.starts_with("`9876543210") && cause.contains("more than 38 digits");
        assert!(is_named, "{cause}\n{case:.400}");
    }
}

#[test]
fn a_grid_with_marked_entries_never_vanishes() {
    let marks = [("(", ")"), ("", "†"), ("", "?"), ("[", "]"), ("<", ">"), ("\\hat{", "}")];
    let marked: [fn(usize, usize, usize) -> bool; 6] = [
        |row, column, _| row == column,
        |row, column, order| row == column || row + column + 1 == order,
        |row, column, _| row + column == 1,
        |_, column, _| column == 0,
        |_, column, order| column == 0 || column + 1 == order,
        |_, _, _| true,
    ];
    let mut wrong = Vec::new();
    for (order, marked) in (2..=6).flat_map(|order| marked.map(|marked| (order, marked))) {
        let grid = Grid::from_fn(order, |row, column| (row * order + column * column + 7) as i128);
        let grid = grid.unwrap();
        for (gap, (open, close)) in
            [" ", ",", " | "].into_iter().flat_map(|g| marks.map(|m| (g, m)))
        {
            if order == 2 && open == "[" {
                continue; // `[7] 8` is how R prints a lone number.
            }
            let entry = |row, column| match marked(row, column, order) {
                true => format!("{open}{}{close}", grid[(row, column)]),
                false => grid[(row, column)].to_string(),
            };
            let row = |row| (0..order).map(|it| entry(row, it)).collect::<Vec<_>>().join(gap);
            let rows: Vec<_> = (0..order).map(row).collect();
            let text = format!("2 7 6\n9 5 1\n4 3 8\n\n{}\n", rows.join("\n"));
            if read(&text, auto()).is_ok_and(|grids| grids[1..] != [grid.clone()]) {
                wrong.push(text);
            }
        }
    }
    assert!(
        wrong.is_empty(),
        "{} cases, such as\n{}",
        wrong.len(),
        wrong[..wrong.len().min(8)].join("==\n")
    );
}

#[test]
fn the_order_given_is_checked() {
    for order in [0, 4, 8193, usize::MAX] {
        assert!(read("4 9 2\n3 5 7\n8 1 6", auto().order(order)).is_err(), "{order}");
    }
}

#[test]
fn endless_rubbish_is_refused() {
    for byte in [0, b'7', b'['] {
        let endless = std::io::repeat(byte).take(if byte == b'[' { 1 << 20 } else { u64::MAX });
        assert!(Reader::new(endless, auto()).next().unwrap().is_err());
    }
}

#[test]
fn mckay_refuses_entries_that_have_no_character() {
    let error = Writer::new(Vec::new(), Format::Mckay).write(&square("boyer-square")).unwrap_err();
    assert!(error.to_string().contains("holds 45"), "{error}");
}

#[test]
fn a_b_file_has_consecutive_orders() {
    let mut text = Vec::new();
    assert!(write_b_file(&mut text, &[(1, 1), (3, 12)]).is_err());
    write_b_file(&mut text, &[(1, 1), (2, u128::MAX)]).unwrap();
    assert_eq!(text, format!("1 1\n2 {}\n", u128::MAX).as_bytes());
}
