// Builds elements. Strings only ever become text nodes, so users' text stays text.

import { capitalize } from "./format.js";

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/** @type {WeakMap<Element, string[]>} The names of each element's handlers, such as `onclick`. */
const handlerNames = new WeakMap();

/**
 * A function under `onclick` and the like is a handler, whose failure is shown.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      Reflect.set(element, name, (/** @type {Event} */ event) => void attempt(() => value(event)));
      handlerNames.set(element, [name, ...(handlerNames.get(element) ?? [])]);
    } else if (value !== false && value !== undefined) {
      setAttribute(element, name, value === true ? "" : String(value));
    }
  }
  for (const child of nodes(children)) element.append(child);
  return element;
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {string} name
 * @param {string} value
 */
function setAttribute(element, name, value) {
  // The page's security policy forbids the attribute, but not the property.
  if (name === "style") element.style.cssText = value;
  else element.setAttribute(name, value);
}

/** @param {Child[]} children */
function nodes(children) {
  return children.flatMap((child) => (!child ? [] : [typeof child === "string" ? new Text(child) : child]));
}

/**
 * Replaces an element's children.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...nodes(children));
}

/**
 * Makes an element's children look and act like these, which are then thrown away. A child with the same tag and
 * `data-key` stays in place, so it keeps the focus, and a click that has begun on it is not lost.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, ...children) {
  patchChildren(parent, nodes(children));
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function patchChildren(parent, wanted) {
  const identity = (/** @type {Node} */ node) => `${node.nodeName} ${node instanceof Element && node.getAttribute("data-key")}`;
  const unused = Map.groupBy([...parent.childNodes].reverse(), identity);
  const kept = wanted.map((node) => {
    const old = unused.get(identity(node))?.pop();
    return old ? update(old, node) : node;
  });
  for (const node of [...unused.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of kept) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Node} old
 * @param {Node} model
 */
function update(old, model) {
  if (!(old instanceof HTMLElement || old instanceof SVGElement) || !(model instanceof Element)) {
    if (old.nodeValue !== model.nodeValue) old.nodeValue = model.nodeValue;
    return old;
  }
  for (const name of old.getAttributeNames()) if (!model.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of model.attributes) if (old.getAttribute(name) !== value) setAttribute(old, name, value);
  const names = handlerNames.get(model) ?? [];
  for (const name of [...(handlerNames.get(old) ?? []), ...names]) Reflect.set(old, name, Reflect.get(model, name));
  handlerNames.set(old, names);
  patchChildren(old, [...model.childNodes]);
  return old;
}

/** @param {unknown[]} names Those that are not strings are left out. */
export function classes(...names) {
  return names.filter((name) => name && typeof name === "string").join(" ");
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

let noticeTimer = 0;

/** @param {Child[]} children */
export function notify(...children) {
  const notice = byId("notice");
  fill(notice, ...children);
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => (notice.hidden = true), 8000);
}

/** @param {() => unknown} work */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    if (error instanceof Error && error.name !== "AbortError") notify(capitalize(error.message));
  }
}

/**
 * Whether a key press is the page's to act on, and not a field's, a dialog's or the browser's.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  return !isTaken && !(event.target instanceof Element && event.target.closest("input, select, textarea, dialog"));
}
