// The names and amounts that several parts of the page show.

import { _, COMMA, ngettext, pgettext } from "./language.js";

/** The API's fixed ids: sides, tracks, attempts, the stages of a game and the levels of bots. */
const TITLES = {
  restorationist: _("Restorationist"),
  loyalist: _("Loyalist"),
  war: _("War"),
  revolution: _("Revolution"),
  "assassinate-royalty": _("Assassinate royalty"),
  "hide-royalty": _("Hide royalty"),
  "assassinate-agent": _("Assassinate an agent"),
  open: pgettext("a game with free seats", "Open"),
  playing: _("Playing"),
  finished: _("Finished"),
  random: pgettext("a bot's level", "random"),
  beginner: pgettext("a bot's level", "beginner"),
  heuristic: pgettext("a bot's level", "heuristic"),
  expert: pgettext("a bot's level", "expert"),
  search: pgettext("a bot's level", "search"),
};

export const titled = (id) => TITLES[id] ?? id;

export const amount = {
  agents: (count) => ngettext("{count} agent", "{count} agents", count),
  bombs: (count) => ngettext("{count} bomb", "{count} bombs", count),
  cubes: (count) => ngettext("{count} cube", "{count} cubes", count),
  gold: (count) => _("{count} gold", { count }),
  points: (count) => ngettext("{count} point", "{count} points", count),
};

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/** Its own title, or else its players: the rivals of `seat`, if there is one. */
export function gameTitle({ name, status, seats, your_seat }, seat = your_seat) {
  const players = seats.filter((one) => one.seat !== seat).map((one) => one.name).join(COMMA);
  if (name) return name;
  if (status === "open") return _("A game for {count}", { count: seats.length });
  return seat === null || seat === undefined ? players : _("Against {players}", { players });
}
