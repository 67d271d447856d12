// As much of a browser as a module with strings and templates touches, with the page's real strings.

import { readFile } from "node:fs/promises";

globalThis.document = { baseURI: "http://cards.test/", createTreeWalker() {} };
globalThis.fetch = async (address) => new Response(await readFile(address));
