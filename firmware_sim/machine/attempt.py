"""How far a solver has got with a problem."""

from dataclasses import dataclass

from firmware_sim.teaching.findings import ScoredLine
from firmware_sim.teaching.problems import Course, Failed, Problem, Solved


@dataclass(frozen=True, slots=True)
class Attempt:
    """One problem of a course, with the hints and the verdict so far."""

    course: Course
    problem: Problem
    first_ply: int
    """Where the solver begins."""
    is_flawless: bool | None = None
    """None until the first hint, wrong move or solution."""
    hints: int = 0
    """How many have been given for the move that is due."""
    lines: tuple[ScoredLine, ...] = ()
    """What the engine has found so far, while the last move is being checked."""
    verdict: Solved | Failed | None = None
    verdict_ply: int = 0
    """The verdict holds from this ply on, while its sequel is stepped through."""
