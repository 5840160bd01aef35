// The variables in which guarded code holds its operands.

const PREFIX = "$held$";
const IN_MESSAGE = /\(.*\$held\$(\d+)\)|\$held\$(\d+)/g;

/** The code whose value each one holds. */
const texts: string[] = [];

export function temporaryFor(text: string): string {
  return PREFIX + (texts.push(text) - 1);
}

/** Takes the guards out of a message of V8's that quotes compiled code. */
export function withoutGuards(message: string): string {
  return message.replace(IN_MESSAGE, (_, last, only) => texts[last ?? only]);
}
