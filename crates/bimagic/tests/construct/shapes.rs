//! Properties that combine, the search by cells, and pools of numbers.
//!
//! The library verifies what it returns. Here each square is checked again, and so is what only the
//! request knows: its cells, its numbers and its sum.

use bimagic::classify::Equivalence::Rotation;
use bimagic::construct::{self, Error};
use bimagic::search::Search;
use bimagic::verify::Analysis;
use bimagic::verify::Property::{self, *};
use bimagic::{BoxShape, Entry, Grid, Partial, Pool, Request};
use itertools::Itertools;

use crate::{bimagic, grid, has_degree, is_normal_of_degree};

fn request(order: usize, words: &[Property]) -> Request {
    Request { order: Some(order), require: words.into(), ..Request::default() }
}

fn first_cells(order: usize, cells: &[Entry]) -> Option<Partial> {
    Partial::new(order, (0..order * order).map(|at| cells.get(at).copied()).collect()).ok()
}

fn built(request: Request) -> Grid {
    let case = format!("{:?} {:?} {:?}", request.order, request.require, request.boxes);
    let square = construct::build(request.clone()).expect(&case).remove(0);
    let analysis = Analysis::new(&square).with_boxes(request.boxes);
    assert!(request.require.iter().all(|&word| analysis.holds(word)), "{case}");
    assert!(request.given.iter().all(|given| given.is_completed_by(&square)), "{case}");
    square
}

#[test]
fn bimagic_squares_have_a_second_property() {
    let cases: [(Property, &[usize]); 3] = [
        (Associative, &[8, 9, 11, 12, 13, 15, 20, 33, 68]),
        (Pandiagonal, &[8, 12, 20, 24, 68]),
        (TrimagicDiagonals, &[12, 15, 17, 20, 35]),
    ];
    for (word, orders) in cases {
        for &order in orders {
            assert!(is_normal_of_degree(&built(request(order, &[Bimagic, word])), 2));
        }
    }
    for shape in ["2x8", "3x6", "4x5", "6x4", "5x5", "3x7", "2x20"] {
        let shape: BoxShape = shape.parse().unwrap();
        let words = request(shape.order(), &[Bimagic, BimagicBoxes]);
        assert!(is_normal_of_degree(&built(Request { boxes: Some(shape), ..words }), 2));
    }
    built(request(28, &[Bimagic, BimagicBoxes, TrimagicDiagonals]));
}

#[test]
fn the_smallest_trimagic_squares_are_built() {
    for order in [12, 20, 21, 27, 31, 33] {
        assert!(is_normal_of_degree(&built(request(order, &[Trimagic])), 3));
    }
}

#[test]
#[ignore = "slow"]
fn the_hardest_trimagic_squares_are_built() {
    let hard = [(16, Normal), (19, Normal), (100, Pandiagonal), (105, Associative)];
    for (order, word) in hard {
        assert!(is_normal_of_degree(&built(request(order, &[Trimagic, word])), 3));
    }
}

#[test]
fn such_squares_keep_their_given_cells() {
    for (order, word) in
        [(20, Pandiagonal), (20, Associative), (21, Associative), (30, BimagicBoxes)]
    {
        built(Request {
            given: first_cells(order, &[14, 3, 18, 79]),
            ..request(order, &[Bimagic, word])
        });
        // Cells on the diagonals, in the middle lines and in the lower half, with some of their images.
        let whole = built(request(order, &[Bimagic, word]));
        let is_kept = |at: usize| at.is_multiple_of(37) || at.abs_diff(order * order / 2) < 3;
        let cells = whole.entries().iter().enumerate().map(|(at, &it)| is_kept(at).then_some(it));
        built(Request {
            given: Partial::new(order, cells.collect()).ok(),
            ..request(order, &[Bimagic, word])
        });
    }
    let numbers = Some((0..400).map(|it| 3 * it - 50).collect());
    built(Request {
        numbers,
        given: first_cells(20, &[1, 4]),
        ..request(20, &[Bimagic, Associative])
    });
}

#[test]
fn only_a_proof_says_that_there_is_none() {
    let is_impossible = |request| matches!(construct::build(request), Err(Error::Impossible(_)));
    for word in [Associative, Pandiagonal, TrimagicDiagonals] {
        assert!(is_impossible(request(18, &[Bimagic, word])));
    }
    assert!(is_impossible(request(18, &[Franklin])) && is_impossible(request(12, &[Franklin])));
    // Complements side by side rule out an associative square, but only our kind of pandiagonal one.
    let given = first_cells(20, &[1, 400]);
    assert!(is_impossible(Request {
        given: given.clone(),
        ..request(20, &[Bimagic, Associative])
    }));
    let pandiagonal = construct::build(Request { given, ..request(20, &[Bimagic, Pandiagonal]) });
    assert!(matches!(pandiagonal, Err(Error::Unknown(_))));
}

