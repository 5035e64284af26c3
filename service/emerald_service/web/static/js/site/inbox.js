// The user's games: an account's inbox, and the games whose tokens this browser keeps.

import { byId, html, show } from "../dom.js";
import { _, pgettext } from "../language.js";
import { account, forgetGame, keptGames, playerHeaders, secretsOf } from "../net/credentials.js";
import { poll } from "../net/holds.js";
import { isRefusal, pause, request } from "../net/http.js";
import { callPlayer } from "../ui/attention.js";
import { button, define } from "../ui/commands.js";
import { gameEntry } from "../ui/games.js";
import { duration, secondsUntil } from "../ui/time.js";
import { gameTitle, titled } from "../words.js";
import { asAccount, SITE_TITLE } from "./page.js";

/** @typedef {Summary & {your_turn: boolean, invited?: boolean, deadline?: string | null, unread?: number}} Entry */

const MOST_KEPT_GAMES = 20;
const REFRESH_SECONDS = 10;

/** @type {Entry[]} */
let inbox = [];
/** @type {Entry[]} */
let kept = [];

/** @param {Entry} game */
function entry(game) {
  const hasWon = game.your_seat !== null && game.result?.winners.includes(game.your_seat);
  const state = game.invited
    ? _("Invited")
    : game.your_turn
      ? _("Your move")
      : hasWon
        ? _("You won")
        : titled(game.status);
  const tags = [
    game.unread ? html("span.tag", _("{count} unread", { count: game.unread })) : null,
    game.your_turn &&
      game.deadline &&
      html("span.tag", _("{time} left", { time: duration(secondsUntil(game.deadline)) })),
    html(
      "span.tag",
      { class: game.invited || game.your_turn ? "open" : game.status === "playing" && "playing" },
      state,
    ),
  ];
  const dismissal = game.invited
    ? pgettext("an invitation", "Decline")
    : game.status === "finished" && pgettext("a game in a list", "Hide");
  const attributes = {
    value: game.id,
    class: "quiet",
    "aria-label": _("{action}: {option}", { action: dismissal || "", option: gameTitle(game) }),
  };
  return gameEntry(game, tags, dismissal && html("div.buttons", button(dismissal, "dismiss", attributes)));
}

function draw() {
  const games = [...inbox, ...kept.filter(({ id }) => !inbox.some((game) => game.id === id))];
  const awaiting = games.filter((game) => game.your_turn || game.invited);
  const others = games.filter((game) => !awaiting.includes(game));
  const list = (/** @type {string} */ title, /** @type {Entry[]} */ listed) =>
    listed.length > 0 && [html("h2", title), html("ul.games", listed.map(entry))];
  show(byId("awaiting"), list(_("Waiting for you"), awaiting));
  show(byId("inbox"), list(_("Your games"), others));
  callPlayer(
    SITE_TITLE,
    games.filter((game) => game.your_turn).map((game) => ({ id: game.id, title: gameTitle(game) })),
  );
}

/** @param {string} id @returns {Promise<Entry[]>} Empty if the game or the seat has gone. */
async function readKept(id) {
  try {
    /** @type {Summary} */
    const game = await request("GET", `/v1/games/${id}`, { headers: playerHeaders(secretsOf(id)) });
    return [{ ...game, your_turn: game.your_seat !== null && game.waiting_for.includes(game.your_seat) }];
  } catch (error) {
    if (!isRefusal(error)) throw error;
    if (error.code === "not-found") forgetGame(id);
    return [];
  }
}

async function followKept() {
  for (;;) {
    const ids = keptGames().filter((id) => !inbox.some((game) => game.id === id));
    kept = (await Promise.all(ids.slice(0, MOST_KEPT_GAMES).map(readKept))).flat();
    draw();
    await pause(REFRESH_SECONDS);
  }
}

async function followAccount() {
  let page = await asAccount("GET", "/v1/me/games");
  for (;;) {
    inbox = page.games;
    draw();
    await pause(0.5);
    const since = page.revision;
    page =
      (await poll((wait, signal) => asAccount("GET", "/v1/me/games", { query: { since, wait }, signal }))) ??
      page;
  }
}

export const followInbox = () => Promise.all([followKept(), account() && followAccount()]);

define({
  async dismiss(id) {
    if (inbox.some((game) => game.id === id)) await asAccount("DELETE", `/v1/me/games/${id}`);
    forgetGame(id);
    [inbox, kept] = [inbox, kept].map((games) => games.filter((game) => game.id !== id));
    draw();
  },
});
