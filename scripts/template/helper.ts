// Code that several notebooks share goes in a file like this one. It is printed in the appendix.

export function sumOfSquares(values: number[]): number {
  return values.reduce((total, value) => total + value * value, 0);
}
