// The server's solver.

import { numberCopies } from "../../model/cards.js";
import { Refusal, request } from "../../net/api.js";
import { isPossible, turnOf } from "./position.js";

/** @import { Position, Solution } from "../types.js" */

/** @param {Position} position @returns {Promise<Solution>} */
export const solve = (position) =>
  request("api/solve", { ...position, opened: turnOf(position).opened });

/** A position from a link, in cards, with its solution. @param {Position} faces */
export async function solvedPosition(faces) {
  if (!isPossible(faces)) throw new Refusal("bad_position");
  const position = { ...numberCopies(faces.table, faces.hand), rules: faces.rules };
  return { position, solution: await solve(position) };
}
