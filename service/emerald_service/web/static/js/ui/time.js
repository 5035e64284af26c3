// Lengths of time, and the warnings that short ones deserve.

import { _ } from "../language.js";
import { serverNow } from "../net/http.js";

const SHORT_CLOCK_SECONDS = 10;
const SHORT_IDLE_SECONDS = 600;

/** @type {[(count: number) => string, number][]} */
const UNITS = [
  [(count) => _("{count}d", { count }), 86400],
  [(count) => _("{count}h", { count }), 3600],
  [(count) => _("{count}m", { count }), 60],
  [(count) => _("{count}s", { count }), 1],
];

/** The two largest units, as in "1h 30m". @param {number} seconds */
export function duration(seconds) {
  if (seconds < 120) return _("{count}s", { count: Number(seconds.toFixed(2)) });
  const largest = UNITS.findIndex(([, size]) => seconds >= size);
  const [[unit, size], [nextUnit, nextSize]] = UNITS.slice(largest);
  const rest = Math.floor((seconds % size) / nextSize);
  return unit(Math.floor(seconds / size)) + (rest > 0 ? ` ${nextUnit(rest)}` : "");
}

/** By the server's clock. @param {string} deadline */
export const secondsUntil = (deadline) => Math.max(0, Math.ceil((Date.parse(deadline) - serverNow()) / 1000));

/** The time left, as a clock shows it. @param {string} deadline */
export function countdown(deadline) {
  const seconds = secondsUntil(deadline);
  if (seconds >= 3600) return duration(seconds);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {number} seconds */
export const perMove = (seconds) => _("{time} a move", { time: duration(seconds) });

/** The clocks that forms offer. @type {[number, string][]} */
export const CLOCKS = [60, 120, 600, 86400, 259200].map((seconds) => [seconds, perMove(seconds)]);

/** What someone should know before taking a seat. @param {Summary} game */
export function warnings({ turn_seconds, reaction_seconds, idle_seconds, rigged }) {
  const clock = Math.min(turn_seconds ?? Infinity, reaction_seconds ?? Infinity);
  return [
    clock < SHORT_CLOCK_SECONDS && _("The clock is very short: {time} to answer.", { time: duration(clock) }),
    !turn_seconds &&
      idle_seconds < SHORT_IDLE_SECONDS &&
      _("The host may remove you after only {time} of waiting.", { time: duration(idle_seconds) }),
    rigged && _("This game is rigged: its creator fixed the seed or part of the deal."),
  ].filter((warning) => typeof warning === "string");
}
