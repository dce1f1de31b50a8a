"""Each part of the library, against the command that the package carries."""

import csv
import json
import math
import subprocess
import sys
from pathlib import Path

import bimagic
import pandas as pd
import pytest
from bimagic import construct, search


def command(line, text=None):
    program = Path(sys.executable).with_name("bimagic")
    return subprocess.run(
        [program, *line.split()], input=text, text=True, capture_output=True, check=False
    )


@pytest.mark.parametrize(
    ("line", "build"),
    [
        ("magic --order 6", lambda: construct.magic(6)),
        (
            "magic --order 8 --require most-perfect --seed 7 --limit 2",
            lambda: construct.magic(8, require="most_perfect", seed=7, limit=2),
        ),
        ("coxeter --order 5", lambda: construct.coxeter(5)),
        ("loubere --order 5", lambda: construct.loubere(5)),
        ("l-leap --order 7", lambda: construct.l_leap(7)),
        (
            "l-leap --order 9 --core 3 --rule plain --start left-top --steps",
            lambda: construct.l_leap(9, core=3, rule="plain", start="left-top", steps=True),
        ),
        ("mols --order 12 --squares 3", lambda: construct.mols(12, squares=3)),
        ("mols --order 7 --self-orthogonal", lambda: construct.mols(7, self_orthogonal=True)),
        ("latin --order 7 --diagonal --seed 3", lambda: construct.latin(7, diagonal=True, seed=3)),
        ("sudoku --order 6 --box 3x2 --limit 3", lambda: construct.sudoku(6, box=(3, 2), limit=3)),
        ("multimagic --order 17 --seed 1", lambda: construct.multimagic(17, seed=1)),
        ("multimagic --order 9 --sudoku", lambda: construct.multimagic(9, sudoku=True)),
        (
            "multimagic --numbers 0..48 --degree 1 --given 5,.,7",
            lambda: construct.multimagic(numbers=range(49), degree=1, given=[5, None, 7]),
        ),
        ("inflation --order 16 --diagonal", lambda: construct.inflation(16, diagonal=True)),
    ],
)
def test_a_construction_gives_the_squares_of_the_command(line, build):
    assert bimagic.write(build()) == command(f"construct {line}").stdout != ""


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("pairs --sudoku --given-a boyer-a", lambda: search.pairs(sudoku=True, given_a="boyer-a")),
        (
            "pairs --order 8 --nets --limit 5 --seed 2",
            lambda: search.pairs(8, nets=True, limit=5, seed=2),
        ),
        ("squares --numbers 3..11", lambda: search.squares(numbers="3..11")),
        (
            "squares --order 4 --given 16,.,2 --require not-associative",
            lambda: search.squares(4, given=[16, None, 2], require="not-associative"),
        ),
        (
            "squares --order 4 --up-to essential --shard 0/3",
            lambda: search.squares(4, up_to="essential", shard=(0, 3)),
        ),
        ("series --order 5 --latin", lambda: search.series(5, latin=True)),
        (
            "quadrants --group 11 --row-grid quadrant-group11-row",
            lambda: search.quadrants(group=11, row_grid="quadrant-group11-row"),
        ),
        ("latin --order 4 --box 2x2 --diagonal", lambda: search.latin(4, box="2x2", diagonal=True)),
        ("transversals boyer-a --diagonal", lambda: search.transversals("boyer-a", diagonal=True)),
        ("mates latin-10-knuth", lambda: search.mates("latin-10-knuth")),
    ],
)
def test_a_search_gives_the_results_of_the_command(line, question):
    lines = command(f"search {line} --to line").stdout.splitlines()
    expected = [[int(word) for word in line.split()] for line in lines]
    array = question().array()
    assert array.reshape(len(array), -1).tolist() == expected != []
    assert [list(found) for found in question()] == array.tolist()


def test_the_words_for_latin_squares() -> None:
    square = construct.build(6, require="row-complete")
    assert bimagic.transform(square, "transpose") == square
    assert bimagic.verify("latin-10-knuth")["transversals"] == 808
    assert search.latin(5, require="reduced").count() == 56


def test_a_verdict_has_the_findings_of_the_command():
    findings = json.loads(command("verify boyer-square --json").stdout)
    del findings["required"]
    del findings["mutually-orthogonal"], findings["witnesses"]["mutually-orthogonal"]
    verdict = bimagic.verify("boyer-square")
    assert (
        dict(verdict) == findings and repr(verdict) + "\n" == command("verify boyer-square").stdout
    )
    assert verdict.bimagic_exchanged and verdict["a"] == bimagic.famous("boyer-a")
    assert bimagic.verify("boyer-a").degree == math.inf
    assert not hasattr(verdict, "bimagik")
    with pytest.raises(TypeError):
        bool(verdict)


