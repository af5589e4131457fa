"""Which squares a board should light."""

from emulator.view import Square, View


def squares_to_light(view: View, *, senses_stones: bool) -> tuple[Square, ...]:
    scene = view.scene
    if view.in_menu:
        return ()
    if view.notice.trouble:
        return view.notice.squares
    if scene.prompted and not senses_stones:
        return (scene.prompted,)
    # A stone may be carried straight to its last square, so all that is left of the route shows.
    return scene.route_ahead
