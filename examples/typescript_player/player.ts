// Plays random Blokus against a bot. The server may restart at any moment.

import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";

import { MatchService } from "./teban/gateway/v1/match_pb.js";
import { PlayerService } from "./teban/gateway/v1/player_pb.js";

// A connection that breaks under `fetch` shows as Unknown.
const TRANSIENT = [Code.Unavailable, Code.DeadlineExceeded, Code.ResourceExhausted, Code.Unknown];

async function retrying<T>(call: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call();
    } catch (error) {
      if (attempt === 60 || !TRANSIENT.includes(ConnectError.from(error).code)) throw error;
      await new Promise((resolve) => setTimeout(resolve, 500 + 1000 * Math.random()));
    }
  }
}

const transport = createConnectTransport({ baseUrl: process.env.TEBAN_URL ?? "http://127.0.0.1:7700" });
const matches = createClient(MatchService, transport);
const { guest } = await retrying(() => createClient(PlayerService, transport).createGuest({}));
const headers = { authorization: `Bearer ${guest?.token}` };
const options = { headers, timeoutMs: 10_000 };

// The id is made once, so a repeat gets the first answer and makes no second match.
const seats = [{ playerId: guest?.playerId }, { botLevel: 1 }];
const newMatch = { requestId: crypto.randomUUID(), game: "blokus", variant: "duo", seats };
const matchId = (await retrying(() => matches.createMatch(newMatch, options))).match?.matchId;

async function move(): Promise<void> {
  const { actions, version } = await retrying(() => matches.listLegalActions({ matchId, seat: 0 }, options));
  const action = actions[Math.floor(Math.random() * actions.length)];
  const request = { matchId, requestId: crypto.randomUUID(), expectedVersion: version, action };
  if (action) await retrying(() => matches.submitAction(request, options));
}

let cursor = "";
await retrying(async () => {
  for await (const page of matches.watchMatch({ matchId, cursor }, { headers })) {
    for (const event of page.events) console.log(event.version, event.kind.case);
    if (page.events.at(-1)?.seatsToMove.includes(0)) await move();
    // A broken stream resumes after the last page that was dealt with.
    cursor = page.cursor;
  }
});
