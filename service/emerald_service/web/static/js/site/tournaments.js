// The list of tournaments, and one tournament with its live standings.

import { html } from "../dom.js";
import { _, ngettext, pgettext, rich } from "../language.js";
import { link } from "../link.js";
import { asAccount } from "../net/account.js";
import { account } from "../net/credentials.js";
import { pause, request } from "../net/http.js";
import { tabStore } from "../net/storage.js";
import { level } from "../pieces/player.js";
import { button, define } from "../ui/commands.js";
import { confirmed } from "../ui/dialog.js";
import { checkbox, choice, copyable, field, submit } from "../ui/forms.js";
import { botChoice, botNames, gameEntry } from "../ui/games.js";
import { table } from "../ui/table.js";
import { CLOCKS, perMove } from "../ui/time.js";
import { titled } from "../words.js";
import { exportButton } from "./archive.js";
import { editionChoice, playersChoice, profileLink, showPage, signInLink } from "./page.js";
import { roundsOf } from "./rounds.js";

/** @typedef {Api["Tournament"]} Tournament */

const REFRESH_SECONDS = 2;
/** @type {Record<string, string>} */
const FORMATS = { "round-robin": _("Round robin"), swiss: _("Swiss") };

/** @param {Api["TournamentSummary"]} tournament */
function terms(tournament) {
  const { format, players, turn_seconds, edition, rated, entrants, round, total_rounds, status } = tournament;
  const parts = [
    FORMATS[format],
    ngettext("{count} entrant", "{count} entrants", entrants),
    status === "playing" && total_rounds && _("round {round} of {last}", { round, last: total_rounds }),
    tournament.stopped && _("stopped early"),
    _("tables of {players}", { players }),
    perMove(turn_seconds),
    edition,
    rated && _("rated"),
    tournament.private && _("private"),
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
        choice(_("Clock"), "turn_seconds", CLOCKS),
        await editionChoice(),
      ),
      checkbox(_("Its games count for ratings"), "rated"),
      checkbox(_("Private: only those who have its link can enter"), "unlisted"),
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
  const rows = standings.map((row, index) => {
    const { entrant, bot, points, games, forfeits, losses_on_time, tie_break, left } = row;
    const name = html(
      "th",
      { scope: "row" },
      bot ? [entrant, " ", level(bot)] : profileLink(entrant),
      left && [" ", html("span.tag", pgettext("an entrant who is paired no more", "Left"))],
    );
    const withdraw =
      [entrant, organiser].includes(me ?? "") &&
      button(_("Withdraw"), "withdraw", {
        value: entrant,
        class: "quiet",
        "aria-label": _("Withdraw {entrant}", { entrant }),
      });
    const forfeited = losses_on_time
      ? _("{forfeits} ({count} on time)", { forfeits, count: losses_on_time })
      : forfeits;
    const figures = [Number(points.toFixed(2)), games, forfeited, Number(tie_break.toFixed(2))].map(
      (figure) => html("td", figure),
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

/** The invite in the link. It is kept for this tab, since signing in leaves the page. @param {string} id */
function inviteTo(id) {
  const key = `tournament:${id}`;
  const invite = link.get("invite");
  if (invite) tabStore.set(key, invite);
  return tabStore.get(key);
}

/** @param {Tournament} tournament @param {string[]} bots @param {string | null} invite */
function beforeTheStart({ id, organiser, standings, private: isPrivate }, bots, invite) {
  const me = account()?.name;
  if (isPrivate && !invite)
    return html(
      "p.panel",
      _("This tournament is private. Entering takes the link that its organiser gives out."),
    );
  const address = `${location.origin}/tournaments/${id}${isPrivate ? `#invite=${invite}` : ""}`;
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
        standings.length > 1
          ? button(_("Start the tournament"), "start")
          : html("p.faint", _("It can start once there are two entrants.")),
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
    copyable(_("Invite entrants with this link"), address),
    html(
      "p.faint",
      rich(_("A bot of your own enters with {command}"), {
        command: html("code", `emerald bot SPEC --tournament '${address}'`),
      }),
    ),
  );
}

/** @param {Tournament} tournament */
function duringPlay({ organiser, standings }) {
  const me = account()?.name;
  const stillIn = standings.filter(({ left }) => !left).map(({ entrant }) => entrant);
  const isIn = me !== undefined && stillIn.includes(me);
  if (!isIn && me !== organiser) return null;
  return html(
    "section.panel",
    { "aria-label": _("Leaving and stopping") },
    html(
      "div.buttons",
      isIn && button(_("Leave the tournament"), "take-out", { value: me }),
      me === organiser && button(_("Stop the tournament"), "stop"),
    ),
    me === organiser &&
      stillIn.length > 0 &&
      html(
        "form.inline",
        { "data-do": "remove-entrant" },
        choice(
          _("Entrant"),
          "entrant",
          [...stillIn].sort().map((name) => [name, name]),
        ),
        html("button.action", { type: "submit" }, _("Remove the entrant")),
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
  const invite = inviteTo(id);
  let known = { progress: "", rounds: [] };

  async function draw() {
    /** @type {Tournament} */
    const tournament = await asAccount("GET", path);
    const { name, status, games } = tournament;
    const mine = await myGames(tournament);
    // They are long, so they are read again only when something has happened in them.
    const progress = JSON.stringify([status, tournament.round, games.length, tournament.standings]);
    if (status !== "open" && progress !== known.progress)
      known = { progress, rounds: (await request("GET", `${path}/rounds`)).rounds };
    showPage(
      name,
      html(
        "p",
        statusTag(status),
        ` ${terms(tournament)} · `,
        rich(_("organised by {name}"), { name: profileLink(tournament.organiser) }),
      ),
      status === "open" && beforeTheStart(tournament, bots, tournament.invite ?? invite),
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
      html("div", status === "playing" && duringPlay(tournament)),
      html(
        "section",
        known.rounds.length > 0 && [
          html("h2", _("Games")),
          roundsOf(known.rounds, tournament, account()?.name),
        ],
        games.length > 0 && html("p", exportButton(id)),
      ),
    );
    return status;
  }

  /** @param {string} method @param {string} route @param {object} [body] */
  const change = (method, route, body) => asAccount(method, path + route, { body }).then(draw);
  /** @param {string} name */
  const withdraw = (name) => change("DELETE", `/entrants/${encodeURIComponent(name)}`);
  /** @param {string} name */
  const takeOut = async (name) =>
    (await confirmed(
      _("Take {name} out of the tournament?", { name }),
      _("Their results stay, and they are paired no more. A game that they are playing goes on."),
      _("Take out"),
    )) && withdraw(name);
  define({
    enter: () => change("POST", "/entrants", { invite }),
    "enter-bot": (body) => change("POST", "/entrants", body),
    withdraw,
    "take-out": takeOut,
    "remove-entrant": ({ entrant }) => takeOut(entrant),
    stop: async () =>
      (await confirmed(
        _("Stop the tournament?"),
        _("It ends with the standings as they are. Its games are called off, except rated ones."),
        _("Stop"),
      )) && change("POST", "/stop"),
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
  async "open-tournament"({ name, format, players, turn_seconds, edition, rated, unlisted }) {
    const body = {
      name,
      format,
      edition,
      players: Number(players),
      turn_seconds: Number(turn_seconds),
      rated: Boolean(rated),
      private: Boolean(unlisted),
    };
    const { id } = await asAccount("POST", "/v1/tournaments", { body });
    location.assign(`/tournaments/${id}`);
  },
});
