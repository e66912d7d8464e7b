"""Dou Dizhu's loop."""

import jackblack_db as api
from jackblack_db.engine.registry import game_named


def test_dou_dizhus_loop_plays_as_the_engine_does():
    for policies in (["greedy"] * 3, ["random"] * 3, ["greedy", "random", "greedy"]):
        setup = api.doudizhu_setup(dict(zip("ABC", policies, strict=True)), seed=2**40)
        counter, pieces = game_named("doudizhu").engine.counter, [range(50), range(50, 120)]
        assert counter([setup], True)(pieces) == counter([setup], False)(pieces)
