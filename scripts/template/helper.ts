// Code that several notebooks share goes in a file like this one. It is printed in the appendix.

export function relativeError(estimate: number, truth: number): number {
  return Math.abs((estimate - truth) / truth);
}
