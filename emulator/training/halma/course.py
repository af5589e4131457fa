from emulator.training.course import Course, Headway, Stage
from emulator.training.halma.learning import quantised
from emulator.training.halma.rounds import first_stage, games_played, stages_after
from emulator.training.halma.trial import trial_points


def _headway(stage: Stage) -> Headway:
    return Headway("Self-play", games_played(stage), stage.recipe.games, "games")


COURSE = Course(
    games=1_200_000,
    nodes=1000,
    first_stage=first_stage,
    stages_after=stages_after,
    headway=_headway,
    error_unit="moves",
    weights_of=quantised,
    trial_points=trial_points,
)
