import { html } from "../../vendor/lit-html.js";

const STROKES = {
  minus: "M5 12h14",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  key: "M3 15a4 4 0 1 0 8 0 4 4 0 1 0-8 0M10 12l9-9M16 6l3 3",
  person: "M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4 21c0-8 16-8 16 0",
  tablet: "M3 5h18v14H3zM17 12h0",
  add: "M12 5v14M5 12h14",
  away: "M19 15A8 8 0 0 1 9 5a8 8 0 1 0 10 10z",
  back: "M15 5l-7 7 7 7",
  bell: "M4 17h16l-2-3v-4a6 6 0 0 0-12 0v4zM10 21h4",
  book: "M12 6v14M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1",
  bot: "M5 9h14v10H5zM12 9V5M9 13v2M15 13v2M2 13v3M22 13v3",
  calendar: "M4 6h16v14H4zM4 10h16M8 3v4M16 3v4",
  cards: "M9 4h11v15H9zM9 7 3 9l4 12 6-2",
  chat: "M4 5h16v11h-9l-5 4v-4H4z",
  check: "m5 13 4 4L19 7",
  clock: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 7v5l3 2",
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  crown: "M4 18 3 7l5 4 4-6 4 6 5-4-1 11z",
  device: "M7 3h10v18H7zM11 18h2",
  download: "M12 4v11m-4-4 4 4 4-4M5 20h14",
  edit: "m4 20 1-4L16 5l3 3L8 19z",
  erase: "M9 5h12v14H9l-6-7zM12 9l5 6M17 9l-5 6",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  flag: "M5 21V4h14l-3 4 3 5H5",
  flame: "M12 3c1 5 7 7 7 12 0 8-14 8-14 0 0-2 1-4 3-5 0 2 1 3 2 3 0-4 0-7 2-10z",
  help: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M9.5 9.5c0-3 5-3 5 0 0 2-2.5 2-2.5 4M12 17h0",
  hint: "M9 21h6M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  home: "m3 11 9-7 9 7M5 10v10h5v-6h4v6h5V10",
  invite: "M5.5 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M2 20c0-7 14-7 14 0M19 7v6M16 10h6",
  leave: "M10 4H5v16h5M10 12h10m-4-4 4 4-4 4",
  link: "m9 15 6-6M11 6l1-1a4.9 4.9 0 0 1 7 7l-1 1M13 18l-1 1a4.9 4.9 0 0 1-7-7l1-1",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M4 12h1M11.5 12h1M19 12h1",
  next: "m9 5 7 7-7 7",
  pause: "M8 5v14M16 5v14",
  people:
    "M5.5 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M2 20c0-7 14-7 14 0M16 5c4 0 4 6 0 6M19 15c2 1 3 2 3 5",
  play: "m7 4 13 8-13 8z",
  replay: "M4 4v5h5M4 9a8.5 8.5 0 1 1 0 6",
  search: "M4 11a7 7 0 1 0 14 0 7 7 0 1 0-14 0M16 16l5 5",
  send: "M6 12 4 4l17 8-17 8 2-8h7",
  settings:
    "M4 7h9M19 7h1M4 17h1M11 17h9M13 7a3 3 0 1 0 6 0 3 3 0 1 0-6 0M5 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  swap: "M4 8h16l-4-4M20 16H4l4 4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
  tv: "M3 5h18v12H3zM8 21h8",
};

/** @typedef {keyof typeof STROKES} IconName */

/** @param {IconName} name */
export function icon(name) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${STROKES[name]}></path></svg>`;
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => void} press
 */
export function iconButton(name, label, press) {
  return html`<button type="button" class="button quiet icon-button" aria-label=${label} title=${label} @click=${press}>${icon(name)}</button>`;
}
