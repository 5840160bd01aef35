/** Where in the notebooks the exporter is, with the way to complain of something there. */
export interface Place {
  name: string;
  /** The PDF would be wrong, so none is written. */
  error(message: string): void;
  warn(message: string): void;
}

/** All that one export has to report, so that one run tells of every slip. */
export class Problems {
  private readonly places: { errors: string[]; warnings: string[] }[] = [];

  at(name: string): Place {
    const [errors, warnings]: string[][] = [[], []];
    this.places.push({ errors, warnings });
    return {
      name,
      error: (message) => void errors.push(`${name}: ${message}`),
      warn: (message) => void warnings.push(`${name}: ${message}`),
    };
  }

  /** In the order of their places, and each once. */
  list(kind: "errors" | "warnings"): string[] {
    return [...new Set(this.places.flatMap((place) => place[kind]))];
  }
}

/** Enough of the user's text to find it by, on one line. */
export function excerpt(text: string): string {
  const line = [...text.replace(/\s+/g, " ").trim()];
  return (line.length > 160 ? [...line.slice(0, 110), " … ", ...line.slice(-40)] : line).join("");
}
