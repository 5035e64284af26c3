// Requests as the account that is signed in, and about the games whose tokens this browser keeps.

import { accountHeaders, forgetGame, playerHeaders, secretsOf } from "./credentials.js";
import { isRefusal, request } from "./http.js";

/** @typedef {Summary & {your_turn: boolean} & Partial<Api["InboxGame"]>} Entry One of the user's games. */

/** @param {string} method @param {string} path @param {import("./http.js").Options} [options] */
export const asAccount = (method, path, options) =>
  request(method, path, { ...options, headers: { ...accountHeaders(), ...options?.headers } });

/** @param {string} id @returns {Promise<Entry | null>} Null if the game or the seat has gone. */
export async function readKept(id) {
  const [path, headers] = [`/v1/games/${id}`, playerHeaders(secretsOf(id))];
  try {
    /** @type {Summary} */
    const game = await request("GET", path, { headers });
    const your_turn = game.waiting_for.some((seat) => seat === game.your_seat && !game.seats[seat].resigned);
    const view =
      your_turn && game.turn_seconds && (await request("GET", `${path}/view?moves=none`, { headers }));
    return { ...game, your_turn, deadline: view ? view.deadline : null };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    if (error.code === "not-found") forgetGame(id);
    return null;
  }
}
