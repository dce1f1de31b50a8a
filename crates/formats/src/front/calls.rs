//! The front end for R's matrices and data frames, as people type them and as `dput` prints them, and
//! for MATLAB's `reshape`. These fill by columns, so they are evaluated. What is not understood is refused.

use std::borrow::Cow;

use super::code::{acts_after, acts_before, last_name, not_followed};
use super::input::{Input, Piece};
use crate::error::{Note, Notes, ReadError, Result};

/// The functions whose value is a table.
const CALLS: [&str; 9] = [
    "matrix",
    "structure",
    "array",
    "cbind",
    "rbind",
    "data.frame",
    "data.table",
    "tibble",
    "reshape",
];

const MAX_CALL_DEPTH: usize = 16;

/// The most lines and bytes of a call, and the most cells that its ranges, such as `1:16`, may give.
const MAX_LINES: usize = 1 << 16;
const MAX_BYTES: usize = 1 << 23;
const MAX_CELLS: usize = 1 << 20;

enum Code<'a> {
    /// A number, a name, a range or a text in quotes.
    Atom(&'a str),
    /// A function and its arguments, each with its name or an empty one.
    Call(&'a str, Vec<(&'a str, Code<'a>)>),
    /// What stands in MATLAB's square brackets.
    Rows(&'a str),
}

/// Cells in R's order, which is column by column.
#[derive(Default)]
struct Value<'a> {
    cells: Vec<Cow<'a, str>>,
    /// The rows and columns of each table, if it is more than a vector.
    shape: Option<[usize; 2]>,
    /// The text listed the cells by columns.
    by_columns: bool,
}

#[derive(Default)]
pub(super) struct Calls {
    /// The name of the last vector.
    vector: String,
    /// No call closes before this line.
    open_until: usize,
}

impl Calls {
    /// Puts back the tables of the first call in a line, and then the text after it; `false` if it has none.
    pub fn feed(
        &mut self,
        line: usize,
        text: &str,
        input: &mut Input,
        notes: &mut Notes,
    ) -> Result<bool> {
        if !text.contains('(') {
            return Ok(false);
        }
        self.check_vector(line, text)?;
        let Some(start) = start(text).filter(|_| line >= self.open_until) else { return Ok(false) };
        let depth_of =
            |text: &str| text.matches('(').count() as isize - text.matches(')').count() as isize;
        let (mut code, mut lines, mut last) = (text[start..].to_owned(), 0, line);
        let mut depth = depth_of(&code);
        while depth > 0 {
            let next =
                if lines < MAX_LINES && code.len() < MAX_BYTES { input.peek(lines)? } else { None };
            let Some((number, next)) = next else { break };
            code.extend(["\n", next]);
            (depth, lines, last) = (depth + depth_of(next), lines + 1, number);
        }
        if depth > 0 {
            self.open_until = last;
        }
        let is_matlab = code.starts_with("reshape(") || code.contains("(reshape(");
        if !is_matlab && code.find('[').is_some_and(|at| !code[..at].contains("c(")) {
            return Ok(false);
        }
        let (mut rest, mut room) = (&code[..], MAX_CELLS);
        let values = (code.len() < MAX_BYTES)
            .then(|| parse(&mut rest, 0))
            .flatten()
            .and_then(|it| tables(&it, &mut room));
        let is_changed =
            acts_before(&text[..start], '(') || rest.starts_with('[') || acts_after(rest, true);
        let Some(values) = values.filter(|_| !is_changed) else {
            return if holds_data(&code) { Err(not_followed(line)) } else { Ok(false) };
        };
        let mut pieces = vec![Piece::End];
        for Value { cells, shape, by_columns } in values {
            let [rows, columns] = shape.unwrap_or([1, cells.len()]);
            if by_columns {
                notes
                    .add("layout", Note::new(line, "filled the grid by columns, as the code does"));
            }
            for table in cells.chunks(rows * columns) {
                for row in 0..rows {
                    let cells: Vec<_> =
                        (0..columns).map(|column| &table[column * rows + row]).collect();
                    pieces.push(Piece::row(line, &cells));
                }
                pieces.push(Piece::End);
            }
        }
        if rest.contains(['[', '{', '(']) {
            pieces.push(Piece::Text(last, rest.replace('\n', " ")));
        }
        input.skip(lines);
        input.put_back(pieces);
        Ok(true)
    }

    /// Refuses a line that makes a matrix, by columns, of a vector that stands outside the call. On its
    /// own that vector would be read by rows.
    fn check_vector(&mut self, line: usize, text: &str) -> Result<()> {
        let code = text.replace(' ', "");
        let start = code.split('(').next().unwrap_or_default();
        if let Some(before) = start.strip_suffix("<-c").or(start.strip_suffix("=c")) {
            last_name(before).clone_into(&mut self.vector);
        }
        let uses = |start: &str, end: &str| {
            !self.vector.is_empty() && code.contains(&[start, &self.vector, end].concat())
        };
        let uses_vector = [
            ("matrix(", ","),
            ("matrix(data=", ","),
            ("array(", ",c("),
            ("array(", ",dim"),
            ("dim(", ")<-"),
            ("dim(", ")="),
            ("", "|>matrix("),
            ("", "%>%matrix("),
        ];
        let is_piped = [")|>matrix(", ")%>%matrix("].iter().any(|pipe| code.contains(pipe));
        let is_used = uses_vector.iter().any(|(start, end)| uses(start, end));
        if (is_piped || is_used) && !code.contains("byrow=T") {
            let cause = "R fills this matrix by columns, from numbers that stand elsewhere; write them inside matrix(...), as dput does; if it is no grid, put # before this line";
            return Err(ReadError::at(line, cause));
        }
        Ok(())
    }
}

/// Where the first call that gives a table starts, or else the outermost call that is open round it.
fn start(text: &str) -> Option<usize> {
    let mut open = Vec::new();
    for (at, bracket) in text.match_indices(['(', ')']) {
        if bracket == ")" {
            open.pop();
            continue;
        }
        let name = last_name(&text[..at]);
        open.push(Some(at - name.len()).filter(|_| !name.is_empty()));
        // NumPy's `array([` and Sage's `matrix([` hold plain lists, which may be of any length.
        if CALLS.contains(&name)
            && (name == "reshape" || !text[at + 1..].trim_start().starts_with('['))
        {
            return open.into_iter().flatten().next();
        } else if open.len() > MAX_CALL_DEPTH {
            break;
        }
    }
    None
}

/// Whether some code writes out numbers enough for a grid, which must then not be read another way.
fn holds_data(code: &str) -> bool {
    let mut total = 0;
    for opening in ["c(", "["] {
        for list in code.split(opening).skip(1) {
            let items =
                list.split([')', ']']).next().unwrap_or_default().split([',', ' ', ';', '\n']);
            let is_number = |item: &&str| {
                item.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
            };
            let numbers = items.filter(is_number).count();
            total += if numbers > 1 { numbers } else { 0 };
        }
    }
    total >= 4
}

fn parse<'a>(rest: &mut &'a str, depth: usize) -> Option<Code<'a>> {
    *rest = rest.trim_start();
    if let Some(quote) = rest.chars().next().filter(|c| "\"'`".contains(*c)) {
        let (text, after) = rest[1..].split_once(quote)?;
        *rest = after;
        return Some(Code::Atom(text));
    }
    let mut code = if let Some(inside) = rest.strip_prefix('[') {
        let (rows, after) = inside.split_once(']')?;
        *rest = after;
        Code::Rows(rows)
    } else {
        let (word, after) =
            rest.split_at(rest.find([',', '(', ')', '[', '=']).unwrap_or(rest.len()));
        let Some(inside) = after.strip_prefix('(').filter(|_| depth < MAX_CALL_DEPTH) else {
            *rest = after;
            return Some(Code::Atom(word.trim()));
        };
        *rest = inside;
        Code::Call(word.trim(), arguments(rest, depth + 1)?)
    };
    if let Some(after) = rest.strip_prefix('\'').or(rest.strip_prefix(".'")) {
        (*rest, code) = (after, Code::Call("t", vec![("", code)]));
    }
    Some(code)
}

