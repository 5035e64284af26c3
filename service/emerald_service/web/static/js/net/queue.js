// The search for a rated game. It is kept in the browser's storage, so that whichever page is open carries it on.

import { asAccount } from "./account.js";
import { account } from "./credentials.js";
import { isRefusal, pause, serverNow } from "./http.js";
import { browserStore } from "./storage.js";

/**
 * @typedef {object} Search
 * @property {"waiting" | "stopping" | "stopped" | "found" | "lost"} phase
 * @property {string} [owner] The account's name.
 * @property {string} since
 * @property {number} players
 * @property {number} [stoppedAt]
 * @property {string} [game]
 */

// Asking is also what keeps the place.
const ASK_SECONDS = 1;
// A match that was made as the user left the queue takes a moment to become a game.
const LATE_MATCH_MILLISECONDS = 5000;

let wake = new AbortController();

/** @returns {Search | null} */
export function search() {
  const stored = browserStore.get("queue");
  return stored?.owner === account()?.name ? stored : null;
}

/** @param {Search | null} next */
export function setSearch(next) {
  browserStore.set("queue", next);
  wake.abort();
}

/** @param {Api["QueuePlace"]} place */
export const beginSearch = ({ since, players }) =>
  setSearch({ phase: "waiting", owner: account()?.name, since: String(since), players: Number(players) });

/** The queue forgets a place that lapsed or was given up, but its game is in the inbox. @param {string} since */
async function gameFound(since) {
  /** @type {Api["Inbox"]} */
  const { games } = await asAccount("GET", "/v1/me/games");
  const isMatch = (/** @type {Summary} */ game) =>
    game.rated && game.status !== "open" && !game.tournament && !game.rematch_of && game.created_at >= since;
  return games.find(isMatch)?.id;
}

/** @param {Search} now @returns {Promise<Search | null>} */
async function advanced(now) {
  if (now.phase === "stopping") {
    await asAccount("DELETE", "/v1/queue");
    return { ...now, phase: "stopped", stoppedAt: serverNow() };
  }
  if (now.phase === "found" || now.phase === "lost") return now;
  /** @type {Api["QueuePlace"] | null} */
  const place = now.phase === "waiting" ? await asAccount("GET", "/v1/queue") : null;
  if (place?.waiting) return now;
  const game = place?.game ?? (await gameFound(now.since));
  if (game) return { ...now, phase: "found", game };
  if (!now.stoppedAt) return { ...now, phase: "lost" };
  return serverNow() < now.stoppedAt + LATE_MATCH_MILLISECONDS ? now : null;
}

/** The search as it stands, every second. @returns {AsyncGenerator<Search | null>} */
export async function* searches() {
  for (;;) {
    wake = new AbortController();
    const now = search();
    yield now;
    const next =
      now && (await advanced(now).catch((error) => (isRefusal(error) ? now : Promise.reject(error))));
    // The user, or another tab, may have changed it meanwhile.
    if (next !== now && JSON.stringify(search()) === JSON.stringify(now)) setSearch(next);
    await pause(ASK_SECONDS, wake.signal);
  }
}
