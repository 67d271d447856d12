import { html } from "../../../vendor/lit-html.js";
import { cardElement } from "../../board/card.js";

/** Still cards, side by side. @param {string[]} cards @param {string[]} [marked] */
export function cardFan(cards, marked = []) {
  const pictures = cards.map((card) => {
    const picture = cardElement(card);
    picture.classList.toggle("learn-marked", marked.includes(card));
    return picture;
  });
  return html`<span class="card-fan learn-fan">${pictures}</span>`;
}
