// A game that has not begun: its terms, who has sat down, and how to join them or invite others.

import { html } from "../dom.js";
import { _, joined, ngettext, rich } from "../language.js";
import { account } from "../net/credentials.js";
import { secrets, sharedLink } from "../net/game.js";
import { player } from "../pieces/player.js";
import { button } from "../ui/commands.js";
import { copyable, submit } from "../ui/forms.js";
import { botChoice, nameField, terms } from "../ui/games.js";
import { duration, secondsUntil, warnings } from "../ui/time.js";

/** @param {Summary} game @param {boolean} isHost @param {string[]} bots The names of those on offer. */
export function lobby(game, isHost, bots) {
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
      game.seats.map((seat) => seatLine(seat, game, isHost)),
    ),
    game.reserved?.length > 0 &&
      html("p", rich(_("Seats are kept for {names}."), { names: html("bdi", joined(game.reserved)) })),
    game.your_seat === null && joinForm(game),
    isHost &&
      html(
        "form.inline",
        { "data-do": "add-bot", "data-key": "add-bot" },
        botChoice(_("Bot"), bots),
        html("button.action", { type: "submit" }, _("Add a bot")),
      ),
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
    seat.bot && html("span.tag", _("Bot")),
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
  if (!name && game.rated) return html("p", signIn(_("Sign in to join this rated game.")));
  return html(
    "form.inline",
    { "data-do": "join", "data-key": "join" },
    !name && nameField({ required: "" }),
    submit(name ? _("Take a seat as {name}", { name }) : _("Take a seat")),
    !name && signIn(_("Sign in")),
  );
}
