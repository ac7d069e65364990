// Where each stream resumes, and which of its messages are worth reading.

import { type DescMessage, type DescMethodServerStreaming, type MessageShape, toBinary } from "@bufbuild/protobuf";
import { Code } from "@connectrpc/connect";

import * as api from "../api.js";
import { clockOffset, rememberOffset } from "./clock.js";
import type { Connection } from "./connection.js";
import { TebanError, noAnswer } from "./error.js";

/** The newest event format that this package reads. */
export const EVENT_FORMAT = 2;

type Stream<T> = AsyncGenerator<T, void>;

/** Gives the events of each response that has any. */
export async function* watchMatch(
  connection: Connection,
  request: api.WatchMatchRequest,
  signal?: AbortSignal,
): Stream<api.Event[]> {
  let offset = -Infinity;
  for await (const page of connection.stream(api.MatchService.method.watchMatch, request, { signal, resumes: true })) {
    requireKnownFormat(page.events, EVENT_FORMAT);
    // A page that waited for a slow reader would make the server's clock seem late.
    offset = Math.max(offset, clockOffset(page.serverTime));
    rememberOffset(page.events, offset);
    request.afterVersion = page.events.at(-1)?.version ?? request.afterVersion;
    request.cursor = page.cursor || request.cursor;
    if (page.events.length > 0) yield page.events;
  }
}

export async function* watchPlayer(
  connection: Connection,
  request: api.WatchPlayerRequest,
  signal?: AbortSignal,
): Stream<api.WatchPlayerResponse> {
  let offset = -Infinity;
  for await (const page of connection.stream(api.PlayerService.method.watchPlayer, request, { signal, resumes: true })) {
    const events = page.events.flatMap(({ event }) => event ?? []);
    requireKnownFormat(events, EVENT_FORMAT);
    offset = Math.max(offset, clockOffset(page.serverTime));
    rememberOffset(events, offset);
    request.cursor = page.cursor || request.cursor;
    if (events.length > 0) yield page;
  }
}

export async function* readFeed(
  connection: Connection,
  request: api.ReadFeedRequest,
  signal?: AbortSignal,
): Stream<api.ReadFeedResponse> {
  request.maxFormat ||= EVENT_FORMAT;
  for await (const page of connection.stream(api.FeedService.method.readFeed, request, { signal, resumes: true })) {
    requireKnownFormat(page.events, Math.min(request.maxFormat, EVENT_FORMAT));
    // An empty page moves the cursor if a filter skipped events, or `fromNow` did.
    const isEmpty = page.events.length + page.notices.length + page.keptResults.length === 0;
    if (isEmpty && [request.cursor, ""].includes(page.cursor)) continue;
    request.cursor = page.cursor;
    yield page;
  }
}

export async function findMatch(
  connection: Connection,
  request: api.FindMatchRequest,
  signal?: AbortSignal,
): Promise<api.Match> {
  for await (const { match } of connection.stream(api.MatchService.method.findMatch, request, { signal, resumes: true })) {
    rememberOffset([match], clockOffset(match?.serverTime));
    if (match) return match;
  }
  throw noAnswer(Code.Unavailable, connection.url, "the search ended with no match");
}

/** A simulation's progress, without heartbeats. Its work is lost if the stream breaks, so it is not resumed. */
export async function* job<I extends DescMessage, O extends DescMessage>(
  connection: Connection,
  method: DescMethodServerStreaming<I, O>,
  request: MessageShape<I>,
  signal?: AbortSignal,
): Stream<MessageShape<O>> {
  for await (const message of connection.stream(method, request, { signal, resumes: false })) {
    if (toBinary(method.output, message).length > 0) yield message;
    if ((message as { done?: boolean }).done) return;
  }
  throw noAnswer(Code.Unavailable, connection.url, "the job ended with no result");
}

function requireKnownFormat(events: readonly api.Event[], newest: number): void {
  const event = events.find(({ format }) => format > newest);
  if (!event) return;
  const message = `event ${event.version} of match ${event.matchId} has format ${event.format}; upgrade the teban package to read it`;
  throw new TebanError(Code.FailedPrecondition, "UNREADABLE_EVENT", message);
}
