//! The names that version 0.1.0 gave to its searches, in journals of format 1 and in merged folders.
//!
//! They look like sentences, but that version fixed their grammar, and this file reads it:
//!
//! ```text
//! [DEGREE] [diagonal] NOUN of order N [on NUMBERS] [in group G] [with RxC sudoku boxes]
//!     [with GIVEN and ...] [that are PROPERTY and ...] [only with the symmetry S]
//!     [; grid CELLS]... [; seed S] [; limit K]
//! ```

use bimagic_grid::cold::sorted;
use bimagic_runs::format_1::{Asked, Upgraded};
use bimagic_runs::{Key, Question};
use itertools::Itertools;

use crate::Grid;
use crate::formats::read_integers;
use crate::problem::{Found, Subject};
use crate::properties::magic_degree;
use crate::tally::relabelling::depends_on_labels;
use crate::verify::Property;

/// The names of the grids in a key, in the order in which they were written.
pub const GRIDS: [&str; 4] = ["square", "given", "given-a", "given-b"];

/// What follows a search whose results were only counted.
const COUNTED: &str = ", with --count";

/// The question of a journal.
pub fn upgrade(Asked { search, up_to, is_count }: Asked) -> Option<Upgraded> {
    let mut parts = search.split("; ");
    let words = parts.next()?;
    let mut rest = words;
    let mut clause = |start: &str| {
        let (before, clause) = rest.rsplit_once(start)?;
        rest = before;
        Some(clause)
    };
    let symmetry = clause(" only with the symmetry ");
    let require = clause(" that are ").map(|all| sorted(all.split(" and ")));
    let mut withs = std::iter::from_fn(|| clause(" with ")).collect_vec();
    let boxes =
        withs.pop_if(|it| it.ends_with(" sudoku boxes")).and_then(|it| it.split(' ').next());
    let given = withs.iter().flat_map(|it| it.split(" and ")).collect_vec();
    let group = clause(" in group ");
    let numbers = clause(" on ").filter(|&it| it != "the numbers from 0");
    let order = clause(" of order ")?;
    let (adjectives, kind) =
        Subject::ALL.into_iter().find_map(|it| Some((rest.strip_suffix(it.noun())?, it)))?;
    let degree = adjectives.split(' ').find_map(|word| magic_degree(word.parse().ok()?));

    let is = |other: Subject| kind == other;
    let mut key = Key::default()
        .with("kind", kind.name())
        .with("order", order)
        .with_some("degree", degree)
        .with_flag("diagonal", adjectives.ends_with("diagonal "))
        .with_some("numbers", numbers)
        .with_some("group", group)
        .with_some("boxes", boxes)
        .with_flag("all", is(Subject::Quadrants) && !given.contains(&"1 at the top left"))
        .with_some("require", require.as_ref().map(|all| all.join(" ")))
        .with_some("symmetry", symmetry)
        .with_some(
            "up-to",
            Some(up_to).filter(|it| !["none", "relabelling", "transposition"].contains(it)),
        )
        .with_flag("count", is_count);
    let has_square = is(Subject::Mates) || is(Subject::Transversals);
    let has = ["the given cells", "the given A", "the given B"].map(|name| given.contains(&name));
    let mut grids = GRIDS.into_iter().zip([has_square].into_iter().chain(has)).filter(|it| it.1);
    for part in parts {
        let (name, value) = part.split_once(' ')?;
        key = key.with(if name == "grid" { grids.next()?.0 } else { name }, value);
    }

    // That version tried only one labelling of each mate, and so missed some.
    let mut required =
        require.into_iter().flatten().filter_map(|name| name.parse::<Property>().ok());
    let is_withdrawn = is(Subject::Mates) && required.any(depends_on_labels);
    let columns = kind.columns().iter().filter(|_| !is_count).map(|&name| name.into()).collect();
    let limit = key.get("limit").map(str::parse).transpose().ok()?;
    let question = Question { key, words: words.into(), up_to: up_to.into(), columns, limit };
    Some(Upgraded {
        question,
        row: if is(Subject::Quadrants) { quadrant_row } else { str::to_owned },
        is_withdrawn,
    })
}

/// The question in the `search.txt` of a merged folder.
pub fn merged(text: &str) -> Option<Question> {
    let (text, is_count) = text.strip_suffix(COUNTED).map_or((text, false), |text| (text, true));
    let each = text.strip_suffix(", counting each one").map(|search| (search, "none"));
    let (search, up_to) = each.or_else(|| text.rsplit_once(", up to "))?;
    Some(upgrade(Asked { search, up_to, is_count })?.question)
}

/// The journal held only the entries.
fn quadrant_row(entries: &str) -> String {
    let square = read_integers(entries).ok().and_then(|entries| Grid::new(8, entries).ok());
    square.map_or_else(|| entries.into(), |square| Subject::Quadrants.row(&Found::Square(square)))
}
