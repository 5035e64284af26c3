// The public scores over the whole game.

import { svg } from "../dom.js";
import { _, COMMA } from "../language.js";
import { colourOf, shapeOf } from "../pieces/player.js";

// In pixels.
const HEIGHT = 210;
const [LEFT, RIGHT, TOP, BOTTOM] = [26, 48, 12, 22];
const MARK = 12;
const MARKS_A_LINE = 4;

/** The move under a point `x` pixels from the chart's left edge. */
export const moveAt = (x, width, last) => Math.round(((x - LEFT) / (width - LEFT - RIGHT)) * last);

/** Round numbers from 0 to `most`, no more than `room` of them. */
export function ticks(most, room) {
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((size) => most / size <= room) ?? 1000;
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
}

/** `scores[n]` holds each seat's score after n moves; a cursor stands at move `at`. */
export function chart(scores, seats, threshold, at, width) {
  const last = scores.length - 1;
  const highest = Math.max(threshold, ...scores.flat()) + 1;
  const x = (move) => LEFT + (move / last) * (width - LEFT - RIGHT);
  const y = (score) => HEIGHT - BOTTOM - (score / highest) * (HEIGHT - TOP - BOTTOM);
  const rule = (name, score) => svg(name, { x1: LEFT, x2: x(last), y1: y(score), y2: y(score) });
  const mark = (seat, cx, cy) =>
    shapeOf(seat, { x: cx - MARK / 2, y: cy - MARK / 2, width: MARK, height: MARK });
  const labelHeights = spread(scores[last].map(y));

  const line = ({ seat }) => {
    // Equal scores run side by side instead of hiding each other.
    const height = (move) => y(scores[move][seat]) + (seat - (seats.length - 1) / 2) * 1.5;
    const steps = [...scores.keys()].filter(
      (move) => move > 0 && scores[move][seat] !== scores[move - 1][seat],
    );
    const d = `M${LEFT} ${height(0)}${steps.map((move) => `H${x(move)}V${height(move)}`).join("")}H${x(last)}`;
    const marked = Array.from({ length: MARKS_A_LINE }, (_, n) =>
      Math.floor(((n + (seat + 0.5) / seats.length) / MARKS_A_LINE) * last),
    );
    return svg(
      "g.line",
      { class: colourOf(seat) },
      svg("path.course", { d }),
      marked.map((move) => mark(seat, x(move), height(move))),
      mark(seat, x(last) + MARK + 2, labelHeights[seat]),
      svg("text", { x: x(last) + 2 * MARK, y: labelHeights[seat] }, scores[last][seat]),
    );
  };

  const standings = seats.map(({ seat, name }) => `${name} ${scores[at][seat]}`).join(COMMA);
  return svg(
    "svg",
    { width, height: HEIGHT, role: "img", "aria-label": _("Scores after move {at}: {standings}", { at, standings }) },
    ticks(highest, 6).map((score) => [
      rule("line.grid", score),
      svg("text.score-tick", { x: LEFT - 6, y: y(score) }, score),
    ]),
    ticks(last, width / 70).map((move) => svg("text.move-tick", { x: x(move), y: HEIGHT - 7 }, move)),
    rule("line.threshold", threshold),
    svg("text.threshold", { x: LEFT + 4, y: y(threshold) + 10 }, _("The game ends at {threshold}", { threshold })),
    svg("line.cursor", { x1: x(at), x2: x(at), y1: TOP - 6, y2: y(0) + 4 }),
    seats.map(line),
  );
}

/** The heights, by seat, moved just enough that labels at them do not overlap. */
function spread(heights) {
  const lowestFirst = [...heights.keys()].sort((a, b) => heights[b] - heights[a]);
  const moved = [];
  let floor = Infinity;
  lowestFirst.forEach((seat, rank) => {
    const ceiling = MARK / 2 + (heights.length - 1 - rank) * (MARK + 2);
    floor = moved[seat] = Math.max(ceiling, Math.min(heights[seat], floor - MARK - 2));
  });
  return moved;
}
