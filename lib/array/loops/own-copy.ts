let copies = 0;

/**
 * A separately compiled copy of a loop that takes a callback. V8 inlines a callback only where it
 * has seen no other, and a loop shared by several runs five times as slowly. The loop must use
 * nothing from outside itself.
 */
export function ownCopy<Loop extends (...parameters: never[]) => unknown>(loop: Loop): Loop {
  return compiled(String(loop));
}

/** The function that this text spells. The text is the library's own, never a user's. */
export function compiled<Loop>(source: string): Loop {
  // The count keeps V8 from recognising the source, and sharing what it has learnt about it.
  return new Function(`"use strict"; return ${source} // ${copies++}`)();
}
