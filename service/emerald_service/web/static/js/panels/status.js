// The masthead: what the game is waiting for.

import { html } from "../dom.js";
import { _, allOf, ngettext, rich } from "../language.js";
import { player } from "../pieces/player.js";

const DECISIONS = {
  "change-side": _("{players} to decide whether to change sides"),
  "keep-agent": _("{players} to decide whether to keep an agent"),
  "keep-token": _("{players} to choose a double-agent token"),
  madness: _("{players} to face madness"),
  "zombie-kill": _("{players} to choose whom the zombies kill"),
  "zombie-place": _("{players} to place zombies"),
};

export function status(view, box) {
  const { result, follow_up, attempt, turn } = view;
  const playersOf = (seats) => allOf(seats.map((seat) => player(view.seats[seat])));
  const awaited = { players: playersOf(view.waiting_for) };
  if (view.status === "open") return _("Waiting for players");
  if (result?.winners.length === 0) return _("The game ended with no winner");
  if (result) return rich(_("{players} won"), { players: playersOf(result.winners) });
  if (follow_up) return rich(DECISIONS[follow_up.kind] ?? _("{players} to answer"), awaited);
  if (attempt) return attempting(attempt, view, box, awaited);
  if (!turn) return rich(_("{players} to choose a starting city"), awaited);
  const left = turn.actions_left;
  return rich(ngettext("{players} to play, {count} action left", "{players} to play, {count} actions left", left), awaited);
}

export const isAimedAtViewer = ({ attempt, agents, you }) =>
  agents.some(({ id, seat }) => id === attempt?.victim && seat === you?.seat);

function attempting({ seat, action, city, victim }, view, box, awaited) {
  const { name, royalty } = box.cities.get(city);
  const sentence =
    action === "hide-royalty"
      ? _("{player} tries to hide {target} in {city}. {players} may interrupt")
      : _("{player} tries to assassinate {target} in {city}. {players} may interrupt");
  const named = victim ? box.agents.get(victim).name : royalty.name;
  const target = isAimedAtViewer(view) ? _("your agent {agent}", { agent: named }) : named;
  return rich(sentence, { ...awaited, player: player(view.seats[seat]), target, city: name });
}

export function round(view) {
  return [
    view.rigged && html("span.tag", { title: _("Its creator fixed the seed or part of the deal") }, _("Rigged")),
    view.round > 0 &&
      html("span", rich(_("Round {round}"), { round: html("b", view.round) }), html("span.faint", ` / ${view.max_rounds}`)),
  ];
}
