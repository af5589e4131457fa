"""Every kind of screen that the window must lay out, each reached as a user would reach it."""

from pathlib import Path
from tempfile import TemporaryDirectory

from emulator.app.actions import Command, DrawArrow, GoToNode, GoToPly, ListLessons, Type
from emulator.app.sheets.boards import BoardAction, PickBoard
from emulator.app.simulated_board import HandAction
from emulator.device.memory_format import BoardAddress, Bus
from emulator.progress.entries import Mistake, Task
from tests.progress.support import against_computer, win
from tests.puzzles.examples import FORK, HEADING, answer, posing
from tests.support import EIGHT_JUMPS, WHITE_WINS_IN_ONE, choose, humans
from tests.window.player import Player

LASKER_THOMAS = """[White "Edward Lasker"] [Black "George Thomas"]
1. d4 e6 2. Nf3 f5 3. Nc3 Nf6 4. Bg5 Be7 5. Bxf6 Bxf6 6. e4 fxe4 7. Nxe4 b6 8. Ne5 O-O 9. Bd3 Bb7
10. Qh5 Qe7 11. Qxh7+ {The queen draws the king into the open.} Kxh7 12. Nxf6+ *"""
TWO_KNIGHTS = """1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 (3... Bc5 4. c3 (4. b4!?)) 4. Ng5 d5 5. exd5 Na5
(5... Nxd5?! {The natural move, but f7 is left weak. [%cal Rg5f7]} 6. Nxf7 Kxf7 7. Qf3+ Ke6 8. Nc3)
(5... Nd4) 6. Bb5+ c6 7. dxc6 bxc6 *"""


def halma(language):
    player = Player(humans(position=EIGHT_JUMPS, language=language))
    player.click("F6")
    return player


def chess(language):
    device = humans(game="chess")
    device.load_record(LASKER_THOMAS)
    choose(device, "Clock", "5 min")
    device.change_setting("language", language)
    player = Player(device)
    player.do(DrawArrow("H7", "H6"))
    return player


def analysis(language):
    device = humans(game="chess")
    device.load_record(TWO_KNIGHTS)
    device.change_setting("language", language)
    player = Player(device)
    player.do(GoToNode((10, 0, 0)))
    player.wait_until(lambda: not player.application.is_busy)
    return player


def review(language):
    device = humans(game="chess")
    device.load_record("1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Ng5 h6 5. Nxf7 Qe7 6. Qh5 Nxh5 *")
    device.change_setting("language", language)
    player = Player(device)
    player.do(Command.REVIEW)
    player.wait_until(lambda: not player.application.is_busy)
    player.do(GoToPly(8))
    return player


def exercise(language):
    """It has the longest sentence and the most buttons that the review can show."""
    device = humans(game="nim", position="1/2/2/4/5/7 w 1", language=language)
    device.play("a1")
    player = Player(device)
    for step in (Command.REVIEW, Command.REVIEW, Type("f7 ")):
        player.do(step)
        player.wait_until(lambda: not player.application.is_busy)
    return player


def star(language):
    device = humans(game="star6", language=language)
    for ply in range(20):
        device.play(device.legal_moves[-1 - ply % 5])
    return Player(device)


def victory(language):
    player = Player(humans(position=WHITE_WINS_IN_ONE, humans=1, language=language))
    player.drag("B5", "A5")
    player.idle(3000)
    return player


def set_up(language):
    device = humans(game="chess")
    choose(device, "Set-up")
    device.change_setting("language", language)
    return Player(device)


def message(language):
    player = Player(humans(game="checkers", language=language))
    player.do(Type("z9 "))
    return player


def _simulated(language, game="chess"):
    player = Player(humans(game=game, language=language))
    player.do(Command.BOARDS)
    player.do(PickBoard(BoardAddress(Bus.SIMULATED, "chessnut")))
    player.wait_until(lambda: not player.screen.sheet)
    return player


def board_gone(language):
    player = _simulated(language)
    player.do(HandAction.UNPLUG)
    return player


def boards(language):
    player = _simulated(language)
    player.do(Command.BOARDS)
    player.wait_until(lambda: not player.application.is_busy)
    return player


def board_test(language):
    player = _simulated(language, "halma")
    player.do(BoardAction.TEST)
    for square in ("H1", "A1", "A8", "H8"):
        player.wait_until(lambda: player.screen.board.marks)
        player.click(square)
        player.wait_until(lambda square=square: player.screen.board.pieces.keys() == {square})
    return player


def progress(language):
    device = humans(humans=1, language=language)
    store = device.progress
    for key, score in enumerate([1, 1, 0, 1, 0, 0, 1, 1, 0, 1, 1, 0, 1, 1]):
        level = store.profile("", "halma").fitting_level
        store.note_game("", "halma", str(key), level, score, "hint" if key == 6 else None)
        store.note_puzzle("", "halma", Task(str(key), "", (), 800 + 30 * key), solved=bool(score))
    reasons = "ladder-for-rival", "misses-chain", "misses-chain", "no-progress"
    store.note_mistakes("", "halma", [Mistake(str(n), it, 21) for n, it in enumerate(reasons)])
    store.note_game("", "chess", "a", 1, 1, None)
    store.note_game("Ada", "chess", "b", 1, 1, None)
    player = Player(device)
    player.do(Command.PROGRESS)
    return player


def lesson(language):
    """It has the longest task."""
    player = Player(humans(language=language))
    player.do(ListLessons("chess"))
    player.do(player.screen.sheet.blocks[-1].rows[7].action)
    return player


def rated_win(language):
    player = Player(against_computer(language=language))
    win(player.device)
    player.idle(3000)
    return player


def records(language):
    Path("game.pgn").write_text(LASKER_THOMAS)
    player = Player(humans(language=language))
    player.do(Command.OPEN)
    player.wait_until(lambda: not player.application.is_busy)
    return player


def _sheet(command, game="chess", tab=None):
    def scene(language):
        player = Player(humans(game=game, humans=1, language=language))
        player.do(command)
        if tab:
            player.do(player.screen.sheet.tabs[tab].action)
        return player

    return scene


def _puzzle(*moves):
    def scene(language):
        with TemporaryDirectory() as folder:
            device = posing(Path(folder), HEADING + FORK, language=language)
        answer(device, *moves)
        return Player(device)

    return scene


SCENES = {
    **{scene.__name__: scene for scene in (halma, chess, analysis, star, victory, set_up, message)},
    "lesson": lesson,
    "lessons": _sheet(ListLessons()),
    "progress": progress,
    "rated_win": rated_win,
    "review": review,
    "exercise": exercise,
    **{scene.__name__: scene for scene in (boards, board_gone, board_test)},
    "board_help": _sheet(Command.HELP, tab=2),
    "puzzle": _puzzle(),
    "failed_puzzle": _puzzle("g3h1"),
    "solved_puzzle": _puzzle("g3e2", "e2d4"),
    "puzzles": _sheet(Command.PUZZLES),
    "new_game": _sheet(Command.NEW_GAME),
    "new_star": _sheet(Command.NEW_GAME, "star6"),
    "rules": _sheet(Command.HELP),
    "halma_rules": _sheet(Command.HELP, "star2"),
    "keys": _sheet(Command.HELP, tab=1),
    "settings": _sheet(Command.SETTINGS, "halma"),
    "game_menu": _sheet(Command.GAME_MENU),
    "open": records,
    "save_as": _sheet(Command.SAVE_AS),
}
