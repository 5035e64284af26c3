"""Learns a two-player bot from recorded games, by imitating their picks, and plays it.

emerald arena heuristic heuristic --games 1000 --records games
emerald dataset games -o games.parquet
python imitate.py games.parquet    # writes imitate.pt
emerald arena imitate.py:Imitator heuristic
"""

import sys
import time

import numpy as np
import torch
from pyarrow import parquet
from torch import nn

from emerald_engine import load_edition
from emerald_engine.choices import vocabulary
from emerald_engine.env import PolicyBot, layout

MODEL, WIDTH, EPOCHS, BATCH = "imitate.pt", 96, 10, 256
EDITION = load_edition("standard-v2")
PARTS, PICKS = layout(EDITION, 2), vocabulary(EDITION)
CITIES, CARDS = [city.id for city in EDITION.cities], [card.id for card in EDITION.cards]
# The places in the observation's order, and for each pick the place that it names, or else the next number.
EFFECTS = [card.id for card in EDITION.cards if card.kind == "permanent"]
PLACES = [
    f"{kind}:{id}" for kind, ids in (("city", CITIES), ("stack", CITIES), ("effect", EFFECTS)) for id in ids
]
PLACE_OF = torch.tensor([PLACES.index(pick) if pick in PLACES else len(PLACES) for pick in PICKS])
OVERALL = ("game", "you", "prompt", "players", "hand", "tokens", "attempt", "holdings", "owned", "picks")
torch.set_num_threads(1)


def features(seen, mask):
    """For a batch: the whole position, the numbers and card at each place, the last pick, the mask."""

    def part(name):
        where, shape = PARTS[name]
        return seen[:, where].reshape(len(seen), *shape)

    def flat(name):
        return part(name).reshape(*part(name).shape[:2], -1)

    city = np.concatenate([flat("cities"), flat("holdings")], axis=2)
    nowhere = np.zeros((len(seen), len(EFFECTS), city.shape[2]), np.float32)
    places = np.concatenate([flat("influence"), np.concatenate([city, city, nowhere], axis=1)], axis=2)
    cards = np.zeros((len(seen), len(PLACES) + 1))
    cards[:, len(CITIES) : 2 * len(CITIES)] = part("face_up").argmax(axis=2) + 1
    overall = np.concatenate([*(seen[:, PARTS[name][0]] for name in OVERALL), mask], axis=1)
    arrays = overall, np.pad(places, ((0, 0), (0, 1), (0, 0))), cards, part("last_pick").argmax(axis=1), mask
    return [torch.from_numpy(np.minimum(array, 255.0).astype(np.uint8)) for array in arrays]


class Network(nn.Module):
    """Scores each pick on offer with the same weights, so what it learns of one city holds for all."""

    def __init__(self):
        super().__init__()
        self.overall = nn.Sequential(nn.LazyLinear(2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH))
        self.pick, self.card = nn.Embedding(len(PICKS), WIDTH), nn.Embedding(len(CARDS) + 1, WIDTH)
        self.place, self.last = nn.LazyLinear(WIDTH), nn.Linear(WIDTH, WIDTH)
        self.score = nn.Sequential(nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))
        for embedding in (self.pick, self.card):
            nn.init.normal_(embedding.weight, std=0.1)

    def forward(self, overall, places, cards, last, mask):
        def describe(rows, picks):
            at = PLACE_OF[picks]
            return self.pick(picks) + self.card(cards[rows, at].long()) + self.place(places[rows, at].float())

        position = self.overall(overall.float().log1p()) + self.last(
            describe(torch.arange(len(last)), last.long())
        )
        rows, picks = mask.nonzero(as_tuple=True)
        scores = self.score(position[rows] + describe(rows, picks)).squeeze(1)
        return torch.full(mask.shape, -torch.inf).index_put((rows, picks), scores)


class Imitator(PolicyBot):
    def __init__(self):
        network = Network().eval()
        network.load_state_dict(torch.load(MODEL))
        super().__init__(lambda seen, mask: network(*features(seen[None], mask[None])).argmax())


def read(path):
    batches = []
    for batch in parquet.ParquetFile(path).iter_batches(4096, columns=["observation", "mask", "action"]):
        seen, mask = (
            batch[name].flatten().to_numpy().reshape(len(batch), -1) for name in ("observation", "mask")
        )
        batches.append([*features(seen, mask), torch.tensor(batch["action"].to_numpy()).long()])
    return [torch.cat(column) for column in zip(*batches, strict=True)]


def train(path):
    torch.manual_seed(0)
    *inputs, actions = read(path)
    network = Network()
    network(*(column[:1] for column in inputs))  # The lazy layers take their sizes.
    optimizer = torch.optim.AdamW(network.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, EPOCHS * -(-len(actions) // BATCH))
    for epoch in range(1, EPOCHS + 1):
        right = 0
        for rows in torch.randperm(len(actions)).split(BATCH):
            scores = network(*(column[rows] for column in inputs))
            optimizer.zero_grad()
            nn.functional.cross_entropy(scores, actions[rows]).backward()
            optimizer.step()
            schedule.step()
            right += (scores.argmax(1) == actions[rows]).sum().item()
        print(f"Epoch {epoch}, {time.process_time():.0f} s: {right / len(actions):.0%} of picks matched")
    torch.save(network.state_dict(), MODEL)


if __name__ == "__main__":
    train(sys.argv[1])
