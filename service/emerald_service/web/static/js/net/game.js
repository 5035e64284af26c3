// The game that this page is for, and requests about it.

import { fragment, keepInLink, link } from "../link.js";
import { restoreSeats } from "./cookies.js";
import {
  account,
  forgetSecret,
  hostHeaders,
  keepSecrets,
  playerHeaders,
  secretsOf,
  setAccount,
} from "./credentials.js";
import { isRefusal, request } from "./http.js";
import { Outbox } from "./outbox.js";
import { tabStore } from "./storage.js";

/** @typedef {import("./http.js").Options} Options */
/** @typedef {import("./credentials.js").GameSecrets} GameSecrets */

export const gameId = location.pathname.split("/")[2];
export const outbox = new Outbox(gameId);
export const secrets = () => secretsOf(gameId);

const pathOf = (/** @type {string} */ route) => `/v1/games/${gameId}${route}`;

/** @param {string} method @param {string} route @param {Options} [options] */
export const asPlayer = (method, route, options) =>
  request(method, pathOf(route), {
    ...options,
    headers: { ...playerHeaders(secrets()), ...options?.headers },
  });

/** @param {string} method @param {string} route @param {Options} [options] */
export const asHost = (method, route, options) =>
  request(method, pathOf(route), { ...options, headers: hostHeaders(secrets()) });

/** @param {GameSecrets} tried @returns {Promise<Summary>} */
const summaryWith = (tried) => request("GET", pathOf(""), { headers: playerHeaders(tried) });

/** Move the link's secrets out of the address bar, and keep those that the service accepts. */
async function adoptLink() {
  const bare = location.hash.includes("=") ? "" : location.hash.slice(1);
  const [token, host, invite] = ["token", "host", "invite"].map((name) => link.get(name));
  // Noted until the service answers, in case the page is reloaded first.
  if (bare || token || host || invite) tabStore.set(`link:${gameId}`, { bare, token, host, invite });
  for (const name of [...link.keys()]) if (!["invite", "at", "seat"].includes(name)) link.delete(name);
  history.replaceState(null, "", location.pathname + fragment(link));

  const given = tabStore.get(`link:${gameId}`) ?? {};
  try {
    if (given.bare || given.token) keepSecrets(gameId, { owner: undefined });
    if (given.bare) await adoptBare(given.bare);
    for (const name of ["token", "host"]) {
      if (!given[name]) continue;
      await summaryWith({ token: given[name] });
      keepSecrets(gameId, { [name]: given[name] });
    }
    if (given.invite && (await summaryWith({ ...secrets(), invite: given.invite })).private) {
      keepSecrets(gameId, { invite: given.invite });
    }
  } finally {
    tabStore.set(`link:${gameId}`, null);
  }
}

/** A link may end in a bare secret. Only the service can tell which kind. @param {string} secret */
async function adoptBare(secret) {
  try {
    const { your_seat: seat } = await summaryWith({ token: secret });
    keepSecrets(gameId, seat === null ? { host: secret } : { token: secret });
  } catch (error) {
    // A public game takes no notice of an invite, so there the secret was a wrong token.
    if (!isRefusal(error, "unauthorized") || !(await summaryWith({ invite: secret })).private) throw error;
    keepSecrets(gameId, { invite: secret });
  }
}

/** Take in the link's secrets, and return the game's summary. @returns {Promise<Summary>} */
export async function openGame() {
  // A link with a token needs none of the kept ones, so it saves a round trip by not waiting for them.
  const restoring = restoreSeats();
  if (!link.has("token")) await restoring;
  await adoptLink();
  await restoring;
  // Pinned to this tab, so that it stays in its seat when another tab takes a second one.
  if (secrets().token) keepSecrets(gameId, secrets());
  return readSummary();
}

/** @returns {Promise<Summary>} */
export async function readSummary() {
  const summary = await asPlayer("GET", "").catch((error) => {
    // A token ends with the key that obtained it, but this browser's key may open the seat too.
    const { token, owner } = secrets();
    if (!isRefusal(error, "unauthorized") || !token || !owner) throw error;
    forgetSecret(gameId, token);
    return asPlayer("GET", "");
  });
  const owner = account()?.name;
  // With no token, it was the account that came by the game's secrets.
  const isAccounts = !secrets().token || summary.seats[summary.your_seat]?.account === owner;
  if (owner && isAccounts && (summary.private || secrets().token || secrets().host))
    keepSecrets(gameId, { owner });
  if (!isAccounts && secrets().owner) keepSecrets(gameId, { owner: undefined });
  if (summary.invite && summary.invite !== secrets().invite) keepSecrets(gameId, { invite: summary.invite });
  // So that the address, copied as it is, opens the game for a friend.
  if (summary.private && secrets().invite && !link.has("invite")) keepInLink({ invite: secrets().invite });
  return summary;
}

/** Forget whichever token or key the service has refused. Says whether there was one. */
export async function forgetRefusedSecret() {
  const { token, host } = secrets();
  const refuses = (/** @type {string} */ path) =>
    request("GET", path, { headers: playerHeaders(secrets()) }).then(
      () => false,
      (error) => isRefusal(error) && error.status === 401,
    );
  if (token && (await refuses(pathOf("")))) forgetSecret(gameId, token);
  else if (!token && account() && (await refuses("/v1/me"))) setAccount(null);
  else if (!token && !account() && host && (await refuses(pathOf("")))) forgetSecret(gameId, host);
  else return false;
  return true;
}

/** A link to this game that opens it for anyone, and for no seat. @param {Record<string, string>} [place] */
export function sharedLink(place = {}) {
  const { invite } = secrets();
  const rest = new URLSearchParams({ ...(invite && { invite }), ...place });
  return `${location.origin}/games/${gameId}${fragment(rest)}`;
}
