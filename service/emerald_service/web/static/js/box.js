// The game's edition, with its parts at hand by id, and the server's words for them.

const indexed = (parts) => new Map(parts.map((part) => [part.id, part]));

export class Box {
  constructor(edition, guide) {
    /** @type {Api["Guide"]} */
    this.guide = guide;
    this.numbers = edition.numbers;
    this.links = edition.links;
    this.cities = indexed(edition.cities);
    this.cards = indexed(edition.cards);
    this.agents = indexed(edition.agents);
  }

  /** The cities one route away, as `{name, gold}`. */
  routesFrom(id) {
    return this.links
      .filter(({ cities }) => cities.includes(id))
      .map(({ cities, gold }) => ({ name: this.cities.get(cities.find((end) => end !== id)).name, gold }));
  }
}
