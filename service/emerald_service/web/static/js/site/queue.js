// Waiting for a rated game.

import { byId, html, show } from "../dom.js";
import { _ } from "../language.js";
import { account } from "../net/credentials.js";
import { pause, serverNow } from "../net/http.js";
import { callPlayer } from "../ui/attention.js";
import { button, define } from "../ui/commands.js";
import { choice, submit } from "../ui/forms.js";
import { CLOCKS, duration } from "../ui/time.js";
import { asAccount, playersChoice, signInLink } from "./page.js";

// Asking is also what keeps the place.
const ASK_SECONDS = 1;
// The service's own default, so that those who change nothing meet terminals and bots too.
const USUAL_CLOCK = 120;

let isWaiting = false;

/** @param {Api["QueuePlace"] | null} place */
function draw(place) {
  const form = () =>
    html(
      "form.fields",
      { "data-do": "queue" },
      html("div.inline", playersChoice(2), choice(_("Clock"), "clock", CLOCKS, USUAL_CLOCK)),
      html("p.faint", _("You are matched with players near your rating.")),
      submit(_("Find a game")),
    );
  const waited = Math.max(0, Math.round((serverNow() - Date.parse(place?.since ?? "")) / 1000));
  const waiting = () => [
    html(
      "p",
      { role: "status" },
      _("Looking for a table of {players}. Keep this page open.", { players: place?.players }),
    ),
    html("p.faint", _("You have waited {time}.", { time: duration(waited) })),
    button(_("Stop looking"), "leave-queue"),
  ];
  const content = !account()
    ? signInLink(_("Sign in to be matched with players near your rating."))
    : place?.waiting
      ? waiting()
      : form();
  show(byId("queue"), html("h2", _("Rated game")), content);
}

/** Follow a place in the queue until it ends, and go to the game if one is found. @param {Api["QueuePlace"]} place */
async function follow(place) {
  isWaiting = true;
  while (place.waiting) {
    draw(place);
    await pause(ASK_SECONDS);
    place = await asAccount("GET", "/v1/queue");
  }
  isWaiting = false;
  draw(place);
  if (!place.game) return;
  callPlayer(_("A game is found"), [{ id: place.game, title: _("A rated game has been found") }]);
  location.assign(`/games/${place.game}`);
}

export async function followQueue() {
  const place = account() && (await asAccount("GET", "/v1/queue"));
  if (place?.waiting) await follow(place);
  else draw(null);
}

define({
  async queue({ players, clock }) {
    const place = await asAccount("POST", "/v1/queue", {
      body: { players: Number(players), turn_seconds: Number(clock) },
    });
    if (!isWaiting) await follow(place);
  },
  async "leave-queue"() {
    await asAccount("DELETE", "/v1/queue");
    draw(null);
  },
});
