// The positions that a player can step through: the match's own, a record's variations, and lines that were tried here.

/** @import { Place } from "../address.js" */
/** @import { Analysis, MateSolution, Move, PlayedMove, RecordTree, ReviewedMove } from "../types.js" */

export class TreeNode {
  /** @type {TreeNode[]} The one that continues the line comes first. */
  children = [];
  /** In the main line, the last version at which the match stood here. Elsewhere it is 0. */
  version = 0;
  comment = "";
  /** @type {Analysis | undefined} */
  analysis;
  /** @type {MateSolution | undefined} */
  mate;
  /** @type {ReviewedMove | undefined} */
  review;

  /**
   * @param {TreeNode} [parent]
   * @param {Move & {version?: number}} [move]
   */
  constructor(parent, move) {
    this.parent = parent;
    this.move = move;
    /** @type {number} */
    this.ply = parent ? parent.ply + 1 : 0;
  }

  /** The nodes from the start to this one. */
  path() {
    /** @type {TreeNode[]} */
    const path = [this];
    for (let node = this.parent; node; node = node.parent) path.push(node);
    return path.reverse();
  }

  /** Where its variation leaves the main line, and the actions from there. */
  origin() {
    const path = this.path();
    const base = path.findLast((node) => node.version) ?? path[0];
    return { base, actions: path.slice(base.ply + 1).map((node) => node.move?.text ?? "") };
  }
}

export class MoveTree {
  main = [new TreeNode()];
  /** It changes whenever the list of moves must be drawn again. */
  revision = 0;

  get last() {
    return this.main[this.main.length - 1];
  }

  /**
   * Makes the main line follow the match. A takeback removes its moves, with their variations.
   * @param {PlayedMove[]} moves
   * @param {number} lastVersion
   */
  follow(moves, lastVersion) {
    const kept = this.main.findIndex((node, ply) => ply > 0 && node.move?.version !== moves[ply - 1]?.version);
    if (kept > 0) this.main.splice(kept)[0].parent?.children.shift();
    if (kept > 0 || moves.length > this.last.ply) this.revision++;
    for (const move of moves.slice(this.last.ply)) {
      const node = new TreeNode(this.last, move);
      this.last.children.unshift(node);
      this.main.push(node);
    }
    // A roll of dice that follows a move belongs to the position after it.
    this.main.forEach((node, ply) => (node.version = moves[ply] ? moves[ply].version - 1 : lastVersion));
  }

  /** @param {TreeNode} node */
  has(node) {
    const { base } = node.origin();
    return this.main[base.ply] === base;
  }

  /**
   * Adds what is new of a line, and gives its nodes.
   * @param {TreeNode} from
   * @param {Move[]} moves
   */
  addLine(from, moves) {
    let node = from;
    this.revision++;
    return moves.map((move) => {
      const known = node.children.find((child) => child.move?.text === move.text);
      if (!known) node.children.push(new TreeNode(node, move));
      return (node = known ?? node.children[node.children.length - 1]);
    });
  }

  /** @param {RecordTree} record */
  addRecord(record) {
    /** @type {TreeNode[]} */
    const nodes = [];
    for (const { parent, move, comment, version } of record.nodes) {
      const node = version || !move ? this.main[nodes.length] : this.addLine(nodes[parent], [move])[0];
      node.comment = [node.comment, comment].filter(Boolean).join("\n");
      nodes.push(node);
    }
    this.revision++;
  }

  /** @param {Place} place */
  find({ move, line }) {
    const base = this.main[move] ?? this.last;
    return (
      this.addLine(
        base,
        line.map((text) => ({ text })),
      ).at(-1) ?? base
    );
  }
}
