// The page's types. Those of the API derive from the protos, through the files that .ci/lint-js generates.

import type * as game from "../.ci/generated/teban/game/v1/game_pb.js";
import type * as analysis from "../.ci/generated/teban/game/v1/analysis_pb.js";
import type * as match from "../.ci/generated/teban/gateway/v1/match_pb.js";
import type { PlayerService } from "../.ci/generated/teban/gateway/v1/player_pb.js";
import type { SimulationService } from "../.ci/generated/teban/gateway/v1/simulation_pb.js";
import type * as log from "../.ci/generated/teban/log/v1/event_pb.js";
import type * as skills from "../.ci/generated/teban/skills/v1/report_pb.js";
import type { DescMessage, MessageJsonType, MessageShape } from "../.ci/node_modules/@bufbuild/protobuf";

type Methods<Name extends string, Service extends { method: object }> = {
  [Key in keyof Service["method"] & string as `${Name}/${Capitalize<Key>}`]: Service["method"][Key];
};
type Api = Methods<"MatchService", typeof match.MatchService> &
  Methods<"PlayerService", typeof PlayerService> &
  Methods<"SimulationService", typeof SimulationService>;
type MethodOfKind<Kind> = { [Name in keyof Api]: Api[Name] extends { methodKind: Kind } ? Name : never }[keyof Api];

export type UnaryMethod = MethodOfKind<"unary">;
export type StreamMethod = MethodOfKind<"server_streaming">;
export type RequestOf<Method extends keyof Api> = Sent<MessageJsonType<Api[Method]["input"]>>;
export type ResponseOf<Method extends keyof Api> = JsonOf<Api[Method]["output"]>;

/** A request's JSON. Any object may stand for a `Struct`, the only type with arbitrary keys. */
type Sent<Json> = Json extends object ? (string extends keyof Json ? object : { [Key in keyof Json]: Sent<Json[Key]> }) : Json;

/**
 * A response's JSON. The generated JSON types make every field optional, but the gateway writes default values too.
 * So a field is required here if it is required in `Message`, the generated type of the decoded message.
 * A `Struct` is `any`, because each game defines its contents. The page takes every `double` to be finite.
 */
type Received<Json, Message> = Json extends (infer Item)[]
  ? Received<Item, Message extends (infer Decoded)[] ? Decoded : never>[]
  : string extends keyof Json
    ? any
    : Json extends object
      ? { [Key in keyof Json as Key extends Present<Message> ? Key : never]-?: Field<Json, Message, Key> } & {
          [Key in keyof Json as Key extends Present<Message> ? never : Key]?: Field<Json, Message, Key>;
        }
      : Message extends number
        ? Exclude<Json, "NaN" | `${"" | "-"}Infinity`>
        : Json;
type JsonOf<Schema extends DescMessage> = Received<MessageJsonType<Schema>, MessageShape<Schema>>;
type Field<Json, Message, Key extends keyof Json> = Received<
  NonNullable<Json[Key]>,
  Key extends keyof Message ? NonNullable<Message[Key]> : OneofValue<Message[keyof Message], Key>
>;
type OneofValue<Oneof, Key> = Oneof extends { case: Key; value: infer Value } ? Value : never;
type Present<Message> = {
  [Key in keyof Message & string]: undefined extends Message[Key] ? (`${NameOf<Message>}.${Key}` extends AlwaysSet ? Key : never) : Key;
}[keyof Message & string];
type NameOf<Message> = Message extends { $typeName: infer Name extends string } ? Name : never;

/** The message fields that the gateway always sets, which the protos cannot express. */
type AlwaysSet =
  | `${string}Response.${"guest" | "match" | "player" | "report"}`
  | `${string}.${"ActionAccepted.action" | "Match.createTime" | "MatchCreated.setup"}`;

export type Candidate = JsonOf<typeof analysis.CandidateSchema>;
export type Game = JsonOf<typeof game.GameSchema>;
export type Item = JsonOf<typeof game.ItemSchema>;
export type Section = JsonOf<typeof game.SectionSchema>;
export type Match = JsonOf<typeof match.MatchSchema>;
export type MatchEvent = JsonOf<typeof log.EventSchema>;
export type Report = JsonOf<typeof skills.ReportSchema>;
export type SeatRequest = log.SeatJson;

export type MatchMethod = UnaryMethod extends infer Name ? (Name extends `MatchService/${infer Method}` ? Method : never) : never;

/** Calls MatchService, and adds the id of the match that is open. */
export type MatchCall = <Method extends MatchMethod>(
  method: Method,
  request?: RequestOf<`MatchService/${Method}`>,
) => Promise<ResponseOf<`MatchService/${Method}`>>;

/** Does the same for a write. It also adds a request id, and then reads the match again. */
export type MatchCommand = <Method extends MatchMethod>(method: Method, request?: RequestOf<`MatchService/${Method}`>) => Promise<void>;

export interface Move {
  version: number;
  seat: number;
  text: string;
  effects: any;
}

/** What a board shows. */
export interface BoardState {
  match: Match;
  /** The moves that led to this position. */
  moves: Move[];
  /** The seat that this player plays next, if the match is active and its latest position is shown. */
  seat: number | undefined;
  canMove: boolean;
  /** The seat whose side of the board is nearest. */
  viewpoint: number;
}

/** What the match screen gives a board. */
export interface BoardContext {
  /** Aborts when the player leaves the screen. */
  signal: AbortSignal;
  act(action: Sent<game.ActionJson>): Promise<void>;
  call: MatchCall;
}

export interface Board {
  element: HTMLElement;
  show(state: BoardState): Promise<void> | void;
}
