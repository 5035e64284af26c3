// What marks a thing as one player's: always a shape as well as a colour.

import { html } from "../dom.js";
import { _, ngettext, rich } from "../language.js";
import { titled } from "../words.js";
import { icon } from "./icons.js";

export const colourOf = (seat) => `seat-${seat}`;
export const shapeOf = (seat, place) => icon(`seat-${seat}`, place);

/** What stands beside a built-in bot's name. */
export const level = (bot) => bot && html("span.tag", _("{level} bot", { level: titled(bot) }));

/** A seat's shape and name. @param {{seat: number, name: string | null, keptFor?: string}} seat */
export function player({ seat, name, keptFor }) {
  const empty = () => (keptFor ? rich(_("kept for {name}"), { name: html("bdi", keptFor) }) : _("free seat"));
  const called = name === null ? html("i.faint", empty()) : html("bdi", name);
  return html("span.player", { class: colourOf(seat) }, shapeOf(seat), called);
}

/** A control disc, which a screen reader speaks as `what`, with the player's name in its `{name}`. */
export function disc({ seat, name }, what) {
  return html(
    "span.disc",
    { class: colourOf(seat), role: "img", "aria-label": rich(what, { name }).join("") },
    shapeOf(seat),
  );
}

/** Everyone's cubes on one place, from a list by seat. */
export function cubes(numbers, seats) {
  const heaps = seats.filter(({ seat }) => numbers[seat] > 0);
  return heaps.map(({ seat, name }) => {
    const label = ngettext("{count} cube of {name}", "{count} cubes of {name}", numbers[seat], { name });
    return html(
      "span.cubes",
      { class: colourOf(seat), role: "img", "aria-label": label },
      shapeOf(seat),
      numbers[seat],
    );
  });
}
