// The server's cookies hold a copy of this browser's tokens, because Safari clears what scripts have stored.

import { browserStore } from "./storage.js";

const PATH = "/kept-seats";
const OWN_PAGE = { "Emerald-Page": "1" };
const PATIENCE_MILLISECONDS = 5000;

/** Copy what is now stored for this game. A copy that fails is made again at the next visit. @param {string} id */
export function backUp(id) {
  const { token, host } = browserStore.get(`game:${id}`) ?? {};
  const headers = { ...OWN_PAGE, "Emerald-Token": token ?? "", "Emerald-Host-Token": host ?? "" };
  return fetch(`${PATH}/${id}`, { method: "PUT", headers, keepalive: true }).catch(() => null);
}

/** If the browser's storage is new, or has been cleared, fill it from the cookies. */
export async function restoreSeats() {
  if (browserStore.get("restored")) return;
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  /** @type {Record<string, object> | null} */
  const copies = await fetch(PATH, { headers: OWN_PAGE, signal })
    .then((reply) => (reply.ok ? reply.json() : null))
    .catch(() => null);
  if (!copies) return;
  for (const [id, secrets] of Object.entries(copies)) {
    browserStore.set(`game:${id}`, { ...secrets, ...browserStore.get(`game:${id}`) });
  }
  browserStore.set("restored", true);
}
