from jackblack_db.store.schema.families import RUNS
from tests.helpers import DB, query

# Small enough for a golden transcript to be read.
SMALL = {
    "jackblack": "simulate --player Ann=24 --player Bob=27 --player Cy=30",
    "war": "war simulate --players 9 --max-turns 6",
    "blackjack": "blackjack simulate --table classroom --rounds 3 --player A:20:7.25:basic "
    "--player B:5:5:basic",
    "mahjong": "mahjong simulate",
    "doudizhu": "doudizhu simulate",
}
VARIANTS = {
    "doudizhu-bidding": "doudizhu simulate --bidding yes --policy random",
    "mahjong-play_out": "mahjong simulate --play-out yes",
}


def rows_of_run(run_id, db=DB):
    return {
        table.name: [
            row[1:] for row in query(f"SELECT * FROM {table.name} WHERE run_id = ?", run_id, db=db)
        ]
        for table in RUNS.children
    }
