// What everyone knows of each player.

import { html } from "../dom.js";
import { _, ngettext, rich } from "../language.js";
import { about } from "../pieces/card.js";
import { icon } from "../pieces/icons.js";
import { colourOf, level, player } from "../pieces/player.js";
import { titled } from "../words.js";

export const side = (identity) => html("span.tag", { class: identity }, titled(identity));

export function players(view, box) {
  return view.seats.map((seat) =>
    html(
      "article.seat",
      {
        class: [colourOf(seat.seat), view.waiting_for.includes(seat.seat) && "awaited"],
        "aria-label": seat.name,
      },
      html(
        "div.row",
        html("button.name", about("seat", seat.seat), player(seat)),
        html("span.score", html("b", seat.score), html("span.faint", ` / ${view.threshold}`)),
      ),
      html("progress", { value: seat.score, max: view.threshold, "aria-hidden": "true" }),
      html("p.tallies", tallies(seat)),
      html(
        "p.row.wraps",
        seat.seat === view.you?.seat && html("span.tag.open", _("You")),
        standing(seat),
        seat.effects.map((id) => html("button.card.slip", about("card", id), box.cards.get(id).name)),
      ),
    ),
  );
}

function tallies({ stock, limbo, pool, hand_size: hand, deck_size: deck, discard_size: discard }) {
  const piles = [
    [_("{count} stock"), stock],
    [_("{count} Limbo"), limbo],
    [_("{count} pool"), pool],
    [_("{count} hand"), hand],
    [_("{count} deck"), deck],
    [_("{count} discard"), discard],
  ];
  return piles.map(([pile, number]) => html("span.unbroken", rich(pile, { count: html("b", number) })));
}

function standing(seat) {
  return [
    level(seat.bot),
    seat.identity && side(seat.identity),
    seat.resigned && html("span.tag", seat.out_of_time ? _("Lost on time") : _("Resigned")),
    seat.known && html("span.tag", { title: _("Known to the Authorities") }, icon("eye"), _("Known")),
    seat.mad_count > 0 && html("span.tag.mad", icon("sanity"), _("{count} Mad", { count: seat.mad_count })),
    html("span.tag", { title: _("Double-agent tokens") }, icon("mask"), ngettext("{count} token", "{count} tokens", seat.double_agent_count)),
    seat.kills.length > 0 && html("span.tag", icon("dagger"), ngettext("{count} kill", "{count} kills", seat.kills.length)),
  ];
}
