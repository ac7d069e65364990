// All that also runs in a browser. Serving and checking a game are in `teban/node`.

export { create, fromJson, toJson } from "@bufbuild/protobuf";
export { durationFromMs, durationMs, timestampDate } from "@bufbuild/protobuf/wkt";
export { Code } from "@connectrpc/connect";

export * as api from "./api.js";
export * as rules from "./gen/teban/rules/v1/rules_pb.js";
export type { Match } from "./gen/teban/gateway/v1/match_pb.js";
export { type Event, MatchStatus, Visibility } from "./gen/teban/log/v1/event_pb.js";

export { Client } from "./client/client.js";
export { type SeatTime, timeLeft } from "./client/clock.js";
export type { CallOptions, ClientOptions } from "./client/connection.js";
export { TebanError } from "./client/error.js";
export type { PlayOptions, Player, Turn } from "./client/play.js";
export { EVENT_FORMAT } from "./client/streams.js";
export type { Token } from "./client/token.js";

export * from "./game/board.js";
export type { GameClass, Knowledge, Option, OptionValues, Variant } from "./game/definition.js";
export { Game, type Outcome, type Refusal, type View } from "./game/game.js";
export { Random } from "./game/random.js";
export { Playtest, type PlaytestOptions } from "./game/playtest.js";
export { Violation } from "./game/violation.js";
