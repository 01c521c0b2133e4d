import json

import pytest

from game.cli import main
from game.maze import limits


def run_check(tmp_path, capsys, rows, settings=""):
    path = tmp_path / "level.toml"
    path.write_text(f"format = 2\n{settings}\ngrid = '''\n{rows}\n'''\n")
    status = main(["check", str(path), "--json"])
    return status, json.loads(capsys.readouterr().out)


def test_the_new_figures(tmp_path, capsys):
    status, report = run_check(tmp_path, capsys, "*.S.E")
    assert (status, report["par"], report["gem_par"], report["luck"]) == (0, 2, 6, 1)


def test_what_is_too_large_to_check_is_null_and_bad_input(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TABLE_BYTES", 2**15)
    rows = "S......\n~......\n" + ".......\n" * 4 + "......E"
    status, report = run_check(tmp_path, capsys, rows, "taut = true")
    assert (status, report["solvable"], report["traps"], report["luck"]) == (2, None, None, None)


@pytest.mark.parametrize(("limit", "rows"), [("MAX_STATES", "SaAE"), ("MAX_TAUT_TILES", "S..E")])
def test_a_level_over_the_limits_is_bad_input(tmp_path, capsys, monkeypatch, limit, rows):
    monkeypatch.setattr(limits, limit, 3)
    status, report = run_check(tmp_path, capsys, rows, "taut = true")
    assert (status, report["solvable"]) == (2, None)
