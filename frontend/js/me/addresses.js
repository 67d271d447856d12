// Reading and writing the links that people pass on.

/** @import { Key } from "./types" */

/** The path of a link that signs another device in. @param {string} code */
export const signInPath = (code) => `#/me/${code}`;

/** @param {string} text such a link, or its end */
export const codeInLink = (text) => /#\/me\/([\w-]{1,128})/.exec(text)?.[1];

/** @param {string} text a short code as somebody typed it */
export function typedCode(text) {
  const code = text.replace(/[\s\p{Pd}]/gu, "");
  return /^[a-z\d]{8}$/i.test(code) ? code : undefined;
}

/**
 * @param {string} text the link to all of a browser's tables that an earlier release made, or its end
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
