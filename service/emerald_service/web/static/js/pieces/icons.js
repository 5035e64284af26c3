// Our own small drawings, each on a square of 24.

import { html, svg } from "../dom.js";

const dot = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

const DRAWINGS = {
  "seat-0": dot(12, 12, 9),
  "seat-1": "M12 1l11 20H1z",
  "seat-2": "M3.5 3.5h17v17h-17z",
  "seat-3": "M12 0l10 12-10 12L2 12z",
  "seat-4": "M8.5 1h7v7.5H23v7h-7.5V23h-7v-7.5H1v-7h7.5z",
  cube: "M12 1l9 4.8-9 4.8-9-4.8zM2 7.5l9 4.8V23l-9-4.8zM22 7.5l-9 4.8V23l9-4.8z",
  gold: dot(12, 12, 10.5) + dot(12, 12, 8) + dot(12, 12, 6),
  bomb: `${dot(10, 15, 8.5)}M14 6.5L16.5 4 21 8.5 18.5 11zM20 0l1 3 3 1-3 1-1 1-2-3z`,
  points: "M12 1l3.2 7.3 7.8.8-5.9 5.3 1.7 7.8L12 18.2l-6.8 4 1.7-7.8L1 9.1l7.8-.8z",
  war: "M1 1l5 1 12 13 2-2 2 2-2 2 3 4-2 2-4-3-2 2-2-2 2-2L2 6zM23 1l-1 5-5 5-4-4 5-5zM7 13l4 4-1 1 1 2-2 2-2-2-4 3-2-2 3-4-2-2 2-2 2 1z",
  revolution: "M2 1h2.5v22H2zM6 2c6-3 9 4 17 0v12c-8 4-11-3-17 0z",
  crown: "M1 5l6 6 5-9 5 9 6-6-2.5 12h-17zM3.5 19h17v3h-17z",
  regicide: "M1 5l6 6 4.5-8-2.5 9 3 2-3 8H4zM23 5l-3 17h-8l3.5-9-3-2L14 5l3 6z",
  shield: "M12 1l10 3v8c0 5-4 9-10 11.5C6 21 2 17 2 12V4zM12 4v16.5c4-2 7.2-4.5 7.2-8.5V6.2z",
  dagger: "M23 1l-2 7-9 8 2.5 2.5-2 2L9 17l-5.5 6L1 20.5 7 15l-3.5-3.5 2-2L8 12l8-9z",
  effect: "M14 0L3 14h7l-1 10L21 9h-7z",
  sanity:
    "M12 1a11 11 0 1 0 11 11h-3a8 8 0 1 1-8-8 6 6 0 0 1 0 12 3 3 0 0 1 0-6l1 2 2-2-2-3a6 6 0 1 0-1 12 9 9 0 0 0 0-18z",
  zombie: `M12 1C6 1 2 5 2 11c0 3 2 5 4 6v6h3v-3h1.5v3h3v-3H15v3h3v-6c2-1 4-3 4-6 0-6-4-10-10-10z${dot(8, 11, 2.6)}${dot(16, 11, 2.6)}`,
  vampire:
    "M0 5c3 3 6 4 9 4l1-4 2 2 2-2 1 4c3 0 6-1 9-4 0 5-1 9-3 12-1-3-4-3-5 0-2-1-3 1-4 4-1-3-2-5-4-4-1-3-4-3-5 0C1 14 0 10 0 5z",
  blocked: `${dot(12, 12, 11)}M5 9.5h14v5H5z`,
  seal: `M3 10h3V7a6 6 0 0 1 12 0v3h3v13H3zM9 10h6V7a3 3 0 0 0-6 0z${dot(12, 16.5, 2.2)}`,
  ruin: "M12 0c1 6 9 8 9 15a9 9 0 0 1-18 0c0-3 2-5 3-8l3 4c2-3 3-7 3-11zM12 13c-2 3-4 4-3 7 1 2 5 2 6 0 1-3-2-4-3-7z",
  hat: "M5.5 2c4-1 9-1 13 0L17 17l7-2c-1 5-5 7-12 7S1 20 0 15l7 2zM7 13v2.5h10V13z",
  stack: "M2 6h14v17H2zM7 1h15v18h-3V4H7z",
  eye: `M0 12C6 2 18 2 24 12 18 22 6 22 0 12z${dot(12, 12, 5.5)}${dot(12, 12, 2.8)}`,
  mask: `M0 6c5-2 9 0 12 1 3-1 7-3 12-1 0 8-2 12-6 12-3 0-4-3-6-3s-3 3-6 3C2 18 0 14 0 6z${dot(6.5, 11.5, 2.5)}${dot(17.5, 11.5, 2.5)}`,
  first: "M1 2h4v20H1zM19 2l3 3-7 7 7 7-3 3L9 12z",
  back: "M15 2l3 3-7 7 7 7-3 3L5 12z",
  on: "M9 2L6 5l7 7-7 7 3 3 10-10z",
  last: "M19 2h4v20h-4zM5 2L2 5l7 7-7 7 3 3 10-10z",
};

/** `place` is `{x, y, width, height}`, for an icon within a larger drawing. */
export function icon(name, place = {}) {
  const attributes = { viewBox: "0 0 24 24", "aria-hidden": "true", class: `is-${name}`, ...place };
  return svg("svg.icon", attributes, svg("path", { d: DRAWINGS[name] }));
}

/** An icon, perhaps with a number, that a screen reader speaks as `label`. */
export function symbol(name, label, number = null) {
  return html("span.symbol", { class: `of-${name}`, role: "img", "aria-label": label }, icon(name), number);
}
