// Reads lists of one socket's frames, and prints the states that the page makes of each.

import { readFileSync } from "node:fs";
import { States } from "../../../frontend/js/net/patches.js";

const sockets = JSON.parse(readFileSync(0, "utf8")).map((texts) => {
  const states = new States();
  return texts.map((text) => states.whole(JSON.parse(text)));
});
process.stdout.write(JSON.stringify(sockets));
