// Lints, type-checks and checks the format of the page's JavaScript. `--fix` rewrites the format.
// The files in unchecked.json are older than these checks, and are left out.
// It also checks that the bundles are current, and that every supported browser can run them.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import js from "@eslint/js";
import { ESLint } from "eslint";
import globals from "globals";
import * as prettier from "prettier";
import ts from "typescript";

import { bundles } from "./bundle.js";
import { tooNewInScripts, tooNewInStyles } from "./support.js";

const FOLDER = fileURLToPath(new URL(".", import.meta.url));
const ROOT = resolve(FOLDER, "../../..");
const PAGE = join(ROOT, "service/emerald_service/web/static/js");

const scriptsIn = (folder, recursive) =>
  readdirSync(folder, { recursive }).filter((name) => name.endsWith(".js"));
const unchecked = JSON.parse(readFileSync(join(FOLDER, "unchecked.json"), "utf8"));
const scripts = scriptsIn(PAGE, true).map((name) => join(PAGE, name));
const page = scripts.filter((file) => !unchecked.some((name) => file === join(PAGE, name)));
const tools = scriptsIn(FOLDER, false).map((name) => join(FOLDER, name));

async function formatFaults() {
  const faults = [];
  for (const file of [...page, ...tools]) {
    const text = readFileSync(file, "utf8");
    const formatted = await prettier.format(text, { filepath: file, printWidth: 110 });
    if (formatted === text) continue;
    if (process.argv.includes("--fix")) writeFileSync(file, formatted);
    else faults.push(`${file} is not formatted. Run: npm run check -- --fix\n`);
  }
  return faults.join("");
}

async function lintFaults() {
  const eslint = new ESLint({
    cwd: ROOT,
    overrideConfigFile: true,
    overrideConfig: [
      js.configs.recommended,
      { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
      { languageOptions: { globals: globals.browser } },
      { files: ["tests/**/*.js"], languageOptions: { globals: globals.node } },
    ],
  });
  const formatter = await eslint.loadFormatter();
  return formatter.format(await eslint.lintFiles([...page, ...tools]));
}

/** What `tsc --checkJs` reports. The command itself cannot leave out a file that a checked one imports. */
function typeFaults() {
  const { config } = ts.readConfigFile(join(FOLDER, "tsconfig.json"), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, FOLDER);
  const files = [...page, join(FOLDER, "types.d.ts")];
  const program = ts.createProgram([...files, ...scripts], options);
  const faults = files.flatMap((file) => ts.getPreEmitDiagnostics(program, program.getSourceFile(file)));
  return ts.formatDiagnostics(faults, ts.createCompilerHost(options)) + tooNewInScripts(program, scripts);
}

function bundleFaults() {
  const built = bundles(false);
  const stale = built.filter(({ path, text }) => text !== readFileSync(path, "utf8"));
  return [
    ...stale.map(({ path }) => `${path} is out of date. Run: make bundles\n`),
    ...built.filter(({ path }) => path.endsWith(".css")).map(tooNewInStyles),
  ].join("");
}

const report = (await formatFaults()) + (await lintFaults()) + typeFaults() + bundleFaults();
console.log(report || `No faults in ${page.length + tools.length} JavaScript files.`);
process.exitCode = report ? 1 : 0;
