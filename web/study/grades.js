// How bad a reviewed move was.

/** @import { ReviewedMove } from "../types.js" */

/** By the least share of the expected result that the move loses. */
const GRADES = [
  { least: 0.3, name: "blunder", sign: "??", phrase: "a blunder" },
  { least: 0.15, name: "mistake", sign: "?", phrase: "a mistake" },
  { least: 0.08, name: "inaccuracy", sign: "?!", phrase: "an inaccuracy" },
];

/** @param {ReviewedMove | undefined} review */
export function gradeOf(review) {
  return GRADES.find(({ least }) => (review?.loss ?? 0) >= least);
}
