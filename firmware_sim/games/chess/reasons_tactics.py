"""Finds the tactical motifs in a line of chess, by plain geometry.

A motif counts only if the line goes on to use it: a fork is named when the forking piece then takes
one of its targets. The terms are explained at https://www.chessprogramming.org/Tactics
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

import chess

from firmware_sim.core.position import Path, Position
from firmware_sim.core.texts import Text, in_context, plural
from firmware_sim.games.chess.translation import SQUARES, board_of, their_move
from firmware_sim.search.interface import DECISIVE
from firmware_sim.teaching.findings import Motif, ScoredLine, Theme

_VALUES = {None: 0, 1: 1, 2: 3, 3: 3, 4: 5, 5: 9, 6: 100}
"""In pawns, by python-chess's piece type."""
_SLIDERS = (chess.BISHOP, chess.ROOK, chess.QUEEN)
_MOTIF_PLIES = (0, 2)
"""Where in a line a motif may lie. A beginner would not follow a later one."""
_LAST_CAPTURE = 4
_LONGEST = 14

SUBJECTS = {
    "K": in_context("subject", "the king"),
    "Q": in_context("subject", "the queen"),
    "R": in_context("subject", "the rook"),
    "B": in_context("subject", "the bishop"),
    "N": in_context("subject", "the knight"),
    "P": in_context("subject", "the pawn"),
}
OBJECTS = {
    "K": in_context("object", "the king"),
    "Q": in_context("object", "the queen"),
    "R": in_context("object", "the rook"),
    "B": in_context("object", "the bishop"),
    "N": in_context("object", "the knight"),
    "P": in_context("object", "the pawn"),
}
_ON = Text("{piece} on {square}")

FREE_PIECE = Theme("free-piece", Text("You can win a piece by taking it."), Text("PIECE HANGS"))
_FORK = Theme("fork", Text("Look for a fork: one piece that attacks two."), Text("FORK"))
_PIN = Theme("pin", Text("Look for a pin: a piece that may not move aside."), Text("PIN"))
_SKEWER = Theme(
    "skewer", Text("Look for a skewer: chase a piece off, and take the one behind."), Text("SKEWER")
)
_DISCOVERY = Theme(
    "discovered-attack", Text("Move one piece to uncover the attack of another."), Text("DISCOVERY")
)
_TRAP = Theme("trapped-piece", Text("A piece has no safe square to go to."), Text("TRAPPED"))
_PROMOTION = Theme("promotion", Text("You can promote a pawn."), Text("PROMOTION"))
MATERIAL = Theme("material", Text("You can win material."), Text("MATERIAL"))

_TAKES = Text("{line}, which wins {victim}")
_FORKS = Text("{line}, which forks {first} and {second}")
_PINS = Text("{line}, which wins {front}: it is pinned to {back}")
_USES_PIN = Text("{line}, which works because {front} is pinned and may not capture")
_SKEWERS = Text("{line}, which chases {front} away and wins {back} behind it")
_DISCOVERS = Text("{line}, after which {attacker} attacks {victim}: a discovered attack")
_TRAPS = Text("{line}, which traps {victim}")
_WINS_BY_THREAT = Text("{line}, which threatens mate on {square} and so wins material")
_THREATENS_MATE = Text("{line}, which threatens mate on {square}")
_CAPTURES = Text("{line}, which takes {victim}")
_EXCHANGES = Text("{line}, which exchanges {victim}")
_ATTACKS = Text("{line}, which attacks {victim}")
_CHECKS = Text("the check {line}")
_PROMOTES = Text("{line}, which promotes a pawn")
_GAINS = plural(
    "{line}, which wins material worth a pawn", "{line}, which wins material worth {count} pawns"
)


