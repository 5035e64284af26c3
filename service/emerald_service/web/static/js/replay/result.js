// The final count, part by part.

import { html } from "../dom.js";
import { _, allOf, BETWEEN_SENTENCES, rich } from "../language.js";
import { side } from "../panels/players.js";
import { player } from "../pieces/player.js";

export function result({ view }) {
  const { scores, winners, eliminated_side, part_names, tied, caused_by } = view.result;
  const ranked = scores.toSorted(
    (a, b) => winners.includes(b.seat) - winners.includes(a.seat) || b.total - a.total,
  );
  const parts = [...new Set(ranked.flatMap((score) => Object.keys(score.parts)))];
  const isTied = tied.length > 1;

  const row = ({ seat, identity, total, discs, parts: points }) => {
    const hasWon = winners.includes(seat);
    const verdict = hasWon
      ? _("Winner")
      : view.seats[seat].resigned
        ? _("Resigned")
        : identity === eliminated_side && _("Eliminated");
    return html(
      "tr",
      { class: hasWon && "winner" },
      html("th", { scope: "row" }, player(view.seats[seat])),
      html("td.total", total),
      html("td.verdict", side(identity), " ", verdict),
      parts.map((part) => html("td", points[part] ?? html("span.faint", "–"))),
      isTied && html("td", discs),
    );
  };
  const columns = [_("Player"), _("Total"), _("Side"), ...parts.map((part) => part_names[part]), isTied && _("Discs")].map(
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
      html("table", html("thead", html("tr", columns)), html("tbody", ranked.map(row))),
    ),
  ];
}