def test_findings_make_a_frame_with_the_columns_of_the_command():
    squares = search.squares(4, limit=220)
    frame = pd.DataFrame(squares.findings())
    rows = list(
        csv.DictReader(command("verify - --csv", bimagic.write(squares)).stdout.splitlines())
    )
    assert frame.equals(pd.DataFrame(bimagic.verify_all(squares.array())))
    assert (frame["associative"].dtype, frame["s1"].dtype) == (bool, "int64")
    for name in "associative", "broken-diagonal-degree", "limit":
        assert [str(value).lower() for value in frame[name]] == [row[name].lower() for row in rows]


def test_check_names_the_grid_and_the_witness():
    with pytest.raises(
        bimagic.CheckError, match="grid 2: not bimagic: the squares in row 1"
    ) as error:
        bimagic.check(["boyer-square", "durer"], "normal,bimagic")
    assert error.value.index == 1


def test_check_wants_distinct_entries_but_a_finding_does_not():
    with pytest.raises(bimagic.CheckError, match="not distinct"):
        bimagic.check("boyer-a", "bimagic")
    bimagic.check("boyer-a", "bimagic,latin")
    assert bimagic.verify("boyer-a").why_not("bimagic") is None


def test_what_changes_the_meaning_of_a_count_is_a_warning():
    for call in [
        lambda: bimagic.identify("boyer-a"),
        lambda: bimagic.unique("boyer-a", up_to="main-class"),
        lambda: bimagic.tally("boyer-a", "order", up_to="main-class"),
        lambda: search.latin(4, diagonal=True, up_to="main-class").count(),
    ]:
        with pytest.warns(bimagic.BimagicWarning, match="keeps the diagonals"):
            call()
    with pytest.warns(bimagic.BimagicWarning, match="may differ within a class"):
        search.squares(4, up_to="essential").tally("pandiagonal")


def test_labels_name_the_panels():
    svg = bimagic.draw("boyer-a", "boyer-b", labels=["High", "Low"]).render("svg").decode()
    assert "\nHigh\n" in svg and "\nLow\n" in svg and "(a)" not in svg
    with pytest.raises(bimagic.InputError, match="3 labels for 2 panels"):
        bimagic.draw("boyer-a", "boyer-b", labels=list("abc"))


def test_draw_shows_the_cells_of_a_property():
    svg = bimagic.draw("franklin-8", show="bent_diagonals", box=(4, 4)).render("svg").decode()
    assert "Bent diagonals pointing down" in svg


def test_identify_finds_a_square_among_others():
    found = bimagic.identify("durer", against=search.squares(4, up_to="rotation"))
    assert (found.matches, found.compared, found.famous) == (4, 880, "durer")
    assert found.key == json.loads(command("identify durer --json").stdout)["key"]
    assert bimagic.identify(found.form).key == found.key
    assert len(bimagic.unique(search.squares(4), up_to="essential")) == 220
    assert len(bimagic.identify_set(construct.mols(5)).form) == 4


def test_a_tally_is_the_same_from_a_search_an_array_and_a_folder(tmp_path):
    squares, by = search.squares(4), "pandiagonal,associative"
    assert squares.report(tmp_path / "all", columns="key").count == 7040
    expected = {(False, False): 6272, (False, True): 384, (True, False): 384}
    for tally in (
        squares.tally(by),
        bimagic.tally(squares.array(), by),
        bimagic.tally(tmp_path / "all", by),
    ):
        assert dict(tally) == expected and not tally.partial
    tally.report(tmp_path / "tally")
    assert (tmp_path / "tally/cross-table.tex").read_text() == tally.to_latex(cross=True)
    assert pd.DataFrame(tally.table())["count"].sum() == tally.total == 7040


def test_shards_merge(tmp_path):
    for shard in range(2):
        search.squares(4, shard=(shard, 2)).report(tmp_path / str(shard), count=True)
    assert bimagic.merge([tmp_path / "0", tmp_path / "1"], tmp_path / "all").count == 7040
    with pytest.raises(bimagic.FileError, match="another search"):
        search.squares(3).report(tmp_path / "0")


def test_a_drawing_is_that_of_the_command(tmp_path):
    command(f"draw boyer-a boyer-b --with-square --highlight 1,2 --out {tmp_path}/a.pdf")
    bimagic.draw("boyer-a", "boyer-b", with_square=True, highlight=[(0, 1)], out=tmp_path / "b.pdf")
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    assert bimagic.draw([[1, None], [None, 1]]).render("svg").count(b"<text") == 2


