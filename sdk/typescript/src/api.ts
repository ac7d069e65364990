// The generated messages of the public API.

export * from "./gen/teban/game/v1/analysis_pb.js";
export * from "./gen/teban/game/v1/game_pb.js";
export * from "./gen/teban/gateway/v1/command_pb.js";
export * from "./gen/teban/gateway/v1/feed_pb.js";
export * from "./gen/teban/gateway/v1/match_pb.js";
export * from "./gen/teban/gateway/v1/player_pb.js";
export * from "./gen/teban/gateway/v1/simulation_pb.js";
export * from "./gen/teban/log/v1/clock_pb.js";
export * from "./gen/teban/log/v1/event_pb.js";
export * from "./gen/teban/skills/v1/report_pb.js";
export * from "./gen/teban/skills/v1/search_pb.js";
