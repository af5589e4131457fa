"""Turns a running firmware into a snapshot, and a snapshot that it does not trust back into one."""

from collections.abc import Sequence

from firmware_sim.core.checking import Choose, Unfinished, stored_move
from firmware_sim.core.errors import IllegalMoveError, MalformedError
from firmware_sim.core.game import Declaration, Game, Player
from firmware_sim.core.places import game_for_places
from firmware_sim.core.position import PASS, Move, Path
from firmware_sim.core.texts import Text
from firmware_sim.core.tree import MOST_DEPTH, Node, Variation, tidy_comment
from firmware_sim.games import rules_named
from firmware_sim.machine import snapshot as saved
from firmware_sim.machine.clocks import Clocks, takes_clocks
from firmware_sim.machine.firmware import Firmware
from firmware_sim.machine.modes.choosing import Choosing
from firmware_sim.machine.modes.entering import Entering
from firmware_sim.machine.modes.game_over import GameOver
from firmware_sim.machine.modes.menu import Menu
from firmware_sim.machine.modes.menu_choices import Question, questions
from firmware_sim.machine.modes.menu_topics import topics
from firmware_sim.machine.modes.mode import Mode
from firmware_sim.machine.modes.prompt import Prompt, Purpose
from firmware_sim.machine.modes.set_up import SetUp
from firmware_sim.machine.modes.thinking import Searching, SeekingHint, Thinking, WeighingDraw
from firmware_sim.machine.scorecard import UNCOUNTED, Scorecard
from firmware_sim.machine.session import Session
from firmware_sim.machine.settings import CONTRASTS, LEVELS

_MOST_MILLISECONDS = 1 << 50

_ILLEGAL = Text("a move is illegal: {cause}")
_IMPOSSIBLE = Text("impossible {what}")


# Saving


def save(firmware: Firmware) -> saved.Snapshot:
    """The game in progress. A problem that is posed in its place is not kept."""
    (session, mode), menu = firmware.in_game, None
    if isinstance(mode, Menu):
        question = saved.SavedQuestion(*mode.question) if mode.question else None
        menu, mode = saved.SavedMenu(mode.topic, mode.choice, question), mode.interrupted
    return saved.Snapshot(
        settings=session.settings,
        seed=session.seed,
        seed_is_fixed=session.seed_is_fixed,
        human_sides=session.human_sides,
        paused=session.paused,
        spare_press=session.spare_press,
        state=_save_mode(session, mode),
        menu=menu,
        game=_save_game(session.game.original),
        sequels=_save_sequels(session.game),
        clocks=session.clocks,
        scorecard=session.scorecard,
    )


def _save_sequels(game: Game) -> tuple[saved.SavedGame, ...]:
    return (*_save_sequels(game.prelude), _save_game(game)) if game.prelude else ()


def _save_game(game: Game) -> saved.SavedGame:
    return saved.SavedGame(
        name=game.rules.name,
        start=game.rules.notation.format_position(game.positions[0]),
        moves=_save_moves(game.nodes),
        taken_back=sum(1 for move in game.moves[game.ply :] if move.path),
        declared=saved.SavedDeclaration(*game.declared) if game.declared else None,
        tags=game.tags,
        players={side: saved.SavedPlayer(*player) for side, player in game.players.items()},
        predecessors={
            ply: player and saved.SavedPlayer(*player) for ply, player in game.predecessors.items()
        },
        is_record=game.is_record,
        record_key=game.record_key,
        recorded_plies=game.recorded_plies,
        notes=_save_notes(game.nodes, 0),
        continuations=tuple(map(_save_variation, game.continuations)),
    )


def _save_moves(line: Sequence[Node]) -> list[str]:
    return [
        saved.NULL_MOVE if node.is_null else str(node.move)
        for node in line
        if node.move.path or node.is_null
    ]


def _save_notes(line: Sequence[Node], first_index: int) -> dict[int, saved.SavedNote]:
    return {
        index: saved.SavedNote(
            node.comments_before,
            node.nags,
            node.comments,
            tuple(map(_save_variation, node.variations)),
        )
        for index, node in enumerate(line, first_index)
        if node.comments or node.nags or node.variations or node.comments_before
    }


def _save_variation(variation: Variation) -> saved.SavedVariation:
    nodes, comments_after = variation
    return saved.SavedVariation(_save_moves(nodes), _save_notes(nodes, 1), comments_after)


