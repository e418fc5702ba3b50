"""Every word that the live page adds to the replay page's. Braces hold values."""

from pathlib import Path

import rulewright as rw
from rulewright.rendering import _words
from rulewright.rendering._replay import page

TRANSLATIONS = rw.Translations("server", Path(__file__).parent / "languages")

WORDS = {
    # The tabs.
    "panels": "Panels",
    "orders": "Orders",
    "rules": "Rules",
    "game": "Game",
    "undo": "Undo",
    # Whose turn it is.
    "to_play": "{side} to play",
    "waiting_for": "Waiting for {sides}",
    "thinking": "Thinking: {sides}",
    "playing_on": "Playing on…",
    "game_over": "The game is over",
    "paused": "The bots are paused",
    "resume": "Go on",
    "pause_bots": "Pause the bots",
    "absent": "This link's side is not in the present game.",
    "in_the_past": "This is an earlier position",
    "to_present": "Back to the game",
    "play_from_here": "Play on from here",
    # Orders.
    "type_order": "Type an order, or words to find one",
    "send": "Send",
    "hint_unit": "Choose a unit.",
    "hint_target": "Choose a marked place on the board, or an order below.",
    "hint_list": "Choose an order. Point at one for its odds.",
    "hint_again": "Choose one of these, or the same place again for the first.",
    "hint_tap": "Tap again to play it.",
    "show_all": "Show all",
    "more_orders": "And {count} more. Type to find one.",
    "no_orders": "No listed order has these words.",
    "submit": "Submit orders",
    "submit_count": "Submit orders ({count})",
    "withdraw": "Change my orders",
    "retract": "Take back {order}",
    # Odds.
    "odds_nothing": "Nothing that you can see happens.",
    "odds_no_more": "Nothing more that you can see.",
    "odds_merged": "Each line stands for all the ways that end alike.",
    "odds_rest": "Other ways",
    "odds_alone": "If the other sides give no orders.",
    "odds_guessed": "Estimated from a few guesses at what you cannot see.",
    "odds_too_many": "It can go too many ways to list.",
    "odds_unseen": "That depends on what you cannot see.",
    # Rules and settings.
    "find_rule": "Find a rule or a setting",
    "settings": "Settings",
    "default_is": "Default: {value}",
    "members": "{count} more parts",
    "reloaded": "The rules were reloaded.",
    "broken": "The file was not taken up. The last good rules are still running.",
    "misfit": "This game does not fit the changed rules, and keeps the old ones. A new game will use them.",
    "fault": "A rule or a bot failed. Mend it, switch it off or undo.",
    "halted": "A rule or a bot failed. The host's page says where.",
    # Comparing.
    "compare": "Compare",
    "stop": "Stop",
    "against": "These rules against",
    "against_start": "those at launch",
    "against_plain": "the plain game",
    "games": "Games",
    "progress": "{played} of {games} games",
    "before": "Before",
    "after": "Now",
    "change": "Change (95%)",
    "wins": "{side} wins",
    "turns": "Turns",
    "noise": "Luck could explain the change in wins, over {games} games.",
    "no_noise": "Wins changed by more than luck explains, over {games} games.",
    # The game.
    "seats": "Who plays",
    "person": "A person",
    "bot": "Bot: {name}",
    "link": "Its link",
    "link_of": "The link of {side}",
    "seen_as": "Show the view of",
    "seen_by_mover": "whoever is to play",
    "seen_all": "the host, with every secret",
    "new_game": "New game",
    "scenario": "Scenario",
    "same_scenario": "the same",
    "seed": "Seed",
    "any_seed": "random",
    "file": "File",
    "save": "Save",
    "open": "Open…",
    "language_name": "Language",
    "keys": "Keys: O to type, ↑ and ↓ through the orders, Esc to choose again, U to undo, R for the rules.",
    # What the server may answer.
    "offline": "The server does not answer. Trying again…",
    "gone": "This link no longer works. Use one that the server printed when it last started.",
    "moved_on": "The game has moved on, so that was not played.",
    "already_submitted": "These orders have been submitted. Take them back to change them.",
    "not_a_person": "No person plays that side.",
    "nothing_to_undo": "There is no such step to go back to.",
    "already_comparing": "A comparison is running already.",
    "too_large": "That is too large.",
    "not_a_match": "That file is not a saved match.",
    "bad_request": "The server could not read that request.",
    "dismiss": "Dismiss",
}


def words_in(rules: rw.RuleSet, code: str | None) -> dict[str, str]:
    language = rules.language(code, _words.TRANSLATIONS, TRANSLATIONS)
    return page.page_words(language) | _words.for_scripts(language, "serve", WORDS)
