// Reading and writing the links that people pass on.

/** @typedef {{room: string, token: string}} Key */

/** The path of a link that brings these seats to another device. @param {Key[]} keys */
export function devicePath(keys) {
  return `#/tables/${keys.map(({ room, token }) => `${room}.${token}`).join("~")}`;
}

/**
 * @param {string} text a device link, or its end
 * @returns {Key[]}
 */
export function keysInLink(text) {
  const list = /#\/tables\/(\S+)/.exec(text)?.[1] ?? "";
  return [...list.matchAll(/([a-z\d]{1,32})\.([\w-]{8,64})/g)].map(([, room, token]) => ({
    room,
    token,
  }));
}

/**
 * The path of the table whose link is somewhere in a text. The link may name this server by
 * another address, so only its end is used.
 * @param {string} text
 */
export function tableInText(text) {
  const [, room, rest] = /\/r\/([a-z\d]+)\/?(?:\?[^\s#]*)?(#seat=[\w-]+|#tv)?/i.exec(text) ?? [];
  return room && `r/${room.toLowerCase()}${rest ?? ""}`;
}
