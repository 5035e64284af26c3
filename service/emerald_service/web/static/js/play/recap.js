// What has happened since the player last acted.

import { byId, html, show } from "../dom.js";
import { _ } from "../language.js";
import { logLine, undoneIn } from "../panels/log.js";
import { button, tell } from "../ui/commands.js";
import { openDialog } from "../ui/dialog.js";

/** @typedef {Api["Recap"]} Recap */

// What a player chose to do, and how an attempt ended. The other events are side effects.
const HEADLINES = new Set([
  ...["game-started", "main-agent-placed", "influence-placed", "influence-retrieved", "influence-bought"],
  ...["claimed", "agents-moved", "cards-discarded", "double-agent-revealed", "card-played", "passed"],
  ...["attempt-made", "attempt-failed", "royalty-assassinated", "royalty-hidden", "agent-killed"],
  ...["marker-moved", "resigned", "taken-back", "token-replaced"],
]);

/** A marker also moves by itself, when a stack runs out. @param {GameEvent} event */
const isHeadline = (event) => HEADLINES.has(event.type) && !("seat" in event && event.seat === null);

/** The board has gone back, which would otherwise look like a fault. @param {GameEvent[]} events */
export function announceTakeBacks(events) {
  for (const { type, text } of events) if (type === "taken-back") tell(text);
}

/**
 * The button that opens the recap, and the newest move for a screen with no room for the log.
 * @param {Scene} scene @param {Recap | null} recap
 */
export function drawRecap({ view, log }, recap) {
  const opener = () =>
    recap &&
    recap.news.length + recap.losses.length > 0 &&
    button(_("Since your last move ({count})", { count: recap.news.length }), "recap", {
      class: ["quiet", recap.losses.length > 0 && "warning"],
    });
  const newest = view.status === "playing" && log.findLast(isHeadline);
  show(byId("recap"), opener());
  show(byId("news"), newest && [html("p", { "aria-live": "polite" }, newest.text), opener()]);
}

/** @param {Recap} recap @param {Scene} scene */
export function openRecap({ losses, news }, { view, log }) {
  const undone = undoneIn(log);
  openDialog(
    _("Since your last move"),
    losses.map((loss) => html("p.warning", loss)),
    html(
      "div.story",
      news.map((event) => logLine(event, view, undone.has(event.seq))),
    ),
  );
}
