// Imports record files that are chosen or dropped.

import { matchAddress, openMatch } from "../address.js";
import { call } from "../api.js";
import { attempt, fill, h } from "../dom.js";
import { card } from "../widgets.js";

/** @typedef {{name: string, matchId?: string, remarks: string[]}} Result */

const MAX_FILE_BYTES = 4_000_000;

/** @param {AbortSignal} signal */
export function importer(signal) {
  const input = h("input", { type: "file", multiple: true, "aria-label": "Record files" });
  const isPublic = h("input", { type: "checkbox" });
  const results = h("ul", { class: "imported", "aria-live": "polite" });

  /** @param {FileList | null | undefined} list */
  async function importAll(list) {
    const [files, all] = [[...(list ?? [])], /** @type {Result[]} */ ([])];
    input.value = "";
    for (const file of files) {
      const imported = await importFile(file, isPublic.checked);
      if (!all.length) fill(results);
      all.push(...imported);
      results.append(...imported.map(row));
    }
    const [{ matchId = "", remarks = [] } = {}] = all;
    if (all.length === 1 && matchId && !remarks.length && !signal.aborted) openMatch({ matchId });
  }

  input.addEventListener("change", () => attempt(() => importAll(input.files)));
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  const drop = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    attempt(() => importAll(event.dataTransfer?.files));
  };
  addEventListener("drop", drop, { signal });
  return card(
    "Import a record",
    h("div", { class: "drop" }, h("p", {}, "Drop a file here, or choose one."), input),
    h("p", {}, h("label", {}, isPublic, " Let others see it")),
    results,
  );
}

/**
 * @param {File} file
 * @param {boolean} isPublic
 * @returns {Promise<Result[]>} One for each game, or one that says why there is none.
 */
async function importFile(file, isPublic) {
  try {
    if (file.size > MAX_FILE_BYTES) throw new Error(`a record file has at most ${MAX_FILE_BYTES} bytes`);
    const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
    const { matches } = await call("MatchService/ImportMatch", {
      content: btoa(bytes.join("")),
      visibility: isPublic ? "VISIBILITY_PUBLIC" : undefined,
    });
    return matches.map(({ matchId, warnings }, index) => {
      return { name: matches.length > 1 ? `${file.name}, game ${index + 1}` : file.name, matchId, remarks: warnings };
    });
  } catch (error) {
    return [{ name: file.name, remarks: [`Not imported: ${error instanceof Error ? error.message : error}`] }];
  }
}

/** @param {Result} result */
function row({ name, matchId, remarks }) {
  return h("li", {}, matchId ? h("a", { href: matchAddress(matchId) }, name) : name, ...remarks.map((remark) => h("small", {}, remark)));
}
