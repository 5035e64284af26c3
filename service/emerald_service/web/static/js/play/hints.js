// The coach's hints for the open prompt.

import { html } from "../dom.js";
import { _, percent } from "../language.js";
import { asPlayer } from "../net/game.js";
import { button } from "../ui/commands.js";
import { openDialog } from "../ui/dialog.js";

/** @param {Api["Advice"]} advice @param {number} index */
const entry = ({ move, chance, why }, index) =>
  html(
    "li",
    html("b.chance", percent(chance)),
    button(move.label, "propose", {
      value: JSON.stringify(move),
      class: index === 0 && "primary",
      autofocus: index === 0 && "",
    }),
    html("p", why),
  );

export async function openHints() {
  /** @type {Api["Hints"]} */
  const { moves } = await asPlayer("GET", "/hint");
  openDialog(
    _("Hint"),
    html(
      "p.faint",
      _("Your best moves, each with your chance of winning after it. Choose one to look it over."),
    ),
    html("ol.hints", moves.map(entry)),
  );
}
