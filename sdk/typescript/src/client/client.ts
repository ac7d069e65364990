import type {
  DescMessage,
  DescMethodServerStreaming,
  DescMethodUnary,
  MessageInitShape,
  MessageShape,
} from "@bufbuild/protobuf";
import type { Timestamp } from "@bufbuild/protobuf/wkt";
import { Code } from "@connectrpc/connect";

import * as api from "../api.js";
import { clockOffset, rememberOffset } from "./clock.js";
import { type CallOptions, type ClientOptions, Connection } from "./connection.js";
import { TebanError } from "./error.js";
import { Follower } from "./follower.js";
import { type PlayOptions, type Player, play } from "./play.js";
import { prepare } from "./request.js";
import * as streams from "./streams.js";

const matches = api.MatchService.method;
const players = api.PlayerService.method;
const feed = api.FeedService.method;
const simulation = api.SimulationService.method;

/** How many times the usual timeout a slow call gets. */
const SLOW = 12;

/** A unary call's response. Protobuf makes every message field optional, but a gateway always sets `match`. */
type Response<T> = "match" extends keyof T ? T & { match: api.Match } : T;

/**
 * Calls a gateway. It fills in request ids, retries what may be retried, resumes streams and refreshes tokens.
 * Every call fails with a `TebanError`.
 *
 * ```ts
 * const client = await Client.guest("http://127.0.0.1:7700");
 * const seats = [{ playerId: await client.playerId() }, { botLevel: 1 }];
 * const { match } = await client.createMatch({ game: "shogi", seats });
 * const { outcome } = await client.play(match.matchId, ({ legal }) => legal[0]);
 * ```
 */
export class Client {
  readonly #connection: Connection;
  #playerId: string | undefined;

  /** `url` is `http://HOST:PORT`, `https://HOST:PORT` or just `HOST:PORT`. The client connects on first use. */
  constructor(url: string, options: ClientOptions = {}) {
    this.#connection = new Connection(url, options);
  }

  /** Creates a guest, and a client that calls as that guest and renews its token. */
  static async guest(url: string, options: Omit<ClientOptions, "token"> & CallOptions = {}): Promise<Client> {
    const client = new Client(url, { ...options, token: undefined });
    const { guest } = await client.createGuest({}, options);
    if (!guest) throw new TebanError(Code.Unknown, "UNEXPECTED_ANSWER", `${url} created no guest`);
    client.#connection.credentials.useGuest(guest);
    client.#playerId = guest.playerId;
    return client;
  }

