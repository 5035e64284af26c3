// Finds a way for each route that passes under no other city.
//
// Ways run on a lattice twice as fine as the grid. A point with two odd coordinates is a city; any other
// lies in a gutter between cities, or in the margin.

const CROWDING = 3;
const STEPS = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]));

const isCity = ([x, y]) => x % 2 === 1 && y % 2 === 1;
const pointOf = ({ column, row }) => [2 * column + 1, 2 * row + 1];
const span = ([a, b]) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * For each link, `{gold, cities, way, toll}`. `way` is a list of `[x, y, lane]`, where `lane` counts the
 * earlier ways through that point, and `toll` is the index of the point at which to write the cost.
 */
export function roadsFor({ columns, rows, cells }, links) {
  const traffic = new Map();
  const lane = (point) => (isCity(point) ? 0 : (traffic.get(String(point)) ?? 0));
  const isOnMap = ([x, y]) => x >= 0 && y >= 0 && x <= 2 * columns && y <= 2 * rows;
  const endsOf = (link) => link.cities.map((id) => pointOf(cells.get(id)));

  // Neighbours come first, so that they get the straight ways.
  const roads = [...links]
    .sort((a, b) => span(endsOf(a)) - span(endsOf(b)))
    .map((link) => {
      const way = cheapestWay(...endsOf(link), isOnMap, lane).map((point) => [...point, lane(point)]);
      for (const [x, y, others] of way) traffic.set(String([x, y]), others + 1);
      return { ...link, way };
    });
  return roads.map((road) => ({ ...road, toll: quietestPoint(road.way, lane) }));
}

function cheapestWay(start, goal, isOnMap, lane) {
  const open = [{ cost: 0, way: [start] }];
  const done = new Set();
  for (;;) {
    const { cost, way } = open.sort((a, b) => b.cost - a.cost).pop();
    const here = way.at(-1);
    if (String(here) === String(goal)) return way;
    if (done.has(String(here))) continue;
    done.add(String(here));
    for (const [dx, dy] of STEPS) {
      const next = [here[0] + dx, here[1] + dy];
      const isAllowed = isCity(next) ? String(next) === String(goal) : isCity(here) || dx * dy === 0;
      if (isOnMap(next) && isAllowed && !done.has(String(next))) {
        open.push({ cost: cost + Math.hypot(dx, dy) + CROWDING * lane(next), way: [...way, next] });
      }
    }
  }
}

function quietestPoint(way, lane) {
  const badness = (index) => 10 * lane(way[index].slice(0, 2)) + Math.abs(index - (way.length - 1) / 2);
  const between = [...way.keys()].slice(1, -1);
  return between.reduce((best, index) => (badness(index) < badness(best) ? index : best));
}
