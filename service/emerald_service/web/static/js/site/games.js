// The list of public games.

import { byId, html, show } from "../dom.js";
import { _ } from "../language.js";
import { pause, request } from "../net/http.js";
import { gameEntry, hasRoomForMe } from "../ui/games.js";
import { titled } from "../words.js";
import { showPage } from "./page.js";

const REFRESH_SECONDS = 10;
const STAGES = [null, "open", "playing", "finished"];

const search = new URLSearchParams(location.search);
const status = search.get("status");

/** @param {string | null} status @param {string} [cursor] */
const address = (status, cursor) =>
  `/games?${new URLSearchParams({ ...(status && { status }), ...(cursor && { cursor }) })}`;

/** @param {string | null} stage */
const stageLink = (stage) =>
  html(
    "a",
    { href: address(stage), "aria-current": stage === status && "page" },
    stage ? titled(stage) : _("All"),
  );

/** @param {Api["GamePage"]} page */
function listing({ games, next_cursor }) {
  const entries = games
    .filter((game) => status !== "open" || hasRoomForMe(game))
    .map((game) => gameEntry(game));
  return [
    entries.length > 0
      ? html("ul.games", entries)
      : html("p.panel.empty", _("No games here."), " ", html("a", { href: "/" }, _("Start one"))),
    next_cursor && html("a.older", { href: address(status, next_cursor) }, _("Older games")),
  ];
}

export async function gamesPage() {
  showPage(
    _("Games"),
    html("nav", { id: "stages", "aria-label": _("Games by stage") }, STAGES.map(stageLink)),
    html("div", { id: "games" }),
  );
  for (;;) {
    const query = { status, cursor: search.get("cursor") };
    show(byId("games"), listing(await request("GET", "/v1/games", { query })));
    await pause(REFRESH_SECONDS);
  }
}
