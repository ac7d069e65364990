// The text of a plan, with numbered and marked lines, and the skills that it can use.

import { h, patch } from "../dom.js";
import { button } from "../widgets.js";
import { annotated } from "./text.js";

/** @import { Kit } from "../types.js" */
/** @typedef {{line: number, message: string, kind: "error" | "warning"}} Problem A line of 0 is none of the plan's. */

const MAX_LISTED = 6;

/** @param {(text: string) => void} changed */
export function editor(changed) {
  const [numbers, marks] = [h("pre", { "aria-hidden": "true" }), h("div", { "aria-hidden": "true" })];
  const lines = h("div", { class: "gutter" }, marks, numbers);
  const placeholder = "Type or paste a plan, or add skills from the list below.\nWhile this is empty, the priority list is run.";
  const onscroll = () => (lines.style.translate = `0 ${-area.scrollTop}px`);
  const area = h("textarea", {
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": "Plan",
    placeholder,
    onscroll,
    oninput: edited,
  });
  const [problems, skills] = [h("ul", { class: "problems", "aria-label": "Problems" }), h("div", { class: "row" })];

  function number() {
    numbers.textContent = area.value
      .split("\n")
      .map((_, index) => index + 1)
      .join("\n");
  }

  function edited() {
    number();
    changed(area.value);
  }

  /** @param {number} line */
  function jumpTo(line) {
    const before = area.value.split("\n", line);
    const end = before.join("\n").length;
    area.focus();
    area.setSelectionRange(end, end);
    area.scrollTop = (line - 3) * parseFloat(getComputedStyle(area).lineHeight);
  }

  /** @param {string} command It gets a line of its own, after the caret's. */
  function insert(command) {
    const [lineEnd, { length }] = [area.value.indexOf("\n", area.selectionEnd), area.value];
    const at = lineEnd < 0 ? length : lineEnd;
    area.focus();
    area.setSelectionRange(at, at);
    // Any other way to change the text would spoil the browser's undo.
    document.execCommand("insertText", false, at === 0 || area.value[at - 1] === "\n" ? command : `\n${command}`);
  }

  return {
    element: h("div", {}, h("div", { class: "editor" }, lines, area), problems, h("details", {}, h("summary", {}, "Skills"), skills)),
    /** @param {string} text */
    open(text) {
      area.value = text;
      area.scrollTop = 0;
      number();
    },
    /** @param {Problem[]} found */
    mark(found) {
      const marked = [
        ...Map.groupBy(
          found.filter(({ line }) => line),
          ({ line }) => line,
        ),
      ];
      patch(marks, ...marked.map(([line, [{ kind }]]) => h("b", { class: kind, style: `--row: ${line - 1}`, "data-line": line })));
      const items = found
        .slice(0, MAX_LISTED)
        .map(({ line, message, kind }) => h("li", { class: kind }, line > 0 && button(`Line ${line}`, () => jumpTo(line)), message));
      patch(problems, ...items, found.length > MAX_LISTED && h("li", { class: "faint" }, `and ${found.length - MAX_LISTED} more`));
    },
    /**
     * @param {Kit} kit
     * @param {(name: string) => string} nameOf
     */
    listSkills(kit, nameOf) {
      const castable = kit.skills.filter((skill) => skill.castable);
      const add = (/** @type {string} */ name) => insert(annotated(`CAST "${name}"`, nameOf));
      patch(
        skills,
        ...castable.map(({ name }) => button(nameOf(name), () => add(name), { title: name, "data-key": name })),
        button("Wait 1 s", () => insert("ELAPSE 1000")),
      );
    },
  };
}
