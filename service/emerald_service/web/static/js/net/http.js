// Requests to the public API, sent again through any outage.

import { byId, show } from "../dom.js";
import { _, LANGUAGE } from "../language.js";
import { randomId } from "./storage.js";

const PATIENCE_SECONDS = 15;
const LONGEST_PAUSE_SECONDS = 4;

/**
 * @typedef {object} Options
 * @property {Record<string, string | number | boolean | null | undefined>} [query] Nulls are left out.
 * @property {Record<string, string>} [headers]
 * @property {unknown} [body]
 * @property {AbortSignal} [signal] Gives the request up. It then resolves with null.
 */

/** @typedef {{code: string, detail: string, status?: number, field?: string, reason?: string}} Problem */

/** The API words these for programmers, with its headers and the names of its fields. @param {Problem} problem */
function forPlayers({ code, detail, field, reason }) {
  if (code === "already-seated") return _("You already have a seat in this game.");
  if (field === "Emerald-Operator-Key") return _("This server needs the operator’s key");
  if (field === "Emerald-Invite") return _("This game is private");
  if (reason === "needs-key") return _("Sign in to join this rated game.");
  if (field === "Authorization" && reason !== "removed" && reason !== "replaced")
    return _("This browser may no longer do that. Reload the page, and sign in if you have an account.");
  return field && detail.startsWith(`${field}: `) ? detail.slice(field.length + 2) : detail;
}

/** The service said no, and asking again would not help. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(forPlayers(problem));
    this.code = problem.code;
    this.status = problem.status;
    this.field = problem.code === "name-taken" ? "name" : problem.field;
  }
}

/** What the page itself refuses. @param {string} field @param {string} detail */
export const invalid = (field, detail) => new Refusal({ code: "invalid", field, detail });

/** @param {unknown} error @param {...string} codes With none, any refusal will do. @returns {error is Refusal} */
export const isRefusal = (error, ...codes) =>
  error instanceof Refusal && (codes.length === 0 || codes.includes(error.code));

/** @param {number} seconds @param {AbortSignal} [signal] Ends the pause early. @returns {Promise<void>} */
export function pause(seconds, signal) {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const end = () => {
      signal?.removeEventListener("abort", end);
      resolve();
    };
    signal?.addEventListener("abort", end);
    setTimeout(end, seconds * 1000);
  });
}

/** Pass `signal` on, until the controller aborts. @param {AbortController} controller @param {AbortSignal} [signal] */
export function abortWith(controller, signal) {
  if (signal?.aborted) controller.abort();
  signal?.addEventListener("abort", () => controller.abort(), { signal: controller.signal });
}

let clockError = 0;
let failures = 0;

/** The time by the server's clock, in milliseconds. */
export const serverNow = () => Date.now() + clockError;

/** How many tries have gone unanswered. After one, the server may have come back with other data. */
export const failureCount = () => failures;

/**
 * The reply's JSON, however many tries it takes. Every try of a write has the same `Idempotency-Key`.
 * @param {string} method @param {string} path @param {Options} [options] @returns {Promise<any>}
 */
export async function request(method, path, options = {}) {
  const isRead = method === "GET";
  const headers = {
    "Accept-Language": LANGUAGE,
    ...(!isRead && { "Content-Type": "application/json", "Idempotency-Key": randomId() }),
    ...options.headers,
  };
  let { query = {} } = options;
  for (let seconds = 0.5; ; seconds = Math.min(2 * seconds, LONGEST_PAUSE_SECONDS)) {
    const answer = await tryOnce(method, path, { ...options, headers, query });
    if (options.signal?.aborted) return null;
    // A person who wrote should hear of a limit or a fault. A read is simply tried again.
    const isFinal = answer && answer.status <= 500 && !(isRead && [429, 500].includes(answer.status));
    show(byId("connection"), !isFinal && _("The server cannot be reached. Trying again…"));
    if (isFinal && answer.status < 400) return answer.body;
    if (isFinal) throw new Refusal(answer.body);
    failures++;
    await pause(answer?.retryAfter || seconds, options.signal);
    // A held request would keep the warning up after the server is back.
    query = { ...query, wait: null };
  }
}

/** @param {string} method @param {string} path @param {Options} options */
async function tryOnce(method, path, { query = {}, headers, body, signal }) {
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  const attempt = new AbortController();
  abortWith(attempt, signal);
  abortWith(attempt, AbortSignal.timeout((Number(query.wait ?? 0) + PATIENCE_SECONDS) * 1000));
  try {
    const reply = await fetch(given.length > 0 ? `${path}?${search}` : path, {
      method,
      headers,
      body: JSON.stringify(body),
      signal: attempt.signal,
      cache: "no-store",
    });
    const date = Date.parse(reply.headers.get("Date") ?? "");
    // The header drops the fraction of its second, so a small difference is no error of this device.
    const error = date + 500 - Date.now();
    if (Math.abs(error - clockError) > 1500) clockError = error;
    return {
      status: reply.status,
      retryAfter: Number(reply.headers.get("Retry-After")),
      body: reply.status === 204 ? null : await reply.json(),
    };
  } catch {
    return null;
  } finally {
    attempt.abort();
  }
}
