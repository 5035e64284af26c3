// The list of public games.

import { byId, html, show } from "./dom.js";
import { _ } from "./language.js";
import { pause, Refusal, request } from "./net/http.js";
import { gameEntry } from "./ui/games.js";
import { titled } from "./words.js";

const REFRESH_SECONDS = 10;
const STAGES = new Map([
  [null, _("All")],
  ["open", titled("open")],
  ["playing", titled("playing")],
  ["finished", titled("finished")],
]);

const search = new URLSearchParams(location.search);
const status = search.get("status");

function address(query) {
  return `/games?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`;
}

function stageLink([stage, name]) {
  return html("a", { href: address({ status: stage }), "aria-current": stage === status && "page" }, name);
}

function listing({ games, next_cursor }) {
  if (games.length === 0) {
    return html("p.panel.empty", _("No games here."), " ", html("a", { href: "/" }, _("Start one")));
  }
  return [
    html("ul.games", games.map((game) => gameEntry(game))),
    next_cursor && html("a.older", { href: address({ status, cursor: next_cursor }) }, _("Older games")),
  ];
}

show(byId("stages"), [...STAGES].map(stageLink));
try {
  for (;;) {
    const query = { status, cursor: search.get("cursor") };
    show(byId("games"), listing(await request("GET", "/v1/games", { query })));
    await pause(REFRESH_SECONDS);
  }
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  show(byId("games"), html("p.panel.empty", error.message));
}
