// A rating over time, as a chart.

import { html, onNewWidth, show, svg } from "../dom.js";
import { _, dated } from "../language.js";
import { request } from "../net/http.js";

/** @typedef {Api["RatingEntry"]} Entry */

// In pixels.
const HEIGHT = 170;
const [LEFT, RIGHT, TOP, BOTTOM] = [34, 12, 12, 24];
const MOST_DOTS = 40;
const MOST_PAGES = 10;

/** The latest thousand, the oldest first. @param {string} name @param {Api["PoolRating"]} pool */
async function readHistory(name, { edition, players }) {
  /** @type {Entry[]} */
  const entries = [];
  /** @type {string | null} */
  let cursor = null;
  for (let pages = 0; pages === 0 || (cursor && pages < MOST_PAGES); pages++) {
    /** @type {Api["RatingHistory"]} */
    const page = await request("GET", `/v1/accounts/${encodeURIComponent(name)}/history`, {
      query: { edition, players, cursor, limit: 100 },
    });
    entries.push(...page.entries);
    cursor = page.next_cursor;
  }
  return entries.reverse();
}

/** The games stand at even steps, so that a busy day is as readable as a quiet month. @param {Entry[]} entries @param {number} width */
function chart(entries, width) {
  const ratings = entries.map(({ rating }) => rating);
  const step = [1, 2, 5, 10].find((size) => (Math.max(...ratings) - Math.min(...ratings)) / size <= 4) ?? 20;
  const low = Math.floor(Math.min(...ratings) / step) * step;
  const high = Math.floor(Math.max(...ratings) / step + 1) * step;
  const last = entries.length - 1;
  const x = (/** @type {number} */ index) => LEFT + (last ? index / last : 0.5) * (width - LEFT - RIGHT);
  const y = (/** @type {number} */ rating) =>
    HEIGHT - BOTTOM - ((rating - low) / (high - low)) * (HEIGHT - TOP - BOTTOM);
  const day = (/** @type {number} */ index) => dated(entries[index].at, { dateStyle: "medium" });
  const levels = Array.from({ length: (high - low) / step + 1 }, (_unused, index) => low + index * step);
  const told = _("The rating went from {first} on {start} to {latest} on {end}.", {
    first: ratings[0].toFixed(1),
    start: day(0),
    latest: ratings[last].toFixed(1),
    end: day(last),
  });
  return svg(
    "svg",
    { width, height: HEIGHT, role: "img", "aria-label": told },
    levels.map((level) => [
      svg("line", { x1: LEFT, x2: width - RIGHT, y1: y(level), y2: y(level) }),
      svg("text.end", { x: LEFT - 6, y: y(level) }, level),
    ]),
    svg("text", { x: LEFT, y: HEIGHT - 8 }, day(0)),
    last > 0 && svg("text.end", { x: width - RIGHT, y: HEIGHT - 8 }, day(last)),
    svg("polyline", { points: ratings.map((rating, index) => `${x(index)},${y(rating)}`).join(" ") }),
    last < MOST_DOTS &&
      ratings.map((rating, index) =>
        svg(
          "circle",
          { cx: x(index), cy: y(rating), r: 3 },
          svg("title", `${day(index)} · ${rating.toFixed(1)}`),
        ),
      ),
  );
}

/** Add the chart to `parent`, if there is a history. @param {Element} parent @param {string} title @param {string} name @param {Api["PoolRating"]} pool */
export async function drawHistory(parent, title, name, pool) {
  const entries = await readHistory(name, pool);
  if (entries.length === 0) return;
  const frame = html("div");
  parent.append(html("figure.panel.history", html("figcaption.faint", title), frame));
  const draw = () => show(frame, chart(entries, frame.clientWidth));
  onNewWidth(frame, draw);
  draw();
}
