// A tournament's games, round by round.

import { html } from "../dom.js";
import { _, allOf, BETWEEN_SENTENCES, joined, rich } from "../language.js";
import { table } from "../ui/table.js";
import { titled } from "../words.js";

/** @typedef {Api["TournamentTable"]} Pairing */

// The earlier ones are folded, in a tournament with more tables than this.
const MOST_UNFOLDED = 40;

/** @param {string[]} names */
const named = (names) => names.map((name) => html("bdi", name));

/** @param {Pairing} pairing @param {boolean} isStopped */
function stage({ game, ended }, isStopped) {
  if (ended) return game ? titled("finished") : _("Not played");
  if (isStopped) return _("Stopped");
  return game ? titled("playing") : _("Not yet dealt");
}

/** @param {Pairing} pairing */
function outcome({ ended, winners, forfeits }) {
  const parts = [
    winners.length > 0
      ? rich(_("Won by {players}."), { players: allOf(named(winners)) })
      : ended && _("No winner."),
    forfeits.length > 0 && rich(_("Forfeited by {players}."), { players: allOf(named(forfeits)) }),
  ];
  return joined(parts.filter(Boolean), BETWEEN_SENTENCES);
}

/** The latest first. @param {Api["TournamentRound"][]} rounds @param {Api["Tournament"]} tournament @param {string} [me] */
export function roundsOf(rounds, { stopped, standings }, me = "") {
  const isSmall = rounds.flatMap(({ tables }) => tables).length <= MOST_UNFOLDED;
  const row = (/** @type {Pairing} */ pairing) => {
    const players = joined(named(pairing.entrants));
    return html(
      "tr",
      { class: pairing.entrants.includes(me) && "mine" },
      html("td", pairing.game ? html("a", { href: `/games/${pairing.game}` }, players) : players),
      html("td", stage(pairing, stopped)),
      html("td", outcome(pairing)),
    );
  };
  return [...rounds].reverse().map(({ round, tables, byes }) => {
    const title = _("Round {round}", { round });
    // In a round robin everyone sits out equally often, so that earns no bye.
    const placed = new Set([...byes, ...tables.flatMap(({ entrants }) => entrants)]);
    const resting = standings
      .filter(({ entrant, left }) => !left && !placed.has(entrant))
      .map(({ entrant }) => entrant);
    return html(
      "details.round",
      { "data-key": round, open: (isSmall || round === rounds.length) && "" },
      html("summary", title),
      table(title, [_("Players"), _("Status"), _("Result")], tables.map(row)),
      byes.length > 0 && html("p.faint", rich(_("Bye: {players}"), { players: allOf(named(byes)) })),
      resting.length > 0 &&
        html("p.faint", rich(_("Sitting out: {players}"), { players: allOf(named(resting)) })),
    );
  });
}
