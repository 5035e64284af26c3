// All that there is to say about one card, agent, city or player.

import { html } from "../dom.js";
import { _, joined, ngettext, rich } from "../language.js";
import { amount, titled } from "../words.js";
import { KINDS, named, symbols } from "./card.js";
import { player } from "./player.js";

export const FATES = { assassinated: _("Assassinated by {name}"), hidden: _("Hidden by {name}") };

/** A table of `[heading, content]`, without the rows that have nothing to say. */
export function facts(...rows) {
  const told = rows.filter(([, content]) => content && content.length !== 0);
  return html(
    "dl.facts",
    told.map(([heading, content]) => [html("dt", heading), html("dd", content)]),
  );
}

const heading = (name, kind) => html("header", html("h3", name), html("span.faint", kind));

function cardNote(id, view, box) {
  const card = box.cards.get(id);
  return [
    heading(card.name, KINDS[card.kind]),
    symbols(card),
    html("p", box.guide.cards[id]),
  ];
}

function agentNote(id, view, box) {
  const counter = box.agents.get(id);
  const living = view.agents.find((agent) => agent.id === id);
  return [
    counter.main ? heading(counter.name, _("Main agent")) : cardNote(id, view, box),
    facts(
      [_("Counter"), counter.main && amount.bombs(counter.bombs)],
      [_("Serves"), living && player(view.seats[living.seat])],
      [_("Stands in"), living && box.cities.get(living.city).name],
      [_("Vampire"), living?.vampire && _("Yes")],
    ),
  ];
}

function influence(city, view) {
  return view.seats.flatMap((seat) => {
    const cubes = city.cubes[seat.seat];
    const agents = view.agents.filter((agent) => agent.seat === seat.seat && agent.city === city.id).length;
    const parts = [cubes > 0 && amount.cubes(cubes), agents > 0 && amount.agents(agents)].filter(Boolean);
    return parts.length > 0 ? [html("div", player(seat), ` ${parts.join(" + ")}`)] : [];
  });
}

function cityNote(id, view, box) {
  const { name, points, agent_bombs, royalty } = box.cities.get(id);
  const city = view.cities.find((one) => one.id === id);
  const who = (seat) => seat !== null && player(view.seats[seat]);
  const fate = city.royalty !== "alive" && html("div", rich(FATES[city.royalty], { name: who(city.royalty_seat) }));
  const routes = box.routesFrom(id).map((route) => html("span.unbroken", `${route.name} ${route.gold}`));
  return [
    heading(name, city.destroyed ? _("Destroyed") : amount.points(points)),
    facts(
      [_("Held by"), who(city.controller)],
      [_("Sealed by"), who(city.sealed_by)],
      [_("Influence"), influence(city, view)],
      [_("Led by"), who(city.leader ?? null)],
      [
        _("Royalty"),
        [_("{name}: {bombs}, {points}", { name: royalty.name, bombs: amount.bombs(royalty.bombs), points: amount.points(royalty.points) }), fate],
      ],
      [_("Agents"), ngettext("{count} bomb to assassinate one here", "{count} bombs to assassinate one here", agent_bombs)],
      [_("City card"), [symbols(box.cards.get(id)), box.cards.get(id).text]],
      [_("Routes"), joined(routes)],
    ),
  ];
}

function seatNote(id, view, box) {
  const seat = view.seats[id];
  const kills = seat.kills.map((kill) =>
    html("div", rich(_("{agent}, of {player}"), { agent: box.agents.get(kill.agent).name, player: player(view.seats[kill.seat]) })),
  );
  return [
    heading(player(seat), _("Seat {seat}", { seat: seat.seat })),
    facts(
      [_("Account"), seat.account && html("a", { href: `/players/${encodeURIComponent(seat.account)}` }, seat.account)],
      [_("Played by"), seat.bot && _("the bot {bot}", { bot: titled(seat.bot) })],
      [_("Owns"), named(seat.cards, box.cards)],
      [_("In play"), named(seat.in_play, box.cards)],
      [_("Top discard"), seat.discard_top && box.cards.get(seat.discard_top).name],
      [_("Killed"), kills],
      [_("Sacrificed"), named(seat.sacrificed, box.agents)],
    ),
  ];
}

export function noteOn(kind, id, view, box) {
  const isAgent = kind === "agent" || box.cards.get(id)?.kind === "agent";
  const note = { city: cityNote, seat: seatNote }[kind] ?? (isAgent ? agentNote : cardNote);
  return note(id, view, box);
}
