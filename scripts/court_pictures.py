"""Redraw frontend/cards/ from the npm package: uv run --dev python -m scripts.court_pictures"""

import base64
import re
from pathlib import Path

from tests.harness.browser import chromium

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "node_modules/@letele/playing-cards"
PICTURES = ROOT / "frontend/cards"

# The package holds React components. This keeps the figure's upper half, in quieter inks.
DRAW = """async ([source, name]) => {
  const inks = { "#44F": "#26386e", red: "#b8202a", "#FC4": "#e6b94f" };
  const createElement = (tag, props, ...children) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [key, value] of Object.entries(props ?? {})) {
      const dashed = key.replace(/^stroke(?=.)/, "stroke-").toLowerCase();
      const attribute = key === "xlinkHref" ? "href" : key.startsWith("stroke") ? dashed : key;
      if (!key.startsWith("xmlns")) node.setAttribute(attribute, inks[value] ?? value);
    }
    node.append(...children.filter(Boolean));
    return node;
  };
  const draw = new Function("React", "_extends", `${source}; return ${name}`);
  const svg = draw({ createElement }, Object.assign)({});
  for (const part of [...svg.children]) {
    if (part.tagName !== "defs" && part.getAttribute("width") !== "164.8") part.remove();
  }
  const [width, height] = [180, 150];
  svg.setAttribute("viewBox", "-82 -131 164 137");
  svg.setAttribute("width", width);
  svg.setAttribute("height", height);
  const image = new Image();
  const text = new XMLSerializer().serializeToString(svg);
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0);
  return canvas.toDataURL("image/webp", 0.45).split(",")[1];
}"""


def main() -> None:
    module = (PACKAGE / "dist/index.esm.js").read_text()
    source = re.sub(r"^(import|export) .*$", "", module, flags=re.MULTILINE)
    with chromium() as browser:
        page = browser.new_page()
        for rank in "JQK":
            for suit in "CDHS":
                picture = page.evaluate(DRAW, [source, f"Svg{suit}{rank}"])
                (PICTURES / f"{rank}{suit}.webp").write_bytes(base64.b64decode(picture))
    (PICTURES / "LICENSE").write_text((PACKAGE / "LICENSE").read_text())


if __name__ == "__main__":
    main()
