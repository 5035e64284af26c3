// What lies under the cities: sea, land and routes. Points are `[x, y]` in pixels.

import { svg } from "../dom.js";
import { _ } from "../language.js";

const COAST_POINTS = 90;
const BEND = 26;
// Ever thinner strokes of the same coast, light and dark in turn.
const WATERLINES = ["far-ripple", "calm", "ripple", "shallows", "shore"];

const towards = (from, to, distance) => {
  const share = Math.min(0.5, distance / Math.hypot(to[0] - from[0], to[1] - from[1]));
  return from.map((value, axis) => value + (to[axis] - value) * share);
};
const written = (point) => point.map((value) => value.toFixed(1)).join(" ");

/** An island for each `{centre, reach}`. Those that touch merge into one engraved coast. */
export function land(plots) {
  const d = plots.map(coast).join("");
  const stops = [svg("stop.lit", { offset: 0 }), svg("stop.unlit", { offset: 1 })];
  return svg(
    "g.land",
    svg("radialGradient", { id: "gaslight", cy: 0.3, r: 0.7 }, stops),
    WATERLINES.map((layer) => svg("path.waterline", { class: layer, d })),
    svg("path", { fill: "url(#gaslight)", d }),
  );
}

/** A rounded oblong, made ragged by a few waves whose phases depend on the city. */
function coast({ centre, reach }, index) {
  const points = Array.from({ length: COAST_POINTS }, (_, step) => {
    const angle = (2 * Math.PI * step) / COAST_POINTS;
    const ragged = [3, 5, 8, 13, 29].reduce(
      (sum, waves) => sum + Math.sin(waves * (angle + index * waves)) / waves ** 0.6,
      0,
    );
    const direction = [Math.cos(angle), Math.sin(angle)];
    const oblong = (direction[0] ** 4 + direction[1] ** 4) ** -0.25;
    return direction.map((part, axis) => centre[axis] + part * oblong * reach[axis] * (1 + 0.06 * ragged));
  });
  return `M${points.map(written).join("L")}z`;
}

/** A line through the points, with its corners rounded. */
export function route({ points, gold }) {
  const bends = points.slice(1, -1).map((corner, index) => {
    const [before, after] = [points[index], points[index + 2]].map((other) => towards(corner, other, BEND));
    return `L${written(before)}Q${written(corner)} ${written(after)}`;
  });
  const d = `M${written(points[0])}${bends.join("")}L${written(points.at(-1))}`;
  return svg("g.route", { class: gold > 1 && "long" }, svg("path.verge", { d }), svg("path", { d }));
}

/** A route's cost, on a coin. */
export function toll({ tollPoint: [x, y], gold, names }) {
  const label = _("{one} to {other}: {gold} gold", { one: names[0], other: names[1], gold });
  return svg(
    "g.toll",
    { role: "img", "aria-label": label },
    svg("circle", { cx: x, cy: y, r: 9 }),
    svg("text", { x, y }, gold),
  );
}
