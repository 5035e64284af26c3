// The replay's buttons, slider and keys.

import { byId, html, show } from "../dom.js";
import { _, pgettext } from "../language.js";
import { icon } from "../pieces/icons.js";

const MILLISECONDS_A_MOVE = 900;
const KEYS = { ArrowLeft: "back", ArrowRight: "on" };

export class Controls {
  #slider = byId("move");
  #viewer = byId("viewer");
  #last;
  #timer = null;
  #wake = () => {};

  constructor({ at, seat }, last, seats) {
    this.#last = last;
    Object.assign(this.#slider, { max: last, value: at });
    show(
      this.#viewer,
      html("option", { value: "" }, _("Spectator")),
      seats.map((one) => html("option", { value: one.seat }, one.name)),
    );
    this.#viewer.value = seat ?? "";

    for (const button of byId("replay").querySelectorAll("[data-step]")) {
      show(button, icon(button.dataset.step));
      button.addEventListener("click", () => this.#step(button.dataset.step));
    }
    byId("play").addEventListener("click", () => (this.#timer ? this.#stop() : this.#play()));
    this.#slider.addEventListener("input", () => this.goTo(this.at));
    this.#viewer.addEventListener("change", () => this.#wake());
    addEventListener("keydown", (event) => {
      const isSpokenFor =
        event.altKey || event.metaKey || event.ctrlKey || event.target.matches("input, dialog *");
      if (!(event.key in KEYS) || isSpokenFor) return;
      event.preventDefault(); // Else it would also change the seat under "View as".
      this.#step(KEYS[event.key]);
    });
    byId("replay").hidden = false;
  }

  get at() {
    return this.#slider.valueAsNumber;
  }

  get #seat() {
    return this.#viewer.value === "" ? null : Number(this.#viewer.value);
  }

  /** The move and the seat that are chosen now, and again after each change. */
  async *choices() {
    for (;;) {
      const change = new Promise((resolve) => (this.#wake = resolve));
      yield { at: this.at, seat: this.#seat };
      await change;
    }
  }

  redraw() {
    this.#wake();
  }

  goTo(at, seat = this.#seat) {
    this.#stop();
    this.#viewer.value = seat ?? "";
    this.#turnTo(at);
  }

  #turnTo(at) {
    this.#slider.value = at; // The slider keeps it in range.
    this.#wake();
  }

  #step(step) {
    this.goTo({ first: 0, back: this.at - 1, on: this.at + 1, last: this.#last }[step]);
  }

  #play() {
    if (this.at === this.#last) this.#turnTo(0);
    show(byId("play"), _("Pause"));
    this.#timer = setInterval(() => {
      this.#turnTo(this.at + 1);
      if (this.at === this.#last) this.#stop();
    }, MILLISECONDS_A_MOVE);
  }

  #stop() {
    clearInterval(this.#timer);
    this.#timer = null;
    show(byId("play"), pgettext("a replay", "Play"));
  }
}
