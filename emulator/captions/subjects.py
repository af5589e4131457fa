"""What each menu topic and set-up command is for, by the firmware's name for it."""

from emulator.view import Text

SUBJECTS = {
    "new game": Text("Start a new game.", "Eine neue Partie beginnen."),
    "level": Text(
        "The computer's strength, from 1 to 10.", "Die Spielstärke des Computers, von 1 bis 10."
    ),
    "players": Text(
        "How many people play; with 0 the computer plays itself.",
        "Wie viele Menschen spielen; bei 0 spielt der Computer gegen sich selbst.",
    ),
    "swap": Text("The computer takes over your side.", "Der Computer übernimmt deine Seite."),
    "hint": Text("Show a good move.", "Einen guten Zug zeigen."),
    "legal": Text("Show the next legal move.", "Den nächsten erlaubten Zug zeigen."),
    "cancel": Text("Cancel the unfinished move.", "Den begonnenen Zug abbrechen."),
    "resign": Text("Give up this game.", "Diese Partie aufgeben."),
    "set-up": Text("Set up a position of your own.", "Eine eigene Stellung aufbauen."),
    "unblocking": Text(
        "When on, a full goal wins even with rivals' stones in it.",
        "Wenn an, gewinnt ein volles Ziel auch mit fremden Steinen darin.",
    ),
    "sound": Text("Sound on or off.", "Ton an oder aus."),
    "contrast": Text("The display's contrast.", "Der Kontrast der Anzeige."),
    "turned": Text("Turn the board round.", "Das Brett umdrehen."),
    "language": Text("Deutsch or English.", "Deutsch oder English."),
    "clear": Text("Take all stones off the board.", "Alle Steine vom Brett nehmen."),
    "colour": Text("Change to the next colour.", "Zur nächsten Farbe wechseln."),
    "remove": Text("Empty the pressed square.", "Das gedrückte Feld leeren."),
    "leave": Text("Go back to the game as it was.", "Zur bisherigen Partie zurückkehren."),
    "ready": Text(
        "Play from this position, {colour} to move.", "Ab hier spielen, {colour} ist am Zug."
    ),
}
