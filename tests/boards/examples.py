"""Bytes that other programs are known to send or accept. None is a capture from real hardware."""

from firmware_sim.core.board import Side
from firmware_sim.core.position import Piece

POSITION = {
    **dict.fromkeys(["E8", "F8", "F7", "G7", "H7", "G6", "H6", "H5"], Piece(Side.BLACK, "P")),
    **dict.fromkeys(["A4", "A3", "B3", "A2", "B2", "C2", "C1", "D1"], Piece(Side.WHITE, "P")),
    **dict.fromkeys(["G8", "H8"], Piece(Side.BLACK, "R")),
    **dict.fromkeys(["A1", "B1"], Piece(Side.WHITE, "R")),
}
"""The mirror image of the start, so that a wrong square order shows."""

DGT_BOARD = bytes.fromhex("""
    86 00 43
    00 00 00 00 07 07 08 08  00 00 00 00 00 07 07 07  00 00 00 00 00 00 07 07
    00 00 00 00 00 00 00 07  01 00 00 00 00 00 00 00  01 01 00 00 00 00 00 00
    01 01 01 00 00 00 00 00  02 02 01 01 00 00 00 00
""")
DGT_C2_TO_D3 = bytes.fromhex("8e 00 05 32 00  8e 00 05 2b 01")
DGT_VERSION = bytes.fromhex("93 00 05 03 0a")
DGT_SERIAL_NUMBER = bytes.fromhex("91 00 08 30 31 30 32 35")
DGT_CLOCK = bytes.fromhex("""
    8d 00 0a 0a 10 09 0a 20 00 00  8d 00 0a 0a 10 0c 0a 00 00 00  8d 00 0a 0a 10 08 2a 05 31 00
""")

CHESSLINK_STATUS = bytes.fromhex("""
    73
    ae ae ae ae d0 d0 52 52  ae ae ae ae ae d0 d0 d0  ae ae ae ae ae ae d0 d0
    ae ae ae ae ae ae ae d0  70 ae ae ae ae ae ae ae  70 70 ae ae ae ae ae ae
    70 70 70 ae ae ae ae ae  f2 f2 70 70 ae ae ae ae
    37 b3
""")
CHESSLINK_LIGHT_C2 = bytes.fromhex(
    "4c 32 b0" + "b0" * 92 + "46" * 4 + "b0" * 14 + "46" * 4 + "b0" * 48 + "34 45"
)
CHESSLINK_EXCHANGES = [
    (text, bytes.fromhex(command), bytes.fromhex(reply))
    for text, command, reply in [
        ("V", "d6 b5 b6", "76 b0 31 b0 b3 37 34"),
        ("W0204", "57 b0 32 b0 34 b5 31", "f7 b0 32 b0 34 37 31"),
        ("R01", "52 b0 31 b5 b3", "f2 b0 31 31 34 37 b6"),
        ("W011E", "57 b0 31 31 45 32 32", "f7 b0 31 31 45 b0 32"),
        ("X", "58 b5 38", "f8 37 38"),
        ("T", "54 b5 34", ""),
    ]
]

CERTABO_TAGS = b":3 0 84 252 153 " + b"0 " * 310 + b"3 0 85 0 67 \r\n"
CERTABO_PRESENCE = b":15 7 3 1 128 192 224 240 \r\n"

CHESSNUT_START = bytes.fromhex("0124 58233185 44444444" + "00" * 16 + "77777777 a6c99b6a b0915700")
CHESSNUT_TURNED = bytes.fromhex("0124 a6b99c6a 77777777" + "00" * 16 + "44444444 58133285 ffffffff")
