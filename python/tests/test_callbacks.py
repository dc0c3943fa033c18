import threading
import traceback

import pytest
import sympy
import walkplot
from walkplot import Walk


def test_functions_make_published_walks():
    walk = Walk(where=lambda to: sympy.divisor_count(to.n) != sympy.divisor_count(to.cur), steps=300)
    assert walk.terms == Walk("A346429", steps=300).terms
    king = Walk(moves="king", rank=lambda to: -sympy.divisor_count(to.n))
    assert (len(king.terms), king.terms[-1]) == (1785, 1478)


@pytest.mark.parametrize("name", ["n", "x", "y", "cur", "dx", "dy", "step", "prev", "visits"])
def test_an_attribute_means_what_it_does_in_an_expression(name):
    keys = {"moves": "king", "max_visits": "any", "steps": 200}
    by_function = Walk(rank=lambda to: (getattr(to, name) + 1) * to.n % 11, **keys)
    assert by_function.terms == Walk(rank=f"({name} + 1) * n % 11", **keys).terms


def test_a_list_mixes_expressions_and_functions():
    mixed = Walk(moves="king", where=[lambda to: to.n % 7, "n % 5"], rank=["n % 2", lambda to: -to.n], steps=99)
    assert mixed.terms == Walk(moves="king", where="n % 7 && n % 5", rank="n % 2, -n", steps=99).terms


def test_a_function_replaces_the_rule_of_a_named_walk():
    walk = Walk("A346429", where=lambda to: True, steps=8)
    assert walk.terms == [1, 2, 3, 4, 5, 6, 7, 8, 9]
    assert walk.facts["walk"] is None


@pytest.mark.parametrize("key", ["where", "rank"])
@pytest.mark.parametrize("kind", [ZeroDivisionError, StopIteration, SystemExit])
def test_an_exception_reaches_the_caller_unchanged_and_ends_the_calls(key, kind):
    exception = kind("mine")
    late_calls = []

    def fail(to):
        if to.step >= 50:
            late_calls.append(to)
            raise exception
        return 1

    with pytest.raises(kind) as caught:
        Walk(moves="king", steps="all", **{key: fail})
    assert caught.value is exception
    assert traceback.extract_tb(exception.__traceback__)[-1].name == "fail"
    assert len(late_calls) == 1


def test_an_exception_while_a_story_is_drawn_leaves_no_file(folder):
    answers = {"rank": 0}
    walk = Walk(moves="knight", rank=lambda to: answers["rank"], steps=20)
    answers.clear()
    with pytest.raises(KeyError):
        walk.save("story.gif", camera="story", size=300)
    assert list(folder.iterdir()) == []
    walk.save("still.png")


@pytest.mark.parametrize(("rank", "words"), [(0.5, "0.5"), (None, "None"), ((1, 2), "list"), (2**64, "64 bits")])
def test_a_rank_must_be_an_integer(rank, words):
    with pytest.raises(walkplot.Error, match=words):
        Walk(moves="king", rank=lambda to: rank)


def test_a_long_walk_is_computed_once_and_on_the_callers_thread():
    threads = []
    walk = Walk(where=lambda to: threads.append(threading.get_ident()) is None, steps=50_000)
    assert set(threads) == {threading.get_ident()}
    threads.clear()
    for name in ("a.png", "a.gif", "a.txt"):
        walk.save(name, size=200)
    assert (len(walk.terms), len(walk.points), walk.facts["steps"]) == (50_001, 50_001, 50_000)
    assert threads == []


@pytest.mark.parametrize("name", ["a.toml", "a.gp"])
def test_a_function_cannot_be_stored(name):
    with pytest.raises(walkplot.Error, match="closure"):
        Walk(where=lambda to: True, steps=9).save(name)
