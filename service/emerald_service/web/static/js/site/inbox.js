// The user's games: an account's inbox, and the games whose tokens this browser keeps.

import { byId, html, show } from "../dom.js";
import { _, pgettext } from "../language.js";
import { asAccount, readKept } from "../net/account.js";
import { account, forgetGame, headersFor, keepSecrets, keptGames, secretsOf } from "../net/credentials.js";
import { poll } from "../net/holds.js";
import { isRefusal, pause, request } from "../net/http.js";
import { Outbox } from "../net/outbox.js";
import { tabStore } from "../net/storage.js";
import { callPlayer } from "../ui/attention.js";
import { callsIn } from "../ui/calls.js";
import { button, define } from "../ui/commands.js";
import { gameEntry, hasDeclined, outcomeTags, stageTag } from "../ui/games.js";
import { countdown } from "../ui/time.js";
import { gameTitle } from "../words.js";

/** @typedef {import("../net/account.js").Entry} Entry */

const PAGE_SIZE = 20;
const REFRESH_SECONDS = 10;
const MAY_GET_A_REMATCH = 5;

/** @type {Entry[]} */
let inbox = [];
/** @type {Entry[]} */
let kept = [];
/** The later pages of the inbox that have been asked for. @type {Entry[]} */
let older = [];
/** Leads to the inbox's next page. @type {string | null} */
let cursor = null;
/** Those that keep a seat for a guest of this browser. @type {Entry[]} */
let rematches = [];
let keptShown = PAGE_SIZE;

/** @param {Entry} game */
function entry(game) {
  const state = game.invited ? _("Invited") : game.your_turn && _("Your move");
  const tags = [
    game.unread ? html("span.tag", _("{count} unread", { count: game.unread })) : null,
    game.your_turn && game.deadline && html("span.tag", _("{time} left", { time: countdown(game.deadline) })),
    outcomeTags(game, game.your_seat) ?? (state ? html("span.tag.open", state) : stageTag(game)),
  ];
  // They can choose here, so opening a rematch to look at it must not seat them.
  if (game.invited) tabStore.set(`offered:${game.id}`, true);
  const dismissal = game.invited
    ? isListed(game.id) && pgettext("an invitation", "Decline")
    : game.status === "finished" && pgettext("a game in a list", "Hide");
  const attributes = {
    value: game.id,
    class: "quiet",
    "aria-label": _("{action}: {option}", { action: dismissal || "", option: gameTitle(game) }),
  };
  const isGuests = account() && game.seats.some(({ seat, account }) => seat === game.your_seat && !account);
  const join = {
    value: game.id,
    class: "primary",
    "aria-label": _("Join: {game}", { game: gameTitle(game) }),
  };
  const buttons = [
    game.invited && button(_("Join"), "accept", join),
    isGuests && button(_("Add to my account"), "claim", { value: game.id, class: "quiet" }),
    dismissal && button(dismissal, "dismiss", attributes),
  ];
  return gameEntry(game, tags, [
    game.invited && html("p", invitation(game)),
    game.declined.map((name) => html("p.warning", hasDeclined(name))),
    buttons.some(Boolean) && html("div.buttons", buttons),
  ]);
}

/** @param {Entry} game */
function invitation({ invited_by: name, rematch_of }) {
  if (!name) return _("A seat is kept for you.");
  return rematch_of ? _("{name} asks for a rematch.", { name }) : _("{name} invites you.", { name });
}

function draw() {
  const all = [...inbox, ...older, ...kept, ...rematches];
  const games = all.filter(({ id }, index) => all.findIndex((game) => game.id === id) === index);
  const hasMore = cursor || keptIds().length > keptShown;
  const awaiting = games.filter((game) => game.your_turn || game.invited);
  const others = games.filter((game) => !awaiting.includes(game));
  const list = (/** @type {string} */ title, /** @type {Entry[]} */ listed) =>
    listed.length > 0 && [html("h2", title), html("ul.games", listed.map(entry))];
  show(byId("awaiting"), list(_("Waiting for you"), awaiting));
  show(byId("inbox"), list(_("Your games"), others), hasMore && button(_("Older games"), "older"));
  callPlayer("inbox", callsIn(games));
}

/** @param {Entry} before @returns {Promise<Entry[]>} Its rematch, if that awaits this browser's guest. */
async function readRematch({ rematch, invite, seats, your_seat: seat }) {
  if (!rematch || seat === null || seats[seat].account || secretsOf(rematch).token) return [];
  try {
    /** @type {Summary} */
    const game = await request("GET", `/v1/games/${rematch}`, { headers: headersFor(null, invite) });
    const invited_by = game.seats.find(({ name, bot }) => name && !bot)?.name;
    const invited = game.reserved.includes(String(seats[seat].name));
    return invited ? [{ ...game, your_turn: false, invited, invited_by }] : [];
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return [];
  }
}

const isListed = (/** @type {string} */ id) => [...inbox, ...older].some((game) => game.id === id);
const keptIds = () => keptGames().filter((id) => !isListed(id));

/** A finished game is read only once, unless it is one of the latest. */
async function refreshKept() {
  const read = (/** @type {string} */ id, /** @type {number} */ index) =>
    kept.find((game) => game.id === id && game.result && index >= MAY_GET_A_REMATCH) ?? readKept(id);
  kept = (await Promise.all(keptIds().slice(0, keptShown).map(read))).filter((game) => game !== null);
  rematches = (await Promise.all(kept.slice(0, MAY_GET_A_REMATCH).map(readRematch))).flat();
  draw();
}

async function followKept() {
  setInterval(() => [...inbox, ...kept].some((game) => game.your_turn && game.deadline) && draw(), 1000);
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
  /** The game's page takes the seat: an account's by joining, and a guest's by the token of the game before. */
  accept(id) {
    if (isListed(id)) new Outbox(id).add("/seats", {}, null);
    else tabStore.set(`offered:${id}`, null);
    location.assign(`/games/${id}`);
  },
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
