import { type Question, botLevels } from "../bots/choose.js";
import { storedSetup } from "../game/definition.js";
import { legalActions, requireSeat, viewOf } from "../game/judge.js";
import { newGame } from "../game/state.js";
import { Violation } from "../game/violation.js";
import type { ChooseActionRequest } from "../gen/teban/rules/v1/rules_pb.js";
import type { Catalog } from "./catalog.js";

/** Reads a request for a bot's action. In a variant with secrets, it takes nothing but the setup from the point. */
export function toQuestion(
  catalog: Catalog,
  { point, seat, level, seed, view, legalActions: listed, withdrawnSeats }: ChooseActionRequest,
): Question {
  const gameClass = catalog.find(point?.game ?? "", point?.rulesVersion);
  const levels = botLevels(catalog.find(gameClass.id));
  if (levels === 0)
    throw new Violation("NO_BOTS", `${gameClass.id} has secrets, so its bot needs "static sample" or "static policy"`);
  if (level < 1 || level > levels)
    throw new Violation("INVALID_BOT_LEVEL", `the level must be from 1 to ${levels}, and not ${level}`);

  const base = point?.base.case === "setup" ? point.base.value : undefined;
  const setup = base ? storedSetup(gameClass, base.variant, base.options ?? {}) : catalog.load(point).setup;
  if (setup.variant.secrets) {
    const [game, withdrawn] = [newGame(setup), [...new Set(withdrawnSeats)]];
    for (const named of [seat, ...withdrawn]) requireSeat(game, named);
    return { setup, game: undefined, seat, withdrawn, level, seed, legal: listed, detail: () => view?.detail ?? {} };
  }
  const progress = catalog.load(point);
  const detail = () => viewOf(progress, seat).position.detail ?? {};
  const { game } = progress;
  return { setup, game, seat, withdrawn: game.withdrawn, level, seed, legal: legalActions(progress, seat), detail };
}