class PlayedLine:
    """A line, played out on python-chess's boards. "Own" is the side that begins it."""

    def __init__(self, position: Position, line: ScoredLine) -> None:
        self.moves = [their_move(move) for move in line.moves[:_LONGEST]]
        self.boards = [board_of(position)]
        """The board before each move, and after the last."""
        for move in self.moves:
            self.boards.append(self.boards[-1].copy(stack=False))
            self.boards[-1].push(move)
        self.own = self.boards[0].turn
        self.mates = line.score > DECISIVE
        gains = (self._material_won(ply) * (-1) ** ply for ply in range(len(self.moves)))
        self.balances: list[int] = list(accumulate(gains))
        """The material that the own side has gained after each move."""

    @cached_property
    def payoff(self) -> int | None:
        """The ply of the first own capture or promotion that leaves it ahead for good."""
        plies = range(0, min(len(self.moves), _LAST_CAPTURE + 1), 2)
        return next(
            (ply for ply in plies if self._material_won(ply) and self._settled(ply) > 0), None
        )

    @cached_property
    def gain(self) -> int:
        """The material, in pawns, that the line wins or loses once the exchanges are over."""
        if self.payoff is not None:
            return self._settled(self.payoff)
        plies = range(min(len(self.moves), _LAST_CAPTURE))
        return min([0, *(self._settled(ply) for ply in plies if self._material_won(ply))])

    @cached_property
    def takes_piece(self) -> bool:
        """Whether the first move takes a piece, and the exchange on its square wins material."""
        square, last = self.moves[0].to_square, 0
        while self.takes_on(last + 1) == square:
            last += 1
        return _value(self.boards[0], square) > 1 and min(self.balances[last], self.gain) >= 2

    @cached_property
    def puts_off_recapture(self) -> bool:
        """Whether the first move takes a pawn, and the rival could take back but waits."""
        square = self.moves[0].to_square
        takes_pawn = self._material_won(0) == 1
        return takes_pawn and self.takes_on(1) != square and self._can_take_on(square, 1)

    def takes_on(self, ply: int) -> chess.Square | None:
        """The square on which a piece is taken at this ply, if the line is that long."""
        if ply < len(self.moves) and self.boards[ply].piece_at(self.moves[ply].to_square):
            return self.moves[ply].to_square
        return None

    def wins_piece_on(self, square: chess.Square, ply: int) -> bool:
        """Whether the piece that stands here after the own move at `ply` is won with the next."""
        if ply + 1 < len(self.moves) and self.moves[ply + 1].from_square == square:
            square = self.moves[ply + 1].to_square
        if self.takes_on(ply + 2) != square:
            return False
        at_once = self.balances[ply + 3 if self.takes_on(ply + 3) == square else ply + 2]
        return min(at_once, self._settled(ply + 2)) > self.balances[ply]

    def _material_won(self, ply: int) -> int:
        board, move = self.boards[ply], self.moves[ply]
        taken = chess.PAWN if board.is_en_passant(move) else board.piece_type_at(move.to_square)
        return _VALUES[taken] + max(0, _VALUES[move.promotion] - 1) if move else 0

    def _settled(self, ply: int) -> int:
        """The balance after the captures and checks that follow this ply."""
        last = ply
        for following in range(ply + 1, len(self.moves)):
            if self._material_won(following):
                last = following
                continue
            is_forcing = self.boards[following].is_check() or self.boards[following + 1].is_check()
            if not is_forcing and (following > last + 1 or not self._is_capture_next(following)):
                break
        return self.balances[last] + self._recapture(last) * (1 if last % 2 else -1)

    def _is_capture_next(self, ply: int) -> bool:
        return ply + 1 < len(self.moves) and self._material_won(ply + 1) > 1

    def _recapture(self, ply: int) -> int:
        """What can be taken back after a capture with which the line breaks off."""
        board, square = self.boards[ply + 1], self.moves[ply].to_square
        is_due = ply + 1 == len(self.moves) and self._can_take_on(square, ply + 1)
        return _value(board, square) if is_due else 0

    def _can_take_on(self, square: chess.Square, ply: int) -> bool:
        return any(self.boards[ply].generate_legal_moves(to_mask=chess.BB_SQUARES[square]))


