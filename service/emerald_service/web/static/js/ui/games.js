// What every page says of a game.

import { html } from "../dom.js";
import { _, dated } from "../language.js";
import { request } from "../net/http.js";
import { browserStore } from "../net/storage.js";
import { player } from "../pieces/player.js";
import { gameTitle, titled } from "../words.js";
import { choice, field } from "./forms.js";
import { perMove, warnings } from "./time.js";

/** @param {Summary} game */
export function terms(game) {
  const parts = [
    game.edition,
    game.turn_seconds ? perMove(game.turn_seconds) : _("no clock"),
    game.private && _("private"),
    game.rated && _("rated"),
    game.takebacks && _("take-backs"),
    game.interrupts === "orders" && _("standing orders"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** For players with no account. @param {Record<string, unknown>} [attributes] */
export const nameField = (attributes) =>
  field(_("Your name"), "name", { value: browserStore.get("name"), autocomplete: "nickname", ...attributes });

/** A game in a list. It never names the winner, which would spoil the replay. @param {Summary} game @param {Content} [tags] @param {Content} [extra] */
export function gameEntry(game, tags, extra) {
  const created = dated(game.created_at, { dateStyle: "medium", timeStyle: "short" });
  return html(
    "li.panel",
    { "data-key": game.id },
    html("h3", html("a", { href: `/games/${game.id}` }, html("bdi", gameTitle(game)))),
    html("span.row.wraps", tags || html("span.tag", { class: game.status }, titled(game.status))),
    html("p.seats", game.seats.map(player)),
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
    names.map((name) => [name, name]),
    "heuristic",
  );
