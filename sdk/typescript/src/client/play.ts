import { type Event, type Match, MatchStatus, type Seat } from "../api.js";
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

/** The match moved on before a write arrived. A later event says what to do next. */
const TOO_LATE = [
  "TURN_ENDED",
  "GAME_OVER",
  "MATCH_PAUSED",
  "MATCH_NOT_STARTED",
  "ALREADY_WITHDRAWN",
  "SEAT_TAKEN",
  "MATCH_FULL",
];

export async function play(
  client: Client,
  matchId: string,
  pages: AsyncIterable<Event[]>,
  player: Player,
  { signal, onEvent }: PlayOptions,
): Promise<Match> {
  const playerId = await client.playerId({ signal });
  let seats: Seat[] = [];
  let playedVersion = 0;

  for await (const events of pages) {
    for (const event of events) {
      const { value } = event.kind;
      if (value && "seats" in value) seats = value.seats;
      await onEvent?.(event);
    }
    const { version, status, seatsToMove } = events[events.length - 1];
    if (version < playedVersion) continue;
    const invitedSeat = seats.findIndex((held) => held.playerId === playerId && held.invited);
    const seat = seatsToMove.find((seat) => seats[seat]?.playerId === playerId && !seats[seat].botLevel);
    if (status === MatchStatus.OPEN && invitedSeat >= 0) {
      playedVersion = (await unlessTooLate(client.joinMatch({ matchId, seat: invitedSeat }, { signal }))) ?? playedVersion;
    } else if (status === MatchStatus.ACTIVE && seat !== undefined) {
      playedVersion = (await takeTurn(client, matchId, seat, player, signal)) ?? playedVersion;
    }
  }
  return (await client.getMatch({ matchId }, { signal })).match;
}

/** Gives the version after the action, or nothing if the turn is over. */
async function takeTurn(client: Client, matchId: string, seat: number, player: Player, signal?: AbortSignal) {
  const { actions, version } = await client.listLegalActions({ matchId, seat }, { signal });
  const { match } = await client.getMatch({ matchId, seat }, { signal });
  if (actions.length === 0 || match.status !== MatchStatus.ACTIVE || !match.seatsToMove.includes(seat)) return undefined;
  const text = await player({ seat, match, legal: actions.map((action) => action.text) });
  // Unlike `expectedVersion`, this guard outlasts an offer, or another seat's simultaneous move.
  return unlessTooLate(client.submitAction({ matchId, seat, action: { text }, turnVersion: version }, { signal }));
}

async function unlessTooLate(write: Promise<{ version: number }>): Promise<number | undefined> {
  try {
    return (await write).version;
  } catch (error) {
    if (error instanceof TebanError && TOO_LATE.includes(error.reason)) return undefined;
    throw error;
  }
}
