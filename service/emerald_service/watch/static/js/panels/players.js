// What everyone knows of each player.

import { html } from "../dom.js";
import { about } from "../pieces/card.js";
import { icon } from "../pieces/icons.js";
import { colourOf, player } from "../pieces/player.js";
import { titled } from "../words.js";

export const side = (identity) => html("span.tag", { class: identity }, titled(identity));

const tally = (name, number) => html("span.unbroken", `${name} `, html("b", number));

export function players(view, box) {
  return view.seats.map((seat) =>
    html(
      "article.seat",
      { class: [colourOf(seat.seat), view.waiting_for.includes(seat.seat) && "awaited"], "aria-label": seat.name },
      html(
        "div.row",
        html("button.name", about("seat", seat.seat), player(seat)),
        html("span.score", html("b", seat.score), html("span.faint", ` / ${view.threshold}`)),
      ),
      html("progress", { value: seat.score, max: view.threshold, "aria-hidden": "true" }),
      html(
        "p.tallies",
        html("span", icon("cube"), tally("stock", seat.stock), tally("limbo", seat.limbo), tally("pool", seat.pool)),
        html("span", icon("stack"), tally("hand", seat.hand_size), tally("deck", seat.deck_size), tally("discard", seat.discard_size)),
      ),
      html("p.row.wraps", standing(seat), seat.effects.map((id) => html("button.card.slip", about("card", id), box.cards.get(id).name))),
    ),
  );
}

function standing(seat) {
  const tokens = seat.double_agent_count;
  return [
    seat.identity && side(seat.identity),
    seat.resigned && html("span.tag", "Resigned"),
    seat.known && html("span.tag", { title: "Known to the Authorities" }, icon("eye"), "Known"),
    seat.mad_count > 0 && html("span.tag.mad", icon("sanity"), `${seat.mad_count} Mad`),
    html("span.tag", { title: "Double-agent tokens" }, icon("mask"), tokens),
    seat.kills.length > 0 && html("span.tag", icon("dagger"), `${seat.kills.length} killed`),
  ];
}
