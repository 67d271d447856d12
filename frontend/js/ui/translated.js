// The browser's Translate puts a <font> in the place of each text node. lit-html goes on setting
// `data` on whatever stands there, so a <font> must give way to the new text, or the page freezes.

if (globalThis.HTMLFontElement) {
  Object.defineProperty(HTMLFontElement.prototype, "data", {
    /** @this {HTMLFontElement} @param {unknown} text */
    set(text) {
      this.replaceWith(String(text));
    },
  });
}
