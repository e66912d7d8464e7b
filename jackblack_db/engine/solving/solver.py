"""Choosing how finely to deal a game's cards, and holding its tree to a size."""

from dataclasses import replace
from functools import partial
from math import inf, log10

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import GameError, InputError
from jackblack_db.core.runs import Setup
from jackblack_db.engine.declaration import Declaration
from jackblack_db.engine.plain.engine import Dealer, unheard
from jackblack_db.engine.plain.strategy_files import what_matters
from jackblack_db.engine.solving.asking import Asker, Patience
from jackblack_db.engine.solving.chances import NotExact, heeded
from jackblack_db.engine.solving.sequences import SequenceForm
from jackblack_db.engine.solving.tree import Pack, Peeked, TooLarge, Tree
from jackblack_db.stats.blocks import Floats

MOST_ENDINGS = 1_000_000
# Up to this size every card keeps its own name, as a strategy file is then easiest to read.
_MOST_ENDINGS_BY_FACE = 30_000
_TRIALS_COMPARED = 500
_ENDLESS = Patience()
_MOST_HELPED_BY_ALIKE = 1e20


class NoExactFigureError(InputError):
    """The game or a strategy is of a kind that has no exact figures."""


class Solver:
    """One game, by one set of rules and at one size of table. Its tree is walked only once."""

    def __init__(
        self,
        game: Declaration,
        setup: Setup,
        most_endings: float = MOST_ENDINGS,
        progress: Progress = ignore_progress,
        *,
        may_merge: bool = True,
        patience: Patience = _ENDLESS,
    ) -> None:
        self._game, self._most, self._progress = game, most_endings, progress
        self._dealer = partial(Dealer, game, game.play)  # type: ignore[arg-type]
        self._cards, self._may_merge = setup.deck.cards, may_merge
        self._trees: dict[object, tuple[Tree, SequenceForm]] = {}
        self._sizes: dict[bool, float] = {}
        self._peeks, self._patience = False, patience

    def solved(self, setup: Setup) -> tuple[SequenceForm, Floats]:
        """Return the game's form, and the policy of this setup's players."""
        players = [
            replace(p, code=p.code.load_again()) if p.code and p.code.load_again else p
            for p in setup.players
        ]
        try:
            with unheard():
                return self._solved(replace(setup, players=players))
        except NotExact as reason:
            raise NoExactFigureError(f"There is no exact figure, because {reason}.") from None
        except TooLarge as error:
            raise NoExactFigureError(self._why_too_large(error.args[0])) from None

    def _solved(self, setup: Setup) -> tuple[SequenceForm, Floats]:
        dealer = self._dealer(replace(setup, seed=0))
        by_face = Pack(self._cards)
        merged = Pack(self._cards, what_matters(self._game), hides_faces=not self._game.alike)
        is_worth_it = self._may_merge and len(merged.groups) < len(by_face.groups)
        if is_worth_it and self._size(dealer, by_face) > min(_MOST_ENDINGS_BY_FACE, self._most):
            try:
                self._check_alike(dealer, merged)
                return self._asked(setup, dealer, merged)
            except Peeked:
                self._peeks = True
            except InputError:
                # Code may fail in any way on a card that shows only its value.
                if not merged.hides_faces:
                    raise
        return self._asked(setup, dealer, by_face)

    def _asked(self, setup: Setup, dealer: Dealer, pack: Pack) -> tuple[SequenceForm, Floats]:
        tree, form = self._walked(dealer, pack)
        asker = Asker(self._game, setup, tree, self._patience)
        heeded(asker.check_against_play, dealer)
        return form, asker.policy

    def _size(self, dealer: Dealer, pack: Pack) -> float:
        if pack.is_merged not in self._sizes:
            try:
                size = Tree(self._game, dealer, pack).estimated_size(self._most)
            except TooLarge:
                size = inf
            self._sizes[pack.is_merged] = size
        return self._sizes[pack.is_merged]

    def _walked(self, dealer: Dealer, pack: Pack) -> tuple[Tree, SequenceForm]:
        # A game may read its players' names.
        if (key := (pack.is_merged, *dealer.plan.names)) not in self._trees:
            if (size := self._size(dealer, pack)) > self._most:
                raise TooLarge(size)
            tree = Tree(self._game, dealer, pack)
            try:
                tree.walk(size, self._most, self._progress)
            except TooLarge as error:
                self._sizes[pack.is_merged] = error.args[0]
                raise
            self._trees[key] = tree, SequenceForm(self._game, tree)
        return self._trees[key]

    def _check_alike(self, dealer: Dealer, pack: Pack) -> None:
        """Play some trials with the real cards and with those that stand in. They must agree."""
        if (size := self._size(dealer, pack)) > self._most:
            raise TooLarge(size)
        plan = dealer.plan_at_random
        standing_in = replace(plan, cards=pack.cards)
        for trial_no in range(1, _TRIALS_COMPARED + 1):
            if dealer.rounds_of(trial_no, plan) == dealer.rounds_of(trial_no, standing_in):
                continue
            if pack.hides_faces:
                raise Peeked
            raise GameError(
                f"The game {self._game.name} tells apart cards that its `alike` says are the same, "
                f"as in trial {trial_no} of seed 0."
            )

    def _why_too_large(self, size: float) -> str:
        about = f"about {_rounded(size)} ways to end" if size < inf else "no end in sight"
        reason = f"The game is too large to solve: it has {about}, and the limit is {self._most:,}."
        if self._peeks and not self._game.alike and size < _MOST_HELPED_BY_ALIKE:
            reason += (
                " If it treats some cards alike, say which, as in Game(alike=lambda c: c.value)."
            )
        return reason


def _rounded(size: float) -> str:
    """Give a size no more exactly than it is known.

    >>> _rounded(12_345_678), _rounded(3e30)
    ('12,000,000', '10^30')
    """
    return f"{float(f'{size:.2g}'):,.0f}" if size < 1e12 else f"10^{int(log10(size))}"
