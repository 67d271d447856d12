export { banners as notices } from "./banners/strip.js";
