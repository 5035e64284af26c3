// Every page but a game's: the navigation, and the page that the address names.

import { byId, html, show } from "../dom.js";
import { _ } from "../language.js";
import { restoreSeats } from "../net/cookies.js";
import { account, accountHeaders, setAccount } from "../net/credentials.js";
import { isRefusal, request } from "../net/http.js";
import { followCalls } from "../ui/calls.js";
import { tell } from "../ui/commands.js";
import { languageSwitch } from "../ui/languages.js";
import { readRulebook, typeset } from "../ui/rulebook.js";
import { accountPage } from "./account.js";
import { gamesPage } from "./games.js";
import { homePage } from "./home.js";
import { profilePage } from "./profile.js";
import { leaderboardPage } from "./ratings.js";
import { showPage } from "./page.js";
import { tournamentPage, tournamentsPage } from "./tournaments.js";

const [, section, name] = location.pathname.split("/");

/** `name` is the address's second part, still encoded. @type {Record<string, () => Promise<unknown>>} */
const PAGES = {
  "": homePage,
  games: gamesPage,
  leaderboard: leaderboardPage,
  players: () => profilePage(name),
  tournaments: () => (name ? tournamentPage(name) : tournamentsPage()),
  account: accountPage,
  async rules() {
    showPage(_("Rules"), html("div.prose", typeset((await readRulebook()).replace(/^# .*/, ""))));
  },
};

async function dropRevokedKey() {
  try {
    if (account()) await request("GET", "/v1/me", { headers: accountHeaders() });
  } catch (error) {
    if (!isRefusal(error, "unauthorized")) throw error;
    setAccount(null);
    tell(_("You were signed out, because this browser’s key no longer works."));
  }
}

function navigation() {
  const links = [
    ["", _("Play")],
    ["games", _("Games")],
    ["leaderboard", _("Leaderboard")],
    ["tournaments", _("Tournaments")],
    ["rules", _("Rules")],
    ["account", account()?.name ?? _("Sign in")],
  ];
  return links.map(([path, label]) =>
    html("a", { href: `/${path}`, "aria-current": path === section && "page" }, html("bdi", label)),
  );
}

show(byId("languages"), languageSwitch());

async function openPage() {
  await Promise.all([dropRevokedKey(), restoreSeats()]);
  show(byId("site"), navigation());
  // The front page has the user's games and the queue as parts of its own.
  if (section) await followCalls(null);
  if (byId("page")?.dataset.missing)
    showPage(_("Not found"), html("p", _("There is no page at this address.")));
  else await PAGES[section]();
}

openPage().catch((error) => {
  if (!isRefusal(error)) throw error;
  showPage(
    error.code === "not-found" ? _("Not found") : _("This page cannot be shown"),
    html("p", error.message),
  );
});
