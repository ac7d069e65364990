// The list of moves with its variations, and stepping through it.

import { classes, fill, h, isShortcut, patch } from "../dom.js";
import { notation, numberedMove } from "../games.js";
import { gradeOf } from "../study/grades.js";
import { button, row } from "../widgets.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { Report } from "./events.js" */
/** @import { TreeNode } from "./tree.js" */

/**
 * @param {string} game
 * @param {Cursor} cursor
 * @param {AbortSignal} signal
 */
export function moveList(game, cursor, signal) {
  const { tree, go } = cursor;
  const [list, notes] = [h("ol", { class: "moves" }), h("div", { class: "notes" })];
  /** @type {Map<TreeNode, HTMLElement>} */
  const buttons = new Map();
  let [drawnFrom, current] = ["", /** @type {HTMLElement | undefined} */ (undefined)];

  /** @type {HTMLInputElement} */
  const slider = h("input", { type: "range", min: 0, max: 0, "aria-label": "Move", oninput: () => go(tree.main[slider.valueAsNumber]) });
  const sibling = (/** @type {number} */ offset) => {
    const siblings = cursor.node.parent?.children ?? [];
    return siblings[siblings.indexOf(cursor.node) + offset];
  };
  /** @type {Record<string, (() => TreeNode | undefined) | undefined>} */
  const targets = {
    Home: () => tree.main[0],
    ArrowLeft: () => cursor.node.parent,
    ArrowRight: () => cursor.node.children[0],
    End: () => tree.last,
    ArrowUp: () => sibling(-1),
    ArrowDown: () => sibling(1),
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const target = isShortcut(event) && targets[event.key]?.();
    if (!target) return;
    event.preventDefault();
    go(target);
  };
  addEventListener("keydown", onkeydown, { signal });
  /** @type {(sign: string, name: string, key: string) => HTMLElement} */
  const step = (sign, name, key) => button(sign, () => go(targets[key]?.()), { "aria-label": name, title: name });
  const present = step("»", "Present", "End");
  const steps = h(
    "div",
    { class: "row steps" },
    step("«", "First position", "Home"),
    step("‹", "Back", "ArrowLeft"),
    slider,
    step("›", "Forward", "ArrowRight"),
    present,
  );

  const label = (/** @type {TreeNode} */ node) => numberedMove(game, node);

  /** @param {TreeNode} node */
  function moveButton(node) {
    const grade = gradeOf(node.review);
    const marks = classes(node.comment && "commented", grade?.name, game === "blokus" && `colour-${node.move?.effects?.colour}`);
    // On the press, since a bot's reply may replace the button before the release.
    const attributes = { tabindex: -1, title: node.move?.text, class: marks, onmousedown: () => go(node) };
    const element = button(label(node) + (grade ? ` ${grade.sign}` : ""), () => go(node), attributes);
    buttons.set(node, element);
    return element;
  }

  /**
   * @param {TreeNode} first
   * @returns {HTMLElement}
   */
  function variation(first) {
    const element = h("div", { class: "variation" }, moveButton(first));
    for (let { children } = first; children.length; children = children[0].children) {
      element.append(moveButton(children[0]));
      for (const other of children.slice(1)) element.append(variation(other));
    }
    return element;
  }

  /** @param {Report[]} reports */
  function drawList(reports) {
    buttons.clear();
    const rows = reports.map(({ version, text }) => ({ version, item: h("li", { class: "wide faint" }, text) }));
    for (const node of tree.main) {
      const [next, version] = [tree.main[node.ply + 1], node.version + 1];
      if (next) rows.push({ version: version - 0.5, item: h("li", { class: next.ply % 2 ? "odd" : "even" }, moveButton(next)) });
      for (const other of node.children.filter((child) => child !== next))
        rows.push({ version, item: h("li", { class: "wide" }, variation(other)) });
    }
    fill(list, ...rows.sort((a, b) => a.version - b.version).map(({ item }) => item));
  }

  /** @param {Report[]} reports */
  function show(reports) {
    const { node } = cursor;
    const source = `${tree.revision} ${reports.length} ${notation.get()}`;
    const isRedrawn = source !== drawnFrom;
    if (isRedrawn) drawList(reports);
    drawnFrom = source;
    if (isRedrawn || current !== buttons.get(node)) {
      current?.removeAttribute("aria-current");
      current = buttons.get(node);
      current?.setAttribute("aria-current", "step");
      list.scrollTop = cursor.isAtPresent && !node.children.length ? list.scrollHeight : (current?.offsetTop ?? 0) - list.clientHeight / 2;
    }
    slider.max = String(tree.last.ply);
    slider.valueAsNumber = node.origin().base.ply;
    present.classList.toggle("primary", !cursor.isAtPresent && !cursor.live.match.outcome);
    const choices =
      node.children.length > 1 && row(h("small", {}, "Next"), ...node.children.map((child) => button(label(child), () => go(child))));
    patch(notes, node.comment && h("p", { class: "comment", role: "note" }, node.comment), choices);
  }
  return { element: h("div", {}, list, steps), notes, show };
}
