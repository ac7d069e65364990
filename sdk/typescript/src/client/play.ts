import { type Event, type Match, MatchStatus } from "../api.js";
import type { Client } from "./client.js";
import type { CallOptions } from "./connection.js";
import { TebanError } from "./error.js";
import type { Follower } from "./follower.js";

/** One turn of a seat that the caller holds. */
export interface Turn {
  /** The seat to act for. */
  seat: number;
  /** The match, with the position as this seat sees it. */
  match: Match;
  /** The legal actions, in canonical text. */
  legal: string[];
  /** It aborts when the turn ends, the match is paused or `play` ends. A later answer is dropped. */
  signal: AbortSignal;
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
  follower: Follower,
  player: Player,
  signal?: AbortSignal,
): Promise<Match> {
  const playerId = await client.playerId({ signal });
  const isOwn = (seat: number) => follower.seats[seat]?.playerId === playerId && !follower.seats[seat].botLevel;

  /** Gives the version after the action, or nothing if the turn is over. */
  async function takeTurn(seat: number): Promise<number | undefined> {
    const { actions, version } = await client.listLegalActions({ matchId, seat }, { signal });
    const { match } = await client.getMatch({ matchId, seat }, { signal });
    if (actions.length === 0 || !isToMove(match, seat)) return undefined;
    const turn = { seat, match, legal: actions.map((action) => action.text) };
    const endsIt = (event: Event) => event.version > version && (!isOwn(seat) || endsTurn(event, seat));
    const answer = await ask(player, turn, follower, endsIt);
    // Unlike `expectedVersion`, this guard outlasts an offer, or another seat's simultaneous move.
    return answer && unlessTooLate(client.submitAction({ matchId, seat, action: answer, turnVersion: version }, { signal }));
  }

  for (let event = await follower.reach(1); event;) {
    const invitedSeat = follower.seats.findIndex((held) => held.playerId === playerId && held.invited);
    const seat = event.seatsToMove.find(isOwn);
    let written: number | undefined;
    if (event.status === MatchStatus.OPEN && invitedSeat >= 0) {
      written = await unlessTooLate(client.joinMatch({ matchId, seat: invitedSeat }, { signal }));
    } else if (event.status === MatchStatus.ACTIVE && seat !== undefined) {
      written = await takeTurn(seat);
    }
    event = await follower.reach(Math.max(event.version + 1, written ?? 0));
  }
  return (await client.getMatch({ matchId }, { signal })).match;
}

/** Goes on reading events while the player thinks. It gives nothing if one of them ends the turn first. */
async function ask(player: Player, turn: Omit<Turn, "signal">, follower: Follower, endsIt: (event: Event) => boolean) {
  const ended = new AbortController();
  try {
    const answer = Promise.resolve(player({ ...turn, signal: ended.signal })).then((text) => ({ text }));
    for (;;) {
      const action = await Promise.race([answer, follower.ready()]);
      if (action) return action;
      const events = await follower.read();
      if (!events || events.some(endsIt)) return undefined;
    }
  } finally {
    ended.abort();
  }
}

function isToMove({ status, seatsToMove }: Event | Match, seat: number): boolean {
  return status === MatchStatus.ACTIVE && seatsToMove.includes(seat);
}

function endsTurn(event: Event, seat: number): boolean {
  const { kind } = event;
  const hasActed = kind.case === "actionAccepted" && kind.value.seat === seat;
  return hasActed || kind.case === "takenBack" || kind.case === "positionSet" || !isToMove(event, seat);
}

async function unlessTooLate(write: Promise<{ version: number }>): Promise<number | undefined> {
  try {
    return (await write).version;
  } catch (error) {
    if (error instanceof TebanError && TOO_LATE.includes(error.reason)) return undefined;
    throw error;
  }
}
