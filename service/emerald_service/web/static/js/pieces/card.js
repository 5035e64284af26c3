// Cards, small enough for the map and whole.

import { html } from "../dom.js";
import { _, COMMA } from "../language.js";
import { amount, signed, titled } from "../words.js";
import { icon, symbol } from "./icons.js";
import { cubes } from "./player.js";

export const ATTEMPT_ICONS = {
  "assassinate-royalty": "regicide",
  "hide-royalty": "shield",
  "assassinate-agent": "dagger",
};

export const KINDS = {
  starting: _("Starting card"),
  agent: _("Agent"),
  game: _("Game card"),
  city: _("City"),
  permanent: _("Permanent effect"),
};

/** The attributes of a button that opens a note. `kind` is one that notes.js knows. */
export const about = (kind, id) => ({ "data-about": kind, "data-id": id });

export const bombs = (number) => symbol("bomb", amount.bombs(number), number);
export const points = (number) => symbol("points", amount.points(number), number);
export const blocked = () => html("span.mark.blocked", icon("blocked"), _("Blocked"));

/** What a card can be played for. */
export function symbols(card) {
  return html(
    "span.symbols",
    card.cubes > 0 && symbol("cube", amount.cubes(card.cubes), card.cubes),
    card.gold > 0 && symbol("gold", amount.gold(card.gold), card.gold),
    card.bombs > 0 && bombs(card.bombs),
    card.arrows.map(({ track, steps }) => symbol(track, `${titled(track)} ${signed(steps)}`, signed(steps))),
    card.attempts.map((attempt) => symbol(ATTEMPT_ICONS[attempt], titled(attempt))),
    (card.effect || card.on_claim) && symbol("effect", _("Has an effect")),
    card.sanity && symbol("sanity", _("Draws a sanity token")),
    ["agent", "city"].includes(card.kind) && html("span.kind", KINDS[card.kind]),
  );
}

/** A card that is up for claiming, with the cubes on it. */
export function faceUp(place, view, box, stackSize = null) {
  const card = box.cards.get(place.id);
  return html(
    "button.card",
    { ...about("card", card.id), class: place.blocked && "is-blocked" },
    html(
      "span.row",
      html("b.name", card.name),
      stackSize && symbol("stack", _("stack of {count}", { count: stackSize }), stackSize),
    ),
    html(
      "span.row.wraps",
      symbols(card),
      html("span.heaps", place.blocked && blocked(), cubes(place.cubes, view.seats)),
    ),
  );
}

export function inHand(card) {
  return html("button.card", about("card", card.id), html("b.name", card.name), symbols(card));
}

/** Cards or agents by name, copies together. `parts` is the box's cards or its agents. */
export function named(ids, parts) {
  const names = [...new Set(ids)].map((id) => {
    const copies = ids.filter((other) => other === id).length;
    return parts.get(id).name + (copies > 1 ? ` ×${copies}` : "");
  });
  return names.join(COMMA);
}
