// Plays Hearts with one bot against three random players. Usage: npx tsx bench/hearts.ts [LEVEL] [GAMES]

import { Playtest, Random } from "teban";

import { Hearts } from "../../../examples/hearts/hearts.js";

const [level = 3, games = 100] = process.argv.slice(2).map(Number);
const total = { wins: 0, points: 0, hands: 0, othersPoints: 0 };
for (let seed = 0; seed < games; seed++) {
  const [match, random, bot] = [new Playtest(Hearts, { seed }), new Random(seed + games), seed % 4];
  for (let [seat] = match.toMove; seat !== undefined; [seat] = match.toMove) {
    match.act(seat === bot ? match.choose(level) : random.choice(match.legal()));
  }
  const { totals, deals } = match.game;
  total.wins += Number(match.outcome?.winners.includes(bot));
  total.points += totals[bot];
  total.othersPoints += totals.reduce((sum, points) => sum + points, -totals[bot]) / 3;
  total.hands += deals;
}
const perHand = (points: number) => (points / total.hands).toFixed(1);
console.log(
  `level ${level} won ${total.wins} of ${games} games, with ${perHand(total.points)} points a hand against ${perHand(total.othersPoints)}`,
);
