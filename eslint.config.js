const path = require("node:path");
const js = require("@eslint/js");
const { defineConfig } = require("eslint/config");
const globals = require("globals");
const typescript = require("typescript-eslint");

/** The library's folders, each with those that it may import. A folder not listed may import none. */
const MAY_IMPORT = {
  core: [],
  array: ["core"],
  python: ["core", "array"],
  stats: ["core", "array"],
  table: ["core", "array"],
  optimize: ["core", "array"],
  models: ["core", "array", "table", "optimize", "stats"],
  scipy: ["core", "array", "models", "stats"],
  preprocess: ["core", "array", "table", "models"],
  evaluate: ["core", "array", "table", "python", "models", "preprocess"],
  data: ["core", "array", "table", "preprocess"],
  display: ["core", "array", "table", "python", "optimize", "models", "evaluate", "data"],
  courses: ["core", "array", "table", "models", "preprocess", "data"],
};

const LIBRARY = path.join(__dirname, "lib");
const folderOf = (file) => path.relative(LIBRARY, file).split(path.sep)[0];

const oneWayImports = {
  create(context) {
    const from = folderOf(context.filename);
    function checkSource({ source }) {
      if (!source?.value?.startsWith(".")) return;
      const to = folderOf(path.resolve(path.dirname(context.filename), source.value));
      if (to === from || MAY_IMPORT[from]?.includes(to)) return;
      context.report({ node: source, message: `lib/${from} may not import ${source.value}.` });
    }
    return {
      "ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration":
        checkSource,
    };
  },
};

module.exports = defineConfig(
  { ignores: ["dist", "out"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: ["error", "smart"] } },
  {
    files: ["**/*.{ts,mts}"],
    extends: [typescript.configs.recommended],
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  {
    // The functions in the table of Python's names take their types from `Entry`.
    files: ["scripts/python-names/**/*.ts"],
    rules: { "@typescript-eslint/explicit-module-boundary-types": "off" },
  },
  {
    files: ["lib/*/**/*.ts"],
    plugins: { layout: { rules: { "one-way-imports": oneWayImports } } },
    rules: { "layout/one-way-imports": "error" },
  },
);
