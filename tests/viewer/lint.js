// Runs ESLint on the viewer and on these tests, then the type checker on the viewer.

import js from "@eslint/js";
import { ESLint } from "eslint";
import globals from "globals";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";

const source = "../../src/encode/html/viewer/";
const scripts = readdirSync(source).filter((name) => name.endsWith(".js")).map((name) => source + name);

const linter = (languageOptions, rules) => new ESLint({ overrideConfigFile: true, overrideConfig: [js.configs.recommended, { languageOptions, rules }] });

// The viewer's files share one scope, so they are linted as the one script that the page holds.
const joined = scripts.map((path) => readFileSync(path, "utf8")).join("");
const forViewer = linter({ sourceType: "script", globals: globals.browser }, { eqeqeq: "error", "prefer-const": "error" });
const forTests = linter({ globals: { ...globals.node, ...globals.browser, viewer: "readonly" } }, {});
const results = [...(await forViewer.lintText(joined, { filePath: "joined.js" })), ...(await forTests.lintFiles(["*.js"]))];
process.stdout.write(await (await forTests.loadFormatter()).format(results));
if (results.some((result) => result.messages.length > 0)) process.exit(1);

const checks = ["--allowJs", "--checkJs", "--strict", "--noEmit", "--target", "es2022", "--lib", "es2022,dom,dom.iterable", "--skipLibCheck"];
execFileSync("npx", ["tsc", ...checks, ...scripts], { stdio: "inherit" });
