// Whether built-in data has been loaded, so that nothing made from it is taken for a submission.
let used = false;

export function noteBuiltInUse(): void {
  used = true;
}

export function builtInWasUsed(): boolean {
  return used;
}
