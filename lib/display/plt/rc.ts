/** matplotlib's settings. Only "figure.figsize", "image.cmap" and "image.origin" have an effect. */
export const rcParams: Record<string, unknown> & {
  update(settings: Record<string, unknown> | Map<string, unknown>): void;
} = {
  update(settings) {
    Object.assign(rcParams, settings instanceof Map ? Object.fromEntries(settings) : settings);
  },
};

/** Sets `rcParams` of one group, as in `plt.rc("image", { cmap: "gray" })`. */
export function rc(group: string, settings: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(settings)) rcParams[`${group}.${name}`] = value;
}
