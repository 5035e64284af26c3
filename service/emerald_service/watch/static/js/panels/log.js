// The log and the table talk.

import { html } from "../dom.js";
import { colourOf, player, shapeOf } from "../pieces/player.js";

// The handling of cards, which would drown the story if it were as loud.
const ROUTINE = new Set(["cards-drawn", "deck-shuffled", "turn-ended", "interrupt-answered"]);

export const isRoutine = (event) => ROUTINE.has(event.type);

export function logLine(event, view) {
  if (event.type === "turn-started") {
    return html("h3", player(view.seats[event.seat]), html("span.faint", `Round ${event.round}`));
  }
  const hasSeat = Number.isInteger(event.seat);
  const classes = [hasSeat && colourOf(event.seat), isRoutine(event) && "faint"];
  return html("p", { class: classes }, hasSeat && shapeOf(event.seat), event.text);
}

export function talkLine(event, view) {
  return html("p", player(view.seats[event.seat]), " ", html("bdi.said", event.text));
}

/** A long list that changes only at its end, and stays scrolled there unless its reader has gone up. */
export class Scroll {
  #element;
  #line;
  #events = [];

  constructor(element, line) {
    this.#element = element;
    this.#line = line;
  }

  draw(events, view, latest) {
    const element = this.#element;
    const wasAtEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 30;
    let kept = 0;
    while (kept < events.length && events[kept] === this.#events[kept]) kept++;
    const hasGoneBack = kept < this.#events.length;
    [...element.children].slice(kept).forEach((line) => line.remove());
    for (const event of events.slice(kept)) element.append(this.#line(event, view));
    events.forEach((event, index) => element.children[index].classList.toggle("latest", event.seq >= latest[0]?.seq));
    this.#events = events;
    if (wasAtEnd || hasGoneBack) element.scrollTop = element.scrollHeight;
  }
}
