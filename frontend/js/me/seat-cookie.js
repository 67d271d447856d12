import { recoverSeats } from "./seats.js";

export { keepSeat, tryKeys } from "./seats.js";

/** @param {string} room */
export const recoverSeat = async (room) => (await recoverSeats(room)).own;
