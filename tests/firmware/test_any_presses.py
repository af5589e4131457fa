"""No sequence of presses crashes, hangs or leaves an illegal position."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from emulator.app.captions import caption
from emulator.device.glyphs import FONT
from firmware_sim.core.checking import checked_move
from firmware_sim.core.texts import LINE_LENGTH
from firmware_sim.games import rules_named
from firmware_sim.machine.events import Arranged, Key, MoveWithdrawn, StartSetUp, TakenBack
from tests.support import EIGHT_JUMPS, WHITE_WINS_IN_ONE, Handheld

OPENINGS = [
    {},
    {"position": EIGHT_JUMPS},
    {"position": WHITE_WINS_IN_ONE},
    {"game": "classic4"},
    {"game": "star3"},
]
ANY = st.integers(0, 1000)


class AnyPresses(RuleBasedStateMachine):
    @initialize(
        opening=st.sampled_from(OPENINGS),
        humans=st.integers(0, 2),
        language=st.sampled_from(["de", "en"]),
    )
    def switch_on(self, opening, humans, language):
        self.device = Handheld(**opening, humans=humans, language=language, level=1, seed=1)

    def teardown(self):
        if hasattr(self, "device"):
            self.device.close()

    def _square(self, index):
        squares = list(self.device.view.board.points)
        return squares[index % len(squares)]

    @rule(keys=st.lists(st.sampled_from(Key), min_size=1, max_size=4))
    def press_keys(self, keys):
        self.device.press(*(key.name for key in keys))

    @rule(index=ANY)
    def press_any_square(self, index):
        self.device.press(self._square(index))

    @rule(start=ANY, end=ANY)
    def drag_anywhere(self, start, end):
        self.device.move(self._square(start), self._square(end))

    @rule(index=ANY, presses=st.integers(1, 9))
    def press_along_a_move(self, index, presses):
        view = self.device.view
        path = view.moves[index % len(view.moves)].path if view.moves else view.scene.route
        self.device.press(*path[len(view.scene.path) :][:presses])

    @rule(index=ANY)
    def rearrange(self, index):
        start = self.device.view.start_pieces
        choices = (MoveWithdrawn(), TakenBack(index % 5), StartSetUp(), Arranged(start))
        self.device.rearrange(choices[index % len(choices)])

    @rule(topic=st.integers(0, 15), choice=st.integers(0, 3))
    def use_the_menu(self, topic, choice):
        self.device.press("START", *["DOWN"] * topic, "E", *["DOWN"] * choice, "E")

    @rule(milliseconds=st.integers(0, 2000))
    def let_the_computer_decide(self, milliseconds):
        if self.device.view.settings.level > 5:
            self.device.press("SWAP")
        self.device.wait()
        self.device.tick(milliseconds)

    @rule()
    def switch_off_and_on(self):
        state = self.device.save_state()
        self.device.close()
        self.device = Handheld(state=state)
        assert self.device.save_state() == state

    @invariant()
    def the_game_is_legal(self):
        game = self.device._firmware.session.game
        rules = rules_named(game.rules.name)
        read = rules.notation.parse_position(self.device.position)
        assert (read.pieces, read.turn) == (game.position.pieces, game.position.turn)
        if game.ply:
            before, move = game.positions[game.ply - 1], game.moves[game.ply - 1]
            assert (
                rules.play(before, checked_move(rules, before, move.path, move.choice))
                == game.position
            )

    @invariant()
    def everything_can_be_shown(self):
        lcd = self.device.lcd
        assert 0 < len(lcd.text) <= LINE_LENGTH
        assert set(lcd.text) <= FONT.keys()
        assert lcd.blinking in lcd.text
        assert caption(self.device.view).endswith((".", "…"))


TestAnyPresses = AnyPresses.TestCase
TestAnyPresses.settings = settings(max_examples=40, stateful_step_count=50)