#[test]
fn bordered_and_franklin_squares_come_at_every_order_of_their_formulas() {
    let bordered = (6..=40).step_by(2).map(|order| request(order, &[Normal, Bordered]));
    let franklin =
        (8..=64).step_by(8).map(|order| request(order, &[Normal, Franklin, Pandiagonal]));
    for request in bordered.chain(franklin) {
        assert_ne!(built(Request { seed: Some(1), ..request.clone() }), built(request));
    }
}

#[test]
fn the_cells_and_the_nets_find_the_same_squares() {
    // At order 4 the nets are chosen, and a pool with one number too large to use forces the cells.
    let pool = || Pool::Numbers((1..=16).chain([1000]).collect());
    for words in [
        &[Magic][..],
        &[Pandiagonal],
        &[Associative],
        &[Compact],
        &[BentDiagonals],
        &[Magic, !Associative],
    ] {
        let all = |search: Search| {
            let squares = search.require(words.iter().copied()).up_to(Rotation).grids().unwrap();
            squares.iter().map(Grid::to_line).sorted().collect_vec()
        };
        assert_eq!(all(Search::squares(4).pool(pool())), all(Search::squares(4)), "{words:?}");
    }
}

#[test]
fn a_semi_magic_square_needs_no_diagonals() {
    let count = |words: &str| {
        bimagic(
            &format!("search squares --numbers 0,1,2,10,11,12,50,51,52 --require {words} --count"),
            "",
        )
        .1
    };
    assert_eq!((count("semi-magic"), count("semi-magic,magic")), ("72\n".into(), "0\n".into()));
}

#[test]
fn a_nearly_full_square_is_completed_at_any_order_and_degree() {
    for (order, degree) in [(16, 2), (30, 2), (32, 3)] {
        let whole = built(request(order, &[Property::of_degree(degree)]));
        // Holes in blocks, which the sums alone do not settle.
        let is_hole = |at: usize| at / order % 7 == 1 && at % order % 9 == 2;
        let cells =
            whole.entries().iter().enumerate().map(|(at, &it)| (!is_hole(at)).then_some(it));
        let search = Search::squares(order)
            .degree(degree)
            .given(Partial::new(order, cells.collect()).unwrap());
        let squares = search.grids().unwrap();
        assert!(
            squares.contains(&whole) && squares.iter().all(|it| is_normal_of_degree(it, degree))
        );
    }
}

#[test]
fn squares_are_chosen_from_a_pool() {
    let (_, square, said) =
        bimagic("search squares --order 3 --pool primes --sum 177 --up-to rotation", "");
    assert_eq!(grid(&square), grid("17 89 71 / 113 59 5 / 47 29 101"), "{said}");
    for (order, degree, sum) in
        [(3, 1, None), (4, 1, Some(120)), (5, 1, Some(233)), (20, 1, Some(25530)), (19, 2, None)]
    {
        let words = request(order, &[Property::of_degree(degree), Prime, Distinct]);
        let square = built(Request { pool: Some(Pool::Primes), sum, ..words });
        assert!(has_degree(&square, degree));
        assert!(sum.is_none_or(|sum| square.entries()[..order].iter().sum::<Entry>() == sum));
    }
    for (order, cells) in [
        (4, &[22, 12, 18, 87][..]),
        (4, &[22, 12, 1887]),
        (5, &[22, 12, 18, 87]),
        (8, &[22, 12, 1887]),
    ] {
        let square = built(Request {
            given: first_cells(order, cells),
            ..request(order, &[Magic, Distinct])
        });
        assert!(square.entries().iter().all(|&entry| entry > 0));
    }
}

#[test]
fn the_sum_of_the_numbers_from_zero_chooses_those() {
    for (order, word) in [(3, Magic), (8, MostPerfect), (20, Bimagic)] {
        let sum = (order * (order * order - 1) / 2) as Entry;
        for words in [&[word, Normal][..], &[word]] {
            let square = built(Request { sum: Some(sum), ..request(order, words) });
            assert!(square.entries().iter().copied().sorted().eq(0..(order * order) as Entry));
        }
    }
    built(Request { given: first_cells(3, &[3, 8, 1]), ..request(3, &[Normal, Magic]) });
}

#[test]
#[ignore = "CI: half a minute"]
fn a_search_settles_what_no_construction_finds() {
    let (code, _, said) =
        bimagic("construct --order 8 --require bimagic,associative,pandiagonal", "");
    assert!(code == 1 && said.contains("a search of every case found none"), "{said}");
}

#[test]
fn a_required_magic_sum_is_aimed_at() {
    for order in [4, 7, 12] {
        let (code, square, said) =
            bimagic(&format!("construct --order {order} --require s1=1000"), "");
        assert_eq!(code, 0, "{said}");
        let square = grid(&square);
        assert!(has_degree(&square, 1) && Distinct.holds(&square));
        assert_eq!(square.entries()[..order].iter().sum::<Entry>(), 1000);
    }
}

