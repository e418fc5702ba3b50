"""Every word that pictures and pages add to a game's own. Braces hold values, in Python and in scripts."""

WORDS = {
    # Pictures.
    "turn": "Turn {number}",
    "no_winner": "No winner. {reason}",
    "winner": "Winner: {sides}. {reason}",
    "winners": "Winners: {sides}. {reason}",
    "asked": "{side} is asked a question.",
    "question": "{side} is asked: {sentence} ({options})",
    "yes": "yes",
    "no": "no",
    "none": "none",
    "move": "move",
    "facing": "facing",
    "failed": "failed",
    "succeeded": "succeeded",
    "no_owner": "no owner",
    "unseen": "out of sight",
    "face_down": "face down",
    "empty": "empty",
    # The list of events.
    "events": "Events",
    "start": "The start.",
    "no_events": "Nothing is seen to happen.",
    "results": "Other events",
    "step": "Step {number}",
    "recorded": "Step {number}, as recorded",
    "lost": (
        "The rules have changed since this match was played, and no longer lead to this position. The events "
        "are as recorded. The faded units stand where they were {when}."
    ),
    "at_the_start": "at the start",
    "after_step": "after step {number}",
    "at_the_end": "at the end",
    # The page and its controls.
    "language": "en",
    "replay_of": "Replay: {title}",
    "seen_by": "{game}, as seen by {side}",
    "seen_by_host": "{game}, with every secret",
    "needs_script": "This page needs JavaScript.",
    "board": "Board",
    "legend": "Legend",
    "playback": "Playback",
    "position": "Position in the match",
    "first": "First",
    "back": "Back",
    "next": "Next",
    "last": "Last",
    "play": "Play",
    "pause": "Pause",
    "speed": "Speed",
    "zoom": "Zoom",
    "key_home": "Home",
    "key_end": "End",
    "key_space": "Space",
}


def say(word: str, /, **values: object) -> str:
    return WORDS[word].format_map(values)