/// The arguments up to the closing parenthesis.
fn arguments<'a>(rest: &mut &'a str, depth: usize) -> Option<Vec<(&'a str, Code<'a>)>> {
    let mut arguments = Vec::new();
    while !rest.trim_start().starts_with(')') {
        let mut argument = ("", parse(rest, depth).filter(|_| arguments.len() < MAX_CELLS)?);
        if let (Some(after), Code::Atom(name)) = (rest.trim_start().strip_prefix('='), &argument.1)
        {
            *rest = after;
            argument = (name, parse(rest, depth)?);
        }
        arguments.push(argument);
        *rest = rest.trim_start();
        *rest = rest.strip_prefix(',').or(rest.starts_with(')').then_some(rest))?;
    }
    *rest = &rest.trim_start()[1..];
    Some(arguments)
}

/// The tables that some code gives. `room` is how many more cells its ranges may have.
fn tables<'a>(code: &Code<'a>, room: &mut usize) -> Option<Vec<Value<'a>>> {
    if let Code::Call("list" | "print" | "dput" | "disp", arguments) = code {
        let mut all = Vec::new();
        for (_, code) in arguments {
            all.append(&mut tables(code, room)?);
        }
        return Some(all);
    }
    Some(vec![evaluate(code, room).filter(|value| value.shape.is_some() && value.cells.len() > 1)?])
}

