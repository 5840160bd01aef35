// Reading a figure as its viewer does: places from the picture, and values from the axes' labels.
const { Resvg } = require("@resvg/resvg-js");
const { capture } = require("../support/host");

const SPEC = "application/vnd.vegalite.v5+json";
const ENTITIES = { lt: "<", gt: ">", quot: '"', amp: "&" };

async function shown(draw) {
  return (await capture(draw)).outputs.filter(({ data }) => Object.keys(data).length > 0);
}

const figure = async (draw) => (await shown(draw))[0].data;
const svgOf = async (draw) => (await figure(draw))["image/svg+xml"];

function textsIn(svg) {
  return [...svg.matchAll(/<text[^>]*>([^<]*)<\/text>/g)].map(([, text]) =>
    text.replace(/&#?(\w+);/g, (_, name) => ENTITIES[name] ?? String.fromCharCode(name)).trim(),
  );
}

const textsOf = async (draw) => textsIn(await svgOf(draw));

/** The contents of each innermost group whose class has this name. */
function groups(svg, name) {
  return [...svg.matchAll(new RegExp(`<g class="[^"]*${name}[^"]*"[^>]*>(.*?)</g>`, "g"))].map(
    ([, inside]) => inside,
  );
}

function placesIn(group) {
  return [...group.matchAll(/translate\(([^,]+),([^)]+)\)/g)].map(([, x, y]) => [+x, +y]);
}

/** The x and the y axis: the labels' values, their pixels, and the ways between the two. */
function axesIn(svg, forward = Number, back = Number) {
  return groups(svg, "role-axis-label")
    .slice(0, 2)
    .map((group, k) => {
      const values = textsIn(group).map((text) =>
        Number(text.replace("−", "-").replace("−", "-").replaceAll(",", "")),
      );
      const pixels = placesIn(group).map((place) => place[k] - 3 * k);
      const [start, end] = [values[0], values.at(-1)].map(forward);
      const slope = (pixels.at(-1) - pixels[0]) / (end - start);
      return {
        values,
        pixels,
        pixel: (value) => pixels[0] + slope * (forward(value) - start),
        value: (pixel) => back(start + (pixel - pixels[0]) / slope),
      };
    });
}

/** The points of each line, in the axes' units. */
function linesIn(svg) {
  const [x, y] = axesIn(svg);
  return groups(svg, "mark-line").map((group) =>
    [...group.matchAll(/[ML](-?[\d.]+),(-?[\d.]+)/g)].map(([, a, b]) => [x.value(+a), y.value(+b)]),
  );
}

/** The way to the picture's red, green and blue at a point in the axes' units. */
function coloursIn(svg) {
  const [x, y] = axesIn(svg);
  const [left, top] = placesIn(svg)[0];
  const { pixels, width } = new Resvg(svg, { font: { loadSystemFonts: false } }).render();
  return (a, b) => {
    const at = 4 * (Math.floor(top + y.pixel(b)) * width + Math.floor(left + x.pixel(a)));
    return [...pixels.subarray(at, at + 3)];
  };
}

module.exports = {
  SPEC,
  shown,
  figure,
  svgOf,
  textsIn,
  textsOf,
  groups,
  placesIn,
  axesIn,
  linesIn,
  coloursIn,
};
