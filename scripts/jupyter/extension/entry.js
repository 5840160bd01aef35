// What JupyterLab asks of an extension's entry script, written out so that no bundler is needed.
{
  const page = /** @type {any} */ (globalThis);
  const plugin = new URL("plugin.mjs", page.document.currentScript.src).href;
  /** @type {Record<string, Record<string, { get(): Promise<() => unknown> }>>} */
  let shared;
  /** @param {string} name */
  const load = async (name) => (await Object.values(shared[`@jupyterlab/${name}`])[0].get())();

  (page._JUPYTERLAB ??= {}).extension = {
    /** @param {typeof shared} scope */
    init: (scope) => void (shared = scope),
    async get() {
      const modules = await Promise.all(["coreutils", "notebook", "rendermime"].map(load));
      const { makePlugin } = await import(plugin);
      return () => ({ __esModule: true, default: makePlugin(Object.assign({}, ...modules)) });
    },
  };
}
