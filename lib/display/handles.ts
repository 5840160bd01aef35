// What plotting calls return. As a cell's value, or in a list that is one, it prints nothing.

/** Each handle, with what to do when it is a cell's value. */
const handles = new WeakMap<object, (() => void) | undefined>();

export function asHandle<T extends object>(handle: T, onShow?: () => void): T {
  handles.set(handle, onShow);
  return handle;
}

/** Whether the value is a handle or a list of them, which then needs no printing. */
export function showHandle(value: unknown): boolean {
  if (handles.has(value as object)) {
    handles.get(value as object)?.();
    return true;
  }
  return Array.isArray(value) && value.length > 0 && value.every(isSilent);
}

function isSilent(entry: unknown): boolean {
  if (handles.has(entry as object)) return true;
  return Array.isArray(entry) && entry.length > 0 && entry.every(isSilent);
}
