"""Games to look at. They are scripted, so that they owe nothing to the bots or to tuned numbers."""

import re

import msgspec

from emerald_engine.edition.files import STANDARD_FILE
from tests.support.table import Line, Table

CHINESE = [
    "伦敦",
    "巴黎",
    "圣彼得堡",
    "柏林",
    "维也纳",
    "华盛顿",
    "君士坦丁堡",
    "罗马",
    "马德里",
    "开罗",
    "海牙",
    "苏黎世",
]


class Scripted(Table):
    """A game whose first seat goes first, played one listed move at a time."""

    def __init__(self, server, players=2, setup=None, **options):
        setup = {"first_seat": 0, "sanity": ["sane"] * 20} | (setup or {})
        options.setdefault("edition", "standard")
        super().__init__([Line(server.url)], players, seed="watch", setup=setup, **options)
        self.url = self.created["url"]

    def link(self, seat):
        return f"{self.url}#token={self.tokens[seat]}"

    def told(self, kind):
        """The sentences of the log's events of this type."""
        return [event.text for event in self.view(0, events_after=0).events if event.type == kind]

    def play_listed(self, seat, action, **fields):
        """Make the first listed move that has this action and these fields."""
        wanted = {"action": action, **fields}
        moves = msgspec.to_builtins(self.view(seat).prompt.moves)
        fitting = [move for move in moves if wanted.items() <= move.items()]
        assert fitting, f"Seat {seat} has no move like {wanted}."
        return self.move(seat, fitting[0])

    def start_in(self, *cities):
        for seat, city in enumerate(cities):
            self.play_listed(seat, "place-main-agent", city=city)
        return self

    def turn(self, seat, *moves):
        """Make these `(action, fields)` moves, then end the turn if it is still open."""
        for action, fields in moves:
            self.play_listed(seat, action, **fields)
        if self.view(seat).waiting_for == [seat]:
            self.play_listed(seat, "end-turn")


def place(target, cubes=1):
    return "place-influence", {"target": target, "cubes": cubes}


def claim(target):
    return "claim", {"target": target}


def play(card, **fields):
    return "play-card", {"card": card, **fields}


def finished_game(server, **options):
    """Eight moves in two rounds. Seat 0, the Restorationist, takes London and wins."""
    setup = {"identities": ["restorationist", "loyalist"], "decks": [["contacts"] * 9, ["purse"] * 9]}
    game = Scripted(server, setup=setup, max_rounds=2, **options).start_in("london", "rome")
    game.turn(0, place("city:london"))
    game.ask(1, "POST", "/messages", {"text": "Too bold."})
    game.play_listed(1, "end-turn")
    game.turn(0, claim("city:london"))
    game.play_listed(1, "end-turn")
    return game


def crowded_game(server):
    """Five players, most of them in Paris, with every kind of piece on the board."""
    bombs = ["dynamite"] * 4
    hands = [
        ["obstruction", "obstruction"],
        ["vampires", "zombies"],
        ["hired-assassin", *bombs],
        ["royal-escort", *bombs],
        ["cthulhu"],
    ]
    setup = {
        "decks": [hand + ["contacts"] * 30 for hand in hands],
        "stacks": {"paris": ["baron-ungern-sternberg", "sherlock-holmes", "agitators"], "cairo": []},
        "effects": ["otto-von-bismarck", "arsenal"],
    }
    game = Scripted(server, 5, setup).start_in("paris", "paris", "paris", "vienna", "madrid")
    game.turn(0, place("effect:otto-von-bismarck"), play("obstruction", target="city:berlin"))
    zombie = "choose", {"option": "paris"}
    game.turn(1, play("vampires", agent="tuesday"), play("zombies"), zombie, ("decline", {}))
    for seat, attempt in [(2, "assassinate-royalty"), (3, "hide-royalty")]:
        spare_bombs = game.play_listed(seat, attempt).you.hand
        game.turn(seat, ("discard", {"cards": spare_bombs}) if spare_bombs else ("pass", {}))
    game.turn(4, play("cthulhu", city="madrid"), place("city:rome"))
    game.turn(0, place("stack:paris"), play("obstruction", target="stack:london"))
    for seat in (1, 2, 3):
        game.turn(seat, place("city:paris", seat), place("stack:paris", 3 if seat == 1 else 1))
    game.turn(4, claim("city:rome"), place("city:paris", 2))
    game.turn(0, claim("effect:otto-von-bismarck"), place("city:paris"))
    game.turn(1, claim("stack:paris"), place("stack:paris"))
    for seat in (2, 3, 4):
        game.turn(seat, place("stack:paris"), place("effect:arsenal"))
    return game


def foreign_edition():
    """The text of an edition with Chinese names, other ids, three more cities, and a renamed scoring card."""
    text = STANDARD_FILE.read_text(encoding="utf-8").replace('id = "standard"', 'id = "foreign"')
    text = text.replace('"Necronomicon"', '"Grimoire"')
    cities = re.findall(r'\[\[cities\]\]\nid = (".*")\nname = (".*")', text)
    for number, ((id, name), chinese) in enumerate(zip(cities, CHINESE, strict=True)):
        text = text.replace(id, f'"city-{number}"').replace(name, f'"{chinese}"')
    # An id that every JavaScript object has, a name that looks like markup, and a long one.
    for id, name, neighbour in [
        ("constructor", "<b>R'lyeh</b>", 9),
        ("far", "Llanfairpwllgwyngyllgogerychwyrndrobwll", 0),
        ("leng", "Leng", 2),
    ]:
        links = "".join(f'{{ cities = ["{id}", "city-{other}"], gold = 2 }},' for other in (neighbour, 4))
        text = text.replace("links = [", f"links = [{links}")
        text += f"""
            [[cities]]
            id = "{id}"
            name = "{name}"
            points = 2
            agent_bombs = 4
            royalty = {{ name = "旧日支配者", bombs = 4, points = 2 }}
            [[cards]]
            id = "{id}"
            name = "{name}"
            kind = "city"
            cubes = 1
        """
    return text


class Lobby:
    """An open game, which players join one at a time."""

    def __init__(self, server, players=2, **options):
        self.line = Line(server.url)
        self.created = self.line.ask("POST", "/v1/games", {"players": players, **options}).json()
        self.url, self.path = self.created["url"], f"/v1/games/{self.created['id']}"

    def join(self, name):
        return self.post("/seats", {"name": name}).json()["token"]

    def post(self, route, body=None, token=None):
        return self.line.ask("POST", self.path + route, body, token=token)
