// The public API, over the Connect protocol with JSON.

import { byId, pause, sentence } from "./dom.js";

const PATIENCE_MS = 60_000;
const ATTEMPT_MS = 20_000;
/** A stream has a heartbeat every 10 s. */
const SILENCE_MS = 25_000;
const END_OF_STREAM = 2;

export const credentials = { token: "" };

export class ApiError extends Error {
  /** @param {{code?: string, message?: string, details?: {type: string, debug?: any}[]}} error */
  constructor({ code = "unavailable", message = "the server is out of reach", details = [] }) {
    super(message);
    const debug = (/** @type {string} */ name) => details.find((it) => it.type === `google.rpc.${name}`)?.debug;
    this.code = code;
    /** @type {string} */
    this.reason = debug("ErrorInfo")?.reason ?? "";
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
 * Makes a call, and repeats it while the server is away or busy.
 * @param {string} method Such as "MatchService/GetMatch".
 * @param {object} request
 * @param {AbortSignal} [left] Once it aborts, the call is not repeated and its answer is dropped.
 * @returns {Promise<any>}
 */
export async function call(method, request = {}, left) {
  const end = performance.now() + PATIENCE_MS;
  for (;;) {
    try {
      const signal = AbortSignal.timeout(ATTEMPT_MS);
      const answer = await (await post(method, "application/json", JSON.stringify(request), signal)).json();
      left?.throwIfAborted();
      return answer;
    } catch (error) {
      left?.throwIfAborted();
      await recover(error, performance.now() < end);
      left?.throwIfAborted();
    }
  }
}

/**
 * Waits if waiting may cure an error, and otherwise throws it.
 * @param {unknown} thrown
 */
export async function recover(thrown, isPatient = true) {
  const error = thrown instanceof ApiError ? thrown : new ApiError({});
  if (!error.waitMs || !isPatient) throw error;
  Object.assign(byId("connection"), { textContent: `${sentence(error.message)}. Trying again…`, hidden: !error.isOutage });
  await pause(error.waitMs * (1 + Math.random()));
}

/**
 * The messages of a server stream.
 * @param {string} method
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<any>}
 */
export async function* stream(method, request, signal) {
  const message = new TextEncoder().encode(JSON.stringify(request));
  const prefix = new DataView(new ArrayBuffer(5));
  prefix.setUint32(1, message.length);
  const own = new AbortController();
  const stop = () => own.abort();
  let silence = setTimeout(stop, SILENCE_MS);
  try {
    const body = new Blob([prefix, message]);
    const response = await post(method, "application/connect+json", body, AbortSignal.any([signal, own.signal]));
    for await (const { flags, json } of frames(response)) {
      clearTimeout(silence);
      silence = setTimeout(stop, SILENCE_MS);
      if (flags & END_OF_STREAM) {
        if (json.error) throw new ApiError(json.error);
        return;
      }
      yield json;
    }
    throw new ApiError({});
  } finally {
    clearTimeout(silence);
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
  // A proxy's own error is no JSON.
  if (!response.ok) throw new ApiError(await response.json().catch(() => ({})));
  byId("connection").hidden = true;
  return response;
}

/** @param {string} base64 A field of bytes, as JSON has it. */
export function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (it) => it.charCodeAt(0));
}
