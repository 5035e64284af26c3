"""The engine's tips and rules as pages, with what is particular to a keyboard."""

from emerald_client.failures import Failure
from emerald_client.parsing.lookups import component_names, rule_lines
from emerald_client.parsing.matching import candidates, find
from emerald_client.render.cards import card_page
from emerald_client.render.scene import Scene
from emerald_client.render.text import hanging, pad, paint, paragraphs, safe, wrap
from emerald_client.render.verbs import command_for
from emerald_engine.words.language import N_, _, pgettext, sentences
from emerald_engine.words.tips import Tip, introduction, tips

# The actions of a turn, by command, in the menu's order, and what might be typed after each.
EXAMPLES = {
    "place": N_("2 paris"), "claim": N_("paris"), "retrieve": N_("2 limbo"), "buy": "1",
    "move": N_("main berlin"), "markers": N_("agitators revolution"), "assassinate": N_("madrid"),
    "hide": N_("rome"), "use": N_("obstruction paris"), "double-agent": N_("adler"),
    "discard": N_("purse informant"), "reveal": "", "pass": "", "end-turn": "",
}  # fmt: skip
# An action keeps its number whatever else is legal, so that fingers can learn it.
NUMBERED = {str(number): name for number, name in enumerate(EXAMPLES, 1)}


def tip_for(command: str) -> Tip:
    return next(tip for tip in tips() if command_for(tip.name) == command)


def own_words() -> dict[str, str]:
    """What can be typed for each command in the reader's language. The English word always works too."""
    titles = {command_for(tip.name): tip.title.lower().replace(" ", "-") for tip in tips()}
    return {command: title for command, title in titles.items() if command in EXAMPLES} | {
        "help": pgettext("command", "help"), "intro": pgettext("command", "intro"),
        "rules": pgettext("command", "rules"), "board": pgettext("command", "board"),
        "cards": pgettext("command", "cards"), "players": pgettext("command", "players"),
        "hand": pgettext("command", "hand"), "news": pgettext("command", "news"),
        "log": pgettext("command", "log"), "moves": pgettext("command", "moves"),
        "do": pgettext("command", "do"), "hint": pgettext("command", "hint"),
        "preview": pgettext("command", "preview"), "say": pgettext("command", "say"),
        "back": pgettext("command", "back"), "undo": pgettext("command", "undo"),
        "resign": pgettext("command", "resign"), "quit": pgettext("command", "quit"),
    }  # fmt: skip


def command_called(word: str) -> str:
    """The command that this word stands for in the reader's language; else the word itself."""
    word = word.lower()
    return next((command for command, own in own_words().items() if own == word), word)


def example_of(command: str) -> str:
    return f"{own_words()[command]} {EXAMPLES[command] and _(EXAMPLES[command])}"


def _introduction(scene: Scene, columns: int) -> list[str]:
    texts = [
        paint(_("A Study in Emerald"), "bold"),
        *map(safe, introduction(scene.view, scene.edition)),
        _(
            "On the board, A2 is two of player A's cubes; c is cubes, g gold, b bombs, p points and * an "
            "action. Answer with a number or a name. Type ? for help, or hint for advice."
        ),
    ]
    return [line for text in texts for line in (*wrap(text, columns), "")][:-1]


def _overview(columns: int) -> list[str]:
    """The help page: every action, then everything else that can be typed."""
    words = own_words()
    actions = [
        line
        for number, name in NUMBERED.items()
        for line in hanging(f"{number:>2} {pad(words[name], 13)}", tip_for(name).summary, columns)
    ]
    texts = [
        _("Pick by number or name; b goes back. Or type a whole move: place 2 paris."),
        _("Look: board [CITY], cards, players, hand, news, log, moves (then: do N), rules"),
        _("Ask: hint, preview N, ? CARD, ? ACTION, ? intro. Also: undo, say, resign, quit"),
        _(
            "Board: A2 is two of A's cubes; A:2, two agents; (v), a vampire; Z, zombies. c is cubes, g gold, "
            "b bombs, p points, * an action. Royalty: bombs needed and points, or who assassinated or hid it."
        ),
    ]
    return [*actions, "", *paragraphs(texts, columns)]


def explain(scene: Scene, topic: str, columns: int) -> list[str]:
    """The answer to `? topic`: an action, a card, city or agent, or whatever the rules say of it."""
    if not topic:
        return _overview(columns)
    if command_called(topic) in ("intro", "side", "goal"):
        return _introduction(scene, columns)
    if (command := command_called(topic)) in EXAMPLES:
        tip = tip_for(command)
        typed = _("Typed in full: {line}").format(line=example_of(command))
        texts = [sentences([tip.summary, tip.advice]), typed]
        return [*paragraphs(texts, columns), "", *rule_lines(tip.rule, columns)]
    names = component_names(scene)
    if not candidates(topic, names[-1]) or topic.isdecimal():
        try:
            return rule_lines(topic, columns)
        except Failure:
            if topic[0].isdecimal():
                raise
    return card_page(scene, find(topic, "card or rule", *names), columns)
