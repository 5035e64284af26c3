// The final count, part by part.

import { html } from "../dom.js";
import { _, allOf, BETWEEN_SENTENCES, rich } from "../language.js";
import { side } from "../panels/players.js";
import { level, player } from "../pieces/player.js";

export function result(view, { columns, rows, discs }) {
  const { scores, winners, caused_by } = view.result;
  const row = ({ seat, points, total, outcome }, index) =>
    html(
      "tr",
      { class: winners.includes(seat) && "winner" },
      html("th", { scope: "row" }, player(view.seats[seat]), view.seats[seat].bot && " ", level(view.seats[seat].bot)),
      html("td.total", total),
      html("td.verdict", side(scores.find((score) => score.seat === seat).identity), " ", outcome),
      points.map((part) => html("td", part ?? html("span.faint", "–"))),
      discs && html("td", discs[index]),
    );
  const headings = [_("Player"), _("Total"), _("Side"), ...columns, discs && _("Discs")].map(
    (name) => name && html("th", { scope: "col" }, name),
  );
  return [
    html("h2", _("Final count")),
    caused_by?.length > 0 &&
      html("div.cause", rich(_("Ended by {players}"), { players: allOf(caused_by.map((seat) => player(view.seats[seat]))) })),
    html("p", view.verdict.join(BETWEEN_SENTENCES)),
    html(
      "div.scroll",
      { tabindex: 0 },
      html("table", html("thead", html("tr", headings)), html("tbody", rows.map(row))),
    ),
  ];
}
