import { refusalInWords } from "../rules/refusals.js";
import { toast } from "../ui/toast.js";

/** For `.catch`: says why the server refused. @param {unknown} refusal */
export function complain(refusal) {
  toast(refusalInWords(refusal), "problem");
  return undefined;
}
