// Dragging, by mouse or by touch. What can be dragged needs `touch-action: none`.

import { attempt } from "../dom.js";

/** A press that moves less is a click. */
const SLOP = 6;

/**
 * Follows a press. If it becomes a drag, it is no longer a click.
 * @param {PointerEvent} press
 * @param {{start?: () => void, move: (event: PointerEvent) => void, end: (event: PointerEvent | undefined) => unknown}} handlers
 *   `end` gets no event if the browser has cancelled the drag.
 */
export function drag(press, { start, move, end }) {
  if (press.button !== 0 || !press.isPrimary) return;
  const listening = new AbortController();
  let isDragging = false;
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (!isDragging && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLOP) return;
    if (!isDragging) start?.();
    isDragging = true;
    move(event);
  };
  /** @param {PointerEvent} event */
  const release = (event) => {
    listening.abort();
    if (!isDragging) return;
    dropClick();
    attempt(() => end(event.type === "pointerup" ? event : undefined));
  };
  for (const [type, listener] of /** @type {const} */ ([
    ["pointermove", follow],
    ["pointerup", release],
    ["pointercancel", release],
  ])) {
    addEventListener(type, (event) => event.pointerId === press.pointerId && listener(event), { signal: listening.signal });
  }
}

/** A press may end with a click, which then comes before any other input. */
function dropClick() {
  const waiting = new AbortController();
  const options = { capture: true, once: true, signal: waiting.signal };
  addEventListener("click", (click) => click.stopPropagation(), options);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => waiting.abort(), options);
}

/**
 * Puts an element of the class `floating` under the pointer.
 * @param {HTMLElement} element
 * @param {{clientX: number, clientY: number}} point
 */
export function float(element, { clientX, clientY }) {
  Object.assign(element.style, { left: `${clientX}px`, top: `${clientY}px` });
}
