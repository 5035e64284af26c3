"""A tournament and its entrants, through the HTTP interface alone."""

from tests.support.accounts import Member, once


class Event:
    """An open tournament with so many accounts entered. By default it is a round robin of pairs."""

    def __init__(self, line, entrants, **options):
        self.organiser, self.members = Member(line), [Member(line, kind="bot") for _ in range(entrants)]
        body = {"name": "Cup", "format": "round-robin", "players": 2, "turn_seconds": 600} | options
        made = self.organiser.ask("POST", "/v1/tournaments", body, headers=once())
        self.id, self.path = made["id"], f"/v1/tournaments/{made['id']}"
        for member in self.members:
            member.ask("POST", f"{self.path}/entrants", {"invite": made["invite"]} if made["private"] else {})

    def start(self):
        self.organiser.ask("POST", f"{self.path}/start")
        return self

    def read(self):
        return self.organiser.ask("GET", self.path)

    def let_the_first_entered_win(self):
        """In each game that is being played, all the others resign."""
        for member in reversed(self.members):
            for game in member.inbox(status="playing")["games"]:
                still_in = {seat["account"] for seat in game["seats"] if not seat["resigned"]}
                first = next(one for one in self.members if one.name in still_in)
                if member.name in still_in and member is not first:
                    member.resign(game["id"])
