// Small ways to build and update elements.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 */
export function element(tag, className, attributes = {}, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Sets lengths in pixels, custom properties included.
 * @param {HTMLElement} target
 * @param {Record<string, number>} lengths
 */
export function setPixels(target, lengths) {
  for (const [name, value] of Object.entries(lengths)) target.style.setProperty(name, `${value}px`);
}

/** What was last written, which the browser's Translate may since have replaced. @type {WeakMap<Element, string>} */
const written = new WeakMap();

/** Writing the same text again would make a screen reader repeat it. @param {Element} target @param {string} text */
export function setText(target, text) {
  if (written.get(target) !== text) target.textContent = text;
  written.set(target, text);
}

/** @param {Element} target @param {string} name @param {string | null} value null removes it */
export function setAttribute(target, name, value) {
  if (value === null) target.removeAttribute(name);
  else if (target.getAttribute(name) !== value) target.setAttribute(name, value);
}

/** Setting it again would wake every observer. @param {Element} target @param {boolean} hidden */
export const setHidden = (target, hidden) => setAttribute(target, "hidden", hidden ? "" : null);

/**
 * Makes these the children of `parent`, leaving alone those that are already in place.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function setChildren(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const closest = (target, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** The names of the cards in an element, in order. @param {Element} parent */
export const cardsIn = (parent) =>
  [...parent.querySelectorAll("[data-card]")].map((card) => card.getAttribute("data-card") ?? "");
