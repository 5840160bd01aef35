/** What an error is about, for a program that wants to repair it. */
export type Subject =
  /** `source` includes the delimiters. */
  | { kind: "formula"; source: string }
  /** `link` is the address as the page has it, still percent-encoded. */
  | { kind: "image"; link: string }
  /** A `\begin{name}` outside every formula, whose `\end` is missing or cut off. */
  | { kind: "environment"; name: string };

export interface Problem {
  /** The place in words, such as "hw.ipynb, cell 3". */
  place: string;
  /** The index of the cell, if the problem is in one. */
  cell?: number;
  message: string;
  subject?: Subject;
}

/** Where in the notebooks the exporter is, with the means to report a problem there. */
export interface Place {
  name: string;
  /** The PDF would be wrong, so none is written. */
  error(message: string, subject?: Subject): void;
  warn(message: string): void;
}

type Severity = "errors" | "warnings";

/** Collects the errors and warnings of one export, so that one run reports all of them. */
export class Problems {
  private readonly places: Record<Severity, Problem[]>[] = [];

  at(place: string, cell?: number): Place {
    const errors: Problem[] = [];
    const warnings: Problem[] = [];
    this.places.push({ errors, warnings });
    return {
      name: place,
      error: (message, subject) => void errors.push({ place, cell, message, subject }),
      warn: (message) => void warnings.push({ place, cell, message }),
    };
  }

  /** In the order of their places. */
  all(severity: Severity): Problem[] {
    return this.places.flatMap((place) => place[severity]);
  }

  /** As lines for the user, without repeats. */
  list(severity: Severity): string[] {
    return [...new Set(this.all(severity).map(({ place, message }) => `${place}: ${message}`))];
  }
}

/** Enough of the user's text to find it by, on one line. */
export function excerpt(text: string): string {
  const line = [...text.replace(/\s+/g, " ").trim()];
  return (line.length > 160 ? [...line.slice(0, 110), " … ", ...line.slice(-40)] : line).join("");
}
