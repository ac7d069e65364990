// The calls of RulesService.

import type { MessageInitShape } from "@bufbuild/protobuf";
import { durationMs } from "@bufbuild/protobuf/wkt";
import type { ServiceImpl } from "@connectrpc/connect";

import { randomAction } from "../bots/choose.js";
import { resolveSetup, versionOf } from "../game/definition.js";
import { judge, legalActions, standingOf, viewOf } from "../game/judge.js";
import { Progress, type Step } from "../game/progress.js";
import { checkedDefaultAction } from "../game/returned.js";
import { Violation } from "../game/violation.js";
import type * as rules from "../gen/teban/rules/v1/rules_pb.js";
import { type Catalog, toStep, traitsOf } from "./catalog.js";
import { type OnFailure, toViolation } from "./failures.js";
import { toQuestion } from "./question.js";

/** The event format that first had traits. */
const FORMAT_WITH_TRAITS = 2;

type Ruling = MessageInitShape<typeof rules.RulingSchema>;
export type Choice = Pick<MessageInitShape<typeof rules.ChooseActionResponseSchema>, "action" | "violation">;

/** Thinks about a valid request. It gives nothing if it could not answer in time. */
export type Bot = (request: rules.ChooseActionRequest, timeMs: number, signal: AbortSignal) => Promise<Choice | undefined>;

export function rulesService(
  catalog: Catalog,
  bot: Bot,
  onFailure: OnFailure,
): Partial<ServiceImpl<typeof rules.RulesService>> {
  function contain<T>(game: string | undefined = "", work: () => T) {
    try {
      return work();
    } catch (error) {
      return { violation: toViolation(error, (error) => onFailure(game, error, catalog.hasSecrets(game))) };
    }
  }

  function verdict({ point, steps, ignoreTurn }: rules.Case) {
    const rulings: Ruling[] = [];
    const rest = contain(point?.game, () => {
      const progress = catalog.load(point);
      for (const step of steps) rulings.push(rule(progress, toStep(step), ignoreTurn));
      return { state: catalog.stateOf(progress) };
    });
    return { rulings, ...rest };
  }

  return {
    listGames: () => ({ games: catalog.list() }),

    start: (request) => contain(request.game, () => start(catalog, request)),

    judge: ({ cases }) => ({ verdicts: cases.map(verdict) }),

    rebuild: ({ point }) => contain(point?.game, () => ({ state: catalog.stateOf(catalog.load(point)) })),

    listLegalActions: ({ point, seat, ignoreTurn }) =>
      contain(point?.game, () => {
        const progress = catalog.load(point);
        const asked = seat ?? Math.min(...progress.game.toMove, progress.game.seats.length - 1);
        const actions = legalActions(progress, asked, ignoreTurn).map((text) => ({ text }));
        const isToMove = actions.length > 0 && progress.game.toMove.includes(asked);
        return { actions, defaultAction: (isToMove && checkedDefaultAction(progress.game, asked)) || "" };
      }),

    view: ({ point, viewer }) => contain(point?.game, () => viewOf(catalog.load(point), viewer)),

    async chooseAction(request, { signal }) {
      const arrived = performance.now();
      const fallback = contain(request.point?.game, () => {
        const question = toQuestion(catalog, request);
        return { action: randomAction(question), isForced: question.legal.length <= 1 };
      });
      if ("violation" in fallback) return fallback;
      const timeMs = (request.time ? durationMs(request.time) : 0) - (performance.now() - arrived);
      const choice = timeMs > 0 && !fallback.isForced ? await bot(request, timeMs, signal) : undefined;
      return choice ?? { action: fallback.action };
    },
  };
}

function start(catalog: Catalog, { game, setup: given, maxFormat }: rules.StartRequest) {
  const gameClass = catalog.find(game);
  const setup = resolveSetup(gameClass, given?.variant ?? "", given?.options ?? {});
  if (given?.startPosition)
    throw new Violation("INVALID_POSITION", `${game} always begins from its own start`, { malformed: true });
  if (maxFormat < FORMAT_WITH_TRAITS && traitsOf(gameClass, setup.variant)) {
    throw new Violation("GATEWAY_TOO_OLD", `${game} needs a gateway that knows chance and secrets; upgrade teban`);
  }
  const progress = Progress.start(setup);
  return {
    setup: { variant: setup.variant.id, options: setup.options },
    state: catalog.stateOf(progress),
    standing: standingOf(progress),
    rulesVersion: versionOf(gameClass),
  };
}

function rule(progress: Progress, asked: Step, ignoreTurn: boolean): Ruling {
  const step = judge(progress, asked, ignoreTurn);
  const text = step.kind === "action" ? step.text : "";
  if (ignoreTurn && step.kind === "action") return { text };
  const { publicText, effects, notes } = progress.take(step);
  return { text, effects, notes, publicText, standing: standingOf(progress) };
}
