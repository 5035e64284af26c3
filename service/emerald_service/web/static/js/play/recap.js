// What has happened since the player's last turn.

import { byId, html, show } from "../dom.js";
import { _ } from "../language.js";
import { isRoutine, isTalk, logLine } from "../panels/log.js";
import { button } from "../ui/commands.js";
import { openDialog } from "../ui/dialog.js";

/** The log from the end of this seat's last whole turn, less what it has done in its present one. @param {Scene} scene */
export function sinceLastTurn({ view, log }) {
  const starts = log.filter((event) => event.type === "turn-started");
  const isMine = (/** @type {GameEvent} */ event) => "seat" in event && event.seat === view.you?.seat;
  const isOthers = (/** @type {GameEvent} */ event) => "seat" in event && !isMine(event);
  const handedOn = starts.findLast(
    (event, index) => index > 0 && isMine(starts[index - 1]) && !isMine(event),
  );
  const from = handedOn ?? starts[0];
  if (!view.you || !from) return [];
  const latest = starts[starts.length - 1];
  const isOwnDoing = (/** @type {GameEvent} */ event) =>
    isMine(latest) && event.seq >= latest.seq && !isOthers(event);
  return log.slice(log.indexOf(from)).filter((event) => !isTalk(event) && !isOwnDoing(event));
}

/** @param {GameEvent} event */
const isNews = (event) => !isRoutine(event) && event.type !== "turn-started";

/** Whether a rival's move took something from this seat. @param {GameEvent} event @param {number | undefined} seat */
const isLoss = (event, seat) =>
  "from_seat" in event
    ? event.from_seat === seat
    : ["card-surrendered", "agent-lost", "timed-out"].includes(event.type) &&
      "seat" in event &&
      event.seat === seat;

/** The button that opens the recap, and the newest line for a screen with no room for the log. @param {Scene} scene */
export function drawRecap(scene) {
  const news = sinceLastTurn(scene).filter(isNews);
  const losses = news.filter((event) => isLoss(event, scene.view.you?.seat));
  const label = _("Since your last turn ({count})", { count: news.length });
  const opener = () =>
    news.length > 0 && button(label, "recap", { class: ["quiet", losses.length > 0 && "warning"] });
  const newest = scene.log.findLast((event) => isNews(event) && event.type !== "message");
  const isLive = scene.view.status === "playing";
  show(byId("recap"), isLive && opener());
  show(byId("news"), isLive && newest && [html("p", { "aria-live": "polite" }, newest.text), opener()]);
}

/** @param {Scene} scene */
export function openRecap(scene) {
  const events = sinceLastTurn(scene).filter((event) => !isRoutine(event));
  const losses = events.filter((event) => isLoss(event, scene.view.you?.seat));
  openDialog(
    _("Since your last turn"),
    losses.map(({ text }) => html("p.warning", text)),
    html(
      "div.story",
      events.map((event) => logLine(event, scene.view)),
    ),
  );
}
