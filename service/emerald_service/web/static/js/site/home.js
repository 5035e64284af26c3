// The front page: start a game, go on with one, or join one.

import { byId, html, show } from "../dom.js";
import { _, pgettext } from "../language.js";
import { asAccount } from "../net/account.js";
import { account, keepSecrets } from "../net/credentials.js";
import { invalid, pause, request } from "../net/http.js";
import { Outbox } from "../net/outbox.js";
import { browserStore } from "../net/storage.js";
import { define } from "../ui/commands.js";
import { checkbox, choice, field, submit } from "../ui/forms.js";
import { botChoice, botNames, gameEntry, hasFreeSeat, nameField } from "../ui/games.js";
import { withOperatorKey } from "../ui/operator.js";
import { CLOCKS } from "../ui/time.js";
import { recordOpener } from "./archive.js";
import { followInbox } from "./inbox.js";
import { editionChoice, playersChoice, signInLink, SITE_TITLE } from "./page.js";
import { followQueue } from "./queue.js";

const OPEN_GAMES = 8;
const REFRESH_SECONDS = 5;

/** Create a game and go to it. Its page takes the seat, so that a reload on the way loses nothing. @param {object} options */
async function start(options) {
  const typed = /** @type {HTMLInputElement | null} */ (document.querySelector("#guest input"))?.value.trim();
  const game = await withOperatorKey((headers) => asAccount("POST", "/v1/games", { body: options, headers }));
  if (typed) browserStore.set("name", typed);
  keepSecrets(game.id, { host: game.host_token, invite: game.invite });
  new Outbox(game.id).add("/seats", account() ? {} : { name: typed || _("Guest") }, null);
  location.assign(`/games/${game.id}`);
  // The button stays busy until the page has gone, or is shown again by the browser's Back.
  await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

/** The names typed, less the host's own. @param {string} text @param {number} players */
function invited(text, players) {
  const isHost = (/** @type {string} */ name) => name.toLowerCase() === account()?.name.toLowerCase();
  const names = text.split(/[\s,;，、]+/).filter((name) => name && !isHost(name));
  if (names.length < players) return names;
  throw invalid("reserved", _("That leaves no seat for you. Invite fewer, or choose more players."));
}

define({
  "play-bots": ({ players, bot, edition }) =>
    start({
      name: _("Against the bots"),
      players: Number(players),
      bots: Array(players - 1).fill(bot),
      edition,
      private: true,
      takebacks: true,
    }),
  "play-friends": (fields) =>
    start({
      players: Number(fields.players),
      name: fields.name.trim() || null,
      edition: fields.edition,
      turn_seconds: Number(fields.turn_seconds) || null,
      private: !fields.listed,
      takebacks: Boolean(fields.takebacks),
      interrupts: fields.orders ? "orders" : "ask",
      ...(fields.hints && { hints: true }),
      ...(fields.rated && { rated: true }),
      reserved: invited(fields.reserved ?? "", Number(fields.players)),
    }),
});

/** @param {string[]} bots @param {Element} editions */
const againstBots = (bots, editions) =>
  html(
    "section.panel",
    html("h2", _("Against bots")),
    html(
      "form.fields",
      { "data-do": "play-bots" },
      html("div.inline", playersChoice(3), botChoice(_("Bots"), bots)),
      html("details", html("summary", _("More options")), editions.cloneNode(true)),
      submit(_("Play now")),
    ),
  );

/** @param {Element} editions */
const withFriends = (editions) =>
  html(
    "section.panel",
    html("h2", _("With friends")),
    html(
      "form.fields",
      { "data-do": "play-friends" },
      html(
        "div.inline",
        playersChoice(3),
        choice(_("Clock"), "turn_seconds", [["", pgettext("clock", "none")], ...CLOCKS]),
      ),
      account()
        ? field(
            _("Invite by name"),
            "reserved",
            { autocapitalize: "none" },
            _("Account names, with commas between them. You also get a link to send."),
          )
        : signInLink(_("You get a link to send. Sign in to invite by name.")),
      html(
        "details",
        html("summary", _("More options")),
        html(
          "div.fields",
          field(_("Title"), "name"),
          editions.cloneNode(true),
          checkbox(_("List it, so that anyone may join or watch"), "listed"),
          checkbox(_("Allow take-backs"), "takebacks"),
          checkbox(_("Allow hints from the coach"), "hints"),
          checkbox(_("Standing orders answer for interrupts, which suits a move a day"), "orders"),
          account() && checkbox(_("Rated: needs a clock, and no take-backs or hints"), "rated"),
        ),
      ),
      submit(_("Create a game")),
    ),
  );

async function drawOpenGames() {
  /** @type {Api["GamePage"]} */
  const page = await request("GET", "/v1/games", { query: { status: "open", limit: 4 * OPEN_GAMES } });
  const games = page.games.filter(hasFreeSeat).slice(0, OPEN_GAMES);
  show(
    byId("open"),
    html("h2", _("Open games")),
    games.length > 0
      ? html(
          "ul.games",
          games.map((game) => gameEntry(game)),
        )
      : html("p.faint", _("Nobody is waiting for players just now.")),
  );
}

async function followOpenGames() {
  for (;;) {
    await drawOpenGames();
    do await pause(REFRESH_SECONDS);
    while (document.hidden);
  }
}

export async function homePage() {
  const [bots, editions] = await Promise.all([botNames(), editionChoice()]);
  show(
    byId("page"),
    html(
      "div.frontispiece",
      html("img", { src: "/watch/emerald.svg", alt: "", width: 44, height: 44 }),
      html("h1", SITE_TITLE),
      html(
        "p",
        _(
          "Monsters rule the world, and nobody knows whose side you are on. A game of bidding, deck-building and bluff for two to five.",
        ),
      ),
      !account() && html("div", { id: "guest" }, nameField({ placeholder: _("Guest") })),
    ),
    html("section", { id: "awaiting" }),
    html(
      "div.side-by-side",
      againstBots(bots, editions),
      withFriends(editions),
      html("section.panel", { id: "queue" }),
    ),
    html("section", { id: "inbox" }),
    html("section", { id: "open" }),
    recordOpener(),
  );
  await Promise.all([followInbox(), followQueue(), followOpenGames()]);
}
