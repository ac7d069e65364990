// The parts of the API's messages that the page reads, and what a board is.

export interface Game {
  id: string;
  title: string;
  variants: { id: string; title: string; seats: string[] }[];
  options: { name: string; description: string; choices: string[] }[];
  recordFormats: string[];
  abilities?: { analysis: boolean; botLevels: number };
}

export interface Match {
  matchId: string;
  version: number;
  game: string;
  variant: string;
  seats: { playerId: string; invited: boolean; botLevel: number }[];
  status: string;
  origin: string;
  outcome?: { reason: string; winners: number[] };
  scores: number[];
  record?: { playerNames: string[] };
  position?: { text: string; diagram: string; detail?: any };
  seatsToMove: number[];
  withdrawnSeats: number[];
  timeControl?: { byoyomi?: string; daysPerMove: number; lagAllowance?: string };
  clocks?: { seats: { main?: string; periods: number; elapsed?: string }[]; elapsed?: string };
  offer?: { kind: string; seat: number; awaitedSeats: number[]; toVersion: number };
  allowDraws: boolean;
  invitationCode: string;
  createTime: string;
  rematchOf: string;
}

export interface MatchEvent {
  version: number;
  actionAccepted?: { seat: number; action: { text: string }; effects?: any };
  takenBack?: { toVersion: number };
}

export interface Move {
  version: number;
  seat: number;
  text: string;
  effects: any;
}

/** What a board shows. */
export interface Scene {
  match: Match;
  /** The moves that led to it. */
  moves: Move[];
  /** The seat that this player plays next, if the match is under way and shown as it is now. */
  seat: number | undefined;
  canMove: boolean;
  /** The seat whose side of the board is nearest. */
  viewpoint: number;
}

/** What a board may do. */
export interface Table {
  /** Aborts when the match is left. */
  signal: AbortSignal;
  act(action: { text: string } | { detail: object }): Promise<void>;
  ask(method: "CheckAction" | "ListLegalActions" | "ExportMatch", request?: object): Promise<any>;
}

export interface Board {
  element: HTMLElement;
  show(scene: Scene): Promise<void> | void;
}

/** A call of MatchService about the match that is open. */
export type Call = (method: string, request?: object) => Promise<any>;
