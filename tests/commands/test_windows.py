"""The command line on Windows: wildcard expansion and the windowed executable."""

import json

import pytest

from game import cli


@pytest.fixture
def mazes(clew, tmp_path, monkeypatch):
    monkeypatch.setattr("game.runtime.system.WINDOWS", True)
    (tmp_path / "set [1]").mkdir()
    for name, row in [("a.txt", "S.E"), ("B.txt", "S..E"), ("c.dat", "S.*E")]:
        (tmp_path / "set [1]" / name).write_text(f"{row}\n{'.' * len(row)}")


@pytest.mark.usefixtures("mazes")
class TestWildcards:
    def test_a_pattern_expands_to_the_matching_files_in_order(self, clew):
        expanded = clew(["solve", "set [1]/*.txt", "--json"])
        named = clew(["solve", "set [1]/a.txt", "set [1]/B.txt", "--json"])
        assert expanded[0] == 0
        assert expanded[1].replace("\\\\", "/") == named[1]

    def test_answers_are_expanded_too(self, clew, tmp_path):
        (tmp_path / "ann.ans").write_text("RR")
        (tmp_path / "bo.ans").write_text("DRRU")
        _, output, _ = clew(["mark", "set [1]/a.*", "*.ans", "--json"])
        verdicts = [json.loads(line)["verdict"] for line in output.splitlines()]
        assert verdicts == ["shortest", "valid"]

    def test_an_option_value_is_not_expanded(self, clew):
        status, output, _ = clew(["solve", "set [1]/?.dat", "--wall", "*"])
        assert (status, "BFS: 5 steps" in output) == (0, True)

    def test_no_match_and_too_many_are_explained(self, clew):
        assert "no such file" in clew("solve *.toml")[2]
        assert "matches 2 files" in clew(["play", "set [1]/*.txt"])[2]


def test_the_windowed_executable_shows_an_error_in_a_message_box(monkeypatch, tmp_path):
    boxes = []
    monkeypatch.setattr("pygame.display.message_box", lambda _, text, **__: boxes.append(text))
    monkeypatch.setattr("sys.argv", ["Play Clew", str(tmp_path / "lost.toml")])
    assert cli.main_without_console() == 2
    assert ["no such file" in text for text in boxes] == [True]
