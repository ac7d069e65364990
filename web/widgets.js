// The small parts that every screen is made of.

import { once } from "./clicks.js";
import { h, notify } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", "data-key": label, onclick: once(onclick), ...attributes }, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  return h("label", { class: "field" }, h("span", {}, label), control, hint && h("small", {}, hint));
}

/**
 * @param {string[][]} choices Each is a value and its label.
 * @param {string} [chosen]
 * @param {Attributes} [attributes]
 */
export function select(choices, chosen, attributes = {}) {
  return h("select", attributes, ...choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function card(title, ...children) {
  return h("section", { class: "card", "aria-label": title }, h("h2", {}, title), ...children);
}

/** @param {Child[]} children */
export function row(...children) {
  return h("div", { class: "row" }, ...children);
}

/**
 * Asks a question, and gives the answer chosen, or "" if it was cancelled. The first answer is the default.
 * @param {string} question
 * @param {string[]} answers
 * @param {Child[]} controls
 * @returns {Promise<string>}
 */
export function ask(question, answers, ...controls) {
  const buttons = answers.map((value, index) => h("button", { value, class: index === 0 && "primary" }, value));
  const cancel = button("Cancel", () => dialog.close());
  const form = h("form", { method: "dialog" }, h("h2", {}, question), ...controls, row(...buttons, cancel));
  // The form fills the dialog, so only the backdrop is the dialog itself.
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": question, onclick: (event) => event.target === dialog && dialog.close() }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/**
 * A text to pass on, with a button that copies it.
 * @param {string} label
 * @param {string} value
 */
export function copyField(label, value) {
  const input = h("input", { value, readonly: true, "aria-label": label, onfocus: (event) => event.target.select() });
  return h(
    "div",
    { class: "copy" },
    h("small", {}, label),
    input,
    button("Copy", () => copy(value)),
  );
}

/**
 * @param {string} text
 * @param {string} [remark]
 */
export async function copy(text, remark = "") {
  if (navigator.clipboard) await navigator.clipboard.writeText(text);
  else {
    // A page that comes over plain HTTP has no `clipboard`.
    const holder = document.body.appendChild(h("textarea", { class: "unseen", readonly: true }, text));
    holder.select();
    document.execCommand("copy");
    holder.remove();
  }
  notify(`Copied. ${remark}`);
}
