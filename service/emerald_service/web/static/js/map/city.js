// A city with all that is in it, and the pin that stands for it on a small map.

import { html } from "../dom.js";
import { _, ngettext } from "../language.js";
import { about, blocked, bombs, faceUp, points } from "../pieces/card.js";
import { icon, symbol } from "../pieces/icons.js";
import { FATES } from "../pieces/notes.js";
import { colourOf, cubes, disc, shapeOf } from "../pieces/player.js";

const FATE_ICONS = { alive: "crown", assassinated: "regicide", hidden: "shield" };

const agentsIn = (city, view) => view.agents.filter((agent) => agent.city === city.id);
const holder = (city, view) => city.controller !== null && disc(view.seats[city.controller], _("Held by {name}"));

function looks(city, view, isStirred) {
  return [
    city.controller !== null && `held ${colourOf(city.controller)}`,
    city.destroyed && "destroyed",
    isStirred && "stirred",
    view.attempt?.city === city.id && "attempted",
  ];
}

export function plaque(city, view, box, isStirred) {
  const printed = box.cities.get(city.id);
  return html(
    "section.city",
    { class: looks(city, view, isStirred), "aria-label": printed.name },
    html(
      "button.city-head",
      about("city", city.id),
      html("span.row", holder(city, view), html("b.name", printed.name), points(printed.points)),
      royalty(city, printed.royalty, view),
    ),
    html(
      "div.row.wraps.heaps",
      cubes(city.cubes, view.seats),
      marks(city, view),
      agentsIn(city, view).map((agent) => counter(agent, view, box)),
    ),
    city.card ? faceUp(city.card, view, box, city.stack_size) : html("p.no-card", _("No cards left")),
  );
}

function royalty(city, royal, view) {
  const isAlive = city.royalty === "alive";
  return html(
    "span.row.royalty",
    { class: city.royalty },
    icon(FATE_ICONS[city.royalty]),
    html("span.name", royal.name),
    isAlive ? bombs(royal.bombs) : disc(view.seats[city.royalty_seat], FATES[city.royalty]),
    points(royal.points),
  );
}

function marks(city, view) {
  const zombies = city.zombie_count;
  return [
    city.destroyed && html("span.mark.ruin", icon("ruin"), _("Destroyed")),
    city.blocked && blocked(),
    city.sealed_by !== null &&
      html("span.mark", icon("seal"), _("Sealed"), disc(view.seats[city.sealed_by], _("Sealed by {name}"))),
    zombies > 0 && html("span.mark.zombies", symbol("zombie", ngettext("{count} zombie", "{count} zombies", zombies), zombies)),
  ];
}

function counter(agent, view, box) {
  const names = { agent: box.agents.get(agent.id).name, name: view.seats[agent.seat].name };
  const [mortal, vampire] = agent.main
    ? [_("{agent}, main agent of {name}", names), _("{agent}, vampire main agent of {name}", names)]
    : [_("{agent}, agent of {name}", names), _("{agent}, vampire agent of {name}", names)];
  const label = agent.vampire ? vampire : mortal;
  return html(
    "button.agent",
    { ...about("agent", agent.id), class: [colourOf(agent.seat), agent.vampire && "vampire"], "aria-label": label },
    shapeOf(agent.seat),
    html("span.name", box.agents.get(agent.id).name),
    agent.main && icon("hat"),
    agent.vampire && icon("vampire"),
  );
}

export function pin(city, view, box, isStirred) {
  const visitors = agentsIn(city, view).map(({ seat }) =>
    html("span", { class: colourOf(seat) }, shapeOf(seat)),
  );
  const bids = city.cubes.map((number, seat) => number + (city.card?.cubes[seat] ?? 0));
  return html(
    "button.pin",
    { ...about("city", city.id), class: looks(city, view, isStirred) },
    html("span.visitors", visitors, cubes(bids, view.seats)),
    holder(city, view) || html("span.disc", city.destroyed && icon("ruin")),
    html("span.label", box.cities.get(city.id).name),
  );
}
