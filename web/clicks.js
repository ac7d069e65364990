// A double click acts once.

/** @type {WeakSet<EventTarget>} The buttons whose last click is still being handled. */
const busy = new WeakSet();

/**
 * Makes a handler ignore its element's events until the work of the last one is done, so a double click acts once.
 * @param {(event: any) => unknown} handler
 */
export function once(handler) {
  return async (/** @type {Event} */ event) => {
    const target = /** @type {EventTarget} */ (event.currentTarget);
    event.preventDefault();
    if (busy.has(target)) return;
    busy.add(target);
    try {
      await handler(event);
    } finally {
      busy.delete(target);
    }
  };
}

/** The second click of a double click is dropped if the first has put something else under the pointer. */
export function guardDoubleClicks() {
  /** @type {Element | null | undefined} */
  let last;
  const guard = (/** @type {MouseEvent} */ event) => {
    const target = event.target instanceof Element ? event.target : undefined;
    const isReplaced = last && (!last.isConnected || last.closest("dialog") !== target?.closest("dialog"));
    if (event.detail > 1 && isReplaced) {
      event.preventDefault();
      event.stopPropagation();
    } else last = target?.closest("button, a");
  };
  addEventListener("click", guard, { capture: true });
}