  /** The caller's player id. */
  async playerId(options?: CallOptions): Promise<string> {
    return (this.#playerId ??= (await this.getPlayers({}, options)).players[0].playerId);
  }

  /** Accepts an invitation, asks `player` for an action at each of the caller's turns, and returns the match once it has ended. */
  async play(matchId: string, player: Player, options: PlayOptions = {}): Promise<api.Match> {
    const done = new AbortController();
    const signal = AbortSignal.any(options.signal ? [done.signal, options.signal] : [done.signal]);
    const pages = streams.watchMatch(this.#connection, prepare(api.WatchMatchRequestSchema, { matchId }), signal);
    try {
      return await play(this, matchId, new Follower(pages, options.onEvent), player, options.signal);
    } finally {
      // A read that still waits must fail before the stream can be closed.
      done.abort();
      void pages.return();
    }
  }

  /** Waits for opponents, and returns the match with them. To stop seeking, abort the `signal`. */
  async findMatch(request: MessageInitShape<typeof api.FindMatchRequestSchema>, options?: CallOptions): Promise<api.Match> {
    return streams.findMatch(this.#connection, prepare(api.FindMatchRequestSchema, request), options?.signal);
  }

  /** Follows a match's events, stored and then live, each once and in order, until it ends. */
  async *watchMatch(request: MessageInitShape<typeof api.WatchMatchRequestSchema>, options?: CallOptions) {
    const prepared = prepare(api.WatchMatchRequestSchema, request);
    for await (const events of streams.watchMatch(this.#connection, prepared, options?.signal)) yield* events;
  }

  /** Follows all of a player's matches. Each page has the cursor that resumes after it. */
  watchPlayer(request: MessageInitShape<typeof api.WatchPlayerRequestSchema> = {}, options?: CallOptions) {
    return streams.watchPlayer(this.#connection, prepare(api.WatchPlayerRequestSchema, request), options?.signal);
  }

  /** Reads the whole log in commit order. Each page has the cursor that resumes after it. */
  readFeed(request: MessageInitShape<typeof api.ReadFeedRequestSchema> = {}, options?: CallOptions) {
    return streams.readFeed(this.#connection, prepare(api.ReadFeedRequestSchema, request), options?.signal);
  }

  /** Lists the games, with their variants and options. */
  readonly listGames = this.#unary(matches.listGames);
  /** Creates a match. */
  readonly createMatch = this.#unary(matches.createMatch);
  /** Submits an action, and returns once it is stored. Set `turnVersion` or `expectedVersion`, as `play` does. */
  readonly submitAction = this.#unary(matches.submitAction);
  /** Judges an action without storing it. */
  readonly checkAction = this.#unary(matches.checkAction);
  /** Reads a match as it is now, or as it was at a version. */
  readonly getMatch = this.#unary(matches.getMatch);
  /** Reads one page of matches, newest first. */
  readonly listMatches = this.#unary(matches.listMatches);
  /** Lists actions that would be accepted. */
  readonly listLegalActions = this.#unary(matches.listLegalActions);
  /** Creates a match that continues from a version of another. */
  readonly forkMatch = this.#unary(matches.forkMatch);
  /** Proposes or joins the rematch of a finished match. */
  readonly rematch = this.#unary(matches.rematch);
  /** Takes a seat. */
  readonly joinMatch = this.#unary(matches.joinMatch);
  /** Turns down a seat, which aborts the match. */
  readonly declineInvitation = this.#unary(matches.declineInvitation);
  /** Gives up a seat before the first move. */
  readonly leaveMatch = this.#unary(matches.leaveMatch);
  /** Ends a match with no result. */
  readonly abortMatch = this.#unary(matches.abortMatch);
  /** Withdraws a seat from the game. */
  readonly resign = this.#unary(matches.resign);
  /** Has a bot play a seat, or takes the seat back. */
  readonly seatBot = this.#unary(matches.seatBot);
  /** Proposes a draw. */
  readonly offerDraw = this.#unary(matches.offerDraw);
  /** Proposes to take moves back. */
  readonly requestTakeback = this.#unary(matches.requestTakeback);
  /** Accepts, declines or withdraws the open offer. */
  readonly answerOffer = this.#unary(matches.answerOffer);
  /** Stops play and the clocks, as a host. */
  readonly pauseMatch = this.#unary(matches.pauseMatch);
  /** Resumes a paused match, as a host. */
  readonly resumeMatch = this.#unary(matches.resumeMatch);
  /** Gives a seat more time, as a host. */
  readonly addTime = this.#unary(matches.addTime);
  /** Ends a match with a given result, as a host. */
  readonly adjudicateMatch = this.#unary(matches.adjudicateMatch);
  /** Stores each game of a record file as a finished match: all of them, or none. */
  readonly importMatch = this.#unary(matches.importMatch, SLOW);
  /** Writes a match as a record file. */
  readonly exportMatch = this.#unary(matches.exportMatch, SLOW);
  /** Reads a match's moves as a tree, with the comments and variations of its imported file. */
  readonly getRecord = this.#unary(matches.getRecord, SLOW);
  /** Shows where actions lead from a version of a match, and stores nothing. */
  readonly viewLine = this.#unary(matches.viewLine, SLOW);
  /** Creates a guest and returns its token. To play as a guest, use `Client.guest`. */
  readonly createGuest = this.#unary(players.createGuest);
  /** Gives the calling guest a fresh token. A guest's client does this by itself. */
  readonly renewGuest = this.#unary(players.renewGuest);
  /** Sets or erases a display name. */
  readonly setDisplayName = this.#unary(players.setDisplayName);
  /** Looks display names up. */
  readonly getPlayers = this.#unary(players.getPlayers);
  /** Reads one page of a game's rated players, best first. */
  readonly getLeaderboard = this.#unary(players.getLeaderboard);
  /** Reads a player's rating and rank at each game. */
  readonly getRatings = this.#unary(players.getRatings);
  /** Bans a player, as a host. */
  readonly banPlayer = this.#unary(players.banPlayer);
  /** Lifts a ban, as a host. */
  readonly unbanPlayer = this.#unary(players.unbanPlayer);
  /** Reads one page of the banned players, as a host. */
  readonly listBans = this.#unary(players.listBans);
  /** Does part of a player's erasure, as a host. Repeat it with its `pseudonym` until `done`. */
  readonly erasePlayer = this.#unary(players.erasePlayer, SLOW);
  /** Reads one page of all that is stored about a player, as a host. */
  readonly exportPlayer = this.#unary(players.exportPlayer, SLOW);
  /** Judges stored matches again, and reports where the result differs from the log. */
  readonly verifyMatches = this.#unary(feed.verifyMatches, SLOW);
  /** Removes one page of old finished matches for good, as a host. */
  readonly expireMatches = this.#unary(feed.expireMatches, SLOW);
  /** Plays random games to their end, for win rates and mean scores. */
  readonly runPlayouts = this.#unary(simulation.runPlayouts, SLOW);
  /** Lists a skill kit's stats, settings and skills. */
  readonly describeKit = this.#unary(simulation.describeKit, SLOW);
  /** Runs a plan or the priority policy on a skill kit. */
  readonly runSkills = this.#unary(simulation.runSkills, SLOW);

  /** Finds the best actions of a position. It streams its progress, and the last message is `done`. */
  readonly analyze = this.#job(simulation.analyze);
  /** Evaluates every move that led to a position. It streams its progress, and the last message is `done`. */
  readonly review = this.#job(simulation.review);
  /** Looks for a mate, and then for shorter ones. It streams its progress, and the last message is `done`. */
  readonly solveMate = this.#job(simulation.solveMate);
  /** Searches for the plan that deals the most damage. It streams its progress, and the last message is `done`. */
  readonly optimizeSkills = this.#job(simulation.optimizeSkills);

  #unary<I extends DescMessage, O extends DescMessage>(method: DescMethodUnary<I, O>, timeoutFactor = 1) {
    return async (request = {} as MessageInitShape<I>, options?: CallOptions) => {
      const response = await this.#connection.call(method, prepare(method.input, request), options?.signal, timeoutFactor);
      // In an expiry's response, `events` is a count.
      const { match, events, serverTime } = response as { match?: api.Match; events?: api.Event[] | bigint; serverTime?: Timestamp };
      rememberOffset([match, ...(Array.isArray(events) ? events : [])], clockOffset(serverTime ?? match?.serverTime));
      return response as Response<MessageShape<O>>;
    };
  }

  #job<I extends DescMessage, O extends DescMessage>(method: DescMethodServerStreaming<I, O>) {
    return (request: MessageInitShape<I>, options?: CallOptions): AsyncGenerator<MessageShape<O>, void> =>
      streams.job(this.#connection, method, prepare(method.input, request), options?.signal);
  }
}