/// The argument for each parameter, as R matches them: by a name or its start, and then by place.
fn matched<'c, 'a>(
    arguments: &'c [(&str, Code<'a>)],
    parameters: &[&str],
) -> Option<Vec<Option<&'c Code<'a>>>> {
    let mut slots = vec![None; parameters.len()];
    for (name, code) in arguments.iter().filter(|(name, _)| !name.is_empty()) {
        let mut fitting = (0..parameters.len()).filter(|&at| parameters[at].starts_with(name));
        let exact = parameters.iter().position(|parameter| parameter == name);
        let slot = exact.or(fitting.next().filter(|_| fitting.next().is_none()))?;
        slots[slot].replace(code).is_none().then_some(())?;
    }
    for (_, code) in arguments.iter().filter(|(name, _)| name.is_empty()) {
        *slots.iter_mut().find(|slot| slot.is_none())? =
            Some(code).filter(|code| !matches!(code, Code::Atom("")));
    }
    Some(slots)
}

fn evaluate<'a>(code: &Code<'a>, room: &mut usize) -> Option<Value<'a>> {
    let (function, arguments) = match *code {
        Code::Atom(word) => return atom(word, room),
        Code::Rows(text) => return matlab(text),
        Code::Call(function, ref arguments) => (function, arguments),
    };
    match function {
        "matrix" => matrix(arguments, room),
        "array" => {
            let given = matched(arguments, &["data", "dim", "dimnames"])?;
            let sizes = sizes(given[1])?;
            evaluate(given[0]?, room)?.shaped(Some(*sizes.first()?), Some(*sizes.get(1)?))
        }
        "structure" => structure(arguments, room),
        "reshape" => reshape(arguments, room),
        "t" | "transpose" => evaluate(matched(arguments, &["x"])?[0]?, room)?.transposed(),
        "factor" | "as.integer" | "as.numeric" | "as.matrix" | "as.data.frame" | "unname" => {
            evaluate(matched(arguments, &["x"])?[0]?, room)
        }
        "c" | "list" | "cbind" | "rbind" | "data.frame" | "data.table" | "tibble" => {
            joined(function, arguments, room)
        }
        _ => None,
    }
}

/// The whole numbers that an argument gives, which are none if it is absent.
fn sizes(code: Option<&Code>) -> Option<Vec<usize>> {
    let (mut sizes, mut room) = (Vec::new(), MAX_CELLS);
    if let Some(code) = code {
        for cell in &evaluate(code, &mut room)?.cells {
            sizes.push(cell.trim_end_matches('L').parse().ok()?);
        }
    }
    Some(sizes)
}

fn matrix<'a>(arguments: &[(&str, Code<'a>)], room: &mut usize) -> Option<Value<'a>> {
    let given = matched(arguments, &["data", "nrow", "ncol", "byrow", "dimnames"])?;
    let [data, rows, columns, by_row, _] = given[..] else { return None };
    let (data, rows) = (evaluate(data?, room)?, sizes(rows)?.pop());
    let columns = sizes(columns)?.pop().or(rows.is_none().then_some(1));
    if let (Some(rows), Some(columns)) = (rows, columns)
        && rows.checked_mul(columns) != Some(data.cells.len())
    {
        return None;
    }
    match by_row {
        Some(Code::Atom("T" | "TRUE" | "1")) => data.shaped(columns, rows)?.transposed(),
        Some(Code::Atom("F" | "FALSE" | "0")) | None => data.shaped(rows, columns),
        Some(_) => None,
    }
}

