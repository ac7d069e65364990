// The public API, over the Connect protocol with JSON.

import { markDown, markUp } from "./connection.js";
import { sleep } from "./tasks.js";

/** @import { RequestOf, ResponseOf, StreamMethod, UnaryMethod } from "./types.js" */

const RETRY_WINDOW_MS = 60_000;
const ATTEMPT_TIMEOUT_MS = 20_000;
/** A stream has a heartbeat every 10 s. */
const IDLE_TIMEOUT_MS = 25_000;
const END_OF_STREAM = 2;
/** A limit that asks for a longer wait is shown, and not waited out. */
const MAX_WAIT_MS = 5000;

/** What a player is told in place of the API's message. */
const PLAIN_MESSAGES = new Map([
  ["MATCH_REMOVED", "this match is over, and the server no longer keeps it."],
  ["INVALID_MATCH_ID", "the link is incomplete."],
  ["VERSION_MISMATCH", "the match moved on before that arrived."],
  ["TURN_ENDED", "your turn was over before that move arrived."],
  ["NO_OFFER", "that offer has lapsed."],
]);

export const credentials = { token: "" };

export class ApiError extends Error {
  /** @param {{code?: string, message?: string, details?: {type: string, debug?: any}[]}} error */
  constructor({ code = "unavailable", message = "the server is out of reach", details = [] }) {
    super(message);
    const debug = (/** @type {string} */ name) => details.find((detail) => detail.type === `google.rpc.${name}`)?.debug;
    this.code = code;
    /** @type {string} */
    this.reason = debug("ErrorInfo")?.reason ?? "";
    /** @type {{file?: string, line?: string}} */
    this.metadata = debug("ErrorInfo")?.metadata ?? {};
    this.message = PLAIN_MESSAGES.get(this.reason) ?? message;
    this.isOutage = code === "unavailable" || code === "deadline_exceeded";
    this.waitMs = this.isOutage ? 1000 : 1000 * seconds(debug("RetryInfo")?.retryDelay);
  }
}

/** @param {string} [duration] Such as "1.5s". */
export function seconds(duration) {
  return parseFloat(duration ?? "0");
}

/** `crypto.randomUUID` is missing from pages that come over plain HTTP. */
export function newId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * Makes a call, and retries it while the server is down or busy.
 * @template {UnaryMethod} Method
 * @param {Method} method Such as "MatchService/GetMatch".
 * @param {RequestOf<Method>} [request]
 * @param {AbortSignal} [signal] Once it aborts, the call is not retried and its answer is dropped.
 * @param {number} [retryWindow] In milliseconds.
 * @returns {Promise<ResponseOf<Method>>}
 */
export async function call(method, request, signal, retryWindow = RETRY_WINDOW_MS) {
  const [caller, deadline] = [{}, performance.now() + retryWindow];
  try {
    for (;;) {
      try {
        const timeout = AbortSignal.timeout(ATTEMPT_TIMEOUT_MS);
        const answer = await (await post(method, "application/json", JSON.stringify(request ?? {}), timeout)).json();
        signal?.throwIfAborted();
        return answer;
      } catch (error) {
        await recover(error, caller, signal, performance.now() < deadline);
      }
    }
  } finally {
    markUp(caller);
  }
}

/**
 * The messages of a server stream, which is begun again whenever it breaks.
 * @template {StreamMethod} Method
 * @param {Method} method
 * @param {RequestOf<Method>} request It is read again for each attempt, so a cursor in it may move on.
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<ResponseOf<Method>>}
 */
export async function* follow(method, request, signal) {
  const caller = {};
  try {
    for (;;) {
      try {
        for await (const message of stream(method, request, signal)) {
          markUp(caller);
          yield message;
        }
        return;
      } catch (error) {
        await recover(error, caller, signal, true);
      }
    }
  } finally {
    markUp(caller);
  }
}

/**
 * Waits if the error is worth a retry, and otherwise throws it.
 * @param {unknown} thrown
 * @param {object} caller
 * @param {AbortSignal | undefined} signal
 * @param {boolean} mayRetry
 */
async function recover(thrown, caller, signal, mayRetry) {
  signal?.throwIfAborted();
  const error = thrown instanceof ApiError ? thrown : new ApiError({});
  if (!error.waitMs || error.waitMs > MAX_WAIT_MS || !mayRetry) throw error;
  if (error.isOutage) markDown(caller, error.message);
  await sleep(error.waitMs * (1 + Math.random()));
  signal?.throwIfAborted();
}

/**
 * @template {StreamMethod} Method
 * @param {Method} method
 * @param {RequestOf<Method>} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<ResponseOf<Method>>}
 */
async function* stream(method, request, signal) {
  const message = new TextEncoder().encode(JSON.stringify(request));
  const prefix = new DataView(new ArrayBuffer(5));
  prefix.setUint32(1, message.length);
  const controller = new AbortController();
  const stop = () => controller.abort();
  let idleTimer = setTimeout(stop, IDLE_TIMEOUT_MS);
  try {
    const body = new Blob([prefix, message]);
    const response = await post(method, "application/connect+json", body, AbortSignal.any([signal, controller.signal]));
    for await (const { flags, json } of frames(response)) {
      clearTimeout(idleTimer);
      idleTimer = setTimeout(stop, IDLE_TIMEOUT_MS);
      if (flags & END_OF_STREAM) {
        if (json.error) throw new ApiError(json.error);
        return;
      }
      yield json;
    }
    throw new ApiError({});
  } finally {
    clearTimeout(idleTimer);
    stop();
  }
}

/** @param {Response} response */
async function* frames(response) {
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  let buffer = new Uint8Array();
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const joined = new Uint8Array(buffer.length + read.value.length);
    joined.set(buffer);
    joined.set(read.value, buffer.length);
    buffer = joined;
    while (buffer.length >= 5) {
      const end = 5 + new DataView(buffer.buffer, buffer.byteOffset).getUint32(1);
      if (buffer.length < end) break;
      yield { flags: buffer[0], json: JSON.parse(new TextDecoder().decode(buffer.subarray(5, end))) };
      buffer = buffer.subarray(end);
    }
  }
}

/**
 * @param {string} method
 * @param {string} type
 * @param {BodyInit} body
 * @param {AbortSignal} signal
 */
async function post(method, type, body, signal) {
  const headers = new Headers({ "content-type": type });
  if (credentials.token) headers.set("authorization", `Bearer ${credentials.token}`);
  const response = await fetch(`teban.gateway.v1.${method}`, { method: "POST", headers, body, signal });
  // A proxy's own error is not JSON.
  if (!response.ok) throw new ApiError(await response.json().catch(() => ({})));
  return response;
}

/** @param {string} base64 A `bytes` field from a JSON response. */
export function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
}
