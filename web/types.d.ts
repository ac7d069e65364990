// The page's types. Those of the API derive from the protos, through the files that .ci/lint-js generates.

import type * as game from "../.ci/generated/teban/game/v1/game_pb.js";
import type * as analysis from "../.ci/generated/teban/game/v1/analysis_pb.js";
import type * as record from "../.ci/generated/teban/game/v1/record_pb.js";
import type * as match from "../.ci/generated/teban/gateway/v1/match_pb.js";
import type { PlayerService } from "../.ci/generated/teban/gateway/v1/player_pb.js";
import type { SimulationService } from "../.ci/generated/teban/gateway/v1/simulation_pb.js";
import type * as log from "../.ci/generated/teban/log/v1/event_pb.js";
import type * as kit from "../.ci/generated/teban/skills/v1/kit_pb.js";
import type * as skills from "../.ci/generated/teban/skills/v1/report_pb.js";
import type * as search from "../.ci/generated/teban/skills/v1/search_pb.js";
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
  | `${string}Response.${"guest" | "kit" | "match" | "player" | "report" | "tree"}`
  | `${string}.${"ActionAccepted.action" | "Match.createTime" | "MatchCreated.setup" | "ReviewedMove.best" | "ReviewedMove.played"}`;

export type Analysis = JsonOf<typeof analysis.AnalysisSchema>;
export type MateSolution = JsonOf<typeof analysis.MateSolutionSchema>;
export type ReviewedMove = JsonOf<typeof analysis.ReviewedMoveSchema>;
export type RecordTree = JsonOf<typeof record.RecordTreeSchema>;
export type PlayerRating = JsonOf<typeof log.PlayerRatingSchema>;
export type Kit = JsonOf<typeof kit.KitDescriptionSchema>;
export type KitValue = JsonOf<typeof kit.KitValueSchema>;
export type Optimization = JsonOf<typeof search.OptimizationSchema>;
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
  text: string;
  effects?: any;
}

/** A move of the match itself. */
export interface PlayedMove extends Move {
  version: number;
  seat: number;
}

/** What a board shows. */
export interface BoardState {
  /** The match, with the position that is shown. */
  match: Match;
  /** The moves that led to this position. */
  moves: Move[];
  /** The seat for which the player may prepare a move here. */
  seat: number | undefined;
  canMove: boolean;
  /** That seat's actions, in canonical text. If it is not to move, there are some only for a board with `previews`. */
  legal: string[];
  /** Plays an action in this very position. */
  play(text: string): Promise<void>;
  /** An action that has been sent, and not yet accepted. */
  pending: string | undefined;
  /** The seat whose side of the board is nearest. */
  viewpoint: number;
  /** Moves to point out, the best first. */
  hints: string[];
}

export interface Board {
  element: HTMLElement;
  /** The part that goes beside the board if there is room, and otherwise right under it. */
  panel?: HTMLElement;
  /** It lets a player try moves out while others move. */
  previews?: boolean;
  /** Each action goes out after the one before, whatever has become of the position. */
  queues?: boolean;
  show(state: BoardState): void;
}
