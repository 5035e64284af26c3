// Going from a finished game to its rematch.

import { readKept } from "../net/account.js";
import {
  account,
  accountHeaders,
  keepSecrets,
  keptGames,
  playerHeaders,
  secretsOf,
} from "../net/credentials.js";
import { gameId } from "../net/game.js";
import { request } from "../net/http.js";
import { withOperatorKey } from "../ui/operator.js";

const MOST_KEPT = 10;

/** Take this browser's seat in the rematch of a game, and return the rematch's id. @param {string} before */
export async function joinRematch(before) {
  const { host, owner } = secretsOf(before);
  const asSeat = owner ? accountHeaders() : playerHeaders(secretsOf(before));
  const { id, token } = await withOperatorKey((headers) =>
    request("POST", `/v1/games/${before}/rematch`, { headers: { ...headers, ...asSeat } }),
  );
  keepSecrets(id, { token, host, owner });
  return id;
}

/** Whether this page's game is a rematch with a seat for the user. @param {Summary} game */
export async function playedBefore({ rematch_of: before, your_seat, status }) {
  if (!before || your_seat !== null || status !== "open" || !(secretsOf(before).token || account()))
    return false;
  return Number.isInteger((await readKept(before))?.your_seat);
}

/** A private rematch has the invite of the game before it, which its link may lack. Says whether there is one. */
export async function borrowInvite() {
  const games = await Promise.all(keptGames().slice(0, MOST_KEPT).map(readKept));
  const invite = games.find((game) => game?.rematch === gameId)?.invite;
  if (invite) keepSecrets(gameId, { invite });
  return Boolean(invite);
}
