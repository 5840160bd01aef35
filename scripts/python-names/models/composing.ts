// scikit-learn's pipelines and column transformers. Our steps have no names, so a pipeline's kind
// keeps the position of each name in `fields`.
import type { Arguments, Entry, Value } from "../entry";
import { type Kind, literalKind } from "../kinds";
import { estimatorOf, fittedLike } from "./estimators";

function pipelineOf(steps: Kind[], names: (string | undefined)[]): Kind {
  const positions = names.flatMap((name, k) =>
    name === undefined ? [] : [[`step ${name}`, literalKind(k)]],
  );
  return { is: "Pipeline", of: steps, fields: Object.fromEntries(positions) };
}

/** `make_pipeline` names a step after its class, in lower case. */
const automaticName = (step: Kind): string | undefined =>
  step.of ? undefined : (estimatorOf(step)?.python ?? step.is).replace(/.*\./, "").toLowerCase();

/** The position of the step that a name or a number stands for. */
export function positionOf({ of = [], fields }: Kind, key: unknown): number | undefined {
  const position = typeof key === "number" ? key : fields?.[`step ${key}`]?.literal;
  return typeof position === "number" && of.at(position)
    ? (position + of.length) % of.length
    : undefined;
}

function stepEntry(python: string): Entry {
  const positionIn = ({ self, key }: Arguments): number | undefined =>
    positionOf(self.kind, key.kind.literal);
  function ours(args: Arguments): string | undefined {
    const position = positionIn(args);
    if (position === undefined) return undefined;
    return position === args.self.kind.of!.length - 1 ? "$self.last" : `$self.steps[${position}]`;
  }
  return [
    python,
    ours,
    (args) => fittedLike(args.self.kind.of![positionIn(args)!], args.self.kind),
  ];
}

/** A template for each of the tuples in a list that is written out, without the tuples' names. */
function unnamed(list: Value, parameter: string, length: number): string[][] | undefined {
  if (!list.items?.every(({ items }) => items?.length === length)) return undefined;
  return list.items.map(({ items }, k) => items!.map((_, j) => `$${parameter}$${k}$${j}`).slice(1));
}

const COLUMNS = "str|list<str>|list<int>|Labels";
const STEP = 'Estimator|"passthrough"|"drop"';
const REMAINDER =
  'remainder?: "passthrough"|"drop", ~n_jobs?: any, ~verbose_feature_names_out?: bool';

export const COMPOSING: Entry[] = [
  [
    "sklearn.pipeline.make_pipeline(*steps: Estimator)",
    "pipeline($steps)",
    ({ steps }) => pipelineOf(steps.kind.of!, steps.kind.of!.map(automaticName)),
  ],
  [
    "sklearn.pipeline.Pipeline(steps: list<tuple<str, Estimator>>)",
    ({ steps }) =>
      unnamed(steps, "steps", 2) && `pipeline(${unnamed(steps, "steps", 2)!.join(", ")})`,
    ({ steps }) =>
      pipelineOf(
        steps.items!.map(({ items }) => items![1].kind),
        steps.items!.map(({ items }) => items![0].kind.literal as string | undefined),
      ),
    { hint: "pipeline(firstStep, secondStep)" },
  ],
  stepEntry("Pipeline.__getitem__(key: int|str)"),
  ["Pipeline.named_steps", "$self", ({ self }) => ({ ...self.kind, is: "NamedSteps" })],
  stepEntry("NamedSteps.__getitem__(key: str)"),
  stepEntry("NamedSteps.__getattr__(key: str)"),
  [
    `sklearn.compose.make_column_transformer(*transformers: tuple<${STEP}, ${COLUMNS}>, ${REMAINDER})`,
    "new ColumnTransformer({ transformers: [$transformers], remainder: $remainder })",
    "ColumnTransformer",
  ],
  [
    `sklearn.compose.ColumnTransformer(transformers: list<tuple<str, ${STEP}, ${COLUMNS}>>, *, ${REMAINDER})`,
    ({ transformers }) => {
      const pairs = unnamed(transformers, "transformers", 3)?.map((pair) => `[${pair.join(", ")}]`);
      return (
        pairs &&
        `new ColumnTransformer({ transformers: [${pairs.join(", ")}], remainder: $remainder })`
      );
    },
    "ColumnTransformer",
  ],
];
