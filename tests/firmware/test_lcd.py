from emulator.device.glyphs import CLOCK_DIGITS, FONT, SIDE_SYMBOLS, SMALL_STONES
from firmware_sim.core.texts import LINE_LENGTH
from firmware_sim.machine.events import Notice, Trouble
from tests.support import choose, humans


def dark(device, left, top, width, height):
    dots = device.lcd.dots
    return {(x, y) for x in range(width) for y in range(height) if dots[top + y][left + x]}


def read_line(device):
    characters = {frozenset(glyph): character for character, glyph in FONT.items()}
    cells = (frozenset(dark(device, 10 + 6 * place, 73, 5, 8)) for place in range(LINE_LENGTH))
    return "".join(characters[cell] for cell in cells).rstrip()


def has_stone(device, square):
    file, rank = device.view.board.points[square]
    return bool(dark(device, 14 + 8 * file, 61 - 8 * rank, 5, 5))


def test_the_dots_spell_the_text_and_show_the_side_to_move():
    device = humans()
    assert (read_line(device), len(dark(device, 1, 74, 5, 5))) == ("HALMA", 16)
    device.press("G1", "E3")
    assert (read_line(device), len(dark(device, 1, 74, 5, 5))) == ("G1E3", 25)


def test_a_prompt_blinks_at_500_ms_and_the_stone_with_it():
    device, seen = humans("G1", "E3", "DOWN"), []
    for step in (0, 499, 1, 499, 1):
        device.tick(step)
        seen.append((read_line(device), has_stone(device, "E3"), device.lcd.blinking))
    on, off = ("E3G1", True, "E3"), ("  G1", False, "E3")
    assert seen == [on, on, off, off, on]


def test_a_lifted_stone_hops_between_its_squares():
    device, seen = humans("G1", "E3", "DOWN", "E3"), []
    for _ in range(2):
        seen.append((read_line(device), has_stone(device, "E3"), has_stone(device, "G1")))
        device.tick(500)
    assert seen == [("E3G1", False, True), ("E3", True, False)]


def test_the_hourglass_turns():
    device, pictures = humans("G1", "E3", humans=1), set()
    for _ in range(4):
        pictures.add(frozenset(dark(device, 83, 73, 5, 7)))
        device.lcd.advance(250)
    assert len(pictures) == 4


def test_turning_the_board_turns_the_small_board():
    device = humans("G1", "E3")
    upright = dark(device, 12, 3, 65, 65)
    choose(device, "Turn board", "Turned")
    assert dark(device, 12, 3, 65, 65) == {(64 - x, 64 - y) for x, y in upright} != upright


def test_every_side_has_a_shape_of_its_own():
    assert len(set(SIDE_SYMBOLS.values())) == 6
    assert len(set(SMALL_STONES.values())) == 7


def test_a_notice_covers_the_line_with_as_many_squares_as_fit():
    device = humans()
    device.notify(Notice(Trouble.WRONG_SQUARES, ("A1", "B2", "C3", "D4")))
    assert read_line(device) == "? A1 B2 C3"
    device.notify(Notice())
    assert read_line(device) == "HALMA"


def test_a_clock_reads_as_a_time_on_one_line():
    device = humans(game="chess", clock="5")
    cells = zip("5:00", (73, 78, 80, 85), (4, 1, 4, 4), strict=True)
    for character, left, width in cells:
        assert dark(device, left, 61, width, 7) == set(CLOCK_DIGITS[character])
