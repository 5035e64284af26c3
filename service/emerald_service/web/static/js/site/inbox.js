// The user's games: an account's inbox, and the games whose tokens this browser keeps.

import { byId, html, show } from "../dom.js";
import { _, pgettext } from "../language.js";
import { account, forgetGame, keptGames, playerHeaders, keepSecrets, secretsOf } from "../net/credentials.js";
import { poll } from "../net/holds.js";
import { isRefusal, pause, request } from "../net/http.js";
import { callPlayer } from "../ui/attention.js";
import { button, define } from "../ui/commands.js";
import { gameEntry, outcomeTags } from "../ui/games.js";
import { duration, secondsUntil } from "../ui/time.js";
import { gameTitle, titled } from "../words.js";
import { asAccount, SITE_TITLE } from "./page.js";

/** @typedef {Summary & {your_turn: boolean, invited?: boolean, deadline?: string | null, unread?: number}} Entry */

const PAGE_SIZE = 20;
const REFRESH_SECONDS = 10;

/** @type {Entry[]} */
let inbox = [];
/** @type {Entry[]} */
let kept = [];
/** The later pages of the inbox that have been asked for. @type {Entry[]} */
let older = [];
/** Leads to the inbox's next page. @type {string | null} */
let cursor = null;
let keptShown = PAGE_SIZE;

/** @param {Entry} game */
function entry(game) {
  const state = game.invited ? _("Invited") : game.your_turn ? _("Your move") : titled(game.status);
  const tags = [
    game.unread ? html("span.tag", _("{count} unread", { count: game.unread })) : null,
    game.your_turn &&
      game.deadline &&
      html("span.tag", _("{time} left", { time: duration(secondsUntil(game.deadline)) })),
    outcomeTags(game, game.your_seat) ??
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
  const isGuests = account() && game.seats.some(({ seat, account }) => seat === game.your_seat && !account);
  const buttons = [
    isGuests && button(_("Add to my account"), "claim", { value: game.id, class: "quiet" }),
    dismissal && button(dismissal, "dismiss", attributes),
  ];
  return gameEntry(game, tags, buttons.some(Boolean) && html("div.buttons", buttons));
}

function draw() {
  const all = [...inbox, ...older, ...kept];
  const games = all.filter(({ id }, index) => all.findIndex((game) => game.id === id) === index);
  const hasMore = cursor || keptIds().length > keptShown;
  const awaiting = games.filter((game) => game.your_turn || game.invited);
  const others = games.filter((game) => !awaiting.includes(game));
  const list = (/** @type {string} */ title, /** @type {Entry[]} */ listed) =>
    listed.length > 0 && [html("h2", title), html("ul.games", listed.map(entry))];
  show(byId("awaiting"), list(_("Waiting for you"), awaiting));
  show(byId("inbox"), list(_("Your games"), others), hasMore && button(_("Older games"), "older"));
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

const isListed = (/** @type {string} */ id) => [...inbox, ...older].some((game) => game.id === id);
const keptIds = () => keptGames().filter((id) => !isListed(id));

/** A finished game is read only once. */
async function refreshKept() {
  const read = (/** @type {string} */ id) =>
    kept.find((game) => game.id === id && game.result) ?? readKept(id);
  kept = (await Promise.all(keptIds().slice(0, keptShown).map(read))).flat();
  draw();
}

async function followKept() {
  for (;;) {
    await refreshKept();
    await pause(REFRESH_SECONDS);
  }
}

async function followAccount() {
  let page = await asAccount("GET", "/v1/me/games");
  for (;;) {
    // A game that a newer one pushes off the first page must not leave a gap above the older ones.
    if (older.length > 0)
      older = [...inbox.filter((game) => game.result && !older.some(({ id }) => id === game.id)), ...older];
    else cursor = page.next_cursor;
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

/** Make this browser's seat in a game, and its rights as the host, the account's. @param {string} game */
export async function claimGame(game) {
  const { token, host } = secretsOf(game);
  for (const one of [token, host])
    if (one) await asAccount("POST", "/v1/me/seats", { body: { game, token: one } });
  keepSecrets(game, { owner: account()?.name });
}

define({
  async claim(id) {
    await claimGame(id);
    kept = kept.filter((game) => game.id !== id);
    await refreshKept();
  },
  async older() {
    if (cursor) {
      /** @type {Api["Inbox"]} */
      const page = await asAccount("GET", "/v1/me/games", { query: { cursor, limit: PAGE_SIZE } });
      [older, cursor] = [[...older, ...page.games], page.next_cursor];
    }
    keptShown += PAGE_SIZE;
    await refreshKept();
  },
  async dismiss(id) {
    const isAccounts = (/** @type {Entry} */ game) =>
      game.id === id && game.seats.some((seat) => seat.account && seat.account === account()?.name);
    if (isListed(id) || kept.some(isAccounts)) await asAccount("DELETE", `/v1/me/games/${id}`);
    forgetGame(id);
    [inbox, older, kept] = [inbox, older, kept].map((games) => games.filter((game) => game.id !== id));
    draw();
  },
});
