// gRPC over cleartext HTTP/2, with health checks and the secret.

import { createHash, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { type Http2Session, createServer } from "node:http2";
import type { AddressInfo } from "node:net";

import { Code, ConnectError, type HandlerContext, type ServiceImpl } from "@connectrpc/connect";
import { connectNodeAdapter } from "@connectrpc/connect-node";

import { Health, HealthCheckResponse_ServingStatus as Status } from "../gen/grpc/health/v1/health_pb.js";
import { RulesService } from "../gen/teban/rules/v1/rules_pb.js";

/** A batch may hold many whole lines. */
const MAX_REQUEST_BYTES = 128 << 20;
/** How long calls may go on once the server is told to stop. */
const GRACE_MS = 2_500;

/** A rules service that is running. */
export interface RulesServer {
  /** Its address, as `http://HOST:PORT`. */
  url: string;
  port: number;
  /** Lets the calls in flight end, and stops. */
  close(): Promise<void>;
}

export async function listen(
  service: Partial<ServiceImpl<typeof RulesService>>,
  address: string,
  secret?: string,
): Promise<RulesServer> {
  const [, host, port] = /^(?:\[?(.*?)\]?:)?(\d{1,5})$/.exec(address.replace(/^http:\/\//, "")) ?? [];
  if (!port || Number(port) > 65_535)
    throw new Error(`${JSON.stringify(address)} is not an address; expected HOST:PORT, such as 127.0.0.1:7801`);

  const stopping = new AbortController();
  const handler = connectNodeAdapter({
    readMaxBytes: MAX_REQUEST_BYTES,
    routes(router) {
      router.service(RulesService, service, { requestGate: secret ? requireSecret(secret) : undefined });
      router.service(Health, health(once(stopping.signal, "abort")), { readMaxBytes: 16 << 10 });
    },
  });
  const server = createServer({ maxSessionMemory: 512 }, handler);
  const sessions = new Set<Http2Session>();
  server.on("session", (session) => {
    sessions.add(session);
    session.on("close", () => sessions.delete(session));
  });

  try {
    await once(server.listen(Number(port), host || "127.0.0.1"), "listening");
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const why = code === "EADDRINUSE" ? "the port is taken; stop the program that has it, or give another address" : message;
    throw new Error(`cannot listen on ${address}: ${why}`, { cause });
  }
  const bound = server.address() as AddressInfo;
  const reachable = ["0.0.0.0", "::"].includes(bound.address) ? "127.0.0.1" : bound.address;
  return {
    url: `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${bound.port}`,
    port: bound.port,
    async close() {
      stopping.abort();
      const timer = setTimeout(() => sessions.forEach((session) => session.destroy()), GRACE_MS);
      const closed = new Promise((resolve) => server.close(resolve));
      for (const session of sessions) session.close();
      await closed;
      clearTimeout(timer);
    },
  };
}

function requireSecret(secret: string) {
  // Digests have one length, so the comparison takes constant time.
  const digest = (text: string) => createHash("sha256").update(text).digest();
  const expected = digest(`Bearer ${secret}`);
  return ({ requestHeader }: HandlerContext) => {
    if (timingSafeEqual(digest(requestHeader.get("authorization") ?? ""), expected)) return;
    throw new ConnectError("this service needs its secret; set TEBAN_EXTRA_RULES_SECRET to it", Code.Unauthenticated);
  };
}

function health(stopped: Promise<unknown>): ServiceImpl<typeof Health> {
  const isKnown = (service: string) => ["", RulesService.typeName].includes(service);
  const watchers = new Set<() => void>();
  void stopped.then(() => watchers.forEach((wake) => wake()));
  return {
    check({ service }) {
      if (!isKnown(service)) throw new ConnectError("there is no such service", Code.NotFound);
      return { status: Status.SERVING };
    },
    async *watch({ service }, { signal }) {
      yield { status: isKnown(service) ? Status.SERVING : Status.SERVICE_UNKNOWN };
      await new Promise<void>((resolve) => {
        const wake = () => (watchers.delete(wake), resolve());
        watchers.add(wake);
        signal.addEventListener("abort", wake);
        if (signal.aborted) wake();
      });
      yield { status: Status.NOT_SERVING };
    },
  };
}
