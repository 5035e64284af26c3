// What lies beside the map: the two tracks and the permanent effects on offer.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { about, faceUp } from "../pieces/card.js";
import { icon } from "../pieces/icons.js";
import { amount, titled } from "../words.js";

const SUPPLIES = {
  sanity: _("Sanity"),
  double_agents: _("Double agents"),
  zombies: _("Zombies"),
  blocking_discs: _("Blocking discs"),
};

export function common(view, box) {
  const { effects, ...supplies } = view.supplies;
  const left = Object.entries(supplies).map(([name, number]) =>
    html("span.unbroken", SUPPLIES[name], " ", html("b", number)),
  );
  return [
    html(
      "section.panel.tracks",
      { "aria-label": _("Tracks and supplies") },
      Object.entries(view.tracks).map(([name, space]) => track(name, space, box.numbers.track_points)),
      html("p.supplies.faint", _("In supply:"), left),
    ),
    html(
      "section.panel.effects",
      { "aria-label": _("Permanent effects") },
      html("h2", _("Permanent effects"), " ", html("span.faint", "· ", _("{count} face down", { count: effects }))),
      html(
        "div",
        view.effects.length > 0
          ? view.effects.map((effect) => faceUp(effect, view, box))
          : html("p.faint", _("None on offer")),
      ),
    ),
  ];
}

function track(name, space, points) {
  const top = points.length - 1;
  const meter = { role: "meter", "aria-label": titled(name), "aria-valuenow": space, "aria-valuemax": top };
  const spaces = points.map((_, at) =>
    html("span", { class: [at < space && "passed", at === space && "marker"] }, at),
  );
  return html(
    "div.track",
    { class: name },
    html("button", about("track", name), html("b", icon(name), titled(name))),
    html("div.spaces", meter, spaces),
    html("span.worth", amount.points(points[space])),
  );
}
