// The games of a service, and the points that requests name.

import { type GameClass, choicesOf, optionsOf, storedSetup, variantsOf, versionOf } from "../game/definition.js";
import { botLevels } from "../bots/choose.js";
import { requireSeat } from "../game/judge.js";
import { Progress, type Step } from "../game/progress.js";
import { validate } from "../game/validate.js";
import { Violation, quote } from "../game/violation.js";
import type { Step as WireStep } from "../gen/teban/game/v1/game_pb.js";
import type { Point } from "../gen/teban/rules/v1/rules_pb.js";
import { decodeState, encodeState } from "./states.js";

export class Catalog {
  /** Each game's classes, with the current one first. */
  readonly #games = new Map<string, GameClass[]>();
  readonly #codeHash: string;

  /** `codeHash` changes whenever the games' code does. */
  constructor(classes: readonly GameClass[], codeHash: string) {
    this.#codeHash = codeHash;
    const earlier = new Set(classes.flatMap((gameClass) => withEarlier(gameClass).slice(1)));
    for (const current of new Set(classes.filter((gameClass) => !earlier.has(gameClass)))) {
      const versions = withEarlier(current);
      versions.forEach(validate);
      if (this.#games.has(current.id)) {
        throw new Error(
          `two games have the id ${current.id}; if one is an old version, list it in the other's "static earlier"`,
        );
      }
      if (versions.some(({ id }) => id !== current.id) || new Set(versions.map(versionOf)).size < versions.length) {
        throw new Error(`each of ${current.name}.earlier needs the id ${current.id}, and a "static version" of its own`);
      }
      this.#games.set(current.id, versions);
    }
  }

  list() {
    return [...this.#games.values()].map(([current]) => describe(current));
  }

  /** The class that judges a match begun under this version. The default is the current one. */
  find(id: string, version = ""): GameClass {
    const versions = this.#games.get(id);
    if (!versions) {
      const message = `there is no game ${quote(id)}; this service has ${[...this.#games.keys()].join(", ")}`;
      throw new Violation("UNKNOWN_GAME", message, { malformed: true });
    }
    return versions.find((gameClass) => versionOf(gameClass) === version) ?? versions[0];
  }

  hasSecrets(id: string): boolean {
    return (this.#games.get(id) ?? []).flatMap(variantsOf).some(({ secrets }) => secrets);
  }

  load(point: Point | undefined): Progress {
    const gameClass = this.find(point?.game ?? "", point?.rulesVersion);
    const { base, steps = [] } = point ?? {};
    let progress: Progress | undefined;
    if (base?.case === "setup")
      progress = Progress.start(storedSetup(gameClass, base.value.variant, base.value.options ?? {}));
    if (base?.case === "state" && base.value.revision === this.#revision(gameClass))
      progress = decodeState(gameClass, base.value.data);
    if (!progress) throw new Violation("UNKNOWN_STATE", "send the setup and the whole line");
    const line = steps.map(toStep);
    for (const step of line) if ("seat" in step) requireSeat(progress.game, step.seat);
    try {
      progress.follow(line);
    } catch (error) {
      // The seat that asked would hear about another seat's step.
      const isSecret = error instanceof Violation && progress.setup.variant.secrets;
      throw isSecret ? new Violation("INVALID_LINE", "a stored step cannot be carried out") : error;
    }
    return progress;
  }

  stateOf(progress: Progress): { data: Uint8Array; revision: string } | undefined {
    const data = encodeState(progress);
    return data && { data, revision: this.#revision(progress.setup.gameClass) };
  }

  #revision(gameClass: GameClass): string {
    return `${gameClass.id}/${versionOf(gameClass)}/${this.#codeHash}`;
  }
}

export function toStep({ seat, kind }: WireStep): Step {
  switch (kind.case) {
    case "action":
      return { kind: "action", seat, text: kind.value.text };
    case "withdrawal":
      return { kind: "withdrawal", seat };
    case "chance":
      return { kind: "chance", values: kind.value.values };
    case "setPosition":
      throw new Violation("INVALID_POSITION", "this game cannot set a position", { malformed: true });
    default:
      throw new Violation("MALFORMED_ACTION", "a step is of no known kind", { malformed: true });
  }
}

/** A class that extends the version before it also inherits that version's `earlier`. */
function withEarlier(gameClass: GameClass): GameClass[] {
  const found = new Set([gameClass]);
  for (const { earlier = [] } of found) for (const older of earlier) found.add(older);
  return [...found];
}

export function traitsOf(gameClass: GameClass, { chance, secrets, revealAtEnd }: ReturnType<typeof variantsOf>[number]) {
  const traits = { chance, secrets, revealAtEnd, defaultActions: "defaultAction" in gameClass.prototype };
  return Object.values(traits).includes(true) ? traits : undefined;
}

function describe(gameClass: GameClass) {
  const levels = botLevels(gameClass);
  return {
    id: gameClass.id,
    title: gameClass.title ?? gameClass.name,
    rulesVersion: versionOf(gameClass),
    abilities: levels ? { botLevels: levels } : undefined,
    variants: variantsOf(gameClass).map((variant) => {
      return { id: variant.id, title: variant.title, seats: [...variant.seats], traits: traitsOf(gameClass, variant) };
    }),
    options: Object.entries(optionsOf(gameClass)).map(([name, option]) => {
      const choices = choicesOf(option).map(String);
      const byDefault = choices.length > 0 || option.default === "" ? "" : `The default is ${option.default}.`;
      return { name, choices, description: `${option.description ?? ""} ${byDefault}`.trim() };
    }),
  };
}
