// The command teban-serve, which the supervisor starts.

import { parseArgs } from "node:util";

import { runAsChild } from "./child.js";
import { serve } from "./serve.js";

const USAGE = `Serves the games that the files export, as a rules service for teban.

Usage: teban-serve FILE... [ADDRESS] [--secret SECRET] [--bot-workers N]

  FILE             A TypeScript or JavaScript file
  ADDRESS          HOST:PORT, where port 0 picks a free one [env: TEBAN_LISTEN] [default: 127.0.0.1:7801]
  --secret         The secret that callers must send [env: TEBAN_EXTRA_RULES_SECRET]
  --bot-workers    The most processes in which bots think [default: one for each core, up to 8]`;

async function main(): Promise<void> {
  const options = {
    secret: { type: "string" },
    "bot-workers": { type: "string" },
    help: { type: "boolean", short: "h" },
  } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.help) return void process.stdout.write(`${USAGE}\n`, () => process.exit(0));
  const isFile = (argument: string) => /\.[cm]?[jt]sx?$/.test(argument);
  const [files, addresses] = [positionals.filter(isFile), positionals.filter((argument) => !isFile(argument))];
  if (files.length === 0 || addresses.length > 1)
    throw new Error(`give the game's file, and at most one address\n\n${USAGE}`);

  const botWorkers = values["bot-workers"] === undefined ? undefined : Number(values["bot-workers"]);
  const server = await serve(files, { listen: addresses[0], secret: values.secret, botWorkers });
  let stopping: Promise<void> | undefined;
  const stop = () => void (stopping ??= server.close().then(() => process.exit(0)));
  process.on("SIGINT", stop).on("SIGTERM", stop);
  const beat = () => process.send?.("alive", undefined, undefined, () => {});
  beat();
  setInterval(beat, 500);
  console.log(`serving ${server.games.join(", ")} on port ${server.port}`);
  console.log(`To play, run: teban up --rules ${new URL(server.url).host}`);
}

runAsChild(process.ppid);
process.setSourceMapsEnabled(true);
try {
  await main();
} catch (error) {
  // A stack helps only if it passes through the game's own code.
  const ownFolder = new URL("..", import.meta.url).pathname;
  const frames = error instanceof Error ? (error.stack ?? "").split("\n").filter((line) => line.startsWith("    at ")) : [];
  const authors = frames.filter((frame) => !frame.includes(ownFolder) && !/node:|node_modules|<anonymous>\)$/.test(frame));
  console.error([`teban-serve: ${error instanceof Error ? error.message : String(error)}`, ...authors].join("\n"));
  process.exit(1);
}
