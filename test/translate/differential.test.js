// Random programs must print what CPython prints, or be declined. Set SEED to try other programs.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { test } = require("node:test");
const { generator } = require("./generate");
const { difference, run, translateCells } = require("./support");

const RUN_EACH = `
import contextlib, io, json, sys
def printed(program):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(program, {})
    return output.getvalue()
print(json.dumps([printed(program) for program in json.load(sys.stdin)]))
`;

test("random programs print what CPython prints", async () => {
  const programs = Array.from({ length: 120 }, generator(Number(process.env.SEED ?? 1)));
  const answers = JSON.parse(
    execFileSync("python", ["-W", "ignore", "-c", RUN_EACH], { input: JSON.stringify(programs) }),
  );
  const translation = await translateCells(programs);
  const results = await run(translation);
  const whole = [...programs.keys()].filter((k) => translation.cells[k].declined.length === 0);
  for (const k of whole) {
    const problem = results[k].error?.message ?? difference(answers[k], results[k].text);
    assert.ok(!problem, `${problem}\n\n${programs[k]}\n\n${translation.cells[k].code}`);
  }
  const reasons = translation.cells.flatMap(({ declined }) =>
    declined.map(({ python, reason }) => `${python}: ${reason}`),
  );
  assert.ok(
    whole.length >= 0.8 * programs.length,
    `Too many were declined:\n${reasons.join("\n")}`,
  );
});
