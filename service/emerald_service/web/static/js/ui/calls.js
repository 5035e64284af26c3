// The strip at the top of every page: other games that await the user, and news of the queue.

import { byId, html, show } from "../dom.js";
import { _, ngettext } from "../language.js";
import { asAccount, readKept } from "../net/account.js";
import { account, keptGames } from "../net/credentials.js";
import { isRefusal, pause } from "../net/http.js";
import { search, searches, setSearch } from "../net/queue.js";
import { gameTitle } from "../words.js";
import { byUrgency, callPlayer } from "./attention.js";
import { button, define } from "./commands.js";
import { countdown } from "./time.js";

/** @typedef {import("../net/account.js").Entry} Entry */
/** @typedef {import("../net/queue.js").Search} Search */

// No poll is held for this, since a browser has few connections and its games need them.
const ASK_SECONDS = 4;
// Trouble with another game must not keep this page from showing.
const FIRST_LOOK_SECONDS = 2;
const MOST_KEPT = 10;

/** @type {import("./attention.js").Call[]} */
let awaiting = [];

/** @param {Entry[]} games */
export const callsIn = (games) =>
  games
    .filter((game) => game.your_turn)
    .map((game) => ({ id: game.id, title: gameTitle(game), deadline: game.deadline }));

function gamesLine() {
  const [{ id, title, deadline }, ...more] = awaiting;
  return html(
    "p",
    { "data-key": "games" },
    html("a.name", { href: `/games/${id}` }, _("Your move: {game}", { game: title })),
    deadline && html("b", { role: "timer" }, countdown(deadline)),
    more.length > 0 && html("a", { href: "/" }, ngettext("{count} more", "{count} more", more.length)),
  );
}

/** @param {Search} search @returns {Content} */
function searchNews({ phase, game, stoppedAt }) {
  const dismiss = button(_("Close"), "forget-search", { class: "quiet" });
  const found = stoppedAt
    ? _("A rated game was found just as you stopped looking. Go to it.")
    : _("A rated game has been found. Go to it.");
  if (phase === "found") return [html("a", { href: `/games/${game}` }, found), dismiss];
  if (phase === "lost")
    return [_("You lost your place in the queue while you were away or offline."), dismiss];
  const isNews = phase !== "stopped" && !byId("queue");
  return (
    isNews && [_("Looking for a rated game…"), button(_("Stop looking"), "leave-queue", { class: "quiet" })]
  );
}

function draw() {
  const now = search();
  const news = now && searchNews(now);
  show(byId("calls"), awaiting.length > 0 && gamesLine(), news && html("p", { role: "status" }, news));
}

/** Carry on the search for a rated game. @param {string | null} here This page's game. @param {(now: Search | null) => void} [onEachLook] */
export async function followSearch(here, onEachLook) {
  for await (const now of searches()) {
    if (now?.game === here) setSearch(null);
    const found = { id: String(now?.game), heading: _("A game is found"), title: _("Rated game") };
    callPlayer("queue", search()?.game ? [found] : []);
    draw();
    onEachLook?.(now);
  }
}

/** @returns {Promise<Entry[]>} */
async function accountsGames() {
  try {
    return account() ? (await asAccount("GET", "/v1/me/games?status=playing&limit=10")).games : [];
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return [];
  }
}

/** Games that need no further look. @type {Set<string | null>} */
const settled = new Set();

/** @param {string | null} here It calls its player itself. */
async function lookAtOtherGames(here) {
  const games = await accountsGames();
  const unseen = keptGames()
    .slice(0, MOST_KEPT)
    .filter((id) => id !== here && !settled.has(id) && !games.some((game) => game.id === id));
  for (const [index, game] of (await Promise.all(unseen.map(readKept))).entries()) {
    if (game && game.status !== "finished") games.push(game);
    else settled.add(unseen[index]);
  }
  awaiting = byUrgency(callsIn(games.filter(({ id }) => id !== here)));
  callPlayer("elsewhere", awaiting);
  draw();
  pause(ASK_SECONDS).then(() => lookAtOtherGames(here));
}

/**
 * Keep the strip current for as long as the page is open. The strip pushes the page down, so a page
 * should wait for this before it draws its buttons. @param {string | null} here This page's game.
 */
export function followCalls(here) {
  followSearch(here);
  return Promise.race([lookAtOtherGames(here), pause(FIRST_LOOK_SECONDS)]);
}

define({
  "forget-search": () => setSearch(null),
  "leave-queue"() {
    const now = search();
    if (now?.phase === "waiting") setSearch({ ...now, phase: "stopping" });
  },
});
