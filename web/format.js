// Numbers, times and words, as people read them.

const AMOUNT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

/** @param {number} amount */
export function formatAmount(amount) {
  return AMOUNT.format(amount);
}

/** @param {number} time In milliseconds. */
export function formatSeconds(time) {
  return `${Math.round(time / 100) / 10} s`;
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return `${Math.round(100 * share)} %`;
}

/**
 * @param {number} difference
 * @param {(size: number) => string} [format]
 */
export function signed(difference, format = String) {
  return `${difference < 0 ? "−" : "+"}${format(Math.abs(difference))}`;
}

/**
 * @param {number} number
 * @param {string} one
 * @param {string} [many]
 */
export function count(number, one, many = `${one}s`) {
  return `${number} ${number === 1 ? one : many}`;
}

/** @param {string} text */
export function capitalize(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} name Such as "FOUR_IN_A_ROW". */
export function words(name) {
  return name.toLowerCase().replaceAll("_", " ");
}
