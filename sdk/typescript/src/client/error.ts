import { durationMs } from "@bufbuild/protobuf/wkt";
import { Code, ConnectError } from "@connectrpc/connect";

import { ErrorInfoSchema, RetryInfoSchema } from "../gen/google/rpc/error_details_pb.js";

/** A broken connection shows as any of these codes, depending on when it broke. */
const BROKEN = [Code.Unavailable, Code.Unknown, Code.Internal, Code.Canceled];
/** The codes of Node's errors for a connection that was never made. */
const NOT_CONNECTED = /ECONNREFUSED|ENOTFOUND|UNREACH|EAI_AGAIN|CERT|SSL|TLS|SIGNATURE/;

/**
 * Why a call failed.
 *
 * ```ts
 * if (error instanceof TebanError && error.reason === "NOT_YOUR_TURN") wait();
 * ```
 */
export class TebanError extends Error {
  override readonly name = "TebanError";
  /** The gRPC status code. */
  readonly code: Code;
  /**
   * A stable name, such as `NOT_YOUR_TURN`. Besides the gateway's reasons there are `INVALID_URL`, `UNREACHABLE`,
   * `NO_ANSWER`, `UNEXPECTED_ANSWER`, `MALFORMED_MESSAGE`, `UNREADABLE_EVENT` and `CANCELLED`.
   */
  readonly reason: string;
  /** The variable parts of the message, such as the `locations` at fault. */
  readonly metadata: Readonly<Record<string, string>>;
  /** How long to wait before trying again, if the call met a limit that waiting cures. */
  readonly retryDelayMs: number | undefined;

  constructor(
    code: Code,
    reason: string,
    message: string,
    details: { metadata?: Record<string, string>; retryDelayMs?: number; cause?: unknown } = {},
  ) {
    super(message, "cause" in details ? { cause: details.cause } : undefined);
    this.code = code;
    this.reason = reason;
    this.metadata = details.metadata ?? {};
    this.retryDelayMs = details.retryDelayMs;
  }

  /** Whether the same request might succeed later. If it is a write, it may have been stored. */
  get isTransient(): boolean {
    return this.code === Code.Unavailable || this.code === Code.DeadlineExceeded || this.retryDelayMs !== undefined;
  }
}

export function noAnswer(code: Code, url: string, cause: string): TebanError {
  return new TebanError(code, "NO_ANSWER", `no gateway answered at ${url}: ${cause}`);
}

export function cancelled(signal: AbortSignal): TebanError {
  return new TebanError(Code.Canceled, "CANCELLED", "the call was cancelled", { cause: signal.reason });
}

/** Translates what Connect throws. */
export function fromTransport(thrown: unknown, url: string): TebanError {
  const error = ConnectError.from(thrown);
  const info = error.findDetails(ErrorInfoSchema).find(({ domain }) => domain === "teban");
  if (info) {
    const delay = error.findDetails(RetryInfoSchema)[0]?.retryDelay;
    const details = { metadata: info.metadata, retryDelayMs: delay && durationMs(delay) };
    return new TebanError(error.code, info.reason, error.rawMessage, details);
  }
  let root: Error & { code?: unknown } = error;
  while (root.cause instanceof Error) root = root.cause;
  const cause = root === error ? error.rawMessage : root.message || String(root.code);
  if (NOT_CONNECTED.test(String(root.code))) {
    return new TebanError(Code.Unavailable, "UNREACHABLE", `cannot connect to ${url}: ${cause}; is teban running there?`);
  }
  if (error.code === Code.DeadlineExceeded) return noAnswer(error.code, url, cause);
  if (BROKEN.includes(error.code)) {
    // A browser does not say whether the network or the CORS check failed.
    const hint =
      "location" in globalThis && root instanceof TypeError ? "; does TEBAN_CORS_ORIGIN list this page's origin?" : "";
    return noAnswer(Code.Unavailable, url, cause + hint);
  }
  return new TebanError(error.code, "UNEXPECTED_ANSWER", `${url} does not answer as a teban gateway: ${cause}`);
}
