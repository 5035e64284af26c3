// A game that has not begun: its terms, who has sat down, and how to join them or invite others.

import { html } from "../dom.js";
import { _, ngettext, rich } from "../language.js";
import { account } from "../net/credentials.js";
import { secrets, sharedLink } from "../net/game.js";
import { level, player } from "../pieces/player.js";
import { button } from "../ui/commands.js";
import { copyable, field, submit } from "../ui/forms.js";
import { botChoice, hasDeclined, hasFreeSeat, hasRoomForMe, nameField, seatsOf, terms } from "../ui/games.js";
import { duration, secondsUntil, warnings } from "../ui/time.js";

/**
 * @param {Summary} game @param {boolean} isHost @param {string[]} bots The names of those on offer.
 * @param {boolean} playedBefore It is the rematch of a game in which the user had a seat.
 */
export function lobby(game, isHost, bots, playedBefore) {
  const free = game.seats.filter(({ name }) => name === null).length;
  const canInvite = !game.private || secrets().invite;
  return [
    html(
      "h2",
      ngettext(
        "The game begins when {count} more player sits down",
        "The game begins when {count} more players sit down",
        free,
      ),
    ),
    html("p.faint", terms(game)),
    warnings(game).map((warning) => html("p.warning", warning)),
    html(
      "ul",
      seatsOf(game).map((seat) => seatLine(seat, game, isHost)),
    ),
    game.declined.map((name) =>
      html(
        "p.buttons.warning",
        { role: "status", "data-key": name },
        hasDeclined(name),
        isHost && hasFreeSeat(game) && button(_("Invite again"), "invite-again", { value: name }),
      ),
    ),
    game.your_seat === null &&
      (playedBefore ? button(_("Join the rematch"), "join-rematch", { class: "primary" }) : joinForm(game)),
    isHost && hasFreeSeat(game) && seatFillers(bots),
    canInvite && copyable(_("Invite friends with this link"), sharedLink()),
    canInvite &&
      html(
        "p.faint",
        rich(_("Or in a terminal: {command}"), { command: html("code", `emerald join '${sharedLink()}'`) }),
      ),
    html(
      "div.buttons",
      game.expires_at &&
        html(
          "p.faint",
          _("If nobody comes, it expires in {time}.", { time: duration(secondsUntil(game.expires_at)) }),
        ),
      isHost && button(_("Delete the game"), "delete-game", { class: "quiet" }),
    ),
  ];
}

/** @param {Summary["seats"][number]} seat @param {Summary} game @param {boolean} isHost */
function seatLine(seat, game, isHost) {
  const isMine = seat.seat === game.your_seat;
  return html(
    "li",
    player(seat),
    level(seat.bot),
    isMine && html("span.tag.open", _("You")),
    isMine && button(_("Leave"), "leave", { class: "quiet" }),
    !isMine &&
      isHost &&
      seat.name !== null &&
      button(_("Free the seat"), "free-seat", {
        value: seat.seat,
        class: "quiet",
        "aria-label": _("Free the seat of {name}", { name: seat.name }),
      }),
  );
}

/** @param {Summary} game */
function joinForm(game) {
  const name = account()?.name;
  const signIn = (/** @type {string} */ label) =>
    html("a", { href: `/account?next=${location.pathname}` }, label);
  if (!hasRoomForMe(game)) {
    const advice = !name && [" ", signIn(_("If one is kept for you, sign in."))];
    return html("p", _("Every seat is taken, or kept for someone."), advice);
  }
  if (!name && game.rated) return html("p", signIn(_("Sign in to join this rated game.")));
  return html(
    "form.inline",
    { "data-do": "join", "data-key": "join" },
    !name && nameField({ required: "" }),
    submit(name ? _("Take a seat as {name}", { name }) : _("Take a seat")),
    !name && signIn(_("Sign in")),
  );
}

/** @param {string[]} bots */
const seatFillers = (bots) => [
  account() &&
    html(
      "form.inline",
      { "data-do": "invite" },
      field(_("Invite an account by name"), "reserved", { required: "", autocapitalize: "none" }),
      html("button.action", { type: "submit" }, _("Invite")),
    ),
  html(
    "form.inline",
    { "data-do": "add-bot" },
    botChoice(_("Bot"), bots),
    html("button.action", { type: "submit" }, _("Add a bot")),
  ),
];
