// For each line {table, hand, solution} of faces, where the page's hints end and in how many moves.

import { createInterface } from "node:readline";
import { movesBetween } from "../../../frontend/js/learn/puzzles/score.js";
import { faceOf, numberCopies } from "../../../frontend/js/model/cards.js";
import { stepsTo } from "../../../frontend/js/model/guide.js";

for await (const line of createInterface(process.stdin)) {
  const puzzle = JSON.parse(line);
  const { table: found, hand } = numberCopies(puzzle.table, puzzle.hand);
  const goal = numberCopies(puzzle.solution, []).table;
  const way = (table) => stepsTo({ found, hand, table, opened: true }, goal, {});
  // Each hint starts afresh from the table as it stands, and Show me plays one way through.
  let table = found;
  for (let [step] = way(table); step; [step] = way(table)) table = step.table;
  const [hinted, shown] = [table, way(found).at(-1).table].map((end) => movesBetween(found, end));
  console.log(JSON.stringify({ hinted, shown, table: table.map((meld) => meld.map(faceOf)) }));
}
