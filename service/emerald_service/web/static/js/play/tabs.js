// A narrow screen shows the board, the players, the log or the talk, one at a time.

import { byId, html, show } from "../dom.js";
import { _ } from "../language.js";
import { colourOf, shapeOf } from "../pieces/player.js";
import { button, define } from "../ui/commands.js";

const TABS = { board: _("Board"), players: _("Players"), log: _("Log"), talk: _("Talk") };

export class Tabs {
  #open = "board";
  #messages = 0;
  #read = 0;
  /** @type {View["seats"]} */
  #seats = [];

  constructor() {
    const open = (/** @type {string} */ name) => {
      this.#open = name;
      this.draw(this.#messages, this.#seats);
    };
    define({ tab: open });
    // The final count is shown with the board.
    byId("game")?.addEventListener("outcome", () => open("board"));
  }

  /** @param {number} messages How many lines of talk the others have written. @param {View["seats"]} seats */
  draw(messages, seats) {
    this.#seats = seats;
    this.#messages = messages;
    if (this.#open === "talk") this.#read = messages;
    byId("game")?.setAttribute("data-tab", this.#open);
    const unread = messages - this.#read;
    // A screen reader finds the scores, with their names, under the tab.
    const scores = html(
      "span.scores",
      { "aria-hidden": "true" },
      seats.map(({ seat, score }) => html("span.unbroken", { class: colourOf(seat) }, shapeOf(seat), score)),
    );
    const tabs = Object.entries(TABS).map(([name, title]) =>
      button([title, name === "players" && scores, name === "talk" && unread > 0 && ` (${unread})`], "tab", {
        value: name,
        "aria-pressed": String(name === this.#open),
      }),
    );
    show(byId("tabs"), tabs);
  }
}
