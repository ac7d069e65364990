// The states that the gateway caches, so that it need not send the whole line.

import { createHash } from "node:crypto";

import { parse, stringify } from "devalue";

import { type GameClass, type OptionValues, storedSetup } from "../game/definition.js";
import { type Pending, Progress } from "../game/progress.js";
import { fieldsOf, restoreGame } from "../game/state.js";

const CHECKSUM_BYTES = 8;

interface Saved {
  variant: string;
  options: OptionValues;
  fields: Record<string, unknown>;
  turn: number | readonly number[];
  withdrawn: readonly number[];
  pending: Pending | undefined;
}

/** It gives nothing for a state that holds instances of the author's classes. Such a game is sent its whole line. */
export function encodeState({ game, setup, pending }: Progress): Uint8Array | undefined {
  const { turn, withdrawn } = game;
  const saved: Saved = {
    variant: setup.variant.id,
    options: setup.options,
    fields: fieldsOf(game),
    turn,
    withdrawn,
    pending,
  };
  try {
    const body = Buffer.from(stringify(saved));
    return Buffer.concat([checksum(body), body]);
  } catch {
    return undefined;
  }
}

/** It gives nothing for data that it cannot read. */
export function decodeState(gameClass: GameClass, data: Uint8Array): Progress | undefined {
  const body = data.subarray(CHECKSUM_BYTES);
  if (!checksum(body).equals(data.subarray(0, CHECKSUM_BYTES))) return undefined;
  try {
    const { variant, options, fields, turn, withdrawn, pending } = parse(new TextDecoder().decode(body)) as Saved;
    return new Progress(restoreGame(storedSetup(gameClass, variant, options), fields, turn, withdrawn), pending);
  } catch {
    return undefined;
  }
}

function checksum(body: Uint8Array): Buffer {
  return createHash("sha256").update(body).digest().subarray(0, CHECKSUM_BYTES);
}
