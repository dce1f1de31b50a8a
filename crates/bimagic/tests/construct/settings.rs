//! A request's settings as text.

use bimagic::formats::read_first_cells;
use bimagic::{Request, Setting};

#[test]
fn a_setting_is_written_as_it_is_read() {
    let texts = [
        (Setting::Order, "9"),
        (Setting::Degree, "3"),
        (Setting::Require, "bimagic,not-affine,multimagic:4,not-famous,degree=3"),
        (Setting::Numbers, "-4..-1,1,8,5..6"),
        (Setting::Pool, "primes"),
        (Setting::Pool, "3..40"),
        (Setting::Sum, "-15"),
        (Setting::Sudoku, "true"),
        (Setting::Box, "2x3"),
        (Setting::Symmetry, "quarter-turn"),
        (Setting::Group, "11"),
        (Setting::Rule, "plain"),
        (Setting::Start, "left-top"),
        (Setting::UpTo, "main-class"),
        (Setting::Seed, "18446744073709551615"),
        (Setting::TimeLimit, "2.5"),
        (Setting::Shard, "1/3"),
        (Setting::Columns, "key,a-main-class"),
    ];
    for (setting, text) in texts {
        let mut request = Request::default();
        assert_eq!(request.text(setting), None);
        request.set(setting, text).unwrap();
        assert_eq!(request.text(setting).as_deref(), Some(text));
    }
}

#[test]
fn given_cells_are_written_as_they_are_read() {
    for text in ["/", "-1 . 3 /  / . 5", " / 7"] {
        let given = Some(read_first_cells(text, Some(3)).unwrap());
        assert_eq!(Request { given, ..Request::default() }.text(Setting::Given).unwrap(), text);
    }
}
