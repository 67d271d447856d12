// The links between the pages about a deal.

/** @import { DealPlace } from "../types.js" */

/**
 * The address of a page about a deal, or about one of its moves.
 * @param {"replay" | "review" | "turns" | "try" | "gift"} page
 * @param {DealPlace} place
 */
export function dealAddress(page, { room, match, deal }, move = 0) {
  return `#/learn/${page}/${room}/${match}/${deal}${move ? `/${move}` : ""}`;
}

/**
 * Keeps the links to learning pages inside an element from leaving the room.
 * @param {HTMLElement} element
 * @param {(route: string) => void} go
 */
export function catchLinks(element, go) {
  element.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href^="#/learn/"]');
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(String(link.getAttribute("href")).replace("#/learn/", ""));
  });
}
