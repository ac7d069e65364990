// When a call is tried again, and for how long.

import type { DescMessage, DescMethodServerStreaming, DescMethodUnary, MessageShape } from "@bufbuild/protobuf";
import { Code, type Transport } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";

import { PlayerService } from "../gen/teban/gateway/v1/player_pb.js";
import { TebanError, cancelled, fromTransport, noAnswer } from "./error.js";
import { prepare } from "./request.js";
import { Credentials, type Token } from "./token.js";

/** The settings of a client. */
export interface ClientOptions {
  /** Without a token, a client can only create guests. */
  token?: Token;
  /** Gets each new token of a guest. Save it, and pass it as `token` to come back as the same guest. */
  onGuestToken?: (token: string) => void;
  /** How long one attempt may take: 10 s by default. Imports, exports and simulations get twelve times as long. */
  timeoutMs?: number;
  /** How long a failing call or a broken stream is retried: 30 s by default. It may be `Infinity`. */
  retryWindowMs?: number;
  /** How long a stream may be silent before it is resumed: 25 s by default. Heartbeats come every 10 s. */
  heartbeatTimeoutMs?: number;
  /** Replaces the global `fetch`. */
  fetch?: typeof fetch;
}

/** The settings of one call. */
export interface CallOptions {
  /** Cancels the call, which then fails with `CANCELLED`. */
  signal?: AbortSignal;
}

