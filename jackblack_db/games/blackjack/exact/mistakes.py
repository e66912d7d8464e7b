"""What a chart, or a stored run, plays wrongly, and what that costs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import sqrt
from typing import NamedTuple, TypedDict, cast

from sqlalchemy import Connection, func, select

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import DamagedError, InputError
from jackblack_db.core.pages import Page, Section
from jackblack_db.core.runs import Code, Player, Run, Setup, has_own_strategy, run_title, setting
from jackblack_db.core.text import counted
from jackblack_db.games.blackjack.charts.chart import (
    CHART_ROWS,
    CODES,
    UPCARDS,
    ChartRow,
    StrategyChart,
    allowed_code,
    built_in_chart,
    card_name,
    cells_of,
    index_of,
    points_for,
    row_name,
)
from jackblack_db.games.blackjack.exact.advice import Adviser, Choice
from jackblack_db.games.blackjack.exact.odds import chart_grid, chart_of
from jackblack_db.games.blackjack.exact.solver import (
    DealerHands,
    PlayerHands,
    chart_policy,
    exact_return,
    full_shoe,
    solvable_table,
)
from jackblack_db.games.blackjack.play.engine import BlackjackView, SessionRunner
from jackblack_db.games.blackjack.play.seats import COUNTS_PER_SEAT, NET
from jackblack_db.games.blackjack.play.stored_rounds import stored_decisions
from jackblack_db.games.blackjack.play.table import (
    MOVE_NAMES,
    MOVES_BY_NAME,
    SPLIT,
    SURRENDER,
    TableRules,
    is_surrender_before_peek,
    points_of,
)
from jackblack_db.games.blackjack.players import INSURING, STAKING, is_card_counter
from jackblack_db.games.blackjack.rules import Rules, table_text
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import find_run
from jackblack_db.store.schema.game_models import BlackjackBetRow as BetRow

_ROUNDING_NOISE = 1e-13
_LOWEST_HARD_AFTER_SOFT = 11

_ROUNDS_BETWEEN_REPORTS = 2_000
_USUAL_DEVIATION_IN_BETS = 1.1
_MOST_ROWS, _MOST_ROUNDS_NAMED = 20, 3


class ChartMistake(TypedDict):
    """A cell that differs from basic. Its `cost` is for each round, as a share of the first bet."""

    hand: str
    dealer: str
    played: str
    best: str
    cost: float
    played_code: str
    best_code: str


def blackjack_mistakes(setup: Setup, *, progress: Progress = ignore_progress) -> list[ChartMistake]:
    """Each cell in which the first player's chart plays differently from basic, the dearest first.

    The exact costs add up to the chart's loss against basic. One below 0 is a gain.
    """
    rules = Rules.read(setup.rules)
    chart = chart_of(setup.players[0], rules)
    found: list[ChartMistake] = []
    for done, upcard in enumerate(UPCARDS, 1):
        found += _mistakes_against(upcard, chart, rules)
        progress(done / len(UPCARDS))
    return sorted(found, key=lambda mistake: -mistake["cost"])


def _mistakes_against(upcard: int, chart: StrategyChart, rules: Rules) -> Iterator[ChartMistake]:
    """Turn basic into the chart one cell at a time, and solve it again after each.

    Hands come before those that they can become. So a cell is charged as often as this chart
    reaches it, with basic play after it, and no loss is charged twice.
    """
    basic, shoe = built_in_chart("basic", rules), full_shoe(rules.decks)
    cells, theirs = cells_of(basic, rules), cells_of(chart, rules)
    table, points = solvable_table(rules), points_for(upcard)
    dealer = DealerHands(table, points, shoe)

    def net() -> float:
        hands = PlayerHands(table, points, chart_policy(cells, points))
        return hands.net(dealer) * shoe[points] / shoe.total()

    before = net()
    for row in sorted(CHART_ROWS, key=_place_in_play):
        played = allowed_code(chart[row, upcard], row, upcard, rules)
        best = allowed_code(basic[row, upcard], row, upcard, rules)
        if played == best or (row.kind == "pair" and rules.split_hands == 1):
            continue
        cells[index_of(row, upcard)] = theirs[index_of(row, upcard)]
        after = net()
        cost, before = before - after, after
        if abs(cost) > _ROUNDING_NOISE:
            # Codes that begin alike differ only in what they fall back on, so that is spelled out.
            words = [CODES[code] for code in (played, best)]
            if played[0] != best[0]:
                words = [text.partition(",")[0] for text in words]
            yield ChartMistake(
                hand=row_name(row),
                dealer=card_name(upcard),
                played=words[0],
                best=words[1],
                cost=cost,
                played_code=played,
                best_code=best,
            )


def _place_in_play(row: ChartRow) -> tuple[int, int]:
    """A pair can become any hand, a low total can become soft, and a soft one high and hard."""
    kind = "high" if row.kind == "hard" and row.number >= _LOWEST_HARD_AFTER_SOFT else row.kind
    return ("pair", "hard", "soft", "high").index(kind), row.number


def chart_mistakes_page(setup: Setup, rows: Sequence[ChartMistake]) -> Page:
    rules, player = Rules.read(setup.rules), setup.players[0]
    name, total = setting(player, "strategy"), sum(row["cost"] for row in rows)
    basic = exact_return(built_in_chart("basic", rules), rules).net
    answer = f"{name} plays just as basic does at this table, for a return of {basic:+.4%}."
    notes = [table_text(rules, of_one_bet=True)]
    if rows:
        answer = (
            f"{name} differs from basic in {counted(len(rows), 'cell')}, for a total "
            f"{'cost' if total > 0 else 'gain'} of {abs(total):.4%} of the first bet. The "
            f"return is {basic - total:+.4%} instead of {basic:+.4%}."
        )
        notes.insert(
            0, "A cost is for each round played, so it allows for how seldom a hand comes."
        )
    if any(row["cost"] < 0 for row in rows):
        notes.insert(0, "A cost below 0 is a cell that beats basic at this very table.")
    cells = [(r["hand"], r["dealer"], r["played"], r["best"], f"{r['cost']:.5%}") for r in rows]
    columns = ["hand", "dealer", "played", "basic", "cost"]
    marks = {(r["hand"], r["dealer"]): f"Basic: {r['best']}. Cost: {r['cost']:.5%}." for r in rows}
    grid = chart_grid(player, rules)
    return Page(
        f"Blackjack: the mistakes of {name}",
        answer=answer,
        grid=grid._replace(title=f"{name}, with its mistakes outlined", marks=marks),
        sections=[Section("Each cell, the dearest first", columns, cells)] if rows else [],
        notes=notes,
    )


class RunMistake(TypedDict):
    """One wrong decision. Its `cost` is a share of that round's first bet."""

    name: str
    round_no: int
    cards: str
    hand: str
    dealer: str
    played: str
    best: str
    cost: float
    bet_cents: int


