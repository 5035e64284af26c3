// The table's menu, and the dialogs that only it opens.

import { html } from "../dom.js";
import { _, rich } from "../language.js";
import { asPlayer, secrets, sharedLink } from "../net/game.js";
import { key } from "../panels/key.js";
import { player } from "../pieces/player.js";
import { notificationButton } from "../ui/attention.js";
import { button, define, tell } from "../ui/commands.js";
import { closeDialogs, filledIn, openDialog } from "../ui/dialog.js";
import { checkbox, choice, copyable, submit } from "../ui/forms.js";
import { terms } from "../ui/games.js";
import { languageSwitch } from "../ui/languages.js";
import { allTheRules, ruleButton } from "../ui/rulebook.js";
import { duration } from "../ui/time.js";
import { introduce } from "./tips.js";

/** @typedef {import("./table.js").Table} Table */

/** @param {string} title @param {...Content} content */
function group(title, ...content) {
  const present = content.flat().filter(Boolean);
  return present.length > 0 && html("section.group", html("h3", title), html("div.buttons", present));
}

/** @param {Table} table */
function absentees({ view, summary, isHost }) {
  const awaited = view.waiting_for.filter((seat) => seat !== summary.your_seat && !view.seats[seat].bot);
  if (view.status !== "playing" || summary.rated || awaited.length === 0 || !(isHost || view.you))
    return null;
  if (view.deadline) return null; // Nobody can be removed while their clock runs.
  const idle = duration(summary.idle_seconds ?? 0);
  return [
    html(
      "p.faint",
      _(
        "The host may remove or replace a player who has been awaited for {idle}. A day later, any player may remove them.",
        { idle },
      ),
    ),
    ...awaited.map((seat) => [
      button(rich(_("Remove {player}"), { player: player(view.seats[seat]) }), "remove", { value: seat }),
      isHost &&
        button(rich(_("Replace {player}"), { player: player(view.seats[seat]) }), "replace", { value: seat }),
    ]),
  ];
}

/** @param {Table} table */
function openMenu(table) {
  const { view, summary, isHost } = table;
  const isSeated = summary.your_seat !== null;
  const isPlaying = view.status === "playing" && view.you && !view.seats[view.you.seat].resigned;
  openDialog(
    _("Menu"),
    html("p.faint", terms(summary)),
    group(
      _("Learn"),
      view.status !== "open" && button(_("How to play"), "introduce"),
      button(_("Key to the symbols"), "key"),
      allTheRules(),
    ),
    group(
      _("Your seat"),
      isSeated && view.status !== "finished" && notificationButton(),
      isPlaying && summary.interrupts === "orders" && button(_("Standing orders"), "orders"),
      secrets().token && button(_("Play on another device"), "seat-link"),
      isSeated && view.status !== "finished" && button(_("Lock out other devices"), "renew-token"),
      isPlaying && button(_("Resign"), "resign", { class: "danger" }),
    ),
    group(_("Absent players"), absentees(table)),
    group(
      _("Host"),
      isHost &&
        view.status === "playing" &&
        view.round <= 1 &&
        !summary.rated &&
        button(_("Abort the game"), "abort", { class: "danger" }),
      isHost && view.status !== "playing" && button(_("Delete the game"), "delete-game", { class: "danger" }),
    ),
    group(_("Language"), languageSwitch()),
    copyable(_("Link for spectators"), sharedLink()),
  );
}

/** @param {Table} table */
async function editOrders({ view, box }) {
  const orders = await asPlayer("GET", "/orders");
  const tokens = [...new Set(view.you?.double_agents)];
  const fields = await filledIn(
    _("Standing orders"),
    html(
      "p",
      _(
        "In this game nobody is asked about interrupting an attempt. Your orders answer for you, and stay secret.",
      ),
      " ",
      ruleButton("7.2"),
    ),
    html(
      "fieldset",
      html("legend", _("Interrupt with these tokens")),
      tokens.map((id) =>
        checkbox(box.agents.get(id).name, `agent:${id}`, orders.interrupt_with.includes(id)),
      ),
      tokens.length === 0 && html("p.faint", _("You have no tokens.")),
    ),
    choice(
      _("Against"),
      "against",
      [
        ["anyone", _("any attempt")],
        ["me", _("only attempts on my agents")],
      ],
      orders.against,
    ),
    submit(_("Save")),
  );
  if (!fields) return;
  const body = { interrupt_with: tokens.filter((id) => fields[`agent:${id}`]), against: fields.against };
  await asPlayer("PUT", "/orders", { body });
  closeDialogs();
  tell(_("Your orders are saved."));
}

/** @param {Table} table */
export function defineMenu(table) {
  define({
    menu: () => openMenu(table),
    introduce() {
      closeDialogs();
      introduce(table.box.guide);
    },
    key: () => openDialog(_("Key to the symbols"), html("div.key", key())),
    orders: () => editOrders(table),
  });
}
