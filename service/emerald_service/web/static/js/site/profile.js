// A player's profile: ratings, results and games.

import { byId, html } from "../dom.js";
import { _, dated } from "../language.js";
import { asAccount } from "../net/account.js";
import { account } from "../net/credentials.js";
import { request } from "../net/http.js";
import { gameEntry, outcomeTags } from "../ui/games.js";
import { table } from "../ui/table.js";
import { titled } from "../words.js";
import { exportButton } from "./archive.js";
import { drawHistory } from "./history.js";
import { showPage } from "./page.js";
import { figures, leaderboardAddress } from "./ratings.js";

const PAGE_SIZE = 20;

/** @param {Api["PoolRating"]} pool */
const poolTitle = ({ edition, players }) => _("{edition}, {players} players", { edition, players });

/** @param {Api["PoolRating"]} pool */
const ratingRow = (pool) =>
  html(
    "tr",
    html(
      "th",
      { scope: "row" },
      html(
        "a",
        { href: leaderboardAddress({ edition: pool.edition, players: pool.players }) },
        poolTitle(pool),
      ),
    ),
    figures(pool),
  );

/** @param {Api["SideResults"]} results */
const resultsRow = ({ players, side, games, wins }) =>
  html(
    "tr",
    html("th", { scope: "row" }, _("{players} players", { players })),
    [titled(side), games, wins, `${Math.round((100 * wins) / games)}%`].map((cell) => html("td", cell)),
  );

/** The owner sees their private games too. @param {string} name @param {boolean} isOwn @returns {Promise<Api["GamePage"]>} */
async function readGames(name, isOwn) {
  const query = { cursor: new URLSearchParams(location.search).get("cursor"), limit: PAGE_SIZE };
  if (!isOwn) return request("GET", "/v1/games", { query: { ...query, account: name } });
  const page = await asAccount("GET", "/v1/me/games", { query });
  const limit = PAGE_SIZE - page.games.length;
  if (limit === 0 || !page.next_cursor) return page;
  // The inbox ends a page early, after its first few finished games.
  const rest = await asAccount("GET", "/v1/me/games", { query: { cursor: page.next_cursor, limit } });
  return { ...rest, games: [...page.games, ...rest.games] };
}

/** @param {string} encodedName */
export async function profilePage(encodedName) {
  const path = `/v1/accounts/${encodedName}`;
  /** @type {Api["Profile"]} */
  const profile = await request("GET", path);
  const isOwn = profile.name === account()?.name;
  /** @type {Api["Profile"]} */
  const { name, kind, created_at, ratings, results } = isOwn ? await asAccount("GET", path) : profile;
  const { games, next_cursor } = await readGames(name, isOwn);
  const entries = games.map((game) => {
    const seat = game.seats.find((one) => one.account === name)?.seat ?? null;
    return gameEntry(game, outcomeTags(game, seat), null, seat);
  });
  const since = dated(created_at, { dateStyle: "long" });
  const rated = html(
    "section",
    html("h2", _("Ratings")),
    ratings.length > 0
      ? table(_("Ratings"), [_("Leaderboard"), _("Rating"), _("Games"), _("Wins")], ratings.map(ratingRow))
      : html("p.faint", _("No rated games yet.")),
  );
  showPage(
    name,
    html(
      "p.faint",
      kind === "bot"
        ? _("A bot, here since {since}.", { since })
        : _("A person, here since {since}.", { since }),
    ),
    rated,
    html(
      "section",
      results.length > 0 && [
        html("h2", _("Results")),
        table(
          _("Results"),
          [_("Table"), _("Side"), _("Games"), _("Wins"), _("Share won")],
          results.map(resultsRow),
        ),
      ],
    ),
    html(
      "section",
      { id: "played" },
      games.length > 0 && [
        html("h2", isOwn ? _("Your games") : _("Public games")),
        html("ul.games", entries),
      ],
      next_cursor && html("a.older", { href: `?cursor=${next_cursor}#played` }, _("Older games")),
      isOwn && games.length > 0 && html("div.buttons", exportButton()),
    ),
  );
  for (const pool of ratings) await drawHistory(rated, poolTitle(pool), name, pool);
  if (location.hash === "#played") byId("played")?.scrollIntoView();
}
