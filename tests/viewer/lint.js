// Runs ESLint on the pages' scripts and on these tests, and the type checker on the scripts.

import js from "@eslint/js";
import { ESLint } from "eslint";
import globals from "globals";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";

const scriptsIn = (folder) => readdirSync(folder).filter((name) => name.endsWith(".js")).map((name) => folder + name);
const playground = scriptsIn("../../examples/playground/page/");
const isWorker = (path) => path.endsWith("worker.js");

/** The files of each share one scope, so they are linted as the one script that a page holds. */
const programs = [
  { name: "viewer", scripts: scriptsIn("../../src/render/encode/html/viewer/"), names: globals.browser, library: "dom,dom.iterable" },
  { name: "playground", scripts: playground.filter((path) => !isWorker(path)), names: globals.browser, library: "dom,dom.iterable" },
  { name: "worker", scripts: playground.filter(isWorker), names: globals.worker, library: "webworker" },
];

const linter = (languageOptions, rules) => new ESLint({ overrideConfigFile: true, overrideConfig: [js.configs.recommended, { languageOptions, rules }] });
const forTests = linter({ globals: { ...globals.node, ...globals.browser, viewer: "readonly", playground: "readonly" } }, {});
const results = await forTests.lintFiles(["*.js"]);
for (const { name, scripts, names } of programs) {
  const joined = scripts.map((path) => readFileSync(path, "utf8")).join("");
  const forSource = linter({ sourceType: "script", globals: names }, { eqeqeq: "error", "prefer-const": "error" });
  results.push(...(await forSource.lintText(joined, { filePath: `${name}.js` })));
}
process.stdout.write(await (await forTests.loadFormatter()).format(results));
if (results.some((result) => result.messages.length > 0)) process.exit(1);

for (const { scripts, library } of programs) {
  const checks = ["--allowJs", "--checkJs", "--strict", "--noEmit", "--target", "es2023", "--lib", `es2023,${library}`, "--skipLibCheck", "--typeRoots", "none"];
  execFileSync("npx", ["tsc", ...checks, ...scripts], { stdio: "inherit" });
}
