import { Matrix, type MatrixLike } from "../array/matrix";
import { hstack } from "../array/np/joining";
import { integerFrom, listOf, oneOf, required, rule, text } from "../core/options";
import { checkFeatures } from "../models/identifiers";
import { toMatrix } from "../models/input";
import { checkFitArguments } from "../models/estimator";
import { cellsOf } from "../table/column";
import { hasNames } from "../table/convert";
import { featureTable, filledMatrix, type Rows, toPlain } from "../table/features";
import { Table } from "../table/table";
import {
  canCopy,
  copyOf,
  featuresOf,
  type Preprocessor,
  readsOf,
  treatsTrainingApart,
} from "./steps";
import { TableTransformer } from "./table-transformer";

type Place = string | number;
type Action = Preprocessor | "passthrough" | "drop";

export interface ColumnOptions {
  /** Each step with its columns, by name or by place. */
  transformers: readonly (readonly [Action, Place | readonly Place[]])[];
  /** What becomes of the other columns. Default: "drop". */
  remainder?: "drop" | "passthrough";
}

interface Part {
  step: Preprocessor | "passthrough";
  names: string[];
  /** Whether one column was given outside a list. */
  isSingle: boolean;
}

const placeRule = rule("a name or a place", (x) => !text(x) || !integerFrom(0)(x));
const pairRule = rule('[step, columns], such as [new StandardScaler(), ["age"]]', (pair) => {
  if (!Array.isArray(pair) || pair.length !== 2) return false;
  const isStep = typeof pair[0]?.transform === "function" || !oneOf("passthrough", "drop")(pair[0]);
  return isStep && !listOf(placeRule)([pair[1]].flat());
});

/** A step for each group of columns, with the results side by side. */
export class ColumnTransformer extends TableTransformer<ColumnOptions, { parts: Part[] }, Matrix> {
  constructor(options: ColumnOptions) {
    super(options, {
      transformers: required(listOf(pairRule)),
      remainder: oneOf("drop", "passthrough"),
    });
  }

  /** @internal */
  get canClone(): boolean {
    return this.options.transformers.every(([step]) => typeof step === "string" || canCopy(step));
  }

  /** The fitted steps, which are copies of those given. */
  get steps(): Preprocessor[] {
    return this.state.parts.flatMap(({ step }) => (step === "passthrough" ? [] : [step]));
  }

  protected learn(table: Table, y: unknown): { parts: Part[] } {
    const listed = this.options.transformers.map(([step, columns]) => ({
      step,
      names: [columns].flat().map((column) => nameAt(this.name, table, column)),
      isSingle: !Array.isArray(columns),
    }));
    const taken = new Set(listed.flatMap(({ names }) => names));
    const rest = table.names.filter((name) => !taken.has(name));
    const all = [
      ...listed,
      { step: this.options.remainder ?? "drop", names: rest, isSingle: false },
    ];
    const parts = all.flatMap(({ step, ...columns }): Part[] => {
      if (step === "drop" || columns.names.length === 0) return [];
      if (step === "passthrough") {
        checkFeatures(this.name, table.pick(columns.names), y);
        return [{ ...columns, step }];
      }
      const part = { ...columns, step: copyOf(step) ?? step };
      part.step.fit(inputOf(part, table), y);
      return [part];
    });
    if (parts.length === 0) throw new RangeError(`${this.name}: every column is dropped.`);
    return { parts };
  }

  /** A named table need not have the dropped columns, of which the label is often one. */
  protected override checked(X: Rows): Table {
    const { isNamed, parts } = this.state;
    if (!isNamed || !hasNames(X)) return super.checked(X);
    return featureTable(this.name, X, [...new Set(parts.flatMap(({ names }) => names))]);
  }

  override fitTransform(X: Rows, y?: unknown): Matrix {
    checkFitArguments(this.name, arguments.length);
    const table = this.read(X);
    return this.fit(table as never, y).join(table, (step, input) =>
      treatsTrainingApart(step) ? step.fitTransform!(input, y) : step.transform(input),
    );
  }

  protected apply(table: Table): Matrix {
    return this.join(table, (step, input) => step.transform(input));
  }

  /** What `run` makes of each step's columns, side by side. */
  private join(table: Table, run: (step: Preprocessor, input: unknown) => unknown): Matrix {
    const blocks = this.state.parts.map((part) => {
      const input = inputOf(part, table);
      const output = part.step === "passthrough" ? input : run(part.step, input);
      const block =
        output instanceof Table || hasNames(output)
          ? filledMatrix(this.name, featureTable(this.name, output))
          : toMatrix(this.name, output as MatrixLike);
      if (block.rows === table.rows) return block;
      throw new RangeError(`${this.name}: a step made ${table.rows} rows into ${block.rows}.`);
    });
    // The first block makes the result numbers, and gives it its rows if there is no other.
    return hstack([Matrix.zeros(table.rows, 0), ...blocks]) as Matrix;
  }

  protected rename(inputs: string[]): string[] {
    return this.state.parts.flatMap(({ step, names: own }) => {
      const names = own.map((name) => inputs[this.state.inputs.indexOf(name)]);
      return step === "passthrough" ? names : featuresOf(this.name, step, names);
    });
  }

  protected override facts(): Record<string, unknown> {
    return { steps: this.steps };
  }
}

function nameAt(caller: string, table: Table, place: Place): string {
  if (typeof place === "number" && place < table.names.length) return table.names[place];
  return table.names[table.placeOf(`${place}`, caller)];
}

/** The library's steps take a table. Another gets records or a matrix, or one column as a list. */
function inputOf({ step, names, isSingle }: Part, table: Table): unknown {
  const own = table.pick(names);
  if (step === "passthrough" || readsOf(step)) return own;
  if (isSingle) return cellsOf(own.columns[0]);
  return own.isNamed ? own.toRecords() : toPlain("ColumnTransformer", own);
}
