// The position that the player looks at, which need not be the latest.

import { matchAddress } from "../address.js";
import { coalesced } from "../tasks.js";

/** @import { Match } from "../types.js" */
/** @import { LiveMatch } from "./live.js" */
/** @import { MoveTree, TreeNode } from "./tree.js" */
/** @typedef {{node: TreeNode, match: Match, legal: string[], canExplore: boolean}} View */

/** Safari allows only a few changes of the address each second. */
const ADDRESS_DELAY_MS = 150;

export class Cursor {
  /** @type {TreeNode | undefined} Without one, it follows the present. */
  #chosen;
  /** @type {View | undefined} The last that was loaded. */
  #view;
  /** @type {WeakMap<TreeNode, View & {key: string}>} */
  #loaded = new WeakMap();
  #addressTimer = 0;

  /**
   * @param {LiveMatch} live
   * @param {MoveTree} tree
   * @param {string} invitationCode
   */
  constructor(live, tree, invitationCode) {
    this.live = live;
    this.tree = tree;
    this.invitationCode = invitationCode;
  }

  get node() {
    return this.#chosen && this.tree.has(this.#chosen) ? this.#chosen : this.tree.last;
  }

  get isAtPresent() {
    return this.node === this.tree.last;
  }

  /** @param {TreeNode | undefined} node */
  go = (node) => {
    if (!node) return;
    this.#chosen = node === this.tree.last ? undefined : node;
    this.live.changed();
    clearTimeout(this.#addressTimer);
    this.#addressTimer = window.setTimeout(() => this.live.signal.aborted || this.#writeAddress(), ADDRESS_DELAY_MS);
  };

  #writeAddress() {
    const { base, actions } = this.node.origin();
    const place = this.isAtPresent ? undefined : { move: base.ply, line: actions };
    history.replaceState(null, "", matchAddress(this.live.match.matchId, this.invitationCode, place));
  }

  /** Whether moves may be tried out here. A roll of dice cannot be, and a fight has its plans for that. */
  get #canExplore() {
    const { canStudy, traits, position, outcome } = this.live.match;
    return canStudy && !traits && Boolean(position) && !this.live.board.queues && (Boolean(outcome) || !this.isAtPresent);
  }

  /**
   * What to show now. Until a position has been loaded, that is the one before.
   * @returns {View}
   */
  view() {
    const { node, live } = this;
    const present = { node: this.tree.last, match: live.match, legal: live.legal, canExplore: false };
    if (this.isAtPresent && !this.#canExplore) return (this.#view = present);
    const known = this.#loaded.get(node);
    if (known?.key === this.#keyOf(node)) return (this.#view = known);
    this.#load();
    return { ...(this.#view ?? present), canExplore: false };
  }

  /**
   * What a loaded view depends on.
   * @param {TreeNode} node
   */
  #keyOf(node) {
    return `${node.origin().base.version} ${this.live.match.canStudy}`;
  }

  #load = coalesced(async () => {
    const { node, live } = this;
    const { base, actions } = node.origin();
    const [{ version }, key] = [base, this.#keyOf(node)];
    if (this.#loaded.get(node)?.key === key) return;
    /** @type {View} */
    let view = { ...(this.#view ?? { match: live.match }), node, legal: [], canExplore: false };
    try {
      view = this.#canExplore
        ? await this.#viewLine(node, version, actions)
        : { ...view, match: (await live.call("GetMatch", { version })).match };
    } catch (error) {
      // A link may name a line that cannot be played.
      if (actions.length) {
        node.parent?.children.splice(node.parent.children.indexOf(node), 1);
        this.tree.revision++;
        this.go(base);
      }
      throw error;
    } finally {
      this.#loaded.set(node, { ...view, key });
    }
    live.changed();
  });

  /**
   * @param {TreeNode} node
   * @param {number} version
   * @param {string[]} actions
   * @returns {Promise<View>}
   */
  async #viewLine(node, version, actions) {
    const { position, scores, seatsToMove, moves, legalActions } = await this.live.call("ViewLine", { version, actions });
    // A move that was made on the board or came in a link has no notation yet.
    for (const [index, tried] of node
      .path()
      .slice(node.ply + 1 - moves.length)
      .entries()) {
      if (!tried.move?.effects) this.tree.revision++;
      tried.move = moves[index];
    }
    const clocks = this.live.events[version - 1]?.clocks;
    return { node, match: { ...this.live.match, position, scores, seatsToMove, clocks, version }, legal: legalActions, canExplore: true };
  }
}
