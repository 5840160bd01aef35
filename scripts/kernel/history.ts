// The cells that this kernel has run, as Jupyter's `history_request` asks for them.

interface HistoryRequest {
  hist_access_type?: "range" | "tail" | "search";
  output?: boolean;
  session?: number;
  start?: number;
  stop?: number;
  n?: number;
  pattern?: string;
  unique?: boolean;
}

/** Nothing is kept across restarts, so there is one session. A request may also call it 0. */
const SESSION = 1;

/** `*` and `?` are the wildcards. */
function globToRegExp(glob: string): RegExp {
  const escaped = glob.replace(/[\\^$.+()[\]{}|]/g, "\\$&");
  return new RegExp(`^${escaped.replaceAll("*", ".*").replaceAll("?", ".")}$`, "su");
}

/** `cells[k]` is the code that had the execution count k + 1. */
export function searchHistory(cells: string[], request: HistoryRequest): unknown[] {
  const { hist_access_type: access, output, session, start, stop, n, pattern, unique } = request;
  let found = cells.map((code, k) => ({ code, count: k + 1 }));
  if (access === "range") {
    const isOurs = !session || session === SESSION;
    found = found.filter(
      ({ count }) => isOurs && count >= (start ?? 0) && count < (stop || Infinity),
    );
  } else {
    const wanted = globToRegExp((access === "search" && pattern) || "*");
    found = found.filter(
      ({ code, count }) => wanted.test(code) && !(unique && cells.includes(code, count)),
    );
    found = found.slice(Math.max(0, found.length - (n ?? Infinity)));
  }
  return found.map(({ code, count }) => [SESSION, count, output ? [code, null] : code]);
}