/// What `dput` prints for a matrix, a frame or a factor.
fn structure<'a>(arguments: &[(&str, Code<'a>)], room: &mut usize) -> Option<Value<'a>> {
    let named =
        |names: [&str; 2]| arguments.iter().find(|(name, _)| names.contains(name)).map(|it| &it.1);
    let mut data = evaluate(named(["", ".Data"])?, room)?;
    if let Some(levels) = named(["levels", ".Label"]) {
        let levels = evaluate(levels, room)?.cells;
        data.cells.clear();
        for level in sizes(named(["", ".Data"]))? {
            data.cells.push(levels.get(level.checked_sub(1)?)?.clone());
        }
    }
    match sizes(named(["dim", ".Dim"]))?[..] {
        [rows, columns, ..] => data.shaped(Some(rows), Some(columns)),
        _ => Some(data),
    }
}

/// MATLAB's `reshape`, in which `[]` stands for whatever size fits.
fn reshape<'a>(arguments: &[(&str, Code<'a>)], room: &mut usize) -> Option<Value<'a>> {
    let ((_, data), others) = arguments.split_first()?;
    let mut shape = Vec::new();
    for (name, code) in others {
        if !name.is_empty() {
            return None;
        } else if matches!(code, Code::Rows("")) {
            shape.push(None);
        } else {
            shape.extend(sizes(Some(code))?.into_iter().map(Some));
        }
    }
    evaluate(data, room)?.shaped(*shape.first()?, *shape.get(1)?)
}

/// The arguments one after another: as a vector for `c`, as rows for `rbind`, and otherwise as columns.
fn joined<'a>(
    function: &str,
    arguments: &[(&str, Code<'a>)],
    room: &mut usize,
) -> Option<Value<'a>> {
    const SETTINGS: [&str; 4] = ["row.names", "check.names", "stringsAsFactors", "deparse.level"];
    let (mut joined, mut heights) = (Value::default(), Vec::new());
    for (name, code) in arguments {
        if SETTINGS.contains(name) {
            continue;
        }
        let mut part = evaluate(code, room)?;
        if function == "rbind" && part.shape.is_some() {
            part = part.transposed()?;
        }
        heights.push(part.shape.map_or(part.cells.len(), |[rows, _]| rows));
        joined.cells.append(&mut part.cells);
    }
    let height = *heights.first()?;
    match function {
        "c" => Some(joined),
        _ if heights.iter().any(|&other| other != height) => None,
        "rbind" => joined.shaped(Some(height), None)?.transposed(),
        _ => joined.shaped(Some(height), None),
    }
}

/// A number, a name, or a range such as `1:4`.
fn atom<'a>(word: &'a str, room: &mut usize) -> Option<Value<'a>> {
    let Some((first, last)) = word.split_once(':') else {
        return Some(Value { cells: vec![word.into()], ..Value::default() });
    };
    let [first, last] = [first, last]
        .map(|end| end.trim().trim_end_matches('L').parse::<i32>().ok().map(i64::from));
    let (first, last) = (first?, last?);
    *room = room.checked_sub(first.abs_diff(last) as usize)?;
    let steps = 0..=(last - first).abs();
    Some(Value {
        cells: steps.map(|k| (first + k * (last - first).signum()).to_string().into()).collect(),
        ..Value::default()
    })
}

fn matlab(text: &str) -> Option<Value<'_>> {
    let (mut cells, mut rows) = (Vec::new(), 0);
    for row in text.split(';').flat_map(|row| row.split_inclusive('\n')) {
        cells.extend(
            row.split([' ', ',', '\t', '\n'])
                .filter(|cell| !["", "..."].contains(cell))
                .map(Cow::from),
        );
        rows += usize::from(!row.trim().is_empty() && !row.trim_end().ends_with("..."));
    }
    let value = Value { cells, ..Value::default() }.shaped(None, Some(rows))?.transposed();
    value.filter(|_| !text.contains(['[', ':']))
}

impl Value<'_> {
    /// The cells as tables of this shape. A size that is not given is whatever fits.
    fn shaped(self, rows: Option<usize>, columns: Option<usize>) -> Option<Self> {
        let total = self.cells.len();
        let rows = rows.or_else(|| total.checked_div(columns?))?;
        let columns = columns.or(total.checked_div(rows))?;
        let fits = total > 0 && total.is_multiple_of(rows.checked_mul(columns)?);
        fits.then_some(Self { shape: Some([rows, columns]), by_columns: true, ..self })
    }

    fn transposed(self) -> Option<Self> {
        let [rows, columns] =
            self.shape.filter(|[rows, columns]| rows * columns == self.cells.len())?;
        let cell = |at: usize| self.cells[at % columns * rows + at / columns].clone();
        let cells = (0..self.cells.len()).map(cell).collect();
        Some(Self { cells, shape: Some([columns, rows]), by_columns: !self.by_columns })
    }
}
