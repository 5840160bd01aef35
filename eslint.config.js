const js = require("@eslint/js");
const { defineConfig } = require("eslint/config");
const globals = require("globals");
const typescript = require("typescript-eslint");

/** Imports run one way: scripts → display → data, evaluate, models → numeric. */
function mayNotImport(files, folders) {
  const group = folders.flatMap((folder) => [`**/${folder}`, `**/${folder}/**`]);
  return { files, rules: { "no-restricted-imports": ["error", { patterns: [{ group }] }] } };
}

module.exports = defineConfig(
  { ignores: ["dist", "out"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: ["error", "smart"] } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.recommended],
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  mayNotImport(["lib/**"], ["scripts"]),
  mayNotImport(["lib/data/**"], ["scripts", "display"]),
  mayNotImport(["lib/{linear,trees,evaluate}/**"], ["scripts", "display", "data"]),
  mayNotImport(["lib/numeric/**"], ["scripts", "display", "data", "linear", "trees", "evaluate"]),
);