def _save_mode(session: Session, mode: Mode) -> saved.SavedMode:
    match mode:
        case Entering(path, shown, shown_as_hint):
            return saved.SavedEntry(path, str(shown) if shown else None, shown_as_hint)
        case Choosing():
            return saved.SavedChoice(str(mode.move))
        case WeighingDraw():
            return saved.SavedDrawOffer()
        case Searching() if session.search:
            return saved.SavedSearch(isinstance(mode, SeekingHint), session.search.level)
        case Prompt(purpose, move, _, pressed):
            return saved.SavedPrompt(purpose, str(move), pressed)
        case GameOver():
            return saved.SavedGameOver()
        case SetUp(pieces, colour, kind, square, command, unplayable):
            layout = session.rules.notation.format_pieces(pieces)
            return saved.SavedSetUp(layout, colour, kind, square, command, unplayable)
    raise AssertionError(f"{mode} cannot be saved")


# Restoring


def restore(snapshot: saved.Snapshot) -> Firmware:
    """The firmware in this state. Raises MalformedError unless it could have been in it."""
    try:
        session = _restore_session(snapshot)
        mode = _restore_mode(session, snapshot.state)
    except IllegalMoveError as error:
        raise MalformedError(_ILLEGAL.given(cause=error.cause)) from None
    return Firmware(session, _restore_menu(session, mode, snapshot.menu) if snapshot.menu else mode)


def _require(condition: object, what: str) -> None:
    if not condition:
        raise MalformedError(_IMPOSSIBLE.given(what=what))


def _restore_session(snapshot: saved.Snapshot) -> Session:
    settings, humans = snapshot.settings, snapshot.human_sides
    game = _restore_game(snapshot.game)
    _require(settings.level in LEVELS, "level")
    _require(settings.contrast in CONTRASTS, "contrast")
    _require(settings.humans == len(humans) == len(set(humans) & set(game.rules.sides)), "players")
    # Only now: a switch may have been turned on after moves that it would have prevented.
    game.rules = game.rules.with_switches(settings.options)
    for stored in snapshot.sequels:
        following = game_for_places(game)
        if following is None:
            raise MalformedError(_IMPOSSIBLE.given(what="play for the places"))
        game = _replayed(following, stored)
    session = Session(game, settings, snapshot.seed, snapshot.seed_is_fixed, humans)
    session.paused, session.spare_press = snapshot.paused, snapshot.spare_press
    _require(all(control.is_possible for control in settings.clocks.values()), "choice of clocks")
    session.clocks = snapshot.clocks and _checked_clocks(snapshot.clocks, game)
    is_new = session.is_unplayed and game.position == game.rules.drawn_start(session.seed)
    session.scorecard = snapshot.scorecard or (Scorecard() if is_new else UNCOUNTED)
    return session


def _checked_clocks(clocks: Clocks, game: Game) -> Clocks:
    _require(takes_clocks(game.rules) and clocks.control.is_possible, "clocks")
    for times in (clocks.left, *clocks.on_arrival.values()):
        _require(times.keys() == set(game.rules.sides), "clocks")
        _require(all(0 <= time < _MOST_MILLISECONDS for time in times.values()), "time on a clock")
    return clocks


def _restore_game(stored: saved.SavedGame) -> Game:
    rules = rules_named(stored.name)
    return _replayed(Game(rules, rules.notation.parse_position(stored.start)), stored)


def _replayed(game: Game, stored: saved.SavedGame) -> Game:
    rules = game.rules
    _play_line(game, stored, depth=0)
    game.continuations = tuple(
        _variation(game, game.ply + 1, each, 1) for each in stored.continuations
    )
    _require(stored.taken_back <= len(stored.moves), "number of moves taken back")
    if declared := stored.declared:
        _require(declared.loser in (None, *rules.sides), "loser")
        game.declare(Declaration(declared.cause, declared.loser, declared.is_drawn))
    for _ in range(stored.taken_back):
        game.take_back()
    _require(stored.players.keys() <= set(rules.sides), "players")
    _require(all(ply < len(game.moves) for ply in stored.predecessors), "players")
    game.players = {side: _player(each) for side, each in stored.players.items()}
    game.predecessors = {
        ply: _player(each) if each else None for ply, each in stored.predecessors.items()
    }
    game.tags, game.record_key = stored.tags, stored.record_key
    game.is_record, game.recorded_plies = stored.is_record, stored.recorded_plies
    return game


