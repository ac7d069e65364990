// Only tsc reads this file, and it fails if one of these mistakes goes unreported.

import { call, follow } from "../../web/api.js";

const { signal } = new AbortController();

// @ts-expect-error There is no such method.
call("MatchService/GetMach");
// @ts-expect-error A stream is not a unary call.
call("MatchService/WatchMatch");
// @ts-expect-error A unary call is not a stream.
follow("MatchService/GetMatch", {}, signal);
// @ts-expect-error The request has no such field.
call("MatchService/GetMatch", { matchId: "m", verison: 1 });
// @ts-expect-error A nested message has no such field.
call("MatchService/CreateMatch", { seats: [{ playerId: "ann", bot: 1 }] });
// @ts-expect-error The enum has no such value.
call("MatchService/ListMatches", { status: "MATCH_STATUS_ENDED" });

const { match } = await call("MatchService/GetMatch");
// @ts-expect-error The response has no such field.
console.log(match.seats[0].player);
// @ts-expect-error The enum has no such value.
console.log(match.status === "ACTIVE");
// @ts-expect-error A match may have no outcome.
console.log(match.outcome.reason);

for await (const { events } of follow("MatchService/WatchMatch", {}, signal)) {
  // @ts-expect-error The member of the oneof has no such field.
  console.log(events[0].takenBack?.version);
}
