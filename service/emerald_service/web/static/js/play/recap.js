// What has happened since the player last acted.

import { byId, html, show } from "../dom.js";
import { _ } from "../language.js";
import { isRoutine, isTalk, logLine } from "../panels/log.js";
import { button } from "../ui/commands.js";
import { openDialog } from "../ui/dialog.js";

/** @typedef {Api["Recap"]} Recap */

/** @param {GameEvent} event */
const isNews = (event) => !isRoutine(event) && !isTalk(event) && event.type !== "turn-started";

/**
 * The button that opens the recap, and the newest line for a screen with no room for the log.
 * @param {Scene} scene @param {Recap | null} recap
 */
export function drawRecap({ view, log }, recap) {
  const opener = () =>
    recap &&
    recap.news.length + recap.losses.length > 0 &&
    button(_("Since your last move ({count})", { count: recap.news.length }), "recap", {
      class: ["quiet", recap.losses.length > 0 && "warning"],
    });
  const newest = view.status === "playing" && log.findLast(isNews);
  show(byId("recap"), opener());
  show(byId("news"), newest && [html("p", { "aria-live": "polite" }, newest.text), opener()]);
}

/** @param {Recap} recap @param {View} view */
export function openRecap({ losses, news }, view) {
  openDialog(
    _("Since your last move"),
    losses.map((loss) => html("p.warning", loss)),
    html(
      "div.story",
      news.map((event) => logLine(event, view)),
    ),
  );
}
