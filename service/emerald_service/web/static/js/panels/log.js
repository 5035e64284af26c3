// The log and the table talk.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { colourOf, player, shapeOf } from "../pieces/player.js";

// The handling of cards, which would drown the story if it were as loud.
const ROUTINE = new Set(["cards-drawn", "deck-shuffled", "turn-ended", "interrupt-answered"]);

export const isTalk = (event) => event.type === "message";
export const isRoutine = (event) => ROUTINE.has(event.type);

export function logLine(event, view) {
  if (event.type === "turn-started") {
    return html("h3", player(view.seats[event.seat]), html("span.faint", _("Round {round}", { round: event.round })));
  }
  const hasSeat = Number.isInteger(event.seat);
  const classes = [hasSeat && colourOf(event.seat), isRoutine(event) && "faint"];
  return html("p", { class: classes }, hasSeat && shapeOf(event.seat), event.text);
}

export function talkLine(event) {
  return html("p", player(event), " ", html("bdi.said", event.text));
}

/** A long list that changes only at its end. `line` draws one event. */
export class Scroll {
  #frame;
  #line;
  #events = [];

  constructor(frame, line) {
    this.#frame = frame;
    this.#line = line;
  }

  draw(events, view, latest) {
    const list = this.#frame.firstElementChild;
    let kept = 0;
    while (kept < events.length && events[kept] === this.#events[kept]) kept++;
    // The frame's scrolling is measured from its end, which is where it stays unless its reader goes up.
    if (kept < this.#events.length) this.#frame.scrollTop = 0;
    [...list.children].slice(kept).forEach((line) => line.remove());
    for (const event of events.slice(kept)) list.append(this.#line(event, view));
    [...list.children].forEach((line, index) =>
      line.classList.toggle("latest", events[index].seq >= latest[0]?.seq),
    );
    this.#events = events;
  }
}
