// As much of a browser as the shared modules touch, with the page's real strings.

import { readFile } from "node:fs/promises";

/** What the server holds: `rooms` maps "room.token" to its answer, `cookie` a room to its token. */
export const server = { rooms: {}, cookie: {}, down: false };

function seats(body, { method, credentials }, room) {
  if (method === "DELETE") return delete server.cookie[room];
  if (!body) return Object.entries(server.cookie).map(([room, token]) => ({ room, token }));
  if (body.seats.length > 50) throw new Error("Too many seats in one request");
  return body.seats.map(({ room, token }) => {
    const answer = server.rooms[`${room}.${token}`] ?? { status: "unseated" };
    if (answer.status === "seated" && credentials !== "omit") server.cookie[room] = token;
    return answer;
  });
}

globalThis.document = { baseURI: "http://cards.test/", createTreeWalker() {} };
globalThis.fetch = async (address, options) => {
  if (address.protocol === "file:") return new Response(await readFile(address));
  if (server.down) return Response.json({ code: "unavailable" }, { status: 503 });
  const body = options.body && JSON.parse(options.body);
  return Response.json({ seats: seats(body, options, address.split("/").at(-1)) });
};
