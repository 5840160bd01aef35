// Seeded programs, as lists of top-level statements, that use each way of declaring and reaching a name.
const { Random } = require("psetbook");

/** Names that mean something to a compiler or to Node, and are also good names for a variable. */
const AWKWARD = ["exports", "require", "module", "value", "now", "name", "__x", "$", "𝐰", "Map"];

/** `log` collects what the program computes. */
function generateProgram(seed, length) {
  const random = new Random(seed);
  const pick = (list) => list[random.integer(list.length)];
  const spare = [...AWKWARD];
  let made = 0;
  const fresh = () =>
    spare.length > 0 && random.integer(4) === 0
      ? spare.splice(random.integer(spare.length), 1)[0]
      : `v${made++}`;
  const [numbers, mutables, vars] = [["m", "w"], ["m", "w"], ["w"]];
  const [functions, classes] = [[], []];
  const add = (name, ...lists) => (lists.forEach((list) => list.push(name)), name);

  function number(depth = 2) {
    const [name, inner] = [pick(numbers), () => number(depth - 1)];
    if (depth === 0) return pick([name, name, String(random.integer(9))]);
    return pick([
      () => `(${inner()} + ${inner()}) % 97`,
      () => `({ ${name} }).${name}`,
      () => `({ ${name}: ${inner()} })["${name}"]`,
      () => `((${name}: number) => ${name} + ${inner()})(${inner()})`,
      () => `[${inner()}, ${inner()}].reduce((sum, ${name}) => sum + ${name}, 0) % 97`,
      () => `(${pick(mutables)}++ % 7)`,
      () => `\`\nexport const \${${inner()}}\`.length`,
      () => (functions.length > 0 ? `${pick(functions)}(${inner()})` : name),
      () => (classes.length > 0 ? `new ${pick(classes)}(${inner()}).total` : name),
    ])();
  }

  // Each is given three expressions that were made before it declares anything.
  const kinds = [
    (a) => `const ${add(fresh(), numbers)}: number = ${a};`,
    (a, b) =>
      `let ${add(fresh(), numbers, mutables)} = ${a}, ${add(fresh(), numbers, mutables)} = ${b};`,
    (a) => `var ${add(fresh(), numbers, mutables, vars)} = ${a};`,
    () => `var ${pick(vars)}: number;`,
    (a, b) => `for (const s of [${a}, ${b}]) if (s > 3) { var ${pick(vars)}: number = s; }`,
    (a, b, c, i = fresh()) =>
      `for (var ${i} = 0; ${i} < 3; ${i}++) m += ${i} + ${a};${add(i, numbers) && ""}`,
    (a, b) => `for (var ${add(fresh(), numbers)} of [${a}, ${b}]) m++;`,
    (a, b, c, x = fresh()) =>
      `const { p: [${add(x, numbers)}, , ${add(fresh(), numbers)} = ${x} + 1], ...${(x = fresh())} } = { p: [${a}, ${b}], q: ${c} }; log.push(${x});`,
    (a, b, c, [x, y] = [pick(mutables), pick(mutables)]) => `[${x}, ${y}] = [${a}, ${x}];`,
    (a, b, c, x = pick(mutables)) => `({ ${x} = ${a} } = {} as Record<string, number>);`,
    (a) => `${pick(mutables)} ${pick(["=", "+=", "||="])} ${a};`,
    (a, b, c, f = fresh()) =>
      `log.push(${f}(1)); function ${add(f, functions)}(n: number): number { return this ? NaN : (n + ${a}) % 97; }`,
    (a, b, c, f = fresh()) =>
      `const ${add(f, functions)} = (n: number): number => (n > 90 ? ${f}(n % 90) : ${a}); log.push(${f}.name);`,
    (a, b, c, C = fresh()) =>
      `class ${C} ${classes.length > 0 ? `extends ${pick(classes)} { constructor(n: number) { super(n + 1); }` : "{ constructor(public n: number) {}"}
        static first = new ${add(C, classes)}(1); get total(): number { return (this.n + ${a}) % 97; } }`,
    (a, b, c, E = fresh()) => `enum ${E} { A = 2, B = A * 2 } m += ${E}.B; log.push(${E}[2]);`,
    (a, b, c, x = pick(numbers)) =>
      `{ const shadow = ${a}; { let ${x} = shadow; ${x}++; log.push(${x}); } }`,
    (a) => `try { throw ${a}; } catch (m) { log.push(m); }`,
    (a) => `const ${add(fresh(), numbers)} = await Promise.resolve(${a});`,
    (a, b) => `for await (const n of (async function* () { yield ${a}; yield ${b}; })()) w += n;`,
    (a, b) => `await Promise.all([
        (async () => { await 0; log.push(${a}); await Promise.resolve(); log.push("second"); })(),
        Promise.resolve().then(() => log.push(${b})).then(() => log.push("then"))]);`,
    (a, b, c, x = fresh()) =>
      `let ${add(x, numbers)} = 0; while (${x}++ < 2) log.push(${x} + ${a}, --${x}, ${x} += 1);`,
    (a, b, c, x = pick(mutables)) => `(${x} as number) = ${a}; [${x} = ${b}] = [] as number[];`,
    (a) => `log.push(${a});`,
  ];
  const body = Array.from({ length }, () => pick(kinds)(number(), number(), number()));
  return [
    "const log: unknown[] = []; let m = 1; var w: number = 2;",
    ...body,
    `console.log(JSON.stringify([log, { ${numbers} }]));`,
  ];
}

/** The statements, joined into cells at random. */
function splitIntoCells(statements, seed) {
  const random = new Random(seed);
  const cells = [""];
  for (const statement of statements) {
    if (random.integer(2) === 0) cells.push("");
    cells[cells.length - 1] += `${statement}\n`;
  }
  return cells;
}

module.exports = { generateProgram, splitIntoCells };
