import { timestampMs } from "@bufbuild/protobuf/wkt";
import { base64Decode } from "@bufbuild/protobuf/wire";
import { Code } from "@connectrpc/connect";

import type { Guest } from "../gen/teban/gateway/v1/player_pb.js";
import { TebanError } from "./error.js";

/** A token, or a function that gives a fresh one. The function is called at first use, and when a token has expired. */
export type Token = string | (() => string | Promise<string>);

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

/** Keeps a client's token fresh. */
export class Credentials {
  readonly #source: Token | undefined;
  readonly #renewGuest: () => Promise<Guest | undefined>;
  readonly #onGuestToken: ((token: string) => void) | undefined;
  #token: string | undefined;
  #fetching: Promise<string> | undefined;
  #renewTime = Infinity;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    source: Token | undefined,
    renewGuest: () => Promise<Guest | undefined>,
    onGuestToken?: (token: string) => void,
  ) {
    this.#source = source;
    this.#renewGuest = renewGuest;
    this.#onGuestToken = onGuestToken;
    if (typeof source !== "string") return;
    this.#token = validated(source);
    // A saved token may be near its end, so it is renewed at first use.
    if (isGuestToken(this.#token)) this.#renewTime = 0;
  }

  async current(): Promise<string | undefined> {
    // Timers stand still while a computer sleeps.
    if (Date.now() >= this.#renewTime) void this.#renew();
    const source = this.#source;
    if (this.#token !== undefined || typeof source !== "function") return this.#token;
    this.#fetching ??= (async () => (this.#token = validated(await source())))().finally(() => (this.#fetching = undefined));
    return this.#fetching;
  }

  /** Forgets a token that has expired, and says whether another can be had. */
  discard(expired: string | undefined): boolean {
    if (this.#token !== expired) return true;
    if (typeof this.#source !== "function") return false;
    this.#token = undefined;
    return true;
  }

  useGuest(guest: Guest): void {
    this.#token = validated(guest.token);
    const lifetime = guest.expireTime ? timestampMs(guest.expireTime) - Date.now() : 0;
    // Renewing daily also covers a local clock that is wrong.
    this.#renewAfter(lifetime > 0 ? Math.min(lifetime / 2, DAY_MS) : DAY_MS);
    this.#onGuestToken?.(this.#token);
  }

  async #renew(): Promise<void> {
    this.#renewAfter(MINUTE_MS);
    try {
      const guest = await this.#renewGuest();
      if (guest) this.useGuest(guest);
    } catch {
      // The old token still serves until the next attempt.
    }
  }

  #renewAfter(delayMs: number): void {
    this.#renewTime = Date.now() + delayMs;
    clearTimeout(this.#timer);
    this.#timer = Credentials.#startTimer(new WeakRef(this), delayMs);
  }

  /** The timer keeps neither an unused client in memory, nor Node running. */
  static #startTimer(owner: WeakRef<Credentials>, delayMs: number) {
    const timer = setTimeout(() => {
      const credentials = owner.deref();
      if (credentials) void credentials.#renew();
    }, delayMs);
    if (typeof timer === "object") timer.unref();
    return timer;
  }
}

function validated(token: string): string {
  if (typeof token === "string" && /^[!-~]+$/.test(token.trim())) return token.trim();
  throw new TebanError(Code.Unauthenticated, "TOKEN_INVALID", "a token must be a string of printable ASCII, with no space");
}

function isGuestToken(token: string): boolean {
  try {
    const claims = JSON.parse(new TextDecoder().decode(base64Decode(token.split(".")[1]))) as { teban_guest?: unknown };
    return claims.teban_guest === true;
  } catch {
    return false;
  }
}
