// What every page says of a game.

import { html } from "../dom.js";
import { _, dated } from "../language.js";
import { account } from "../net/credentials.js";
import { request } from "../net/http.js";
import { browserStore } from "../net/storage.js";
import { level, player } from "../pieces/player.js";
import { gameTitle, titled } from "../words.js";
import { choice, field } from "./forms.js";
import { perMove, warnings } from "./time.js";

/** @param {Summary} game */
export function terms(game) {
  const parts = [
    game.edition,
    game.turn_seconds ? perMove(game.turn_seconds) : _("no clock"),
    game.private && _("private"),
    game.imported && _("imported"),
    game.rated && _("rated"),
    game.hints && _("hints"),
    game.takebacks && _("take-backs"),
    game.interrupts === "orders" && _("standing orders"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Its seats, the last of the empty ones marked with those for whom they are kept. @param {Summary} game */
export function seatsOf({ seats, reserved }) {
  const empty = seats.filter(({ name }) => name === null);
  const kept = empty.slice(empty.length - reserved.length);
  return seats.map((seat) => ({ ...seat, keptFor: reserved[kept.indexOf(seat)] }));
}

/** @param {Summary} game */
export const hasFreeSeat = (game) => seatsOf(game).some(({ name, keptFor }) => name === null && !keptFor);

/** @param {Summary} game */
export const hasRoomForMe = (game) => hasFreeSeat(game) || game.reserved.includes(account()?.name ?? "");

/** @param {Summary} game */
export const stageTag = (game) =>
  game.status === "open" && !hasFreeSeat(game)
    ? html("span.tag", _("Awaiting replies"))
    : html("span.tag", { class: game.status }, titled(game.status));

/** @param {string} name */
export const hasDeclined = (name) => _("{name} has declined.", { name });

/** For players with no account. @param {Record<string, unknown>} [attributes] */
export const nameField = (attributes) =>
  field(_("Your name"), "name", { value: browserStore.get("name"), autocomplete: "nickname", ...attributes });

/** The side and the result of a seat in a finished game. @param {Summary} game @param {number | null} seat */
export function outcomeTags({ result, your_seat }, seat) {
  if (!result || seat === null) return null;
  if (result.reason === "aborted") return html("span.tag", _("Aborted"));
  const [won, lost] = seat === your_seat ? [_("You won"), _("You lost")] : [_("Won"), _("Lost")];
  const { identity, out_of_time } = result.scores[seat];
  const hasWon = result.winners.includes(seat);
  return [
    html("span.tag", titled(identity)),
    html("span.tag", { class: hasWon && "won" }, hasWon ? won : out_of_time ? _("Lost on time") : lost),
  ];
}

/**
 * A game in a list. Only `tags` name a winner, since that spoils the replay.
 * @param {Summary} game @param {Content} [tags] @param {Content} [extra] @param {number | null} [seat] Whose list it is.
 */
export function gameEntry(game, tags, extra, seat = game.your_seat) {
  const created = dated(game.created_at, { dateStyle: "medium", timeStyle: "short" });
  return html(
    "li.panel",
    { "data-key": game.id },
    html("h3", html("a", { href: `/games/${game.id}` }, html("bdi", gameTitle(game, seat)))),
    html("span.row.wraps", tags || stageTag(game)),
    html(
      "p.seats",
      seatsOf(game).map((one) => html("span", player(one), one.bot && " ", level(one.bot))),
    ),
    html("p.faint", `${created} · ${terms(game)}`, game.rigged && [" · ", _("rigged")]),
    game.status === "open" &&
      warnings({ ...game, rigged: false }).map((warning) => html("p.warning", warning)),
    extra,
  );
}

/** The built-in bots that this server seats. @returns {Promise<string[]>} */
export async function botNames() {
  /** @type {Api["BotList"]} */
  const { bots } = await request("GET", "/v1/bots");
  return bots.map(({ name }) => name);
}

/** @param {string} label @param {string[]} names */
export const botChoice = (label, names) =>
  choice(
    label,
    "bot",
    names.map((name) => [name, titled(name)]),
    "beginner",
  );
