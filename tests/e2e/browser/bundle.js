// Builds the one script and the one style sheet that each page loads. `make bundles` runs it.

import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

export const STATIC = resolve(
  fileURLToPath(import.meta.url),
  "../../../../service/emerald_service/web/static",
);

/** The oldest browsers that the pages support: those of December 2022. */
export const BROWSERS = { chrome: 108, firefox: 108, safari: 16 };

/** @param {boolean} write */
export const bundles = (write) =>
  buildSync({
    entryPoints: [
      { in: "js/game.js", out: "game" },
      { in: "css/game-page.css", out: "game" },
      { in: "js/site/main.js", out: "site" },
      { in: "css/site-page.css", out: "site" },
    ],
    absWorkingDir: STATIC,
    outdir: join(STATIC, "bundles"),
    bundle: true,
    minify: true,
    format: "esm",
    charset: "utf8",
    target: Object.entries(BROWSERS).map(([name, version]) => `${name}${version}`),
    supported: { "top-level-await": false }, // Safari has it, but runs the modules in the wrong order.
    write,
  }).outputFiles;

if (process.argv[1] === fileURLToPath(import.meta.url)) bundles(true);
