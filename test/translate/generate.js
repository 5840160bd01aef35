// Random Python programs that lean on the places where Python and JavaScript differ.
const { Random } = require("../../dist/lib");

/** Each rule is Python in which `<kind>` stands for an expression and `$kind` for a variable. */
const PLAIN = {
  variables: {
    int: ["i", "j", "k"],
    float: ["x", "y"],
    bool: ["p"],
    list: ["xs", "ys", "zs"],
    str: ["s", "t"],
    dict: ["d"],
  },
  leaves: {
    int: ["$int", "$int", "0", "1", "2", "3", "7", "-1", "-4"],
    float: ["$float", "0.5", "-2.5", "1.", "0.1", "3.75"],
    bool: ["$bool", "True", "False"],
    list: ["$list", "$list", "[3, -1, 2]", "[0]", "xs[9:]"],
    str: ["$str", "'a'", "'10'", "''", "'b c'"],
    dict: ["{2: 1, 1: 5}"],
    any: ["<int>", "<float>", "<bool>", "<list>", "<str>", "$dict"],
    divisor: ["2", "3", "-3", "(abs($int) + 1)"],
  },
  expressions: {
    int: [
      "(<int> + <int>)",
      "(<int> - <int>)",
      "(<int> * 3)",
      "(<int> // <divisor>)",
      "(<int> % <divisor>)",
      "-<int>",
      "abs(<int>)",
      "len(<list>)",
      "len(<str>)",
      "(<list> + [4, 5, 6])[<int> % 3 - 2]",
      "round(<float>)",
      "int(<float>)",
      "max(<int>, <int>)",
      "sum(<list>)",
      "min(<list> + [9])",
      "(<int> if <test> else <int>)",
      "($int or <int>)",
      "($int and <int>)",
      "(<bool> + 1)",
      "$dict.get(<int>, -1)",
      "<list>.count(<int>)",
      "(lambda i, m=2: i - m)(<int>)",
    ],
    float: [
      "(<float> + <int>)",
      "(<int> / <divisor>)",
      "(<float> * 0.5)",
      "(<float> % <divisor>)",
      "(<float> // 0.25)",
      "-<float> ** 2",
      "round(<float>, 1)",
    ],
    bool: [
      "(<int> < <int>)",
      "(<int> <= <int> < <float>)",
      "(<int> == $float)",
      "(<list> == <list>)",
      "($str != <str>)",
      "(<str> < <str>)",
      "(not <test>)",
      "(not <bool> and <bool> or <bool>)",
      "(<int> in <list>)",
      "(<int> not in $dict)",
      "(<str> in <str>)",
      "any(n > <int> for n in <list>)",
      "(<int> % 2 == 0)",
    ],
    test: ["<bool>", "<bool>", "<int>", "<list>", "<str>", "<float>", "$dict", "<list> and <int>"],
    list: [
      "[<int>, <int>]",
      "(<list> + <list>)[:6]",
      "([<int>] * (<int> % 3 - 1))",
      "<list>[<int>:]",
      "<list>[:<int>]",
      "<list>[::-1]",
      "<list>[1::2]",
      "sorted(<list>)",
      "sorted(<list>, key=lambda n: n % 3, reverse=True)",
      "list(range(<int> % 4, -2, -2))",
      "[i * 2 - j for i in <list> if <test>]",
      "[a - b for a, b in zip(<list>, <list>)]",
      "[n + m for n in <list>[:2] for m in range(n % 3)]",
      "[n * k for k, n in enumerate(<list>)]",
      "list($dict)",
      "list($dict.values())",
      "(<list> or <list>)",
    ],
    str: [
      "(<str> + <str>)[:8]",
      "str(<int>)",
      "<str>[::-1]",
      "<str>[-2:]",
      "('%d %.1f' % (<float>, <float>))",
      "'{:+.2f}'.format(<float> + 0)",
      "' '.join(<str>.split())",
      "<str>.upper()",
    ],
    dict: ["{n: n % 3 for n in <list>}"],
  },
  statements: [
    "$int = <int> % 50",
    "$int += <int> % 9",
    "$int //= <divisor>",
    "$float = <float> % 99",
    "$bool = <bool>",
    "$list = <list>",
    "$list = $list",
    "$str = <str>",
    "$list.append(<int>)",
    "$list += <list>[:2]",
    "if xs: xs[<int> % len(xs) - 1] = <int>",
    "if ys: ys[-1] -= <int>",
    "$dict[<int>] = <int>",
    "$dict = <dict>",
    "i, j = j, <int> % 20",
    "print(<any>, <any>)",
    "print(<any>)",
    "print(f'{i:03d} {x + 0:.3f} {xs}')",
  ],
  length: 6,
  blocks: [
    "if <test>:",
    "if <test>:",
    "for $int in <list>[:3]:",
    "for $int in range(<int> % 4):",
    "for k, j in enumerate(<list>[:3]):",
  ],
  start:
    "i, j, k, x, y, p, xs, ys, zs, s, t, d = 1, -2, 3, 0.5, -1.5, True, [1, 2], [-3], [4, 0, 4], 'ab', '7', {0: 0}",
  end: "print(i, j, k, x, y, p, xs, ys, zs, s, t, d)",
};

function generator(seed, grammar = PLAIN) {
  const random = new Random(seed);
  const pick = (items) => items[random.integer(items.length)];

  function expanded(rule, depth) {
    return rule
      .replace(/\$([a-z]+)/g, (_, kind) => pick(grammar.variables[kind]))
      .replace(/<([a-z]+)>/g, (_, kind) => {
        const isLeaf =
          !grammar.expressions[kind] ||
          (grammar.leaves[kind] && (depth <= 0 || random.uniform() < 0.3));
        return expanded(pick((isLeaf ? grammar.leaves : grammar.expressions)[kind]), depth - 1);
      });
  }

  function block(count, depth, isInLoop) {
    return Array.from({ length: count }).flatMap(() => {
      if (isInLoop && random.uniform() < 0.1)
        return `${expanded("if <test>:", 1)} ${pick(["break", "continue"])}`;
      if (depth === 0 || random.uniform() < 0.75) return expanded(pick(grammar.statements), 2);
      const heading = expanded(pick(grammar.blocks), 1);
      const body = () =>
        block(2, depth - 1, isInLoop || heading.startsWith("for")).map((line) => `    ${line}`);
      return [
        heading,
        ...body(),
        ...(heading.startsWith("if")
          ? [expanded("elif <test>:", 1), ...body(), "else:", ...body()]
          : []),
      ];
    });
  }

  /** Half of the programs are functions, because Python scopes their variables differently. */
  return function program() {
    const lines = [grammar.start, ...block(grammar.length, 2, false), grammar.end];
    if (random.uniform() < 0.5) return lines.join("\n");
    return ["def main():", ...lines.map((line) => `    ${line}`), "main()"].join("\n");
  };
}

module.exports = { generator };
