// The list of tournaments, and one tournament with its live standings.

import { html } from "../dom.js";
import { _, ngettext, pgettext, rich } from "../language.js";
import { account } from "../net/credentials.js";
import { pause, request } from "../net/http.js";
import { callPlayer } from "../ui/attention.js";
import { button, define } from "../ui/commands.js";
import { confirmed } from "../ui/dialog.js";
import { checkbox, choice, copyable, field, submit } from "../ui/forms.js";
import { botChoice, botNames, gameEntry } from "../ui/games.js";
import { table } from "../ui/table.js";
import { CLOCKS, perMove } from "../ui/time.js";
import { gameTitle, titled } from "../words.js";
import { asAccount, editionChoice, playersChoice, profileLink, showPage, signInLink } from "./page.js";

/** @typedef {Api["Tournament"]} Tournament */

const REFRESH_SECONDS = 2;
/** @type {Record<string, string>} */
const FORMATS = { "round-robin": _("Round robin"), swiss: _("Swiss") };

/** @param {Api["TournamentSummary"]} tournament */
function terms({ format, players, turn_seconds, edition, rated, entrants, round, total_rounds, status }) {
  const parts = [
    FORMATS[format],
    ngettext("{count} entrant", "{count} entrants", entrants),
    status === "playing" && _("round {round} of {last}", { round, last: total_rounds }),
    _("tables of {players}", { players }),
    perMove(turn_seconds),
    edition,
    rated && _("rated"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {string} status */
const statusTag = (status) => html("span.tag", { class: status }, titled(status));

async function openingForm() {
  return html(
    "section.panel",
    html("h2", _("Open a tournament")),
    html(
      "form.fields",
      { "data-do": "open-tournament" },
      field(_("Name"), "name", { required: "" }),
      html(
        "div.inline.wraps",
        choice(_("Format"), "format", Object.entries(FORMATS)),
        playersChoice(2, _("Players at a table")),
        choice(_("Clock"), "clock", CLOCKS),
        await editionChoice(),
      ),
      checkbox(_("Its games count for ratings"), "rated"),
      submit(_("Open it")),
    ),
  );
}

export async function tournamentsPage() {
  const cursor = new URLSearchParams(location.search).get("cursor");
  /** @type {Api["TournamentPage"]} */
  const { tournaments, next_cursor } = await request("GET", "/v1/tournaments", { query: { cursor } });
  const entries = tournaments.map((one) =>
    html(
      "li.panel",
      html("h3", html("a", { href: `/tournaments/${one.id}` }, html("bdi", one.name))),
      statusTag(one.status),
      html("p.faint", terms(one)),
    ),
  );
  showPage(
    _("Tournaments"),
    entries.length > 0
      ? html("ul.games", entries)
      : html("p.panel.empty", _("There are no tournaments yet.")),
    next_cursor && html("a.older", { href: `/tournaments?cursor=${next_cursor}` }, _("Older tournaments")),
    account() ? await openingForm() : signInLink(_("Sign in to open or enter a tournament.")),
  );
}

/** @param {Tournament} tournament */
function standings({ standings, status, organiser }) {
  const me = account()?.name;
  const rows = standings.map(({ entrant, bot, points, games, forfeits, tie_break }, index) => {
    const name = html(
      "th",
      { scope: "row" },
      bot ? [entrant, " ", html("span.tag", _("Bot"))] : profileLink(entrant),
    );
    const withdraw =
      [entrant, organiser].includes(me ?? "") &&
      button(_("Withdraw"), "withdraw", {
        value: entrant,
        class: "quiet",
        "aria-label": _("Withdraw {entrant}", { entrant }),
      });
    const figures = [points, games, forfeits, tie_break].map((figure) =>
      html("td", Number(figure.toFixed(2))),
    );
    return html(
      "tr",
      { "data-key": entrant, class: entrant === me && "mine" },
      status === "open" ? [name, html("td", withdraw)] : [html("td", index + 1), name, figures],
    );
  });
  if (rows.length === 0) return html("p.faint", _("Nobody has entered yet."));
  return status === "open"
    ? table(_("Entrants"), [_("Entrant"), _("Entry")], rows)
    : table(
        _("Standings"),
        [_("Rank"), _("Entrant"), _("Points"), _("Games"), _("Forfeits"), _("Tie-break")],
        rows,
      );
}

/** @param {Tournament} tournament @param {string[]} bots */
function beforeTheStart({ id, organiser, standings }, bots) {
  const me = account()?.name;
  return html(
    "section.panel",
    { "aria-label": _("Entering") },
    !me && signInLink(_("Sign in to enter.")),
    html(
      "div.buttons",
      me &&
        !standings.some(({ entrant }) => entrant === me) &&
        button(pgettext("a tournament", "Enter"), "enter", { class: "primary" }),
      me === organiser && [
        button(_("Start the tournament"), "start"),
        button(_("Delete it"), "delete-tournament", { class: "quiet" }),
      ],
    ),
    me === organiser &&
      html(
        "form.inline",
        { "data-do": "enter-bot" },
        botChoice(_("Built-in bot"), bots),
        html("button.action", { type: "submit" }, _("Enter the bot")),
      ),
    copyable(_("Invite entrants with this link"), `${location.origin}/tournaments/${id}`),
    html(
      "p.faint",
      rich(_("A bot of your own enters with {command}"), {
        command: html("code", `emerald bot SPEC --tournament ${id}`),
      }),
    ),
  );
}

/** The user's games that are being played in it. @param {Tournament} tournament @returns {Promise<Api["InboxGame"][]>} */
async function myGames({ status, standings, games }) {
  if (status !== "playing" || !standings.some(({ entrant }) => entrant === account()?.name)) return [];
  /** @type {Api["Inbox"]} */
  const inbox = await asAccount("GET", "/v1/me/games", { query: { status: "playing" } });
  return inbox.games.filter(({ id }) => games.includes(id));
}

/** @param {string} id */
export async function tournamentPage(id) {
  const path = `/v1/tournaments/${id}`;
  const bots = await botNames();

  async function draw() {
    /** @type {Tournament} */
    const tournament = await request("GET", path);
    const { name, status, games } = tournament;
    const mine = await myGames(tournament);
    const links = games.map((game, index) =>
      html("a", { href: `/games/${game}` }, _("Game {id}", { id: index + 1 })),
    );
    showPage(
      name,
      html(
        "p",
        statusTag(status),
        ` ${terms(tournament)} · `,
        rich(_("organised by {name}"), { name: profileLink(tournament.organiser) }),
      ),
      status === "open" && beforeTheStart(tournament, bots),
      html(
        "section",
        mine.length > 0 && [
          html("h2", _("Your game")),
          html(
            "ul.games",
            mine.map((game) => gameEntry(game, game.your_turn && html("span.tag.open", _("Your move")))),
          ),
        ],
      ),
      html("section", html("h2", status === "open" ? _("Entrants") : _("Standings")), standings(tournament)),
      html("section", games.length > 0 && [html("h2", _("Games")), html("div.buttons", links)]),
    );
    callPlayer(
      name,
      mine.filter((game) => game.your_turn).map((game) => ({ id: game.id, title: gameTitle(game) })),
    );
    return status;
  }

  /** @param {string} method @param {string} route @param {object} [body] */
  const change = (method, route, body) => asAccount(method, path + route, { body }).then(draw);
  define({
    enter: () => change("POST", "/entrants", {}),
    "enter-bot": (body) => change("POST", "/entrants", body),
    withdraw: (name) => change("DELETE", `/entrants/${encodeURIComponent(name)}`),
    start: async () =>
      (await confirmed(
        _("Start the tournament?"),
        _("Nobody can enter after this, and the clocks begin to run."),
        _("Start"),
      )) && change("POST", "/start"),
    async "delete-tournament"() {
      if (!(await confirmed(_("Delete the tournament?"), _("It is gone for everyone."), _("Delete")))) return;
      await asAccount("DELETE", path);
      location.assign("/tournaments");
    },
  });
  while ((await draw()) !== "finished") await pause(REFRESH_SECONDS);
}

define({
  async "open-tournament"({ name, format, players, clock, edition, rated }) {
    const body = {
      name,
      format,
      edition,
      players: Number(players),
      turn_seconds: Number(clock),
      rated: Boolean(rated),
    };
    const { id } = await asAccount("POST", "/v1/tournaments", { body });
    location.assign(`/tournaments/${id}`);
  },
});
