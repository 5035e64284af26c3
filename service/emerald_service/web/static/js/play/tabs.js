// A narrow screen shows the board, the players, the log or the talk, one at a time.

import { byId, html, show } from "../dom.js";
import { _ } from "../language.js";
import { gameId } from "../net/game.js";
import { browserStore } from "../net/storage.js";
import { colourOf, shapeOf } from "../pieces/player.js";
import { button, define } from "../ui/commands.js";

const TABS = { board: _("Board"), players: _("Players"), log: _("Log"), talk: _("Talk") };
// In so many games, the latest, the browser remembers how far the talk has been read.
const MOST_GAMES = 100;

/** The `seq` of the last line read, by game. @returns {[string, number][]} */
const readMarks = () => browserStore.get("read") ?? [];

export class Tabs {
  #open = "board";
  #ownSeat;
  /** The lines that the talk panel now holds. @type {Api["Message"][]} */
  #talk = [];
  /** @type {View["seats"]} */
  #seats = [];

  /** @param {() => number | null} ownSeat */
  constructor(ownSeat) {
    this.#ownSeat = ownSeat;
    const open = (/** @type {string} */ name) => {
      this.#open = name;
      this.draw(this.#seats);
    };
    define({ tab: open });
    // The final count is shown with the board.
    byId("game")?.addEventListener("outcome", () => open("board"));
    byId("game")?.addEventListener("talk", (event) => {
      this.#talk = /** @type {CustomEvent} */ (event).detail;
      this.draw(this.#seats);
    });
  }

  /** Talk is read once it has been on the screen. */
  #unread() {
    const key = `${gameId}:${this.#ownSeat()}`;
    const read = new Map(readMarks()).get(key) ?? 0;
    const unread = this.#talk.filter(({ seq, seat }) => seq > read && seat !== this.#ownSeat());
    if (unread.length === 0 || !byId("talk")?.offsetParent) return unread.length;
    const others = readMarks().filter(([game]) => game !== key);
    browserStore.set("read", [...others, [key, unread.at(-1)?.seq]].slice(-MOST_GAMES));
    return 0;
  }

  /** @param {View["seats"]} seats */
  draw(seats) {
    this.#seats = seats;
    byId("game")?.setAttribute("data-tab", this.#open);
    const unread = this.#unread();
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
