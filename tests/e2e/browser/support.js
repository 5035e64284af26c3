// Finds what the oldest supported browsers lack, by MDN's tables. esbuild rewrites syntax, but nothing else.

import { createRequire } from "node:module";

import ts from "typescript";

import { BROWSERS } from "./bundle.js";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

// A browser that lacks one of these styles draws a page that works all the same.
const ORNAMENTS = ["font-size-adjust", "scrollbar-color", "scrollbar-gutter", "scrollbar-width"];

/** The browsers that lack a feature of MDN's. */
function lacking(feature) {
  const has = ([name, oldest]) =>
    [feature.__compat.support[name]]
      .flat()
      .some((one) => !one.flags && parseFloat(String(one.version_added).replace("≤", "")) <= oldest);
  return Object.entries(BROWSERS).flatMap((browser) =>
    feature?.__compat && !has(browser) ? [browser.join(" ")] : [],
  );
}

const memberOf = (owner, name) => owner?.[name] ?? owner?.[`${name}_static`];

/** What a name may stand for. Where its type is unknown, that is any method of the language with that name. */
function meanings(node, checker) {
  const declarations = checker.getSymbolAtLocation(node)?.declarations;
  const isMember = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
  if (!declarations) {
    const isCalled = isMember && ts.isCallExpression(node.parent.parent);
    return isCalled ? Object.values(javascript.builtins).map((owner) => memberOf(owner, node.text)) : [];
  }
  if (!/typescript.lib.lib\./.test(declarations[0]?.getSourceFile().fileName)) return [];
  if (!isMember) return [javascript.builtins[node.text] ?? api[node.text] ?? api.Window[node.text]];
  // A static method is declared in a variable of its class's name, or in an interface such as MapConstructor.
  const { parent } = declarations[0];
  const owner = (parent.name ?? parent.parent?.name)?.text?.replace(/^Readonly|Constructor$/, "");
  return [memberOf(javascript.builtins[owner] ?? api[owner], node.text)];
}

export function tooNewInScripts(program, files) {
  const [checker, faults] = [program.getTypeChecker(), []];
  for (const file of files) {
    const visit = (node) => {
      const lacks = ts.isIdentifier(node) ? meanings(node, checker).filter(Boolean).map(lacking) : [];
      if (lacks.length > 0 && lacks.every((browsers) => browsers.length > 0))
        faults.push(`${file}: ${node.text} is missing in ${lacks[0].join(", ")}\n`);
      ts.forEachChild(node, visit);
    };
    visit(program.getSourceFile(file));
  }
  return faults.join("");
}

export function tooNewInStyles({ path, text }) {
  const found = (pattern, features) => [...text.matchAll(pattern)].map(([, name]) => [name, features(name)]);
  const used = new Map(
    [
      ...found(/[{;]([a-z][a-z-]+):/g, (name) => css.properties[name]),
      ...found(/:([a-z][a-z-]+)(?=[^;{}]*\{)/g, (name) => css.selectors[name]),
      ...found(/[: ,(]([a-z-]+)\((?=[^{}]*\})/g, (name) => css.types[name] ?? css.types.color[name]),
      ...found(/@([a-z-]+)/g, (name) => css["at-rules"][name]),
    ].filter(([name, feature]) => feature && !ORNAMENTS.includes(name)),
  );
  return [...used]
    .filter(([, feature]) => lacking(feature).length > 0)
    .map(([name, feature]) => `${path}: ${name} is missing in ${lacking(feature).join(", ")}\n`)
    .join("");
}
