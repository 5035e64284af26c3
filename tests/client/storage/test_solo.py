"""Solo games that the first release saved."""

import json

from emerald_client.sessions.solo import SoloGame
from emerald_client.storage.solo import path_for
from emerald_engine import standard_edition
from tests.client.positions import started


def test_a_save_with_an_edition_file_keeps_the_name_that_the_first_release_gave_it(offline):
    assert path_for(["heuristic"], standard_edition(), None, None, 100, "Ada").name == "c0dd9d9e935a7b5e.json"


def test_a_save_with_no_list_of_moves_plays_to_the_end_and_leaves_no_false_record(offline, tmp_path):
    path, game = tmp_path / "save.json", json.loads(started().to_json())
    path.write_text(json.dumps({"format": 1, "name": "Ada", "bots": ["random"], "game": game}))
    first = SoloGame.resume(path)
    first.act({"action": "pass"})
    second = SoloGame.resume(path)
    second.resign()
    assert second.scene.view.result and second.farewell() == []
    assert not path.exists() and not (offline.home / "records").exists()
