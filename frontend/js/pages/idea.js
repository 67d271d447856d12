// The game's idea, shown moving: three runs are rebuilt as sets, to make room for one card.

import { html, render } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { cardElement } from "../board/card.js";
import { iconButton } from "../ui/icons.js";

const RANKS = ["8", "9", "10"];
const SUITS = ["H", "S", "D"];
const STEPS = [
  { name: "stuck", ms: 2400 },
  { name: "apart", ms: 1700 },
  { name: "sets", ms: 2100 },
  { name: "laid", ms: 3400 },
];

/**
 * A card with its place in the grid of runs. home.css moves it from step to step.
 * @param {string} face
 * @param {number} rank
 * @param {number} suit
 */
function placed(face, rank, suit) {
  const card = cardElement(face);
  card.style.setProperty("--rank", String(rank));
  card.style.setProperty("--suit", String(suit));
  return card;
}

export class Idea {
  element = Object.assign(document.createElement("div"), { className: "idea" });
  #cards = [
    ...SUITS.flatMap((suit, s) => RANKS.map((rank, r) => placed(rank + suit, r, s))),
    placed("10C", 2, 3),
  ];
  #step = 0;
  #playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  #timer = 0;

  constructor() {
    this.#show();
  }

  stop() {
    clearTimeout(this.#timer);
  }

  #advance() {
    this.#step = this.element.isConnected ? (this.#step + 1) % STEPS.length : 0;
    this.#show();
  }

  #toggle() {
    this.#playing = !this.#playing;
    if (this.#playing) this.#advance();
    else this.#show();
  }

  #show() {
    const { name, ms } = STEPS[this.#step];
    const control = this.#playing ? "pause" : "play";
    this.stop();
    if (this.#playing) this.#timer = setTimeout(() => this.#advance(), ms);
    this.element.dataset.step = name;
    render(
      html`<div role="img" aria-label=${t("idea.label")}>${this.#cards}<p>${t(`idea.${name}`)}</p></div>
        ${iconButton(control, t(`idea.${control}`), () => this.#toggle())}`,
      this.element,
    );
  }
}