class PlayerReview(TypedDict):
    """A player's `net` is `expected` from basic play with their bets, less `cost`, plus `luck`.

    These are in money, not cents. `usual_luck` is about one standard deviation of that luck.
    """

    name: str
    decisions: int
    net: float
    expected: float
    cost: float
    luck: float
    usual_luck: float
    mistakes: list[RunMistake]


class RunReview(NamedTuple):
    """A stored `run`, and a review of each of its `players`."""

    run: Run
    players: list[PlayerReview]

    @property
    def mistakes(self) -> list[RunMistake]:
        """Everyone's mistakes, the dearest share of a bet first."""
        return sorted((m for p in self.players for m in p["mistakes"]), key=lambda m: -m["cost"])


def blackjack_review(
    database: Database, run: int | str = "latest", *, progress: Progress = ignore_progress
) -> RunReview:
    """Judge every decision of a stored run against basic, each as if from a full shoe."""
    with database.reading() as connection:
        found = find_run(connection, run)
        if found.game != "blackjack":
            raise InputError(f"Run {found.id} is of {found.game}, not Blackjack.")
        rules = replace(Rules.read(found.rules), misplays_pairs=False)
        judges, nets = _replayed(connection, found, rules, progress)
        stored = select(func.sum(BetRow.net_cents)).filter_by(run_id=found.id)
        if nets != connection.scalars(stored.group_by(BetRow.seat).order_by(BetRow.seat)).all():
            raise DamagedError(f"run {found.id}", "its decisions do not give its results")
    basic_return = exact_return(built_in_chart("basic", rules), rules).net
    return RunReview(
        found, [j.review(net, basic_return) for j, net in zip(judges, nets, strict=True)]
    )


