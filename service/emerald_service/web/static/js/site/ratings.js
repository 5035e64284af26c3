// The leaderboards, and a player's profile.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { account } from "../net/credentials.js";
import { request } from "../net/http.js";
import { define } from "../ui/commands.js";
import { choice, submit } from "../ui/forms.js";
import { table } from "../ui/table.js";
import { editionChoice, playersChoice, profileLink, showPage } from "./page.js";

const PAGE_SIZE = 50;

/** @param {Api["PoolRating"] | Api["LeaderboardRow"]} rated */
export const figures = ({ rating, provisional, games, wins }) =>
  [[rating.toFixed(1), provisional && html("abbr", { title: _("Provisional") }, "?")], games, wins].map(
    (figure) => html("td", figure),
  );

/** @param {Record<string, string | number | null | undefined>} query */
export function leaderboardAddress(query) {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return `/leaderboard?${new URLSearchParams(given)}`;
}

export async function leaderboardPage() {
  const { edition, players, kind, cursor, after } = Object.fromEntries(new URLSearchParams(location.search));
  /** @type {Api["Leaderboard"]} */
  const board = await request("GET", "/v1/leaderboard", {
    query: { edition, players, kind, cursor, limit: PAGE_SIZE },
  });
  const above = Number(after) || 0;
  const rows = board.rows.map((row, index) =>
    html(
      "tr",
      { class: row.account === account()?.name && "mine" },
      html("td", above + index + 1),
      html(
        "th",
        { scope: "row" },
        row.built_in ? row.account : profileLink(row.account),
        " ",
        row.kind === "bot" && html("span.tag", _("Bot")),
      ),
      figures(row),
    ),
  );
  const next = leaderboardAddress({
    edition,
    players,
    kind,
    cursor: board.next_cursor,
    after: above + rows.length,
  });
  showPage(
    _("Leaderboard"),
    html(
      "form.inline.wraps",
      { "data-do": "leaderboard" },
      await editionChoice(board.edition),
      playersChoice(board.players),
      choice(
        _("Who"),
        "kind",
        [
          ["", _("everyone")],
          ["person", _("people")],
          ["bot", _("bots")],
        ],
        kind,
      ),
      submit(_("Show")),
    ),
    rows.length > 0
      ? table(_("Leaderboard"), [_("Rank"), _("Player"), _("Rating"), _("Games"), _("Wins")], rows)
      : html("p.panel.empty", _("No rated games of this kind have been played yet.")),
    board.next_cursor && html("a.older", { href: next }, _("Lower ranks")),
    html(
      "p.faint",
      _("A rating is a strength that the player almost surely has, so it starts low and rises as they play."),
    ),
    html(
      "p.faint",
      _(
        "A rating marked ? is provisional, and is listed last, until it has been earned against established players. The built-in bots count as established, and their ratings are fixed.",
      ),
    ),
  );
}

define({ leaderboard: (fields) => location.assign(leaderboardAddress(fields)) });
