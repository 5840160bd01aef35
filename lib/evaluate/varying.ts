/* eslint-disable @typescript-eslint/no-explicit-any -- the grid decides what the parameters are */

/**
 * Lets a search vary a model by parameters that are not its own options. `toOptions` turns one
 * combination of the grid into the options to change.
 * @example varying(new Ridge(), (p) => ({ lambda: p.alpha / 2 }))({ alpha: 3 }).options.lambda // 1.5
 */
export function varying<Model>(
  model: { clone(changes: any): Model },
  toOptions: (parameters: any) => object,
): (parameters: any) => Model {
  return (parameters) => model.clone(toOptions(parameters));
}
