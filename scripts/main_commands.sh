#!/usr/bin/env bash
# Runs the main commands in the current folder, with whichever jackblack-db and python are on PATH.
set -euo pipefail
run() { jackblack-db "$@" > output.txt 2> errors.txt || { cat errors.txt; echo "Failed: $*"; exit 1; }; }

run simulate --trials 1000 --seed 1
run simulate --trials 1000 --seed 1 --symbols uniform
for game in war blackjack mahjong doudizhu; do
    run "$game" simulate --trials 2
    run report latest --format html
    run compare --game "$game" --by seat
done
run blackjack simulate --table classroom
run mahjong simulate --play-out yes
run tournament greedy random random --game doudizhu --bidding yes --trials 2
run tournaments tables latest
mkdir -p class/submission_1
echo "submission_1: {':submitters': [{':name': Ann}]}" > class/submission_metadata.yml
jackblack-db simulate --db :memory: > class/submission_1/output.txt
run check class --feedback feedback
run game new kuhn --output kuhn.py
printf '%s\n' 'import numba' '@numba.njit(cache=True)' 'def first(): return 0' \
    'def decide(view): return view.legal[first()]' > compiled.py
run game simulate kuhn.py --bet 2 --player Player1=compiled.py --trials 30
run game sweep kuhn.py --vary Player2=random,honest --rotate-seats --trials 30
run tournament compiled.py honest random --game-file kuhn.py --trials 30 --format html
run compare 1 2 --format html
run list
run history Dealer
run odds --format html
run sweep --vary Dealer=24-26 --format html
run runs --where "rounds > 1"
run export latest --format parquet --output exported
run merge jackblack.db --db other.db
run delete 1 --yes
run verify --game-file kuhn.py
run db compact

python - <<'PYTHON'
from urllib.request import ProxyHandler, build_opener

from distributed import LocalCluster

import jackblack_db as jb

with LocalCluster(n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None) as cluster:
    setup = jb.jackblack_setup(trials=5)
    jb.sweep(jb.open(), setup, {"Dealer": [25]}, scheduler=cluster.scheduler_address)

env = jb.gymnasium_env(jb.blackjack_setup(rounds=1))
env.reset()
env.step(0)
env.store(jb.open())
jb.pettingzoo_env(jb.jackblack_setup()).reset()
jb.runs(jb.open()).to_pandas()


def visit(address):
    for page in ("", "report/run:2", "jackblack/runs"):
        build_opener(ProxyHandler({})).open(f"{address}/{page}", timeout=60).close()
    raise SystemExit


jb.browse(jb.open(), 0, visit)
PYTHON
