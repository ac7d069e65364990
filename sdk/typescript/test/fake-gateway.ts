// A gateway whose answers each test writes.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { TestContext } from "node:test";

import { type Code, ConnectError, type HandlerContext, type ServiceImpl } from "@connectrpc/connect";
import { connectNodeAdapter } from "@connectrpc/connect-node";
import { api, durationFromMs } from "teban";

import { ErrorInfoSchema, RetryInfoSchema } from "../src/gen/google/rpc/error_details_pb.js";

type Script = Partial<
  ServiceImpl<typeof api.MatchService> &
    ServiceImpl<typeof api.PlayerService> &
    ServiceImpl<typeof api.FeedService> &
    ServiceImpl<typeof api.SimulationService>
>;

export async function fakeGateway(context: TestContext, script: Script) {
  const services = [api.MatchService, api.PlayerService, api.FeedService, api.SimulationService];
  const server = createServer(
    connectNodeAdapter({ routes: (router) => services.forEach((service) => router.service(service, script)) }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => void server.close().closeAllConnections();
  context.after(close);
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close,
    cutConnections: () => server.closeAllConnections(),
  };
}

export function refusal(code: Code, reason: string, retryDelayMs?: number): ConnectError {
  const info = { desc: ErrorInfoSchema, value: { reason, domain: "teban", metadata: { version: "7" } } };
  const retry =
    retryDelayMs === undefined ? [] : [{ desc: RetryInfoSchema, value: { retryDelay: durationFromMs(retryDelayMs) } }];
  return new ConnectError(`refused as ${reason}`, code, undefined, [info, ...retry]);
}

export const tokenOf = ({ requestHeader }: HandlerContext) => requestHeader.get("authorization")?.replace("Bearer ", "");

/** Says nothing until the caller goes away. */
export async function hang({ signal }: HandlerContext): Promise<never> {
  if (!signal.aborted) await once(signal, "abort");
  throw signal.reason;
}

export async function collect<T>(stream: AsyncIterable<T>): Promise<T[]> {
  const items = [];
  for await (const item of stream) items.push(item);
  return items;
}
