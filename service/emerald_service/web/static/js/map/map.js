// The map. It is drawn at the size of the screen, never scaled, so its text is always legible:
// where the cities do not fit, they become pins and are listed below.

import { html, onNewWidth, show, svg } from "../dom.js";
import { pin, plaque } from "./city.js";
import { gridFor } from "./grid.js";
import { roadsFor } from "./roads.js";
import { land, route, toll } from "./terrain.js";

// In pixels. `narrowest` and `widest` are a city's, `shortest` is a row's, and `island` is the land around a city.
const PLAQUES = {
  draw: plaque,
  narrowest: 164,
  widest: 250,
  shortest: 112,
  gutter: 30,
  margin: 24,
  island: 6,
};
const PINS = { draw: pin, narrowest: 62, widest: 130, shortest: 72, gutter: 4, margin: 22, island: -2 };
const LANE = 7;

const SEA_FARE = 3;
const BRIDGE = 0.42; // How far a land bridge reaches, as a share of a city's size.

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** The cities that an event touches. */
function citiesOf(event) {
  const places = [event.target, ...(event.sources ?? []).map(({ source }) => source)];
  const targeted = places.map((place) => place?.match(/^(?:city|stack):(.*)/)?.[1]);
  return [event.city, ...targeted, ...(event.routes ?? []).map(({ city }) => city)];
}

/** Along one axis, where each line of the lattice falls: margin, city, gutter, city, ..., margin. */
function lattice(sizes, gutter, margin) {
  const lines = [margin / 2];
  sizes.forEach((size, index) => {
    const start = margin + sum(sizes.slice(0, index)) + index * gutter;
    lines.push(start + size / 2, start + size + (index === sizes.length - 1 ? margin : gutter) / 2);
  });
  return lines;
}

export class CityMap {
  #element;
  #box;
  #grid;
  #roads;
  #heights = new Map();
  #redraw = () => {};

  constructor(element, box, onDrawn) {
    this.#element = element;
    this.#box = box;
    this.#grid = gridFor([...box.cities.keys()], box.links);
    this.#roads = roadsFor(this.#grid, box.links);
    onNewWidth(element, () => {
      this.#redraw();
      onDrawn();
    });
  }

  draw(view, latest) {
    const stirred = new Set(latest.flatMap(citiesOf));
    const drawn = (draw, city) => draw(city, view, this.#box, stirred.has(city.id));
    const place = ({ id }) => this.#grid.cells.get(id);
    const cities = [...view.cities].sort(
      (a, b) => place(a).row - place(b).row || place(a).column - place(b).column,
    );
    const paint = () => {
      const style = this.#room(PLAQUES) >= PLAQUES.narrowest ? PLAQUES : PINS;
      const chart = this.#chart(style, new Map(cities.map((city) => [city.id, drawn(style.draw, city)])));
      const list =
        style === PINS &&
        html(
          "div.gazetteer",
          cities.map((city) => drawn(plaque, city)),
        );
      show(this.#element, html("div.sea", chart), list);
    };
    // A city is as tall as its contents, which only the browser can tell.
    this.#redraw = () => {
      paint();
      if (this.#measure()) paint();
    };
    this.#redraw();
  }

  /** How wide a city could be. */
  #room({ gutter, margin }) {
    const { columns } = this.#grid;
    return Math.floor((this.#element.clientWidth - 2 * margin - (columns - 1) * gutter) / columns);
  }

  /** Note each city's height, and say whether any has changed. */
  #measure() {
    const before = this.#heights;
    const frames = [...this.#element.querySelectorAll("foreignObject")];
    this.#heights = new Map(frames.map((frame) => [frame.dataset.city, frame.firstChild.offsetHeight]));
    return [...this.#heights].some(([id, height]) => before.get(id) !== height);
  }

  #chart(style, nodes) {
    const { columns, rows, cells } = this.#grid;
    const room = Math.max(style.narrowest, this.#room(style));
    const width = Math.min(room, style.widest);
    const heightOf = (id) => this.#heights.get(id) ?? 0;
    const tallest = (row) =>
      Math.max(style.shortest, ...[...cells].map(([id, cell]) => (cell.row === row ? heightOf(id) : 0)));
    const heights = Array.from({ length: rows }, (_, row) => tallest(row));
    const xs = lattice(Array(columns).fill(room), style.gutter, style.margin);
    const ys = lattice(heights, style.gutter, style.margin);

    const plots = [...nodes.keys()].map((id) => {
      const { column, row } = cells.get(id);
      const reach = [room, heights[row]].map((size) => size / 2 + style.island);
      return { id, centre: [xs[2 * column + 1], ys[2 * row + 1]], reach };
    });
    const frames = plots.map(({ id, centre: [x, y] }) => {
      const frame = {
        x: Math.round(x - width / 2),
        y: Math.round(y - heightOf(id) / 2),
        width,
        height: heightOf(id),
      };
      return svg("foreignObject", { ...frame, "data-city": id }, nodes.get(id));
    });
    const size = { width: xs.at(-1) + style.margin / 2, height: ys.at(-1) + style.margin / 2 };
    const roads = this.#roads.map((road) => this.#inPixels(road, xs, ys));
    // Land joins neighbours, unless they are so far apart that there must be sea between them.
    const bridges = roads
      .filter(({ gold, points }) => gold < SEA_FARE && points.length === 3)
      .map(({ points }) => ({ centre: points[1], reach: [room * BRIDGE, style.shortest * BRIDGE] }));
    return [
      svg("svg.terrain", { ...size, "aria-hidden": "true" }, land([...plots, ...bridges])),
      svg("svg.chart", size, roads.map(route), frames, roads.map(toll)),
    ];
  }

  #inPixels({ cities, gold, way, toll }, xs, ys) {
    const aside = (lane) => LANE * Math.ceil(lane / 2) * (lane % 2 ? 1 : -1);
    const points = way.map(([x, y, lane]) => [xs[x] + aside(lane), ys[y] + aside(lane)]);
    return {
      names: cities.map((id) => this.#box.cities.get(id).name),
      gold,
      points,
      tollPoint: points[toll],
    };
  }
}
