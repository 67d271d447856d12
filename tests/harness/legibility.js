// What is wrong with the text and the targets on screen, as a list of sentences.
(() => {
  const LEAST_TEXT = 18;
  const LEAST_TARGET = 48;
  const SLACK = 1.5;
  const large = document.documentElement.matches(".large-cards");
  const ground = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const faults = new Set();
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !element.closest(".visually-hidden, option");
  const named = (element) => {
    const text = element.ariaLabel || element.textContent.trim().replace(/\s+/g, " ");
    return `${element.localName}.${element.getAttribute("class") ?? ""} "${text.slice(0, 40)}"`;
  };

  function checkFit(element, box) {
    // A line's box is taller than its letters.
    const tall = box.height / 4;
    let [across, down] = [true, true];
    let outer = element;
    while (outer && outer !== document.body) {
      const { overflowX, overflowY, position } = getComputedStyle(outer);
      const edge = outer.getBoundingClientRect();
      if (/auto|scroll/.test(overflowX) && outer.matches(".seats, [tabindex='0']")) across = false;
      if (/auto|scroll/.test(overflowY)) down = false;
      const out =
        (across && (box.left < edge.left - SLACK || box.right > edge.right + SLACK)) ||
        (down && (box.top < edge.top - tall || box.bottom > edge.bottom + tall));
      if (out && (overflowX !== "visible" || outer.matches("button, .button, .panel")))
        return false;
      if (position === "fixed") break;
      outer = position === "absolute" ? outer.offsetParent : outer.parentElement;
    }
    return (
      !across || (box.left > -SLACK && box.right < document.documentElement.clientWidth + SLACK)
    );
  }

  const texts = document.createTreeWalker(ground, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: element } = texts.currentNode;
    // A card is a picture, whose size the table chooses.
    if (!data.trim() || !isShown(element) || element.closest(".card, [data-card]")) continue;
    const size = Number.parseFloat(getComputedStyle(element).fontSize);
    if (large && size < LEAST_TEXT - 0.05) faults.add(`text of ${size} px: ${named(element)}`);
    if (/^[a-z_]+(\.[a-z_]{2,})+$|\{\w+\}/.test(data.trim())) faults.add(`no string: ${data}`);
    const range = document.createRange();
    range.selectNodeContents(texts.currentNode);
    const lines = [...range.getClientRects()].filter((box) => box.width);
    if (!lines.every((box) => checkFit(element, box))) faults.add(`cut: ${named(element)}`);
    for (const { 0: word, index } of lines.length > 1 ? data.matchAll(/\p{L}+/gu) : []) {
      // The hyphen of a soft break counts as a part of the letter after it.
      range.setStart(texts.currentNode, index + Number(data[index - 1] === "\u00ad"));
      range.setEnd(texts.currentNode, index + word.length);
      const rows = new Set([...range.getClientRects()].filter((b) => b.width).map((b) => b.top));
      if (rows.size > 1) faults.add(`broken in the middle: ${word} in ${named(element)}`);
    }
  }

  const targets = "button, a.button, input, select, summary";
  for (const each of large ? ground.querySelectorAll(targets) : []) {
    // Cards overlap, and a meld's handle is as long as its meld.
    if (!isShown(each) || each.disabled || each.closest("[data-zone]")) continue;
    const { width, height } = (each.closest("label") ?? each).getBoundingClientRect();
    if (Math.min(width, height) < LEAST_TARGET - 0.5) {
      faults.add(`target of ${Math.round(width)}×${Math.round(height)}: ${named(each)}`);
    }
  }
  return [...faults];
})();
