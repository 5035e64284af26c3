// What the drawings mean.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { ATTEMPT_ICONS } from "../pieces/card.js";
import { icon } from "../pieces/icons.js";
import { colourOf, shapeOf } from "../pieces/player.js";
import { titled } from "../words.js";

const MEANINGS = [
  ["cube", _("Cube symbols")],
  ["gold", _("Gold")],
  ["bomb", _("Bombs")],
  ["points", _("Points")],
  ["war", _("War")],
  ["revolution", _("Revolution")],
  ["crown", _("Royalty")],
  ...Object.entries(ATTEMPT_ICONS).map(([attempt, name]) => [name, titled(attempt)]),
  ["effect", _("Has an effect")],
  ["sanity", _("Sanity")],
  ["stack", _("Cards in the stack")],
  ["hat", _("Main agent")],
  ["vampire", _("Vampire")],
  ["zombie", _("Zombies")],
  ["mask", _("Double-agent tokens")],
];

export function key() {
  const entry = (drawing, meaning) => html("li", drawing, meaning);
  return html(
    "ul",
    entry(html("span.cubes", { class: colourOf(0) }, shapeOf(0), 2), _("A player’s cubes")),
    entry(html("span.disc", { class: colourOf(0) }, shapeOf(0)), _("Control disc")),
    entry(html("span.coin", 1), _("A route’s cost in gold")),
    MEANINGS.map(([name, meaning]) => entry(icon(name), meaning)),
  );
}
