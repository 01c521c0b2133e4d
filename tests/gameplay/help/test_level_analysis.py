"""The background analysis of a level when it opens."""

import pytest

from game.gameplay.campaign import load_worlds
from game.gameplay.help.level_analysis import LevelAnalysis
from game.runtime import jit, jobs


@pytest.mark.parametrize("world", load_worlds(), ids=lambda world: world.id)
def test_the_analysis_of_a_campaign_level_never_waits_for_a_cold_compiler(monkeypatch, world):
    def record_blocking_compile(kernel, work, args):
        if compile_if_worthwhile(kernel, work, args):
            blocked_kernels.append(kernel._function.__name__)

    blocked_kernels, compile_if_worthwhile = [], jit.Kernel._compile_if_worthwhile
    monkeypatch.setattr(jit.Kernel, "_compiled", property(lambda _kernel: {}), raising=False)
    monkeypatch.setattr(jit.Kernel, "_all_interpreted_work", jit.COMPILE_THRESHOLD)
    monkeypatch.setattr(jit.Kernel, "_compile", lambda kernel, _args: kernel._interpret)
    monkeypatch.setattr(jit.Kernel, "_compile_if_worthwhile", record_blocking_compile)
    for level in world.levels:
        analysis = LevelAnalysis(level.maze)
        analysis.wait(gems=True)
        assert analysis.par, level.name
        assert not blocked_kernels, level.name
    for job in jobs.list_running_jobs():
        job.join()
