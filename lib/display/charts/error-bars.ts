import { range } from "../../array/vector";
import type { Path } from "./isolines";
import { countOf, MANY_POINTS, pathOf, rowsOf, thin } from "./marks";
import { pathMarks } from "./paths";
import type { Marks, View } from "./plot";
import { pick, type Series } from "./series";
import { bySeries } from "./styles";

type Channel = "x" | "y";

/** The two ends of each error bar, as series. A missing error has none. */
function endsOf(view: View, series: Series, channel: Channel): Series[] {
  const least = view[channel].log ? view[channel].low : -Infinity;
  const errors = series[`${channel}Error`]!;
  const known = pick(
    series,
    range(errors.length).filter((i) => !Number.isNaN(errors[i])),
  );
  return [-1, 1].map((sign) => ({
    ...known,
    [channel]: known[channel].map((value, i) =>
      Math.max(least, value + sign * known[`${channel}Error`]![i]),
    ),
  }));
}

function barMarks(view: View, ends: Series[][], colours: string[], channel: Channel): Marks[] {
  const outlines = ends.map((pair, s) => {
    const [lows, highs] = pair.map(pathOf);
    return { paths: lows.map((low, i): Path => [low, highs[i]]), stroke: colours[s] };
  });
  const bars = pathMarks(view, outlines, 1.1);
  if (countOf(ends.flat()) > MANY_POINTS) return [bars];
  const rows = [0, 1].flatMap((side) => rowsOf(ends.map((pair) => pair[side])));
  const shape = channel === "y" ? "M-1,0H1" : "M0,-1V1";
  return [
    bars,
    {
      rows,
      mark: {
        type: "point",
        shape,
        size: 36,
        stroke: bySeries(colours),
        strokeWidth: 1.1,
        opacity: 1,
      },
    },
  ];
}

function bandMarks(view: View, ends: Series[][], colours: string[]): Marks {
  const outlines = ends.map((pair, s) => {
    const [lows, highs] = pair.map((edge) => pathOf(thin(edge, view)));
    return { paths: lows.length > 0 ? [[...lows, ...highs.reverse()]] : [], fill: colours[s] };
  });
  return pathMarks(view, outlines, 0, 0.18);
}

/** A bar with two caps through each point that has an error, or with `band` a shaded strip in y. */
export function errorMarks(view: View, series: Series[], colours: string[], band = false): Marks[] {
  return (["x", "y"] as const).flatMap((channel) => {
    if (!series[0][`${channel}Error`]) return [];
    const ends = series.map((own) => endsOf(view, own, channel));
    return band && channel === "y"
      ? bandMarks(view, ends, colours)
      : barMarks(view, ends, colours, channel);
  });
}
