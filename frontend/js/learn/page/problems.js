import { hasString, t } from "../../base/i18n.js";
import { Refusal } from "../../net/api.js";
import { refusalInWords } from "../../rules/refusals.js";

const PLACES = ["line", "column", "deal", "move"];

/** Why a learning page cannot go on. Any other kind of error is thrown again. @param {unknown} error */
export function problemInWords(error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.code === "bad_record") return recordProblem(error.data);
  const key = `learn.refusal.${error.code}`;
  return hasString(key) ? t(key) : refusalInWords(error);
}

/** What is wrong with a file, and where. @param {Record<string, unknown>} data */
function recordProblem(data) {
  const key = `learn.fault.${data.reason}`;
  const reason = t(hasString(key) ? key : "learn.fault.impossible");
  const place = PLACES.filter((unit) => unit in data)
    .map((unit) => t(`learn.record.at.${unit}`, { number: Number(data[unit]) }))
    .join(", ");
  return t(place ? "learn.record.refused_at" : "learn.record.refused", { place, reason });
}
