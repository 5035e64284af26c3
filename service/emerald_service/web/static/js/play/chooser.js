// Walks the engine's tree of choices, from a prompt to a whole move and its preview. It knows no rule.

import { _ } from "../language.js";
import { asPlayer } from "../net/game.js";
import { isRefusal, pause } from "../net/http.js";
import { reporting } from "../ui/commands.js";

/** @typedef {{label: string, picks: string[]}} Offer One or more picks, taken together. */
/** @typedef {{taken: Offer[], step: Step, preview: Preview | null}} Place A point in the tree. */

const RETRY_SECONDS = 1;

export class Chooser {
  /** The places from the first step to the present one. @type {Place[]} */
  #path = [];
  /** @type {Map<string, Promise<Step>>} */
  #steps = new Map();
  /** @type {string | null} */
  #decision = null;
  #isFetching = false;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @returns {Place | undefined} */
  get place() {
    return this.#path.at(-1);
  }

  get isFetching() {
    return this.#isFetching;
  }

  get picks() {
    return this.place?.taken.flatMap(({ picks }) => picks) ?? [];
  }

  /** The number of the rule for the chosen action. */
  get rule() {
    const actions = this.#path[0]?.step.options ?? [];
    return actions.find(({ pick }) => pick === this.picks[0] || actions.length === 1)?.rule;
  }

  /** Start again if the view asks for another decision. @param {View} view */
  async follow({ prompt, you }) {
    // After a restore from backup, an id can come again with another hand.
    const decision = prompt && JSON.stringify([prompt.id, prompt.kind, you?.hand]);
    if (decision === this.#decision) return;
    this.clear();
    this.#decision = decision;
    // The player has no button until the first step is shown, so that one is asked for until it comes.
    for (const steps = this.#steps; prompt && steps === this.#steps && !this.place;) {
      await reporting(() => this.#goTo([]));
      if (!this.place) await pause(RETRY_SECONDS);
    }
  }

  /** Forget the decision, so that the next view starts it again. */
  clear() {
    this.#decision = null;
    this.#steps = new Map();
    this.#path = [];
    this.#isFetching = false;
  }

  /** @param {Offer} offer */
  async take(offer) {
    if (this.place && !this.#isFetching) await this.#goTo([...this.place.taken, offer]);
  }

  /** Go straight to looking over a whole move, unless it is for an earlier prompt. @param {Preview["move"]} move */
  async propose(move) {
    const { prompt_id } = this.place?.step ?? {};
    if (prompt_id === undefined || prompt_id !== move.prompt_id || this.#isFetching) return;
    await this.#goTo([{ label: move.label ?? "", picks: [] }], { prompt_id, text: "", options: [], move });
  }

  /** Undo the last step. */
  back() {
    if (this.#path.length < 2 || this.#isFetching) return;
    this.#path.pop();
    this.#onChange();
  }

  /** The present step's options that pick one of these things. @param {string[]} things @returns {Offer[]} */
  offersOf(things) {
    const options = this.place?.step.options.filter(({ pick }) => things.includes(pick)) ?? [];
    return options.map(({ pick, label }) => ({ label, picks: [pick] }));
  }

  /** Before any action is chosen: the actions that lead to one of these things. @param {string[]} things */
  async shortcutsTo(things) {
    const actions = this.#path.length === 1 ? this.#path[0].step.options : [];
    const shortcuts = actions.map(async (action) => {
      const { options, move } = await this.#step([action.pick]);
      if (move && "target" in move && things.includes(String(move.target))) {
        return [{ label: move.label ?? action.label, picks: [action.pick] }];
      }
      return options
        .filter(({ pick }) => things.includes(pick))
        .map(({ pick, label }) => ({
          label: _("{action}: {option}", { action: action.label, option: label }),
          picks: [action.pick, pick],
        }));
    });
    return (await Promise.all(shortcuts)).flat();
  }

  /** @param {string[]} picks @returns {Promise<Step>} */
  #step(picks) {
    const key = picks.join(",");
    const step = this.#steps.get(key) ?? asPlayer("GET", "/choices", { query: { picks: key || null } });
    const steps = this.#steps.set(key, step);
    step.catch(() => steps.delete(key));
    return step;
  }

  /** @param {Offer[]} taken @param {Step} [known] The step there, if it need not be fetched. */
  async #goTo(taken, known) {
    const steps = this.#steps;
    this.#isFetching = true;
    this.#onChange();
    try {
      let step = known ?? (await this.#step(taken.flatMap(({ picks }) => picks)));
      // A prompt with only one answer needs only one press.
      if (taken.length === 0 && step.options.length === 1)
        step = { ...step, move: (await this.#step([step.options[0].pick])).move };
      const preview = step.move && (await asPlayer("POST", "/preview", { body: step.move }));
      if (steps !== this.#steps) return;
      this.#path.push({ taken, step, preview });
    } catch (error) {
      // The game has moved on, and its next view is on the way.
      if (steps === this.#steps && !(isRefusal(error) && error.status === 409)) throw error;
    } finally {
      if (steps === this.#steps) this.#isFetching = false;
      this.#onChange();
    }
  }
}