def _replayed(
    connection: Connection, run: Run, rules: Rules, progress: Progress
) -> tuple[list["_Judge"], list[int]]:
    """Seat a judge for each player, and play the run again. Return them, and what each won."""
    adviser, judges, seated = Adviser(rules), [], []
    for seat, player in enumerate(run.players[:-1], 1):
        judges.append(_Judge(player.name, stored_decisions(connection, run, seat), rules, adviser))
        # These settings have the loop ask the judge for every bet, insurance and move.
        asked = {
            "bet": "0.01",
            "strategy": "its stored decisions",
            "sha256": "",
            STAKING: True,
            INSURING: True,
        }
        settings = {"bankroll": setting(player, "bankroll"), **asked}
        seated.append(Player(player.name, settings=settings, code=judges[-1].code))
    setup = Setup(
        run.game, rules.shoe(), [*seated, run.players[-1]], rules.stored(), run.seed, run.trials
    )
    runner = SessionRunner(setup, compiled=False)
    for done in runner.steps(range(run.trials), _ROUNDS_BETWEEN_REPORTS):
        progress(done / run.trials)
    return judges, [
        runner.seats.counts[seat * COUNTS_PER_SEAT + NET] for seat in range(len(judges))
    ]


class _Judge:
    """Repeats one seat's stored answers, and notes each that was a mistake."""

    def __init__(self, name: str, stored: Code, rules: Rules, adviser: Adviser) -> None:
        self._name, self._stored, self._adviser = name, stored, adviser
        self._table = TableRules.of(rules)
        self._mistakes: list[RunMistake] = []
        self._decisions, self._bets, self._squared_bets, self._hands = 0, 0.0, 0.0, 1
        self.code = Code(self._decide, self._bet, insure=self._insure)

    def _bet(self, view: BlackjackView) -> object:
        bet = cast(float, self._stored.bet(view)) if self._stored.bet else 0
        self._bets, self._squared_bets, self._hands = (
            self._bets + bet,
            self._squared_bets + bet**2,
            1,
        )
        return bet

    def _insure(self, view: BlackjackView) -> bool:
        insures = bool(self._stored.insure and self._stored.insure(view))
        if insures and view.bet:
            self._decisions += 1
            cost = -self._adviser.insurance_value(list(map(points_of, view.cards)))
            self._note(view, "insurance", "insure", "decline", cost)
        return insures

    def _decide(self, view: BlackjackView) -> object:
        answer = self._stored.decide(view)
        played, basic = MOVES_BY_NAME[str(answer)], MOVES_BY_NAME[view.basic]
        legal, cards = sum(map(MOVES_BY_NAME.__getitem__, view.legal)), map(points_of, view.cards)
        choice = Choice(tuple(cards), points_for(view.dealer_shows), legal, self._hands)
        if legal & SURRENDER and is_surrender_before_peek(self._table, choice.upcard):
            surrendered = played == SURRENDER
            played, verdict = self._adviser.judge_early_surrender(
                choice, basic, surrendered=surrendered
            )
        else:
            verdict = self._adviser.judge(choice, basic, played)
            self._hands += played == SPLIT
        if view.bet:
            self._decisions += 1
            moves = MOVE_NAMES[played], MOVE_NAMES[verdict.best]
            self._note(view, row_name(choice.row), *moves, verdict.cost)
        return answer

    def _note(self, view: BlackjackView, hand: str, played: str, best: str, cost: float) -> None:
        if cost > 0:
            self._mistakes.append(
                RunMistake(
                    name=self._name,
                    round_no=view.run_round_no or 0,
                    cards=" ".join(card.face for card in view.cards),
                    hand=hand,
                    dealer=card_name(view.dealer_shows),
                    played=played,
                    best=best,
                    cost=cost,
                    bet_cents=round(view.bet * 100),
                )
            )

    def review(self, net_cents: int, basic_return: float) -> PlayerReview:
        expected, cost = self._bets * basic_return, _in_money(self._mistakes)
        return PlayerReview(
            name=self._name,
            decisions=self._decisions,
            net=net_cents / 100,
            expected=expected,
            cost=cost,
            luck=net_cents / 100 - expected + cost,
            usual_luck=_USUAL_DEVIATION_IN_BETS * sqrt(self._squared_bets),
            mistakes=self._mistakes,
        )