def _player(stored: saved.SavedPlayer) -> Player:
    return Player(stored.level, stored.engine, stored.person)


def _play_line(game: Game, stored: saved.SavedGame | saved.SavedVariation, depth: int) -> None:
    """Make a line's moves in a game that has none yet, and annotate them."""
    _require(depth <= MOST_DEPTH, "depth of variations")
    rules = game.rules
    for move in stored.moves:
        if move == saved.NULL_MOVE:
            is_walled_in = not any(rules.legal_moves(game.position))
            _require(is_walled_in or rules.allows_null_move(game.position), "null move")
            game.play(PASS)
        else:
            game.play(stored_move(rules, game.position, move))
    for ply, note in stored.notes.items():
        _require(bool(note.variations) <= ply < len(game.nodes), "place of a note")
        game.annotate(
            ply,
            comments_before=_comments(note.comments_before),
            nags=note.nags,
            comments=_comments(note.comments),
            variations=tuple(_variation(game, ply, each, depth + 1) for each in note.variations),
        )


def _variation(game: Game, ply: int, stored: saved.SavedVariation, depth: int) -> Variation:
    _require(stored.moves, "variation")
    line = Game(game.rules, game.positions[ply - 1])
    _play_line(line, stored, depth)
    return line.as_variation(_comments(stored.comments_after))


def _comments(stored: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(tidy_comment, stored))


def _restore_menu(session: Session, behind: Mode, stored: saved.SavedMenu) -> Menu:
    _require(stored.topic in topics(session), "menu topic")
    question = Question(stored.question.game, stored.question.number) if stored.question else None
    if question:
        is_asked = question.number < len(questions(question.game)) and stored.choice is not None
        _require(is_asked, "question")
    menu = Menu(behind, stored.topic, stored.choice, question)
    count = len(menu.choices(session))
    if not (count or topics(session)[stored.topic].act):
        return Menu(behind, stored.topic)  # Its list came from the host, and may differ by now.
    _require(menu.choice is None or (count and menu.choice < count), "menu choice")
    return menu


def _restore_mode(session: Session, state: saved.SavedMode) -> Mode:
    rules, game = session.rules, session.game
    match state:
        case saved.SavedEntry(path, shown, shown_as_hint):
            _require(not game.outcome(), "move after the end of the game")
            _require(_is_begun_move(session, path), "half-entered move")
            return Entering(path, _legal(session, shown) if shown else None, shown_as_hint)
        case saved.SavedChoice(text):
            move = _legal(session, text)
            verdict = rules.press(game.position, move.path[:-1], move.target)
            moves = verdict.moves if isinstance(verdict, Choose) else ()
            _require(move in moves, "choice")
            return Choosing(moves, moves.index(move))
        case saved.SavedSearch(for_hint, level):
            _require(game.can_move(), "search")
            session.start_search(level, for_hint=for_hint)
            return SeekingHint() if for_hint else Thinking()
        case saved.SavedDrawOffer():
            _require(game.can_move() and rules.has_draws, "offer of a draw")
            session.start_evaluation()
            return WeighingDraw()
        case saved.SavedPrompt(purpose, text, pressed):
            prompt = Prompt.of(session, purpose, _due_move(session, purpose, text), pressed)
            _require(pressed < len(prompt.steps), "prompt")
            return prompt
        case saved.SavedGameOver():
            _require(game.outcome(), "end of the game")
            return GameOver()
        case saved.SavedSetUp(layout, colour, kind, square, command, unplayable):
            _require(square is None or square in rules.board, "square")
            _require(kind in rules.wording.kinds and colour in rules.sides, "piece")
            pieces = rules.notation.parse_pieces(layout)
            return SetUp(pieces, colour, kind, square, command, unplayable)


def _legal(session: Session, text: str) -> Move:
    return stored_move(session.rules, session.position, text)


def _is_begun_move(session: Session, path: Path) -> bool:
    return all(
        square in session.rules.board
        and session.rules.press(session.position, path[:index], square)
        == Unfinished(path[: index + 1])
        for index, square in enumerate(path)
    )


def _due_move(session: Session, purpose: Purpose, text: str) -> Move:
    match purpose:
        case Purpose.TAKE_BACK:
            move = session.game.last_move
        case Purpose.REPLAY:
            move = session.game.next_move
        case _:
            move = _legal(session, text)
    if move is None or str(move) != text:
        raise MalformedError(_IMPOSSIBLE.given(what="prompt"))
    return move
