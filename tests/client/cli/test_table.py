"""What happens around play: take-backs, orders, lost tokens, absent players, an abort and a rematch."""

from emerald_client.parsing.links import Where
from emerald_client.sessions.server import ServerGame
from emerald_client.storage.seats import find_seat
from emerald_client.tui.interface import Interface
from tests.support.waiting import wait_until

CONTACTS = [["contacts"] * 10, None]


def test_undo_takes_back_a_move_until_it_has_shown_something(shell):
    shell.start("--takebacks", decks=CONTACTS)
    shell("place 1 rome")
    assert "Ada took back" in shell("undo").words and shell.json("status")["turn"]["actions_left"] == 2
    assert "Ada took back" in shell("status --as Bob").words
    shell("place 1 paris")
    shell("pass")
    assert shell.json("undo", 1)["code"] == "cannot-take-back"


def test_orders_are_given_by_name_shown_and_cleared(shell):
    shell.start("--interrupts orders", double_agents=[["irene-adler", "sebastian-moran"], []])
    assert "never interrupt" in shell("orders").out
    given = shell.json("orders adler sebastian moran --against me")
    assert given == {"interrupt_with": ["irene-adler", "sebastian-moran"], "against": "me"}
    assert "one of your agents with the token of Irene Adler or Sebastian Moran" in shell("orders").words
    assert "You hold no token" not in shell("orders").words
    assert "You hold no token for Sherlock Holmes." in shell("orders adler holmes").words
    assert (
        shell.json("orders --as Bob")["interrupt_with"] == shell.json("orders none")["interrupt_with"] == []
    )


def test_a_new_token_is_saved_and_the_old_one_is_told_what_happened(shell):
    made = shell.start()
    assert shell.json("seat --new-token")["token"] != made["token"]
    shell("pass")
    assert shell.json(f"status --token {made['token']}", 1)["reason"] == "replaced"


def test_the_host_hands_an_absent_players_seat_to_someone_else(shell):
    shell.start("--idle-seconds 0.01")
    shell("end-turn")
    line = wait_until(lambda: shell("replace bob", None).out, "Bob to be absent").splitlines()[-1]
    assert "new token" in shell("status --as Bob", 1).words and "new token" in shell("games").out
    assert shell.on("cy").json(line.replace("emerald", "", 1))["seat"] == 1
    assert shell.json("pass")["turn"]["seat"] == 1


def test_a_removed_player_is_told_so(shell):
    shell("new --players 3")
    shell("join --name Bob")
    shell("kick Bob --as Ada")
    assert "removed you" in shell("status", 1).err and "you were removed" in shell("games").out


def test_an_aborted_game_has_no_winner_and_a_rematch_is_one_game_for_all(shell):
    made = shell.start("--title Friday")
    assert shell.json("abort")["result"]["reason"] == "aborted"
    assert "Nobody wins" in shell("status").out
    ada, bob = (shell.json(f"rematch --game {made['id']} --as {name}") for name in ("Ada", "Bob"))
    assert ada["id"] == bob["id"] != made["id"] and {ada["seat"], bob["seat"]} == {0, 1}
    shell(f"switch {made['id']}")
    assert "Ada asked for a rematch." in shell("status").out
    assert shell.json("switch friday")["id"] == ada["id"]


def test_a_player_who_was_removed_during_play_is_told_so(shell):
    shell("""new --players 3 --idle-seconds 0.01 --setup '{"first_seat": 1}'""")
    for name in ("Cy", "Bob"):
        shell(f"join --name {name}")
    wait_until(lambda: shell("kick Cy --as Ada", None).code == 0, "Cy to be absent")
    assert "were removed, so a bot plays your seat" in shell("status --as Cy").words
    assert "were removed" in shell("deploy rome --as Cy", 1).words and "removed" in shell("games --as Cy").out


def test_orders_and_undo_work_in_the_interactive_game_too(shell):
    shell.start("--takebacks --interrupts orders", decks=CONTACTS, double_agents=[["irene-adler"], []])
    interface = Interface(ServerGame(find_seat(Where())))
    for line in ("orders adler --against me", "b", "place 1 rome", "undo"):
        interface.enter(line)
        assert not interface.frame.notice
    assert shell.json("orders") == {"interrupt_with": ["irene-adler"], "against": "me"}
    assert (
        interface.frame.scene.view.turn.actions_left == 2
        and shell.json("log")["events"][-1]["type"] == "taken-back"
    )


def test_the_end_is_told_once_and_the_list_of_games_names_the_winner(shell):
    shell.start("--max-rounds 1", decks=CONTACTS)
    shell("end-turn")
    assert shell("end-turn --as Bob").out.count("The game ended") == 1
    shell.start("--title Friday")
    shell("resign")
    assert "Bob won" in shell("games --as Ada").out and "you won" in shell("games --as Bob").out


def test_a_guest_who_tries_a_hosts_command_is_not_told_to_send_a_header(shell):
    made = shell.json("new --players 2")
    shell.on("bob")(f"join {made['id']} --name Bob")
    refusal = shell("abort", 1).words
    assert "host token" in refusal and "Bearer" not in refusal
