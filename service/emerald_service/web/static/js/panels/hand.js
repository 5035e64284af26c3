// What only the viewer's seat knows.

import { html } from "../dom.js";
import { _, rich } from "../language.js";
import { about, inHand } from "../pieces/card.js";
import { cubes, player } from "../pieces/player.js";
import { button } from "../ui/commands.js";
import { amount } from "../words.js";
import { side } from "./players.js";

export function hand({ you, seats }, box, hasOrders) {
  const { stock, limbo } = seats[you.seat];
  const token = (id) => html("button.card.slip", about("agent", id), box.agents.get(id).name);
  return [
    html(
      "div.row.wraps.secrets",
      html("h2", player(seats[you.seat])),
      html("button", about("side", ""), side(you.identity), " ", amount.points(you.side_score)),
      html("button.tag", about("seat", you.seat), rich(_("{stock} in stock, {limbo} in Limbo"), { stock: stock && cubes({ [you.seat]: stock }, seats), limbo })),
      html("button.tag", about("piles", ""), _("Deck {count}", { count: you.deck.length })),
      hasOrders && button(_("Standing orders"), "orders", { class: "quiet" }),
      you.double_agents.length > 0 &&
        html("span.row.wraps", html("span.faint", _("Tokens")), you.double_agents.map(token)),
      you.drawn.length > 0 &&
        html("span.row.wraps", html("span.faint", _("Choosing among")), you.drawn.map(token)),
    ),
    html(
      "div.cards",
      you.hand.map((id) => inHand(box.cards.get(id))),
    ),
  ];
}
