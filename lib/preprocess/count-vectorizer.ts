import { inspect } from "node:util";
import { Matrix } from "../array/matrix";
import { norm, range } from "../array/vector";
import { MAX_ARRAY_ENTRIES } from "../core/limits";
import { boolean, integerFrom, listOf, rule, text } from "../core/options";
import { checkFitArguments, Estimator } from "../models/estimator";
import { toList, type Values } from "../models/input";

export interface CountOptions {
  /** Default: true. */
  lowercase?: boolean;
  /** Gives 1 for any count above 0. */
  binary?: boolean;
  /** Words to leave out. */
  stopWords?: readonly string[];
  /** Keeps only the words that are in at least this many training texts. Default: 1. */
  minDocuments?: number;
  /** Keeps only this many of the most frequent words; the earlier in the alphabet, in a tie. */
  maxFeatures?: number;
  /** The fewest and the most words in a term. Default: [1, 1]. */
  ngramRange?: readonly number[];
}

/** Two or more letters, digits or underscores, as in scikit-learn. */
const WORD = /[\p{L}\p{N}_]{2,}/gu;

const ngramRule = rule("[fewest, most], such as [1, 2]", (value) => {
  const ends = value as number[];
  return !listOf(integerFrom(1))(ends) && ends.length === 2 && ends[0] <= ends[1];
});

/** Each text's terms, as indices into `terms`. */
interface Scanned {
  terms: string[];
  texts: number[][];
}

interface Vocabulary {
  columns: Map<string, number>;
  /** The number of training texts, and for each column the number of them that have its word. */
  textCount: number;
  documents: number[];
}

/**
 * A bag of words: a row for each text, and a column that counts each word of the training texts.
 * @example new CountVectorizer().fitTransform(["to be or not to be"]) // [[2, 1, 1, 2]]
 */
export class CountVectorizer extends Estimator<CountOptions, Vocabulary> {
  readonly kind = "transformer";

  constructor(options: CountOptions = {}) {
    super(options, {
      lowercase: boolean,
      binary: boolean,
      stopWords: listOf(text),
      minDocuments: integerFrom(1),
      maxFeatures: integerFrom(1),
      ngramRange: ngramRule,
    });
  }

  /** The vocabulary, in the order of the columns. */
  get features(): string[] {
    return [...this.state.columns.keys()];
  }

  /** y is accepted so that a pipeline can pass it to every step. It is not used. */
  fit(texts: Values<string>, y?: unknown): this;
  fit(texts: Values<string>): this {
    checkFitArguments(this.name, arguments.length);
    return this.learn(this.scan(texts));
  }

  transform(texts: Values<string>): Matrix {
    return this.count(this.scan(texts));
  }

  fitTransform(texts: Values<string>, y?: unknown): Matrix;
  fitTransform(texts: Values<string>): Matrix {
    const scanned = this.scan(texts);
    return this.learn(scanned).count(scanned);
  }

  private scan(input: Values<string>): Scanned {
    const { lowercase = true, stopWords = [], ngramRange: [fewest, most] = [1, 1] } = this.options;
    const stops = new Set(stopWords.map((word) => (lowercase ? word.toLowerCase() : word)));
    const index = new Map<string, number>();
    function indexOf(term: string): number {
      return index.get(term) ?? index.set(term, index.size).size - 1;
    }
    const texts = Array.from(toList(this.name, input, "X"), (one, row) => {
      if (typeof one !== "string") {
        throw new TypeError(`${this.name}: row ${row} is ${inspect(one)}. X is a list of strings.`);
      }
      const all = (lowercase ? one.toLowerCase() : one).match(WORD) ?? [];
      const words = stops.size > 0 ? all.filter((word) => !stops.has(word)) : all;
      const found: number[] = [];
      for (let length = fewest; length <= Math.min(most, words.length); length++) {
        for (let k = 0; k + length <= words.length; k++) {
          found.push(indexOf(length === 1 ? words[k] : words.slice(k, k + length).join(" ")));
        }
      }
      return found;
    });
    return { terms: [...index.keys()], texts };
  }

  private learn({ terms, texts }: Scanned): this {
    const { minDocuments = 1, maxFeatures, binary } = this.options;
    const [uses, documents, lastRow] = range(3).map(() => new Int32Array(terms.length));
    texts.forEach((found, row) => {
      for (const k of found) {
        uses[k]++;
        if (lastRow[k] <= row) documents[k]++;
        lastRow[k] = row + 1;
      }
    });
    const frequency = binary ? documents : uses;
    const kept = range(terms.length).filter((k) => documents[k] >= minDocuments);
    if (maxFeatures)
      kept.sort((a, b) => frequency[b] - frequency[a] || (terms[a] < terms[b] ? -1 : 1));
    const vocabulary = kept.slice(0, maxFeatures).sort((a, b) => (terms[a] < terms[b] ? -1 : 1));
    if (vocabulary.length === 0) throw new RangeError(`${this.name}: the vocabulary is empty.`);
    this.learned = {
      columns: new Map(vocabulary.map((k, j) => [terms[k], j])),
      textCount: texts.length,
      documents: vocabulary.map((k) => documents[k]),
    };
    return this;
  }

  protected count({ terms, texts }: Scanned): Matrix {
    const { columns } = this.state;
    if (texts.length * columns.size > MAX_ARRAY_ENTRIES) {
      throw new RangeError(
        `${this.name}: ${texts.length} texts × ${columns.size} words are too many counts to hold. Set maxFeatures or minDocuments.`,
      );
    }
    const { binary } = this.options;
    const places = terms.map((term) => columns.get(term) ?? -1);
    const X = Matrix.zeros(texts.length, columns.size);
    const { data, cols } = X;
    texts.forEach((found, i) => {
      for (const k of found) {
        const at = i * cols + places[k];
        if (places[k] >= 0) data[at] = binary ? 1 : data[at] + 1;
      }
    });
    return X;
  }

  protected override facts(): Record<string, unknown> {
    return { features: this.features };
  }
}

/**
 * Word counts times each word's inverse document frequency (TF-IDF), with each row scaled to length 1.
 * @example new TfidfVectorizer().fitTransform(["red apple", "red"]) // [[0.815, 0.580], [0, 1]]
 */
export class TfidfVectorizer extends CountVectorizer {
  /** For each word, 1 + log((1 + texts) / (1 + texts that have the word)), as in scikit-learn. */
  get idf(): number[] {
    const { textCount, documents } = this.state;
    return documents.map((count) => 1 + Math.log((1 + textCount) / (1 + count)));
  }

  protected override count(scanned: Scanned): Matrix {
    const X = super.count(scanned);
    const { idf } = this;
    for (let i = 0; i < X.rows; i++) {
      const row = X.rowView(i);
      for (let j = 0; j < row.length; j++) row[j] *= idf[j];
      const length = norm(row) || 1;
      for (let j = 0; j < row.length; j++) row[j] /= length;
    }
    return X;
  }
}
