// The names in `ndimage`, which follow scipy.ndimage.
export { convolve, correlate, gaussianFilter, uniformFilter } from "./filters";
export { rotate, shift } from "./resampling";
