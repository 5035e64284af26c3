// What a rated game did to its players' ratings.

import { html } from "../dom.js";
import { _, joined, rich } from "../language.js";
import { asPlayer } from "../net/game.js";
import { pause } from "../net/http.js";
import { player } from "../pieces/player.js";

const LONGEST_PAUSE_SECONDS = 8;

/** @param {Api["RatingChange"]} change @param {Api["View"]} view */
function told({ seat, before, after }, view) {
  const gain = Number(after.toFixed(1)) - Number(before.toFixed(1));
  const change = `${gain < 0 ? "−" : "+"}${Math.abs(gain).toFixed(1)}`;
  return [player(view.seats[seat]), ` ${after.toFixed(1)} (${change})`];
}

/** Waits for the worker, which counts a game just after its end. @param {Api["View"]} view */
export async function ratingChanges(view) {
  for (let seconds = 0.25; seconds <= LONGEST_PAUSE_SECONDS; seconds *= 2) {
    /** @type {Api["RatingChanges"]} */
    const { pending, changes } = await asPlayer("GET", "/ratings");
    if (changes.length > 0) {
      const ratings = joined(changes.map((change) => told(change, view)));
      return html("p.ratings", rich(_("New ratings: {ratings}"), { ratings }));
    }
    if (!pending) break;
    await pause(seconds);
  }
  return null;
}
