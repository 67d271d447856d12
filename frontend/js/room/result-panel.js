export { ResultPanel } from "./result/panel.js";
