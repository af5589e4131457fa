"""Small puzzles, and a device that poses them."""

from emulator.puzzles.puzzle_file import PuzzleFile
from tests.support import Handheld, follow_prompt

HEADING = "PuzzleId,FEN,Moves,Rating,Themes\n"
FORK = (
    "fork,r2q1rk1/p1p2ppp/2p5/3pPbN1/8/2PQB1n1/P1P2PPP/R4RK1 w - - 3 13,"
    "d3d4 g3e2 g1h1 e2d4,1147,fork\n"
)
BACK_RANK = "rank,6k1/1p3ppp/8/8/8/8/5PPP/R3R1K1 b - - 0 1,b7b6 a1a8,600,mate\n"
TWO_TAKERS = "takers,4k3/pp6/8/q7/8/2N5/PP6/3RK3 b - - 0 1,a5d5 c3d5,700,hangingPiece\n"


def posing(tmp_path, text, name="puzzles.csv", warnings=None, **options):
    path = tmp_path / name
    path.write_text(text, encoding="utf-8")
    device = Handheld(**{"seed": 1, "language": "en", **options})
    file = PuzzleFile(
        path, options.get("game"), None, ([] if warnings is None else warnings).append
    )
    device.pose(device.puzzles.open_file(file))
    return device


def answer(device, *moves):
    """Make each move, and whatever the device prompts after it."""
    for move in moves:
        device.play(move)
        while device.view.scene.hourglass:
            device.wait()
        follow_prompt(device)
    return device.lcd.text


def solve(device):
    return answer(device, *device.view.attempt.problem.source.moves[1::2])
