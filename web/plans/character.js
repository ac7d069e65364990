// The form for a character: stats, skill levels, the boss, and any further changes.

import { classes, fill, h, patch } from "../dom.js";
import { count } from "../format.js";
import { button, card } from "../widgets.js";
import { groupOf, labelOf } from "./labels.js";
import { isChanged, rounded } from "./text.js";

/** @import { Kit, KitValue } from "../types.js" */
/** @import { Character } from "./store.js" */

/** @param {() => void} changed */
export function characterForm(changed) {
  /** @type {Character} */
  let character;
  const [summary, groups] = [h("div"), h("div")];
  const oninput = () => {
    character.changes = code.value;
    changed();
  };
  const code = h("textarea", { rows: 4, spellcheck: "false", "aria-label": "Further changes", oninput });
  const codeTitle = h("summary");
  const hint = h("small", {}, "Changes in the kit language, or a character in simaple's JSON. The values above come after them.");
  const codeGroup = h("details", {}, codeTitle, code, hint);
  /** @type {{own: Record<string, number>, name: string, input: HTMLInputElement, note: HTMLElement}[]} */
  let fields = [];
  let drawnFor = "";

  /**
   * @param {KitValue} value
   * @param {Record<string, number>} own
   */
  function numberField({ name, min, max }, own) {
    const oninput = () => {
      if (!input.value && !input.validity.badInput) delete own[name];
      else if (input.validity.valid) own[name] = input.valueAsNumber;
      else return;
      changed();
    };
    /** @type {HTMLInputElement} */
    const input = h("input", {
      type: "number",
      step: min === undefined ? "any" : 1,
      min,
      max,
      oninput,
      onchange: () => input.reportValidity(),
    });
    const note = h("small");
    fields.push({ own, name, input, note });
    return h("div", { class: "value", title: name }, h("label", {}, h("span", {}, labelOf(name)), input), note);
  }

  /** @param {Kit} kit */
  function build(kit) {
    fields = [];
    const settings = Map.groupBy(kit.settings, ({ name }) => groupOf(name));
    /** @type {[string, KitValue[] | undefined, Record<string, number>][]} */
    const sections = [["Stats", kit.stats, character.stats]];
    for (const title of /** @type {const} */ (["Levels", "Boss", "Other settings"]))
      sections.push([title, settings.get(title), character.settings]);
    const open = kit.stats.length + kit.settings.length < 10;
    fill(
      groups,
      ...sections.map(([title, values, own]) =>
        values?.length
          ? h(
              "details",
              { open },
              h("summary", {}, title),
              h("div", { class: "values" }, ...values.map((value) => numberField(value, own))),
            )
          : undefined,
      ),
    );
    const example = kit.stats.reduce((best, stat) => (stat.baseValue > best.baseValue ? stat : best), kit.stats[0]);
    code.placeholder = example ? `stats { ${example.name} += 100 }` : "";
  }

  /** @param {Character} opened */
  function open(opened) {
    [character, code.value, codeGroup.open, drawnFor] = [opened, opened.changes, Boolean(opened.changes.trim()), ""];
    fill(groups);
    show(undefined);
  }

  /** @param {Kit | undefined} kit With none, the last values stay. */
  function show(kit) {
    const values = kit ? [...kit.stats, ...kit.settings] : [];
    const lines = character.changes.split("\n").filter((line) => line.trim()).length;
    codeTitle.textContent = `Further changes${lines ? `: ${count(lines, "line")}` : ""}`;
    const reset = () => {
      for (const own of [character.stats, character.settings]) for (const name of Object.keys(own)) delete own[name];
      changed();
    };
    const differing = values.filter(isChanged);
    const chips = differing.map(({ name, value }) => h("span", { class: "chip verb" }, `${labelOf(name)} ${rounded(value)}`));
    const canReset = Object.keys({ ...character.stats, ...character.settings }).length > 0;
    patch(
      summary,
      kit?.assumes && h("small", {}, `The kit assumes ${kit.assumes}.`),
      h("div", { class: "row", role: "group", "aria-label": "Changed values" }, ...chips, canReset && button("Reset", reset)),
    );
    if (!kit) return;
    if (drawnFor !== String(values.map(({ name }) => name))) build(kit);
    drawnFor = String(values.map(({ name }) => name));
    for (const { own, name, input, note } of fields) {
      const { value = 0, baseValue = 0 } = (own === character.stats ? kit.stats : kit.settings).find((other) => other.name === name) ?? {};
      if (input !== document.activeElement) input.value = rounded(value);
      input.className = classes(isChanged({ value, baseValue }) && "changed");
      note.textContent = input.className ? `the kit has ${rounded(baseValue)}` : "";
    }
  }
  return { element: card("Character", summary, groups, codeGroup), open, show };
}