def motifs(line: PlayedLine) -> list[tuple[int, Motif]]:
    """The motifs of a line that wins material or mates, each with the moves that lead up to it.

    Their phrases still lack the {line}.
    """
    if line.gain <= 0 and not line.mates:
        return []
    found: dict[Theme, tuple[int, Motif]] = {}
    for ply in _MOTIF_PLIES[: (len(line.moves) + 1) // 2]:
        for finder in (_free_piece, _fork, _discovered_attack, _skewer, _trapped_piece, _pin):
            for motif in finder(line, ply):
                paths = (_path(line.moves[ply]), *motif.paths)
                motif = motif._replace(paths=paths, is_grave=line.gain >= 2)
                found.setdefault(motif.theme, (ply + 1, motif))
    if found or line.payoff is None or line.mates:
        return list(found.values())
    return list(_plain_gain(line))


def _free_piece(line: PlayedLine, ply: int) -> Iterator[Motif]:
    """The first move takes a piece that is unguarded, or worth more than its captor."""
    board, move = line.boards[ply], line.moves[ply]
    value = _value(board, move.to_square)
    if ply == 0 and line.takes_piece:
        is_guarded = line.boards[1].is_attacked_by(not line.own, move.to_square)
        if not is_guarded or value > _value(board, move.from_square):
            yield Motif(FREE_PIECE, _TAKES.given(victim=_object(board, move.to_square)), ())


def _fork(line: PlayedLine, ply: int) -> Iterator[Motif]:
    board, square = line.boards[ply + 1], line.moves[ply].to_square
    rivals = board.attacks(square) & board.occupied_co[board.turn] & ~board.pawns
    targets = [each for each in rivals if _is_threatened(board, each, square)]
    targets.sort(key=lambda each: -_value(board, each))
    won = [each for each in targets if line.wins_piece_on(each, ply)]
    if len(targets) >= 2 and won:
        first, second = targets[0], won[0] if won[0] != targets[0] else targets[1]
        phrase = _FORKS.given(first=_object(board, first), second=_object(board, second))
        yield Motif(_FORK, phrase, (_names(square, first), _names(square, second)))


def _discovered_attack(line: PlayedLine, ply: int) -> Iterator[Motif]:
    before, board, move = line.boards[ply], line.boards[ply + 1], line.moves[ply]
    for target in chess.SquareSet(board.occupied_co[board.turn] & ~board.pawns):
        for attacker in board.attackers(line.own, target):
            is_uncovered = move.from_square in chess.SquareSet(chess.between(attacker, target))
            if not is_uncovered or attacker == move.to_square or before.is_castling(move):
                continue
            if target == board.king(board.turn) or line.takes_on(ply + 2) == target:
                names = {"attacker": _subject(board, attacker), "victim": _object(board, target)}
                yield Motif(_DISCOVERY, _DISCOVERS.given(**names), (_names(attacker, target),))


def _skewer(line: PlayedLine, ply: int) -> Iterator[Motif]:
    board, square = line.boards[ply + 1], line.moves[ply].to_square
    for front, back in _lined_up(board, square):
        if (
            _value(board, front) > _value(board, back) > 1
            and line.wins_piece_on(back, ply)
            and line.moves[ply + 2].from_square == square
            and line.moves[ply + 1].from_square == front
        ):
            phrase = _SKEWERS.given(front=_object(board, front), back=_object(board, back))
            yield Motif(_SKEWER, phrase, (_names(square, back),))


def _pin(line: PlayedLine, ply: int) -> Iterator[Motif]:
    board, move = line.boards[ply + 1], line.moves[ply]
    for pinner in chess.SquareSet(board.occupied_co[line.own]):
        for front, back in _lined_up(board, pinner):
            if _value(board, back) <= max(_value(board, front), _value(board, pinner)):
                continue
            paths, is_absolute = (_names(pinner, back),), back == board.king(board.turn)
            is_attacked = front in board.attacks(move.to_square)
            if is_attacked and _value(board, front) > 1 and line.wins_piece_on(front, ply):
                phrase = _PINS.given(front=_object(board, front), back=_object(board, back))
                yield Motif(_PIN, phrase, paths)
            elif is_absolute and _would_capture(board, front, move.to_square):
                yield Motif(_PIN, _USES_PIN.given(front=_subject(board, front)), paths)


def _trapped_piece(line: PlayedLine, ply: int) -> Iterator[Motif]:
    board, attacker = line.boards[ply + 1], line.moves[ply].to_square
    if board.is_check() or line.gain < 2:
        return
    pieces = board.occupied_co[board.turn] & ~board.pawns & ~board.kings
    for square in board.attacks(attacker) & pieces:
        escapes = board.generate_legal_moves(chess.BB_SQUARES[square])
        if (
            _is_threatened(board, square, attacker)
            and line.wins_piece_on(square, ply)
            and not board.is_pinned(board.turn, square)
            and not any(_is_safe(board, escape) for escape in escapes)
        ):
            yield Motif(_TRAP, _TRAPS.given(victim=_object(board, square)), (_names(square),))


def _plain_gain(line: PlayedLine) -> Iterator[tuple[int, Motif]]:
    """What a line wins that has no motif with a name, if its first few moves show that."""
    gain, is_grave = line.gain, line.gain >= 2
    if line.takes_piece:  # It is guarded, but attacked more often.
        victim = _object(line.boards[0], line.moves[0].to_square)
        yield 1, Motif(FREE_PIECE, _TAKES.given(victim=victim), (_path(line.moves[0]),), True)
        return
    for ply in range(line.payoff or 0, min(len(line.moves), _LAST_CAPTURE + 1), 2):
        shown, is_kept = (
            min(gain, line.balances[ply]),
            min(line.balances[ply : ply + 2]) > 0,
        )
        is_far_off_pawn = ply == _LAST_CAPTURE and shown == 1
        if is_kept and shown >= gain - 1 and not is_far_off_pawn:
            board, move = line.boards[ply], line.moves[ply]
            theme, phrase = MATERIAL, _GAINS.given(count=shown)
            if move.promotion:
                theme, phrase = _PROMOTION, _PROMOTES
            elif _value(board, move.to_square) == shown:
                phrase = _TAKES.given(victim=_object(board, move.to_square))
            if ply and not move.promotion and (mate := _mate_threatened(line.boards[1])):
                ply, phrase = 0, _WINS_BY_THREAT.given(square=chess.square_name(mate.to_square))
            paths = tuple(map(_path, line.moves[: ply + 1 : 2]))
            yield ply + 1, Motif(theme, phrase, paths, is_grave)
            return


def effects(line: PlayedLine) -> Iterator[Text]:
    """Phrases for what the first move does, even if it wins nothing. They lack the {line}."""
    (board, after, *_), move = line.boards, line.moves[0]
    if mate := _mate_threatened(after):
        yield _THREATENS_MATE.given(square=chess.square_name(mate.to_square))
    if line.takes_on(0) is not None:
        is_taken_back = line.takes_on(1) == move.to_square
        yield (_EXCHANGES if is_taken_back else _CAPTURES).given(
            victim=_object(board, move.to_square)
        )
    rivals = after.attacks(move.to_square) & after.occupied_co[after.turn] & ~after.kings
    for square in sorted(rivals, key=lambda each: -_value(after, each)):
        if _is_threatened(after, square, move.to_square):
            yield _ATTACKS.given(victim=_object(after, square))
    if after.is_check():
        yield _CHECKS


# Geometry


def _mate_threatened(board: chess.Board) -> chess.Move | None:
    """A mate in one that the side which has just moved would have, if it could move again."""
    if board.is_check():
        return None
    again = board.copy(stack=False)
    again.push(chess.Move.null())
    for move in list(again.legal_moves):
        again.push(move)
        if again.is_checkmate():
            return move
        again.pop()
    return None


def _lined_up(board: chess.Board, slider: chess.Square) -> Iterator[tuple[int, int]]:
    """Each rival piece that a bishop, rook or queen attacks, with the rival piece behind it."""
    if board.piece_type_at(slider) not in _SLIDERS:
        return
    rivals, seen = board.occupied_co[not board.color_at(slider)], board.attacks(slider)
    for front in seen & rivals:
        opened = board.copy(stack=False)
        opened.remove_piece_at(front)
        for back in (opened.attacks(slider) - seen) & rivals:
            yield front, back


def _is_threatened(board: chess.Board, square: chess.Square, attacker: chess.Square) -> bool:
    """Whether taking the piece with this attacker would win material."""
    is_guarded = board.is_attacked_by(bool(board.color_at(square)), square)
    return not is_guarded or _value(board, square) > _value(board, attacker)


def _is_safe(board: chess.Board, move: chess.Move) -> bool:
    """Whether a piece gets away with this move, or sells itself for its worth."""
    if _value(board, move.to_square) >= _value(board, move.from_square):
        return True
    after = board.copy(stack=False)
    after.push(move)
    attackers = after.attackers(after.turn, move.to_square)
    return not any(_is_threatened(after, move.to_square, each) for each in attackers)


def _would_capture(board: chess.Board, pinned: chess.Square, square: chess.Square) -> bool:
    """Whether only its pin keeps a piece from a capture that would pay."""
    return (
        square in board.attacks(pinned)
        and square not in board.pin(board.turn, pinned)
        and _is_threatened(board, square, pinned)
    )


def _value(board: chess.Board, square: chess.Square) -> int:
    return _VALUES[board.piece_type_at(square)]


# Names


def _names(*squares: chess.Square) -> Path:
    return tuple(SQUARES[square] for square in squares)


def _path(move: chess.Move) -> Path:
    return _names(move.from_square, move.to_square)


def _named(nouns: dict[str, Text], board: chess.Board, square: chess.Square) -> Text:
    kind = str(board.piece_at(square)).upper()
    if kind == "K":
        return nouns[kind]
    return _ON.given(piece=nouns[kind], square=chess.square_name(square))


def _subject(board: chess.Board, square: chess.Square) -> Text:
    return _named(SUBJECTS, board, square)


def _object(board: chess.Board, square: chess.Square) -> Text:
    return _named(OBJECTS, board, square)