def _in_money(mistakes: Sequence[RunMistake]) -> float:
    return sum(mistake["cost"] * mistake["bet_cents"] for mistake in mistakes) / 100


def review_page(review: RunReview) -> Page:
    run = review.run
    notes = ["A cost is what the move loses on average, whatever the cards then did."]
    if any(is_card_counter(player) or has_own_strategy(player) for player in run.players[:-1]):
        notes.append(
            "Each hand is judged as if from a full shoe. For a player who counts cards, a listed "
            "move may have been right, and what the count earned shows as luck."
        )
    worst = max(review.players, key=lambda player: player["cost"])
    sections = [_mistakes_section(player) for player in review.players if player["mistakes"]]
    if len(review.players) > 1:
        sections.insert(0, _players_section(review.players))
    return Page(
        run_title(run, "Blackjack mistakes"),
        {"seed": run.seed, "trials": run.trials},
        answer=_review_text(worst),
        sections=sections,
        notes=[*notes, table_text(Rules.read(run.rules))],
    )


def _players_section(players: Sequence[PlayerReview]) -> Section:
    rows = [
        (
            player["name"],
            f"{len(player['mistakes'])} of {player['decisions']}",
            *(f"{amount:+z.2f}" for amount in (player["net"], player["expected"], -player["cost"])),
            f"{player['luck']:+.2f}",
        )
        for player in players
    ]
    columns = ["player", "wrong", "result", "from basic", "from mistakes", "from luck"]
    return Section("Each player", columns, rows)


def _review_text(player: PlayerReview) -> str:
    mistakes, decisions = player["mistakes"], counted(player["decisions"], "decision")
    made = f"made no mistake in {decisions}."
    parts = [f"{player['expected']:+.2f} from basic play", f"{player['luck']:+.2f} from luck"]
    if mistakes:
        wrong = counted(len(mistakes), "mistake")
        made = f"made {wrong} in {decisions}, at a cost of {player['cost']:.2f}."
        parts[0] += f", {-player['cost']:+.2f} from mistakes"
    return (
        f"{player['name']} {made} The result of {player['net']:+.2f} is {' and '.join(parts)}, "
        f"which is usually within ±{player['usual_luck']:.2f}."
    )


def _mistakes_section(player: PlayerReview) -> Section:
    """Give one row to the mistakes that are alike."""
    alike = defaultdict(list)
    for mistake in player["mistakes"]:
        alike[mistake["hand"], mistake["dealer"], mistake["played"], mistake["best"]].append(
            mistake
        )
    dearest = sorted(alike.items(), key=lambda item: -_in_money(item[1]))
    rows = [(*kind, len(own), f"{_in_money(own):.2f}", _rounds_text(own)) for kind, own in dearest]
    title = f"The mistakes of {player['name']}, the dearest first"
    if len(rows) > _MOST_ROWS:
        title += f"; {_MOST_ROWS} of {len(rows)} kinds, and --format csv has all"
    columns = ["hand", "dealer", "played", "best", "times", "cost", "rounds"]
    return Section(title, columns, rows[:_MOST_ROWS])


def _rounds_text(mistakes: Sequence[RunMistake]) -> str:
    named = ", ".join(str(mistake["round_no"]) for mistake in mistakes[:_MOST_ROUNDS_NAMED])
    return f"{named}, ..." if len(mistakes) > _MOST_ROUNDS_NAMED else named