/** An address that accepts connections but has never answered is probably the wrong one. */
const FIRST_RETRY_WINDOW_MS = 5_000;
const MIN_BACKOFF_MS = 25;
/** It is short, since a player's clock may run during a pause once an outage has ended. */
const MAX_BACKOFF_MS = 500;
/** Prevents a busy loop if a stream keeps breaking as soon as it opens. */
const RECONNECT_DELAY_MS = 200;
/** A longer timer would fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export class Connection {
  readonly url: string;
  readonly credentials: Credentials;
  readonly #transport: Transport;
  readonly #timeoutMs: number;
  readonly #retryWindowMs: number;
  readonly #heartbeatTimeoutMs: number;
  #hasAnswered = false;

  constructor(url: string, options: ClientOptions) {
    this.url = baseUrl(url);
    // Unlike JSON, the binary format keeps the fields and enum values of a newer gateway.
    this.#transport = createConnectTransport({ baseUrl: this.url, useBinaryFormat: true, fetch: options.fetch });
    this.#timeoutMs = options.timeoutMs ?? 10_000;
    this.#retryWindowMs = options.retryWindowMs ?? 30_000;
    this.#heartbeatTimeoutMs = options.heartbeatTimeoutMs ?? 25_000;
    const { renewGuest } = PlayerService.method;
    const renewal = prepare(renewGuest.input, {});
    this.credentials = new Credentials(
      options.token,
      async () => (await this.call(renewGuest, renewal)).guest,
      options.onGuestToken,
    );
  }

  call<I extends DescMessage, O extends DescMessage>(
    method: DescMethodUnary<I, O>,
    request: MessageShape<I>,
    signal?: AbortSignal,
    timeoutFactor = 1,
  ): Promise<MessageShape<O>> {
    const timeoutMs = Math.min(Math.ceil(this.#timeoutMs * timeoutFactor), MAX_TIMER_MS);
    return this.#retry(signal, async (token) => {
      const attempt = new AbortController();
      const send = () => this.#transport.unary(method, attempt.signal, timeoutMs, headers(token), request);
      return (await this.#within(timeoutMs, attempt, signal, send)).message;
    });
  }

  /** Reads a stream. If it breaks and `resumes`, it is opened again with `request`, which the reader keeps up to date. */
  async *stream<I extends DescMessage, O extends DescMessage>(
    method: DescMethodServerStreaming<I, O>,
    request: MessageShape<I>,
    { signal, resumes }: CallOptions & { resumes: boolean },
  ): AsyncGenerator<MessageShape<O>, void> {
    for (;;) {
      // A gateway sends a first message at once, so a stream counts as open only with one.
      const { attempt, messages, first, token } = await this.#retry(signal, (token) => {
        const attempt = new AbortController();
        return this.#within(this.#timeoutMs, attempt, signal, async () => {
          const response = await this.#transport.stream(method, attempt.signal, undefined, headers(token), only(request));
          const messages = response.message[Symbol.asyncIterator]();
          return { attempt, messages, first: await messages.next(), token };
        });
      });
      try {
        for (let next = first; !next.done;) {
          yield next.value;
          next = await this.#within(this.#heartbeatTimeoutMs, attempt, signal, () => messages.next());
        }
        return;
      } catch (error) {
        if (!resumes || !(error instanceof TebanError)) throw error;
        if (!error.isTransient && !this.#hasOtherToken(error, token)) throw error;
        await sleep((error.retryDelayMs ?? 0) + RECONNECT_DELAY_MS * (0.5 + Math.random()), signal);
      } finally {
        attempt.abort();
      }
    }
  }

  async #retry<T>(signal: AbortSignal | undefined, attempt: (token: string | undefined) => Promise<T>): Promise<T> {
    const began = performance.now();
    let hasConnected = false;
    let hasRefreshed = false;
    for (let backoff = MIN_BACKOFF_MS; ; backoff = Math.min(2 * backoff, MAX_BACKOFF_MS)) {
      const token = await this.credentials.current();
      try {
        return await attempt(token);
      } catch (error) {
        if (!(error instanceof TebanError)) throw error;
        // A fresh token that has expired too would never end.
        hasRefreshed = !hasRefreshed && this.#hasOtherToken(error, token);
        if (hasRefreshed) continue;
        if (!error.isTransient) throw error;
        hasConnected ||= error.reason !== "UNREACHABLE";
        const firstWindow = hasConnected ? Math.min(this.#retryWindowMs, FIRST_RETRY_WINDOW_MS) : 0;
        const window = this.#hasAnswered ? this.#retryWindowMs : firstWindow;
        // The backoff is added, so that callers refused together do not retry together.
        const pause = (error.retryDelayMs ?? 0) + backoff * (1 + Math.random());
        if (performance.now() + pause >= began + window) throw error;
        await sleep(pause, signal);
      }
    }
  }

  #hasOtherToken(error: TebanError, token: string | undefined): boolean {
    return error.reason === "TOKEN_EXPIRED" && this.credentials.discard(token);
  }

  /** Waits for one answer, and aborts the attempt if it is late or the caller cancels. */
  async #within<T>(
    limitMs: number,
    attempt: AbortController,
    signal: AbortSignal | undefined,
    answer: () => Promise<T>,
  ): Promise<T> {
    if (signal?.aborted) throw cancelled(signal);
    const abort = () => attempt.abort();
    const timer = setTimeout(abort, Math.min(limitMs, MAX_TIMER_MS));
    signal?.addEventListener("abort", abort);
    try {
      const value = await answer();
      this.#hasAnswered = true;
      return value;
    } catch (thrown) {
      if (signal?.aborted) throw cancelled(signal);
      if (attempt.signal.aborted) throw noAnswer(Code.DeadlineExceeded, this.url, `nothing came for ${limitMs} ms`);
      const error = fromTransport(thrown, this.url);
      this.#hasAnswered ||= !["UNREACHABLE", "NO_ANSWER"].includes(error.reason);
      throw error;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}

function baseUrl(text: string): string {
  try {
    const url = new URL(text.includes("://") ? text.trim() : `http://${text.trim()}`);
    if (["http:", "https:"].includes(url.protocol)) return (url.origin + url.pathname).replace(/\/+$/, "");
  } catch {
    // The same error follows.
  }
  const message = `${JSON.stringify(text)} is not a gateway's address; expected http://HOST:PORT or https://HOST:PORT`;
  throw new TebanError(Code.InvalidArgument, "INVALID_URL", message);
}

function headers(token: string | undefined): Record<string, string> {
  return token === undefined ? {} : { authorization: `Bearer ${token}` };
}

async function* only<T>(value: T): AsyncGenerator<T> {
  yield value;
}

/** Ends early if the caller cancels, which the next attempt then reports. */
function sleep(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : Math.min(ms, MAX_TIMER_MS));
    signal?.addEventListener("abort", wake);
  });
}
