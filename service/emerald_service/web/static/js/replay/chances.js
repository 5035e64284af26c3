// One seat's chance of winning over the whole game, with its turning points.

import { svg } from "../dom.js";
import { _, percent } from "../language.js";
import { colourOf } from "../pieces/player.js";
import { ticks } from "./chart.js";

// In pixels.
const HEIGHT = 166;
const [LEFT, RIGHT, TOP, BOTTOM] = [38, 14, 28, 22];
const MARK = 9;
const SPACING = 22;

/** The move under a point `x` pixels from the left edge. @param {number} x @param {number} width @param {number} last */
export const moveAt = (x, width, last) => Math.round(((x - LEFT) / (width - LEFT - RIGHT)) * last);

/** A cursor stands at move `at` of `last`. @param {Api["Review"]} review @param {number} at @param {number} last @param {number} width */
export function chances({ seat, decisions, turning_points }, at, last, width) {
  const x = (/** @type {number} */ move) => LEFT + (move / last) * (width - LEFT - RIGHT);
  const y = (/** @type {number} */ chance) => HEIGHT - BOTTOM - chance * (HEIGHT - TOP - BOTTOM);
  const course = `M${decisions.map((one) => `${x(one.at)} ${y(one.chance)}`).join("L")}`;
  const [first, final] = [decisions[0], decisions[decisions.length - 1]];
  const worst = decisions.filter((one) => turning_points.includes(one.at));
  let free = 0;
  const marks = worst.map(({ at: move, chance, loss }, index) => {
    // The numbers stand in a row above the chart, moved aside just enough not to cover each other.
    const cx = Math.max(free, Math.min(x(move), width - (worst.length - index) * SPACING + MARK));
    free = cx + SPACING;
    return svg(
      "g.turning-point",
      { "data-at": move },
      svg("path.leader", { d: `M${cx} ${MARK}L${x(move)} ${TOP}V${y(chance)}` }),
      svg("path", { d: `M${x(move)} ${y(chance)}V${y(Math.max(0, chance - loss))}` }),
      svg("circle", { cx, cy: MARK + 1, r: MARK }),
      svg("text", { x: cx, y: MARK + 1 }, index + 1),
    );
  });
  const label = _("The chance of winning went from {first} to {last}.", {
    first: percent(first.chance),
    last: percent(final.chance),
  });
  return svg(
    "svg",
    { width, height: HEIGHT, role: "img", "aria-label": label },
    [0, 0.5, 1].map((chance) => [
      svg("line.grid", { x1: LEFT, x2: x(last), y1: y(chance), y2: y(chance) }),
      svg("text.score-tick", { x: LEFT - 6, y: y(chance) }, percent(chance)),
    ]),
    ticks(last, width / 70).map((move) => svg("text.move-tick", { x: x(move), y: HEIGHT - 7 }, move)),
    svg(
      "g.line",
      { class: colourOf(seat) },
      svg("path.area", { d: `${course}L${x(final.at)} ${y(0)}H${x(first.at)}z` }),
      svg("path.course", { d: course }),
    ),
    svg("line.cursor", { x1: x(at), x2: x(at), y1: TOP - 6, y2: y(0) + 4 }),
    marks,
  );
}
