// Plays random Blokus against a bot. The server may restart at any moment.

import { Client } from "teban";

const client = await Client.guest(process.env.TEBAN_URL ?? "http://127.0.0.1:7700");
const seats = [{ playerId: await client.playerId() }, { botLevel: 1 }];
const { match } = await client.createMatch({ game: "blokus", variant: "duo", seats });

await client.play(match.matchId, ({ legal }) => legal[Math.floor(Math.random() * legal.length)], {
  onEvent: (event) => console.log(`${event.version} ${event.kind.case}`),
});
