"""What every game gets, and must stand, by being in the registry."""

from functools import cache
from random import Random

import pytest

from emulator.app.captions import Hands, caption
from emulator.device.glyphs import FONT
from emulator.engine_host.loading import load_engine
from emulator.locale import LANGUAGES
from firmware_sim.core.game import Game
from firmware_sim.core.texts import LINE_LENGTH
from firmware_sim.games import LISTINGS, NAMES, listing_of, rules_named
from firmware_sim.machine.scene import Situation
from firmware_sim.search.interface import Limits, Stop
from tests.support import ROOT, Handheld, buzzes, choose, follow_prompt, humans, scroll_to

every_game = pytest.mark.parametrize("name", NAMES)
SEED = 1


@cache
def lively_game(name):
    """Random, but with a taste for what changes many squares or offers a choice."""
    rules, chance = rules_named(name), Random(name)
    game = Game(rules, rules.drawn_start(SEED))
    while game.can_move() and game.ply < (70 if rules.board.size <= 8 else 8):
        position = game.position
        moves = sorted(rules.legal_moves(position), key=str)
        tried = chance.sample(moves, min(len(moves), 3))

        def liveliness(move, before=position):
            changed = before.pieces.items() ^ rules.play(before, move).pieces.items()
            return bool(move.choice), min(len(changed), 4)

        game.play(max(tried, key=liveliness))
    return game


def played_moves(game):
    return [(game.positions[ply], move) for ply, move in enumerate(game.moves) if move.path]


def presses_for(device, move):
    """What a player presses, reading the device after each press."""
    before = device.view.position
    yield from move.path
    while (view := device.view).position == before:
        if view.scene.situation is Situation.CHOOSING:
            yield "E" if view.scene.move == move else "DOWN"
        else:
            yield device.lcd.blinking or "E"


def assert_presentable(device):
    lcd = device.lcd
    assert 0 < len(lcd.text) <= LINE_LENGTH
    assert set(lcd.text) <= FONT.keys()
    for hands in Hands:
        text = caption(device.view, hands)
        assert text.endswith((".", "!"))
        assert "{" not in text
        assert "  " not in text


def assert_survives_switching_off(device):
    """And in the other language, too, all is in order."""
    state = device.save_state()
    with Handheld(state=state) as same:
        assert (same.save_state(), same.lcd.text) == (state, device.lcd.text)
        assert same.view.scene == device.view.scene
        same._firmware.change_setting("language", "de")
        same.press()
        assert_presentable(same)
        assert caption(same.view) != caption(device.view)


def press(device, name):
    assert not buzzes(device, name), caption(device.view)
    assert_presentable(device)


def with_all_moves(name):
    device = humans(game=name, seed=SEED)
    for _, move in played_moves(lively_game(name)):
        for each in presses_for(device, move):
            device.press(each)
    return device


@every_game
def test_a_game_through_presses_with_the_memory_between_them(name):
    game, device = lively_game(name), humans(game=name, seed=SEED)
    for number, (before, move) in enumerate(played_moves(game)):
        assert device.view.position == before
        for count, each in enumerate(presses_for(device, move)):
            press(device, each)
            if number < 8 or number % 7 == 0 or count > 1 or move.choice:  # Not each plain move.
                assert_survives_switching_off(device)
    assert (device.view.position, device.view.outcome) == (game.position, game.outcome())


@every_game
def test_take_back_to_the_start_and_replay(name):
    device, played = with_all_moves(name), played_moves(lively_game(name))
    positions = [*(before for before, _ in played), device.view.position]
    for key, expected in (("DOWN", positions[-2::-1]), ("UP", positions[1:])):
        for number, position in enumerate(expected):
            press(device, key)
            while device.lcd.blinking:
                if number % 15 == 0:
                    assert_survives_switching_off(device)
                press(device, device.lcd.blinking)
            assert device.view.position == position
        assert buzzes(device, key)


@every_game
def test_a_whole_move_at_once(name):
    device = humans(game=name, seed=SEED)
    for _ in range(6):
        before, move = device.view.position, device.view.moves[-1]
        assert device.move(move.origin, move.target)
        assert device.view.last_move.target == move.target
        assert device.view.position != before
        if device.result:
            break


@every_game
def test_a_record_there_and_back(name):
    device, game = with_all_moves(name), lively_game(name)
    for taken_back in (0, 2):
        device.press(*["DOWN", "E"] * taken_back)
        other = Handheld(humans=2)
        other.load_record(device.save_record())
        assert (other.view.game, other.position) == (name, device.position)
        assert other.result == device.result
        assert other._firmware.session.game.moves == game.moves


