// Asking for a rated game.

import { byId, html, show } from "../dom.js";
import { _ } from "../language.js";
import { asAccount } from "../net/account.js";
import { account } from "../net/credentials.js";
import { serverNow } from "../net/http.js";
import { beginSearch, search } from "../net/queue.js";
import { followSearch } from "../ui/calls.js";
import { button, define } from "../ui/commands.js";
import { choice, submit } from "../ui/forms.js";
import { CLOCKS, duration } from "../ui/time.js";
import { playersChoice, signInLink } from "./page.js";

/** @typedef {import("../net/queue.js").Search} Search */

// The service's own default, so that those who change nothing meet terminals and bots too.
const USUAL_CLOCK = 120;

const form = () =>
  html(
    "form.fields",
    { "data-do": "queue" },
    html("div.inline", playersChoice(2), choice(_("Clock"), "turn_seconds", CLOCKS, USUAL_CLOCK)),
    html("p.faint", _("You are matched with players near your rating.")),
    submit(_("Find a game")),
  );

/** @param {Search} search */
function waiting({ since, players }) {
  const waited = Math.max(0, Math.round((serverNow() - Date.parse(since)) / 1000));
  return [
    html(
      "p",
      { role: "status" },
      _("Looking for a table of {players}. Keep a page of this site open.", { players }),
    ),
    html("p.faint", _("You have waited {time}.", { time: duration(waited) })),
    button(_("Stop looking"), "leave-queue"),
  ];
}

/** @param {Search | null} now */
function content(now) {
  if (!account()) return signInLink(_("Sign in to be matched with players near your rating."));
  return now?.phase === "waiting" || now?.phase === "stopping" ? waiting(now) : form();
}

/** Whoever is still waiting here when a game is found is taken to it. */
export async function followQueue() {
  // The place may have been taken on another device.
  const place = account() && !search() && (await asAccount("GET", "/v1/queue"));
  if (place && place.waiting) beginSearch(place);
  let wasWaiting = false;
  await followSearch(null, (now) => {
    if (wasWaiting && now?.game) location.assign(`/games/${now.game}`);
    wasWaiting = now?.phase === "waiting";
    show(byId("queue"), html("h2", _("Rated game")), content(now));
  });
}

define({
  async queue({ players, turn_seconds }) {
    const body = { players: Number(players), turn_seconds: Number(turn_seconds) };
    beginSearch(await asAccount("POST", "/v1/queue", { body }));
  },
});
