import csv
import json
import multiprocessing
import re
import sys
from pathlib import Path

import numpy
import pytest
import walkplot
from PIL import Image
from walkplot import Walk


def test_the_trapped_knight_has_its_published_terms():
    walk = Walk("A316667")
    assert walk.terms[:10] == [1, 10, 3, 6, 9, 4, 7, 2, 5, 8]
    assert (len(walk.terms), walk.terms[-1]) == (2016, 2084)
    assert walk.gave_up is None
    assert repr(walk) == "<walkplot.Walk A316667: 2015 steps>"


@pytest.mark.parametrize(
    ("keys", "flags"),
    [
        ({"steps": 1e3}, "--steps 1000"),
        ({"moves": "knight", "walkers": 3, "steps": numpy.int64(90)}, "--moves knight --walkers 3 --steps 90"),
        ({"where": ["n%2", "n%3"], "rank": None, "steps": 50}, "--where n%2 --where n%3 --steps 50"),
        ({"def_": "f(k)=k%3", "turn": "f(step)", "steps": 50}, "--def f(k)=k%3 --turn f(step) --steps 50"),
        ({"place": "knight", "walkers": 2, "squares": 400}, "--place knight --walkers 2 --squares 400"),
        ({"walk": "A274640", "squares": 400}, "--walk A274640 --squares 400"),
        ({"steps": 99, "colour_by": "n", "legend": True}, "--steps 99 --colour-by n --legend"),
    ],
)
def test_every_kind_of_rule_gives_the_files_of_the_command(command, keys, flags):
    walk = Walk(**keys)
    extensions = ["png", "svg", "txt", "csv", "toml", "json"]
    for extension in extensions:
        command(*flags.split(), f"command.{extension}")
        walk.save(f"module.{extension}")
        assert Path(f"module.{extension}").read_bytes() == Path(f"command.{extension}").read_bytes(), extension
    assert walk._repr_png_() == Path("command.png").read_bytes()
    assert walk.facts == json.loads(Path("command.json").read_text())
    assert walk.terms == [int(line.split()[1]) for line in Path("command.txt").read_text().splitlines()]
    rows = csv.DictReader(Path("command.csv").read_text().splitlines())
    assert walk.points == [(int(row["x"]), int(row["y"])) for row in rows]


@pytest.mark.parametrize(("kind", "keys"), [("board", {"squares": 100}), ("graph", {"steps": 100})])
def test_boards_and_graphs_are_those_of_the_command(command, kind, keys):
    command(kind, *(f"--{key}={value}" for key, value in keys.items()), "command.png")
    assert Walk(kind=kind, **keys)._repr_png_() == Path("command.png").read_bytes()


def test_the_points_of_a_board_are_the_squares_that_pass():
    board = Walk(kind="board", where="isprime(n)", squares=9)
    assert (board.terms, board.points) == ([2, 3, 5, 7], [(1, 0), (1, 1), (-1, 1), (-1, -1)])


def test_a_look_applies_to_one_file(command):
    walk = Walk(steps=200)
    walk.save(Path("a.gif"), camera="grow", size="320x240", frames=7, mark=["n==9", "n==44"])
    command(*"--steps 200 --camera grow --size 320x240 --frames 7 --mark n==9 --mark n==44 b.gif".split())
    assert Path("a.gif").read_bytes() == Path("b.gif").read_bytes()
    walk.save("plain", format="png")
    assert Image.open("a.gif").size == (320, 240)
    assert Path("plain").read_bytes() == Walk(steps=200)._repr_png_()


def test_points_come_from_any_iterable_of_pairs():
    points = [(0, 0), (2, -1), (1, 1)]
    for given in (points, iter(points), numpy.array(points)):
        walk = Walk.from_points(given)
        assert (walk.terms, walk.points) == ([1, 10, 3], points)
    assert Walk.from_points(points, first=0).terms == [0, 9, 2]


@pytest.mark.parametrize("point", [(0.5, 1), (1, 2, 3), (2**40, 0)])
def test_a_bad_point_is_named(point):
    with pytest.raises(walkplot.Error, match=r"points\[1\]"):
        Walk.from_points([(0, 0), point])


def test_a_users_file_is_replaced_only_by_force(folder):
    walk = Walk(steps=9)
    for name in ("mine.png", "mine.txt"):
        Path(name).write_text("mine")
        with pytest.raises(walkplot.Error, match="force=True"):
            walk.save(name)
        assert Path(name).read_text() == "mine"
        walk.save(name, force=True)
    walk.save("mine.png", size="50x50")
    assert Image.open("mine.png").size == (50, 50)
    assert sorted(path.name for path in folder.iterdir()) == ["mine.png", "mine.txt"]


def test_an_input_is_never_replaced(folder, monkeypatch):
    Path("in.csv").write_text("a,b,c\n1,7,7\n10,7,7\n3,7,7\n")
    walk = Walk(from_="in.csv", from_column="a")
    assert walk.terms == [1, 10, 3]
    monkeypatch.chdir(folder.parent)
    with pytest.raises(walkplot.Error, match="is an input"):
        walk.save(folder / "in.csv", force=True)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"max_visits": "some"}, "max_visits: "),
        ({"def_": "3"}, "def_: "),
        ({"colour_bi": "n"}, "color_by"),
        ({"steps": 3, "terms": 3}, "steps cannot be used with terms"),
        ({"size": 99, "scale": 2}, 'camera="follow"'),
        ({"size": (400, 300)}, "size: (400, 300) is not a string or a number"),
        ({"colors": ["red", "blue"]}, "colors: it takes one value"),
        ({"title": "\udcff"}, "title: "),
        ({"term": len}, "only where and rank take a function"),
        ({"rank": [len, "n"]}, "an expression cannot follow a function"),
        ({"fill": 0, "where": len}, "a closure"),
        ({"from_column": "a"}, "without from_"),
        ({"from_": "missing.txt"}, "missing.txt: cannot be read"),
        ({"walk": "A000000"}, "A000000"),
    ],
)
def test_errors_name_keywords_and_not_flags(keys, words):
    with pytest.raises(walkplot.Error, match=re.escape(words)) as caught:
        Walk(**keys)
    assert "--" not in str(caught.value)


@pytest.mark.parametrize("look", [{"steps": 5}, {"where": len}, {"size": "huge"}, {"format": "doc"}])
def test_a_bad_look_leaves_no_file(folder, look):
    with pytest.raises(walkplot.Error):
        Walk(steps=9).save("a.png", **look)
    assert list(folder.iterdir()) == []


def test_a_warning_is_issued_once_and_points_at_the_caller():
    with pytest.warns(walkplot.WalkWarning, match="no term is listed") as caught:
        walk = Walk(steps=9, select="n < 0")
        walk.save("a.png")
    assert [warning.filename for warning in caught] == [__file__]
    assert walk.notes == ["no term is listed."]


def test_a_walk_that_gives_up_keeps_its_steps():
    with pytest.warns(walkplot.WalkWarning, match="gave up"):
        walk = Walk(where=lambda to: to.n < 5, search_limit=1000)
    assert walk.terms == [1, 2, 3, 4]
    assert "search_limit" in walk.gave_up


def draw(steps):
    return Walk(steps=steps)._repr_png_()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
def test_a_forked_process_can_draw():
    expected = draw(5000)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(draw, [5000]).get(timeout=120) == expected
