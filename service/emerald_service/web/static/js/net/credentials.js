// The secrets that this browser keeps: an account's key, and each game's tokens and invite.

import { backUp } from "./cookies.js";
import { browserStore, tabStore } from "./storage.js";

/** @typedef {{name: string, key: string, pasted?: boolean}} Account */
/** @typedef {{token?: string | null, host?: string | null, invite?: string | null, owner?: string}} GameSecrets */

/** @returns {Account | null} */
export const account = () => browserStore.get("account");

/** What the last account held goes with it, or the next user could play its games. @param {Account | null} signedIn */
export function setAccount(signedIn) {
  browserStore.set(
    "account",
    signedIn && { name: signedIn.name, key: signedIn.key, pasted: signedIn.pasted },
  );
  const others = browserStore.namesAfter("game:").filter((id) => isAnothers(browserStore.get(`game:${id}`)));
  return Promise.all(others.map(forgetGame));
}

/** @param {GameSecrets | null} secrets */
const isAnothers = (secrets) => Boolean(secrets?.owner) && secrets?.owner !== account()?.name;

// Signing out holds in every tab.
addEventListener("storage", ({ key, oldValue }) => {
  if (key !== "emerald:account" || !oldValue) return;
  history.replaceState(null, "", location.pathname); // The address may hold a private game's invite.
  location.reload();
});

/** A tab keeps its own seat, so that several tabs can play one game. @param {string} id @returns {GameSecrets} */
export function secretsOf(id) {
  if (isAnothers(tabStore.get(`game:${id}`))) tabStore.set(`game:${id}`, null);
  return { ...browserStore.get(`game:${id}`), ...tabStore.get(`game:${id}`) };
}

/** @param {string} id @param {GameSecrets} secrets */
export function keepSecrets(id, secrets) {
  for (const store of [browserStore, tabStore]) {
    store.set(`game:${id}`, { ...store.get(`game:${id}`), ...secrets, keptAt: Date.now() });
  }
  if (secrets.token || secrets.host) backUp(id);
}

/** Forget one secret that has stopped working, but not another tab's. @param {string} id @param {string} dead */
export function forgetSecret(id, dead) {
  for (const store of [browserStore, tabStore]) {
    const others = Object.entries(store.get(`game:${id}`) ?? {}).filter(([, secret]) => secret !== dead);
    store.set(`game:${id}`, Object.fromEntries(others));
  }
  backUp(id);
}

/** @param {string} id */
export function forgetGame(id) {
  for (const store of [browserStore, tabStore]) store.set(`game:${id}`, null);
  return backUp(id);
}

/** The games in which this browser has a seat's or the host's token, the last opened first. */
export function keptGames() {
  const keptAt = (/** @type {string} */ id) => browserStore.get(`game:${id}`).keptAt;
  return browserStore
    .namesAfter("game:")
    .filter((id) => secretsOf(id).token || secretsOf(id).host)
    .sort((a, b) => keptAt(b) - keptAt(a));
}

/**
 * The secrets are encoded because a mangled link may hold what no header can. The service then refuses it.
 * @param {string | null | undefined} bearer @param {string | null} [invite] @returns {Record<string, string>}
 */
export const headersFor = (bearer, invite) => ({
  ...(bearer && { Authorization: `Bearer ${encodeURIComponent(bearer)}` }),
  ...(invite && { "Emerald-Invite": encodeURIComponent(invite) }),
});

export const accountHeaders = () => headersFor(account()?.key);

/** @param {GameSecrets} secrets */
export const playerHeaders = ({ token, invite, host }) => headersFor(token ?? account()?.key ?? host, invite);

/** @param {GameSecrets} secrets */
export const hostHeaders = ({ host, invite }) => headersFor(host ?? account()?.key, invite);
