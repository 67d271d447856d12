export { verdict } from "./result/verdict.js";
