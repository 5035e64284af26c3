// Puts a scene on the page. A scene is `{view, log, latest}`: a position, the events that led to it,
// and those of its last move. Its `talk`, if it has any of its own, is shown in place of the log's.

import { Details } from "./details.js";
import { byId, flag, html, show } from "./dom.js";
import { CityMap } from "./map/map.js";
import { common } from "./panels/common.js";
import { hand } from "./panels/hand.js";
import { isTalk, logLine, Scroll, talkLine, undoneIn } from "./panels/log.js";
import { players } from "./panels/players.js";
import { round, status } from "./panels/status.js";
import { countdown } from "./ui/time.js";
import { gameTitle } from "./words.js";

const clock = ({ deadline }) => deadline && countdown(deadline);

export class Screen {
  #hasOrders;
  #box;
  #view;
  #map;
  #details;
  #log = new Scroll(byId("log"), logLine);
  #talk = new Scroll(byId("talk"), talkLine);

  constructor(summary, box, onMapDrawn) {
    this.#hasOrders = summary.interrupts === "orders";
    this.#box = box;
    this.#map = new CityMap(byId("map"), box, onMapDrawn);
    this.#details = new Details(byId("details"), box);
    show(byId("title"), html("bdi", gameTitle(summary)));
    setInterval(() => this.#view && show(byId("clock"), clock(this.#view)), 500);
  }

  get view() {
    return this.#view;
  }

  draw({ view, log, latest, talk = log.filter(isTalk) }) {
    const box = this.#box;
    this.#view = view;
    byId("game").dataset.status = view.status;
    show(byId("status"), status(view, box));
    show(byId("round"), round(view));
    show(byId("clock"), clock(view));
    if (view.status !== "open") {
      show(byId("hand"), view.you && hand(view, box, this.#hasOrders && byId("replay").hidden));
      show(byId("common"), common(view, box));
      show(byId("players"), players(view, box));
      this.#map.draw(view, latest);
    }
    this.#log.draw(
      log.filter((event) => !isTalk(event)),
      view,
      latest,
      undoneIn(log),
    );
    this.#talk.draw(talk, view, []);
    flag("talking", talk.length);
    byId("game").dispatchEvent(new CustomEvent("talk", { detail: talk }));
    this.#details.refresh(view);
  }
}
