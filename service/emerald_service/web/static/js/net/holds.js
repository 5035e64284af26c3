// A browser opens only six connections to a server, for all of its tabs together. So only a few tabs
// hold a poll, and the others ask at intervals. They count each other in local storage, since Web Locks
// are missing on plain HTTP.

import { abortWith, pause } from "./http.js";
import { browserStore, randomId } from "./storage.js";

const HOLD_SECONDS = 25;
const IN_SIGHT = { mostHolds: 4, intervalSeconds: 1 };
const OUT_OF_SIGHT = { mostHolds: 2, intervalSeconds: 3 };

/** The ids of the holds in every tab, oldest first. */
function holds() {
  return browserStore
    .namesAfter("hold:")
    .sort()
    .filter((id) => {
      // A tab that crashed leaves its entry behind.
      const isLive = Math.abs(Date.now() - browserStore.get(`hold:${id}`)) < (HOLD_SECONDS + 5) * 1000;
      if (!isLive) browserStore.set(`hold:${id}`, null);
      return isLive;
    });
}

/**
 * Ask once: with a long `wait` if a connection can be spared, else with none after a pause.
 * @template T
 * @param {(wait: number, signal?: AbortSignal) => Promise<T>} ask
 * @param {AbortSignal} [signal]
 * @returns {Promise<T | null>} Null if the request was given up.
 */
export async function poll(ask, signal) {
  const { mostHolds, intervalSeconds } = document.hidden ? OUT_OF_SIGHT : IN_SIGHT;
  if (holds().length >= mostHolds) {
    await pause(intervalSeconds, signal);
    return ask(0, signal);
  }
  const id = `${Date.now()}-${randomId()}`;
  const hold = new AbortController();
  const release = () => {
    browserStore.set(`hold:${id}`, null);
    hold.abort();
  };
  browserStore.set(`hold:${id}`, Date.now());
  addEventListener("pagehide", release, { signal: hold.signal });
  // Tabs that open together all see room, so the latest give way when they learn of the others.
  addEventListener("storage", () => holds().indexOf(id) >= mostHolds && release(), { signal: hold.signal });
  abortWith(hold, signal);
  try {
    return await ask(HOLD_SECONDS, hold.signal);
  } finally {
    release();
  }
}