@every_game
def test_position_strings_there_and_back(name):
    notation = rules_named(name).notation
    for position in lively_game(name).positions:
        text = notation.format_position(position)
        again = notation.parse_position(text)
        assert (again.pieces, again.turn) == (position.pieces, position.turn)
        assert notation.format_position(again) == text
        assert notation.parse_pieces(notation.format_pieces(position.pieces)) == position.pieces


@every_game
def test_set_up_from_an_empty_board(name):
    game, device = lively_game(name), humans(game=name, seed=SEED)
    wanted, kinds = played_moves(game)[2][0], game.rules.wording.kinds
    choose(device, "Set-up", "Clear ?")
    points = game.rules.board.points
    for square in sorted(wanted.pieces, key=lambda square: points[square][1]):
        side, kind = wanted.pieces[square]
        while side and device.view.scene.turn is not side:
            press(device, "SWAP")
        if len(kinds) > 1:
            scroll_to(device, kinds[kind].label("en"))
        press(device, square)
        assert_survives_switching_off(device)
        press(device, "E")
    while device.view.scene.turn is not wanted.turn:
        press(device, "SWAP")
    scroll_to(device, "Ready ?")
    press(device, "E")
    assert (device.view.position.pieces, device.turn) == (wanted.pieces, wanted.turn)
    assert device.view.last_move is None


@every_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_wrong_press_is_explained(name, language):
    game = lively_game(name)
    position = game.rules.notation.format_position(played_moves(game)[-1][0])
    device = humans(game=name, position=position, language=language)
    origin = device.view.moves[0].path[:-1][:1]
    explained = 0
    for first in ((), origin):
        for square in list(game.rules.board.points)[:64]:
            device.press("ESC", *first)
            if buzzes(device, square):
                explained += 1
                assert_presentable(device)
                assert caption(device.view).lower().startswith(_reason(device).lower())
            elif device.view.last_move:
                device.press("DOWN", "E")
    assert explained or len(device.view.moves[0].path) == 1


def _reason(device):
    view = device.view
    return view.refusal(view.settings.language, square=view.last_press)


@every_game
def test_it_teaches_itself_in_both_languages(name):
    english, german = (
        [text(each) for text in rules_named(name).wording.rules] for each in ("en", "de")
    )
    assert len(english) > 1
    assert all(one != other for one, other in zip(english, german, strict=True))
    assert (ROOT / "docs/games" / f"{listing_of(name).folder.replace('_', '-')}.md").exists()


@every_game
def test_each_piece_looks_different_on_the_lcd(name):
    rules = rules_named(name)
    pieces = rules.notation.letters
    assert len(set(pieces.values())) == len(pieces)
    assert len({rules.look.glyphs.get(piece, piece.side) for piece in pieces}) == len(pieces)


@pytest.mark.parametrize("listing", LISTINGS, ids=lambda listing: listing.names[0])
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_menu_leads_to_it_past_answers_that_fit(listing, language):
    device = humans("START", "E", language=language)
    scroll_to(device, listing.title(language))
    press(device, "E")
    while device.view.in_menu:
        first = device.lcd.text
        while press(device, "DOWN") or device.lcd.text != first:
            assert Handheld(state=device.save_state()).lcd.text == device.lcd.text
        press(device, "E")
    assert (device.view.game, device.lcd.text) == (listing.names[0], listing.title(language))


@every_game
def test_the_engines_moves_are_the_plain_ones(name):
    rules = rules_named(name)
    engine = load_engine(rules)
    for position, _ in played_moves(lively_game(name))[::4]:
        moves = list(rules.legal_moves(position))
        assert engine.perft(position, 1) == len(moves)
        for move in moves[::9]:
            after = rules.play(position, move)
            if replies := list(rules.legal_moves(after)):
                assert engine.perft(after, 1) == len(replies)
        *_, report = engine.search([position], Limits(depth=2), Stop())
        assert report.line[0] in moves


@every_game
def test_the_computer_plays_by_its_prompts_and_gives_hints(name):
    with Handheld(game=name, humans=0, level=2, seed=SEED) as device:
        for _ in range(4):
            before = device.view.position
            device.wait()
            if not device.result:
                assert_survives_switching_off(device)
                move = device.view.scene.move
                assert follow_prompt(device)[: len(move.path)] == list(move.path)
                assert device.view.position != before
    with humans("HINT", game=name, seed=SEED) as device:
        device.wait()
        assert device.view.scene.move in device.view.moves
        assert_survives_switching_off(device)
