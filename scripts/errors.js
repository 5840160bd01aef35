/** A failure that the user can act on. It is printed without a stack trace, and exits with 1. */
class Failure extends Error {
  exitCode = 1;
}

/** A wrong call: an unknown command or option, or a path that is not there. It exits with 2. */
class UsageError extends Failure {
  /** @override */
  exitCode = 2;
}

/**
 * Does `work`, whose failure can only mean that the call was wrong.
 * @template T
 * @param {() => T} work
 */
function asWrongCall(work) {
  try {
    return work();
  } catch (error) {
    throw new UsageError(/** @type {Error} */ (error).message);
  }
}

/**
 * Prints why a command stopped, and sets the exit status.
 * @param {unknown} error
 */
function exitWith(error) {
  console.error(`psetbook: ${error instanceof Error ? error.message : error}`);
  process.exitCode = error instanceof Failure ? error.exitCode : 1;
}

module.exports = { Failure, UsageError, asWrongCall, exitWith };
