// What is added to cells and helpers so that they can be stopped while they wait, and so that a thrown
// string has a place. Running code is stopped from outside: see interrupts.ts.
import ts from "@tslab/typescript-for-tslab";
import { notePlace } from "./error-report";

const { factory } = ts;

const NAME = "__psetbook";

let resumedWith: unknown;

const checkpoints = {
  interrupts: 0,
  /** Whether no interrupt came during a wait. If none did, `take` gives what was awaited. */
  goesOn(interruptsBefore: number, value: unknown): boolean {
    resumedWith = value;
    return interruptsBefore === checkpoints.interrupts;
  },
  take(): unknown {
    const value = resumedWith;
    resumedWith = undefined;
    return value;
  },
  /** Abandoned code waits for ever, since it could catch an error and go on. */
  never: (): Promise<never> => new Promise(() => {}),
  untilInterrupt(source: AsyncIterable<unknown>): unknown {
    if (!source?.[Symbol.asyncIterator]) return source;
    const [before, iterator] = [checkpoints.interrupts, source[Symbol.asyncIterator]()];
    return {
      [Symbol.asyncIterator]: () => ({
        next: () => (before === checkpoints.interrupts ? iterator.next() : checkpoints.never()),
        return: iterator.return?.bind(iterator),
      }),
    };
  },
  thrown: notePlace,
};

/** A timer function whose timers do nothing after an interrupt. */
function untilInterrupt<T extends (...args: never[]) => unknown>(
  start: T,
  clear: (timer: never) => void,
): T {
  return new Proxy(start, {
    apply(_, self, [callback, ...rest]) {
      const before = checkpoints.interrupts;
      function guarded(this: never, ...args: unknown[]): void {
        if (before === checkpoints.interrupts) callback.apply(this, args);
        else clear(this);
      }
      return Reflect.apply(start, self, [
        typeof callback === "function" ? guarded : callback,
        ...rest,
      ]);
    },
  });
}

/** The names that compiled code must be given. */
export const CHECKPOINT_NAMES = {
  [NAME]: checkpoints,
  setTimeout: untilInterrupt(setTimeout, clearTimeout),
  setInterval: untilInterrupt(setInterval, clearInterval),
  setImmediate: untilInterrupt(setImmediate, clearImmediate),
};

/** No `await` or timer that the user's code has begun will resume. */
export function abandonWaitingCode(): void {
  checkpoints.interrupts++;
}

const member = (name: keyof typeof checkpoints): ts.Expression =>
  factory.createPropertyAccessExpression(factory.createIdentifier(NAME), name);
const call = (name: keyof typeof checkpoints, ...args: ts.Expression[]): ts.Expression =>
  factory.createCallExpression(member(name), undefined, args);

/** An `await` stays one `await`, so tasks take their turns as they would in a script. */
export const withCheckpoints: ts.TransformerFactory<ts.SourceFile> = (context) => {
  function visit(original: ts.Node): ts.Node {
    const node = ts.visitEachChild(original, visit, context);
    if (ts.isAwaitExpression(node)) {
      return factory.createConditionalExpression(
        call("goesOn", member("interrupts"), node),
        undefined,
        call("take"),
        undefined,
        factory.createAwaitExpression(call("never")),
      );
    }
    if (ts.isForOfStatement(node) && node.awaitModifier) {
      const { awaitModifier, initializer, expression, statement } = node;
      const source = call("untilInterrupt", expression);
      return factory.updateForOfStatement(node, awaitModifier, initializer, source, statement);
    }
    if (ts.isThrowStatement(node))
      return factory.updateThrowStatement(node, call("thrown", node.expression));
    return node;
  }
  return (file) => visit(file) as ts.SourceFile;
};