#[test]
fn a_new_folder_is_not_said_to_be_carried_on() {
    let folder = tempfile::tempdir().unwrap();
    let search = "search squares --order 3 --pool 1..100 --sum 60 --limit 5000 --report";
    let (code, _, said) = bimagic(&format!("{search} {}", folder.path().display()), "");
    assert!(
        code == 0 && said.contains("searched everything") && !said.contains("carrying on"),
        "{said}"
    );
}

#[test]
fn a_small_square_is_found_in_a_large_pool() {
    for (pool, sum, cells) in [
        (Pool::Positive, 300, &[][..]),
        (Pool::Positive, 10_002, &[]),
        (Pool::Positive, 999, &[1]),
        (Pool::Primes, 5000, &[]),
    ] {
        let (pool, given) = (Some(pool), first_cells(4, cells));
        let square =
            built(Request { pool, sum: Some(sum), given, ..request(4, &[Magic, Distinct]) });
        assert_eq!(square.entries()[..4].iter().sum::<Entry>(), sum);
    }
}

#[test]
fn a_pool_or_a_sum_that_cannot_work_is_explained() {
    for (command, exit, words) in [
        (
            "construct --order 4 --given 22,12,18,87 --sum 140",
            1,
            "row 1 sum to 139, and not to 140",
        ),
        ("construct --order 3 --given 1/2/30 --sum 90", 1, "column 1 sum to 33, and not to 90"),
        ("construct --order 3 --given 1,2,30/4,5,60", 1, "sum to 33, and those of row 2 to 69"),
        ("construct --order 5 --require s1=100 --sum 101", 2, "both 101 and 100"),
        ("search squares --order 5 --require s1=100,s1=101", 2, "both 100 and 101"),
        ("construct --order 5 --pool primes --sum 234", 1, "5 odd numbers cannot sum to 234"),
        ("construct --order 6 --pool primes --sum 1001", 1, "6 odd numbers cannot sum to 1001"),
        ("construct --order 5 --pool primes --sum 231", 1, "sum to 1159"),
        ("construct --order 3 --sum 100", 1, "3 times its centre"),
        ("construct --order 9 --require bimagic --given 14,3,18,79", 2, "by chance"),
        ("construct --order 4 --given 12,12", 2, "must all differ"),
        ("construct --order 4 --given 14/3/1879", 0, "go down a column"),
        ("search squares --order 4 --require s1=100 --limit 1", 0, "with the sum 100,"),
        ("construct --order 4 --require normal,s1=100", 1, "4 rows of 100 make 400"),
        ("search squares --order 3 --pool primes --count", 2, "give --sum or --limit"),
        ("construct --order 3 --pool 1..8", 2, "only 8 numbers"),
        ("construct --order 3 --pool 1..9,9,10", 2, "9 is there twice"),
        ("construct --order 3 --pool 1..20 --numbers 1..9", 2, "cannot be used with"),
        ("construct --order 4 --pool primes --given 4", 2, "not in the pool"),
        ("construct --order 4 --pool primes --sum 99999999999", 2, "listed only up to"),
        ("construct --order 4 --require latin --sum 10", 2, "does not apply"),
        ("construct --order 3 --numbers 1..9 --sum -16", 1, "cannot exist"),
        ("construct --order 3 --pool primes --sum 171", 1, "cannot exist"),
        ("construct --order 30 --pool primes --sum 1000", 1, "cannot exist"),
        ("construct --order 3 --sum 99", 0, "any positive integers"),
        ("construct --order 3 --sum 9", 1, "the least positive integers sum to 45"),
        ("construct --order 20 --require normal --sum 9999", 1, "cannot exist"),
        ("construct --order 3 --require normal --given 30", 2, "not one of the numbers"),
        ("search squares --order 3 --sum 12 --count", 0, "found 8"),
    ] {
        let (code, _, said) = bimagic(command, "");
        assert!(code == exit && said.contains(words), "{command}: {said}");
    }
}

#[test]
fn a_sum_is_compared_exactly_however_large_it_is() {
    let huge = 10_i128.pow(38) - 1;
    for (first, sum) in [(1, huge), (huge - 20, 15)] {
        let search = bimagic::search::Search::squares_on(first..first + 9).sum(sum);
        assert_eq!(search.count().unwrap().count, 0);
    }
    let search =
        bimagic::search::Search::squares(3).pool(bimagic::Pool::Numbers((1..20).collect()));
    assert!(search.sum(huge).count().is_ok_and(|it| it.count == 0));
}

#[test]
fn a_sum_may_shift_the_numbers_and_a_date_may_hold_a_zero() {
    let request =
        Request { order: Some(8), require: vec![Bimagic], sum: Some(268), ..Request::default() };
    let square = construct::build(request).unwrap().remove(0);
    assert!(Bimagic.holds(&square) && square.entries()[..8].iter().sum::<i128>() == 268);

    let date = bimagic::formats::read_first_cells("22 12 20 0", Some(4)).unwrap();
    let square =
        construct::build(Request { given: Some(date), ..Request::default() }).unwrap().remove(0);
    assert!(
        Magic.holds(&square) && Distinct.holds(&square) && square.entries()[..4] == [22, 12, 20, 0]
    );
}
