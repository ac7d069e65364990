import { type Event, type Match, MatchStatus } from "../api.js";
import type { Client } from "./client.js";
import type { CallOptions } from "./connection.js";
import { TebanError } from "./error.js";

/** One turn of a seat that the caller holds. */
export interface Turn {
  /** The seat to act for. */
  seat: number;
  /** The match, with the position as this seat sees it. */
  match: Match;
  /** The legal actions, in canonical text. */
  legal: string[];
}

/** Chooses an action's text. */
export type Player = (turn: Turn) => string | Promise<string>;

/** The settings of `Client.play`. */
export interface PlayOptions extends CallOptions {
  /** Gets each event of the match once, in order. */
  onEvent?: (event: Event) => void | Promise<void>;
}

/** The turn ended while the player thought. A later event says what to do next. */
const TOO_LATE = ["TURN_ENDED", "GAME_OVER", "MATCH_PAUSED", "MATCH_NOT_STARTED", "ALREADY_WITHDRAWN"];

export async function play(
  client: Client,
  matchId: string,
  pages: AsyncIterable<Event[]>,
  player: Player,
  { signal, onEvent }: PlayOptions,
): Promise<Match> {
  const playerId = await client.playerId({ signal });
  let ownSeats: number[] = [];
  let playedVersion = 0;

  for await (const events of pages) {
    for (const event of events) {
      const { value } = event.kind;
      if (value && "seats" in value) {
        ownSeats = value.seats.flatMap((held, seat) => (held.playerId === playerId && !held.botLevel ? [seat] : []));
      }
      await onEvent?.(event);
    }
    const { version, status, seatsToMove } = events[events.length - 1];
    const seat = seatsToMove.find((seat) => ownSeats.includes(seat));
    if (seat === undefined || status !== MatchStatus.ACTIVE || version < playedVersion) continue;
    playedVersion = (await takeTurn(client, matchId, seat, player, signal)) ?? playedVersion;
  }
  return (await client.getMatch({ matchId }, { signal })).match;
}

/** Gives the version after the action, or nothing if the turn is over. */
async function takeTurn(client: Client, matchId: string, seat: number, player: Player, signal?: AbortSignal) {
  const { actions, version } = await client.listLegalActions({ matchId, seat }, { signal });
  const { match } = await client.getMatch({ matchId, seat }, { signal });
  if (actions.length === 0 || match.status !== MatchStatus.ACTIVE || !match.seatsToMove.includes(seat)) return undefined;
  const text = await player({ seat, match, legal: actions.map((action) => action.text) });
  try {
    // Unlike `expectedVersion`, this guard outlasts an offer, or another seat's simultaneous move.
    return (await client.submitAction({ matchId, seat, action: { text }, turnVersion: version }, { signal })).version;
  } catch (error) {
    if (error instanceof TebanError && TOO_LATE.includes(error.reason)) return undefined;
    throw error;
  }
}
