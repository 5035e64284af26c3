// The log and the table talk.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { colourOf, player, shapeOf } from "../pieces/player.js";

// The handling of cards, which would drown the story if it were as loud.
const ROUTINE = new Set(["cards-drawn", "deck-shuffled", "turn-ended", "interrupt-answered"]);

export const isTalk = (event) => event.type === "message";
export const isRoutine = (event) => ROUTINE.has(event.type);

/** The `seq` of each event of a move that was taken back. */
export function undoneIn(log) {
  const moves = log.filter((event) => !isTalk(event) && event.type !== "token-replaced");
  const spans = moves.map(({ undone = 0 }, index) => moves.slice(index - undone, index));
  return new Set(spans.flat().map(({ seq }) => seq));
}

export function logLine(event, view, isUndone = false) {
  if (event.type === "turn-started") {
    return html("h3", { class: isUndone && "undone" }, player(view.seats[event.seat]), html("span.faint", _("Round {round}", { round: event.round })));
  }
  const hasSeat = Number.isInteger(event.seat);
  const classes = [hasSeat && colourOf(event.seat), isRoutine(event) && "faint", isUndone && "undone"];
  return html("p", { class: classes }, hasSeat && shapeOf(event.seat), isUndone ? html("del", event.text) : event.text);
}

export function talkLine(event) {
  return html("p", player(event), " ", html("bdi.said", event.text));
}

/** A long list that changes only at its end. `line` draws one event. */
export class Scroll {
  #frame;
  #line;
  #events = [];
  #undone = new Set();

  constructor(frame, line) {
    this.#frame = frame;
    this.#line = line;
  }

  draw(events, view, latest, undone = new Set()) {
    const list = this.#frame.firstElementChild;
    let kept = 0;
    const isDrawn = (event, index) => event === this.#events[index] && undone.has(event.seq) === this.#undone.has(event.seq);
    while (kept < events.length && isDrawn(events[kept], kept)) kept++;
    // The frame's scrolling is measured from its end, which is where it stays unless its reader goes up.
    if (kept < this.#events.length) this.#frame.scrollTop = 0;
    [...list.children].slice(kept).forEach((line) => line.remove());
    for (const event of events.slice(kept)) list.append(this.#line(event, view, undone.has(event.seq)));
    [...list.children].forEach((line, index) =>
      line.classList.toggle("latest", events[index].seq >= latest[0]?.seq),
    );
    this.#events = events;
    this.#undone = undone;
  }
}
