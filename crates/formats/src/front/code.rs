//! What code may stand round a grid. A call or an operator that is not known to leave it alone may
//! change it, so the grid is refused.

use crate::error::ReadError;
use crate::number::all_digits;

/// Functions that hold, show or test a grid, in small letters and without a module or a width.
const WRAPPERS: &str = "array asarray array2d matrix mat tensor dataframe list tuple c int arrayof \
    intarrayof listof aslist of latinsquare grid square print println pprint \
    disp display show matrixform tableform texform inputform assert check verify loads append push";

/// Methods that keep the entries in their order, unless an argument has a name or quotes.
const METHODS: [&str; 4] = ["reshape", "tolist", "astype", "copy"];

/// Functions that change a grid, and that some languages apply without brackets.
const ACTIONS: &str =
    "transpose reverse inverse rotate rot flip fliplr flipud sort map fmap negate";

/// Functions whose arguments are sizes.
const MAKERS: [&str; 3] = ["zeros", "ones", "empty"];

const SIGNS: [char; 9] = ['+', '-', '*', '/', '^', '%', '@', '|', '>'];

pub(super) fn not_followed(line: usize) -> ReadError {
    let cause = "this code does something to a grid that the reader does not follow; print its result and give that";
    ReadError::at(line, format!("{cause}; if it is no grid, put # before it"))
}

pub(super) fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '.' || c == '_'
}

pub(super) fn last_name(text: &str) -> &str {
    &text[text.trim_end_matches(is_in_name).len()..]
}

/// A function's name in small letters, without its module or a number at its end.
fn bare_name(name: &str) -> String {
    let name = name.rsplit('.').next().unwrap_or(name);
    name.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase()
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

fn is_wrapper(name: &str) -> bool {
    let is_test = name.starts_with("is_") || name.starts_with("Is");
    let name = bare_name(name);
    // GAP has `LoopByCayleyTable` and its like.
    is_test || name.is_empty() || name.ends_with("table") || is_among(WRAPPERS, &name)
}

/// Whether the lists in this call are no rows: the cycles of GAP's `Group`, or the sizes in `np.zeros`.
pub(super) fn takes_no_rows(call: &str) -> bool {
    call.ends_with("group") || MAKERS.contains(&&*bare_name(call))
}

/// Whether these signs compute with their operand, and are no arrow, rule, dash or emphasis.
fn computes(signs: &str, operand: &str, may_be_prose: bool) -> bool {
    let is_word = may_be_prose && operand.len() > 1 && operand.chars().all(char::is_alphabetic);
    match signs {
        "" | "|" | "||" | ">" | ">>" | ">>>" | "->" | "-->" | "/*" | "*/" => false,
        "-" | "--" | "---" | "**" if is_word => false,
        _ => !operand.is_empty() || signs.contains('>'),
    }
}

/// Whether the text before an opening bracket changes what the bracket holds.
pub(super) fn acts_before(text: &str, bracket: char) -> bool {
    let mut open = Vec::new();
    for (at, mark) in text.match_indices(['(', '[', ')', ']']) {
        if ["(", "["].contains(&mark) {
            open.push(last_name(&text[..at]));
        } else {
            open.pop();
        }
    }
    let name = last_name(text);
    open.extend((bracket != '{').then_some(name));
    let before = &text[..text.len() - name.len()];
    let left = before.trim_end().trim_end_matches(SIGNS);
    let operand = left.split_whitespace().next_back().unwrap_or_default();
    let is_operand = operand.ends_with(|c: char| is_in_name(c) || ")]".contains(c));
    let is_negated =
        before.ends_with('-') && !left.ends_with('<') || before.ends_with('~') && !name.is_empty();
    !open.into_iter().all(is_wrapper)
        || is_negated
        || applies_action(text)
        || is_operand && computes(&before.trim_end()[left.len()..], operand, !left.contains('='))
        || text.contains('[') && text.contains(" for ") && before.ends_with(" in ")
}

/// Whether the last expression has a part like `transpose` or `map reverse`, and is no label or sentence.
fn applies_action(text: &str) -> bool {
    let expression = text.rsplit(['=', '>']).next().unwrap_or(text);
    for part in expression.rsplit(['(', '$']).take_while(|part| !part.contains(':')) {
        let mut words = part.split_whitespace().filter(|&word| word != ".");
        if words.next().is_some_and(|first| is_among(ACTIONS, &bare_name(first)))
            && words.count() < 2
        {
            return true;
        }
    }
    false
}

/// Whether the text after a grid changes it. In quotes, an apostrophe does not transpose.
pub(super) fn acts_after(mut text: &str, is_quoted: bool) -> bool {
    loop {
        // The call that holds the grid may have further arguments.
        let end = text.starts_with(',').then(|| text.find(['(', ')', '[', ']', '{'])).flatten();
        text = end.map(|at| &text[at..]).filter(|it| it.starts_with(')')).unwrap_or(text);
        text = text.trim_start_matches([')', ']']);
        if let Some(method) =
            text.strip_prefix('.').filter(|it| it.starts_with(char::is_alphabetic))
        {
            let Some((call, rest)) = method.split_once(')') else { return true };
            let (name, arguments) = call.split_once('(').unwrap_or_default();
            if !METHODS.contains(&name) || name == "reshape" && arguments.contains(['=', '"', '\''])
            {
                return true;
            }
            text = rest;
        } else if let Some(postfix) = text.trim_start().strip_prefix("//").map(str::trim_start) {
            text = postfix.trim_start_matches(is_in_name);
            if !postfix.starts_with(char::is_alphabetic)
                || !is_wrapper(&postfix[..postfix.len() - text.len()])
            {
                return true;
            }
        } else {
            break;
        }
    }
    // An index is told from the next row by what it holds.
    let index = text.strip_prefix('[').and_then(|it| it.split(']').next());
    let is_indexed = index.is_some_and(|it| it.contains([':', '{', '[', '(']) || it.contains(";;"));
    let is_product = [".[", ".{", " . [", " . {"].iter().any(|dot| text.starts_with(dot));
    let on_bits = text.strip_prefix(" & ").or(text.strip_prefix(" << "));
    let text = text.strip_prefix('.').or(text.strip_prefix(" .")).unwrap_or(text);
    let signs = text.trim_start();
    let right = signs.trim_start_matches(SIGNS);
    let operand = right.trim_start().split([' ', ',', ';']).next().unwrap_or_default();
    is_indexed
        || is_product
        || on_bits.is_some_and(|operand| all_digits(operand.trim_end()))
        || text.starts_with('\'') && !is_quoted
        || computes(
            &signs[..signs.len() - right.len()],
            operand.trim_end_matches('.'),
            right.trim().contains([' ', '.']),
        )
}
