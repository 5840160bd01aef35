// Paths and files.
import { between } from "../array-kinds";
import type { Arguments, Entry } from "../entry";
import type { Kind } from "../kinds";

const TEXT = '*, ~encoding?: "utf-8"|"utf8"|"UTF-8", ~newline?: ""';

function joinedPath({ parts }: Arguments): Kind {
  const texts = parts.items!.map(({ kind }) => kind.literal);
  return { is: "str", literal: texts.includes(undefined) ? undefined : texts.join("/") };
}

export const FILES: Entry[] = [
  [
    "os.path.join(*parts: str)",
    ({ parts: { items, code } }) => {
      if (
        code.includes("...") ||
        items!.slice(1).some(({ kind }) => String(kind.literal).startsWith("/"))
      )
        return null;
      const isWritten = items!.every((item) => /^"[^"]*"$/.test(item.code));
      return isWritten
        ? JSON.stringify(items!.map(({ kind }) => kind.literal).join("/"))
        : `\`${items!.map((item, k) => (/^"[\w ./-]+"$/.test(item.code) ? item.kind.literal : `\${$parts$${k}}`)).join("/")}\``;
    },
    joinedPath,
  ],
  ["os.getcwd()", '"."', '"."'],
  ["os.path.exists(path: str)", 'require("node:fs").existsSync($path)', "bool"],
  [
    "os.makedirs(name: str, *, ~exist_ok?: bool)",
    'require("node:fs").mkdirSync($name, { recursive: true })',
  ],
  ["os.listdir(path: str)", 'require("node:fs").readdirSync($path)', "list<str>"],
  ["os.path.basename(path: str)", '$path.split("/").at(-1)', "str"],
  ["pathlib.Path(path: str)", "$path", ({ path }) => path.kind],
  ["str.exists()", 'require("node:fs").existsSync($self)', "bool"],

  // A text file is the list of its lines that are still to be read, and a binary one is its name.
  [`builtins.open(file: str, ~mode?: "r"|"rt", ${TEXT})`, "readLines($file)", "Lines<str>"],
  [
    'builtins.open(file: str, ~mode?: "r", *, ~encoding: "ISO-8859-1"|"latin-1"|"latin1")',
    'readLines($file, "latin1")',
    "Lines<str>",
  ],
  [
    "os.getenv(key: str, default: str|None = null)",
    "process.env[$key] ?? $default",
    "joined<str, None>",
  ],
  ["csv.reader(file: Lines, *, delimiter?: str)", "csvRows($file, $delimiter)", "Lines<list<str>>"],
  [
    "builtins.next(lines: Lines)",
    "$lines.shift()",
    ({ lines }) => lines.kind.of![0],
    { random: true },
  ],
  ["Lines.readline()", '$self.shift() ?? ""', "str", { random: true }],
  ["Lines.readlines()", "$self.splice(0)", "list<str>", { random: true }],
  ["Lines.read()", '$self.splice(0).join("")', "str", { random: true }],
  ["Lines.__iter__()", "$self", ({ self }) => ({ is: "list", of: self.kind.of })],
  ['builtins.open(file: str, ~mode: "rb")', "$file", "File"],
  [
    `builtins.open(file: str, mode: "w"|"a", ${TEXT})`,
    'require("node:fs").openSync($file, $mode)',
    "Writer",
  ],
  ["Writer.write(text: str)", 'require("node:fs").writeSync($self, $text)'],
  ["Opened.__enter__()", "$self", "$self"],
  ["Opened.close()", ""],
  ["imageio.imread(uri: str)", "readImage($uri).squeeze()", () => between(2, 3, "uint8")],
  ['gzip.open(filename: str, ~mode?: "r"|"rb")', "$filename", "File"],
  ["pickle.load(file: File, *, ~encoding?: str)", "readPickle($file)", "Data"],
  ['h5py.File(name: str, ~mode?: "r")', "readHdf5<any>($name)", "Data"],
  ["Data.__enter__()", "$self", "Data"],
  ["json.load(fp: Lines)", 'JSON.parse($fp.join(""))', "Data"],
  // What a file holds may be a dictionary, a list or an array. These calls are right for each.
  ["Data.__getitem__(key: str)", "$self[$key]", "Data"],
  ["Data.__getitem__(index: int)", "$self.at($index)", "Data"],
  ['Data.__getitem__(~all: ":")', "$self", "Data"],
  [
    "Data.__getitem__(*indices: int|slice|array)",
    "np.asarray($self).at($indices)",
    () => between(0, Infinity),
  ],
  ["Data.__iter__()", "$self", "list<Data>"],
  ["Data.__array__()", "np.asarray($self)", "array"],
  ["Data.__len__()", "$self.length ?? Object.keys($self).length", "natural"],
  ["Data.keys()", "Object.keys($self)", "list<str>"],
];
