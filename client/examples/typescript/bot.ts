// A bot on a client whose types are generated from the OpenAPI document.
// Usage: node dist/bot.js [SERVER [GAME]]. With no GAME it makes one, against the server's own bot.
import createClient from "openapi-fetch";
import type { components, paths } from "./dist/api.js";

type Move = components["schemas"]["Move"];
type Refusal = components["schemas"]["Refusal"];

// Comparing `action` narrows a move to its own fields.
function worth(move: Move): number {
  switch (move.action) {
    case "claim":
    case "decline":
      return 100;
    case "place-influence":
      return (move.target.startsWith("stack:") ? 20 : 15) + move.cubes;
    case "retrieve-influence":
      return move.sources[0].source === "limbo" ? 10 + move.sources[0].cubes : 0;
    case "discard":
      return move.cards.length;
    default:
      return 0;
  }
}

function ok<T>({ data, error }: { data?: T; error?: Refusal }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const [server = process.env.EMERALD_SERVER ?? "http://127.0.0.1:8000", game] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl: server });

const id = game ?? ok(await api.POST("/v1/games", { body: { players: 2, bots: ["heuristic"] } })).id;
const path = { id };
const { token } = ok(await api.POST("/v1/games/{id}/seats", { params: { path }, body: { name: "typescript" } }));
const headers = { Authorization: `Bearer ${token}` };
console.log(`Watch at ${server}/games/${id}`);

const wait = () => api.GET("/v1/games/{id}/view", { params: { path, query: { until: "prompt", wait: 30 } }, headers });
const act = (body: Move) => api.POST("/v1/games/{id}/actions", { params: { path }, headers, body });

let view = ok(await wait());
while (!view.result) {
  const best = view.prompt?.moves.reduce((one, other) => (worth(other) > worth(one) ? other : one));
  view = ok(await (best ? act(best) : wait()));
}

const { result, seats } = view;
console.log(`Game over: ${result.reason}. Won by ${result.winners.map((seat) => seats[seat].name).join(" and ")}.`);
