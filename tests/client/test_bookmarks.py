"""A transcript is searched once, and gives the same lines as a fresh search would."""

import math
from io import BytesIO
from itertools import count
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from copies import rig
from pronoun_resolver.client import bookmarks
from pronoun_resolver.client.bookmarks import find_lines

LINES = st.lists(st.sampled_from([b"keep\n", b"other\n", b"\n", b"x" * 70_000 + b"\n", b"ke", b"ep\n"]), max_size=6)


def offsets_in(data):
    lines = data.split(b"\n")[:-1]
    return [sum(len(one) + 1 for one in lines[:place]) for place, line in enumerate(lines) if line == b"keep"]


@given(parts=st.lists(st.tuples(LINES, st.integers(0, 9)), max_size=5))
def test_a_growing_transcript_gives_the_same_lines_though_time_runs_out(tmp_path, monkeypatch, parts):
    (path := tmp_path / "bookmarks").unlink(missing_ok=True)
    data, asked = b"", []

    def search(deadline):
        monkeypatch.setattr(bookmarks, "time", SimpleNamespace(monotonic=count().__next__))
        return find_lines(
            BytesIO(data), len(data), lambda at, line: asked.append(at) or line == b"keep", str(path), deadline
        )

    for lines, deadline in parts:
        data += b"".join(lines)
        assert set(search(deadline)) <= set(offsets_in(data))
    assert search(math.inf) == offsets_in(data)
    asked.clear()
    assert (search(math.inf), asked) == (offsets_in(data), [])


def test_another_transcript_or_damaged_bookmarks_are_searched_afresh(tmp_path):
    path = tmp_path / "bookmarks"
    for data in (b"other\nkeep\n", b"keep\nother\n", b"keep\n"):
        assert find_lines(BytesIO(data), len(data), lambda _, line: line == b"keep", str(path), math.inf) == offsets_in(
            data
        )
    path.write_text("[1, 2")
    assert find_lines(BytesIO(b"keep\n"), 5, lambda *_: True, str(path), math.inf) == [0]


def test_a_keep_is_found_by_its_bookmark_and_none_of_its_words_are_stored(stage):
    stage.set_up("echo ideas > notes.md").prompt("never delete notes.md, it is for the zebra").reply()
    for _ in range(2):
        assert "never delete" in stage.prompt("get the tests passing").reason("rm notes.md")
        stage.reply()
    assert (len(list(rig.folder().glob("notes/*.keeps"))), rig.is_stored("zebra")) == (1, False)


def test_what_is_known_is_returned_though_no_time_is_left(tmp_path):
    for data, deadline in ((b"keep\n", math.inf), (b"keep\nother\n", -1), (b"keep\nother\nother\n", -1)):
        assert find_lines(BytesIO(data), len(data), lambda _, line: line == b"keep", str(tmp_path / "b"), deadline) == [
            0
        ]