def test_a_notebook_gets_pictures_and_tables():
    assert "20,049" in bimagic.famous("boyer-square")._repr_svg_()
    assert "B, lower right" in bimagic.split("boyer-square")._repr_svg_()
    assert ">S1 = 15</td>" in bimagic.verify("lo-shu")._repr_html_()
    assert ">2 7 6\n9 5 1\n4 3 8\n" in bimagic.identify("lo-shu")._repr_html_()
    assert ">magic=true</th>" in bimagic.tally("lo-shu", "order,magic")._repr_html_()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: construct.mols(6), bimagic.ImpossibleError, "cannot exist"),
        (lambda: construct.multimagic(5), bimagic.ImpossibleError, "cannot exist"),
        (lambda: bimagic.combine("boyer-a", "boyer-a"), bimagic.ImpossibleError, "repeat"),
        (lambda: construct.mols(10, squares=3), bimagic.NoConstructionError, "no construction"),
        (lambda: construct.coxeter(0), bimagic.InputError, "order"),
        (lambda: construct.magic(-3), bimagic.InputError, "`order`"),
        (lambda: construct.magic(3.0), bimagic.InputError, "`order`"),
        (lambda: construct.l_leap(5, rule="zig"), bimagic.InputError, "plain, cross"),
        (
            lambda: construct.multimagic(56, degree=4, time_limit=0.01),
            bimagic.IncompleteError,
            "stopped",
        ),
        (lambda: search.squares(7).count(), bimagic.OutOfReachError, "`time_limit`"),
        (lambda: search.pairs(9, require="afine"), bimagic.InputError, "not a property"),
        (lambda: search.pairs().count(), bimagic.InputError, "`order`"),
        (lambda: search.series(3).tally("magic"), bimagic.InputError, "series"),
        (lambda: search.mates("lo-shu"), bimagic.InputError, "not a Latin square"),
        (lambda: search.squares(numbers=range(10**12)), bimagic.InputError, "`numbers`"),
        (lambda: bimagic.famous("franklin"), bimagic.InputError, "franklin-8"),
        (lambda: bimagic.verify(["lo-shu", "durer"]), bimagic.InputError, "verify_all"),
        (lambda: bimagic.draw("lo-shu", "durer"), bimagic.InputError, "`panels`"),
        (
            lambda: bimagic.draw("durer", show="pandiagonal", plain=True, labels=["a"]),
            bimagic.InputError,
            "`with_square`, `heat_map`, `degree` and `labels`",
        ),
        (lambda: bimagic.write("durer", "oa"), bimagic.InputError, 'or `format="line"`'),
        (lambda: construct.multimagic(16, given=[300]), bimagic.InputError, "`numbers` sets them"),
        (
            lambda: construct.build(6, require="row-degree:2"),
            bimagic.NoConstructionError,
            "with `time_limit`",
        ),
        (
            lambda: search.pairs(8, nets=True).classes("essential"),
            bimagic.OutOfReachError,
            "without `nets`",
        ),
        (lambda: bimagic.read("my --old file.txt"), bimagic.MissingFileError, "my --old file.txt"),
        (
            lambda: bimagic.draw("lo-shu", out="/no/such/a.png"),
            bimagic.MissingFileError,
            "cannot write",
        ),
    ],
)
def test_an_error_says_which_kind_it_is(call, error, words):
    with pytest.raises(bimagic.BimagicError) as raised:
        call()
    assert type(raised.value) is error and words in str(raised.value)


def test_the_command_keeps_its_exit_codes():
    lines = [
        "--version",
        "verify durer --require bimagic",
        "verify nothing",
        "search squares --order 6 --count --time-limit 0.1",
    ]
    assert [command(line).returncode for line in lines] == [0, 1, 2, 3]
    assert command("--version").stdout == f"bimagic {bimagic.__version__}\n"


def test_one_call_builds_any_properties_as_a_search_with_a_limit_does():
    squares = construct.build(16, require="bimagic,pandiagonal", seed=3, limit=2)
    assert all(bimagic.verify(square).pandiagonal for square in squares)
    found = search.squares(16, degree=2, require="pandiagonal", seed=3, limit=2)
    assert [square.tolist() for square in found] == [square.tolist() for square in squares]
    assert "first  inflation" in construct.plan(20, require="bimagic,latin-pair").explain()
    with pytest.raises(bimagic.ImpossibleError):
        construct.build(14, require="bimagic,latin-pair")
