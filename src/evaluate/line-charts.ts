/** A chart whose lines have one value at each of the places 0, 1, 2 and so on. */
export interface Chart {
  xLabel: string;
  yLabel: string;
  xTicks: { at: number; label: string }[];
  /** Those with a name are in the legend. */
  lines: { name?: string; values: number[] }[];
  marksPoints?: boolean;
}

const WIDTH = 720;
const HEIGHT = 300;
const PLOT = { left: 64, right: WIDTH - 24, top: 16, bottom: HEIGHT - 48 };
const LEGEND_LINE = 18;

/** Okabe and Ito's colours, which the colour-blind can tell apart, each with its dashes for print. */
const STROKES = [
  'stroke="#0072b2"',
  'stroke="#d55e00" stroke-dasharray="8 3"',
  'stroke="#009e73" stroke-dasharray="2 3"',
  'stroke="#cc79a7" stroke-dasharray="10 3 2 3"',
];

/** The charts one above another, as an SVG file. */
export function lineCharts(charts: readonly Chart[]): string {
  let height = 0;
  const groups = charts.map((chart) => {
    const top = height;
    height += HEIGHT + LEGEND_LINE * chart.lines.filter(({ name }) => name !== undefined).length;
    return `<g transform="translate(0 ${top})">\n${marksOf(chart).join("\n")}\n</g>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" font-family="sans-serif" font-size="13" role="img">`,
    `<title>${escaped(charts.map(({ xLabel, yLabel }) => `${yLabel}. ${xLabel}.`).join(" "))}</title>`,
    '<rect width="100%" height="100%" fill="white"/>',
    ...groups,
    "</svg>\n",
  ].join("\n");
}

/** About five round numbers, evenly spaced, that take in both ends. */
export function roundTicks(least: number, most: number): number[] {
  const rough = Math.max(most - least, 1) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const count = Math.max(Math.ceil(most / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, tick) => Number(((first + tick) * step).toPrecision(6)));
}

function marksOf({ xLabel, yLabel, xTicks, lines, marksPoints }: Chart): string[] {
  const { left, right, top, bottom } = PLOT;
  const values = lines.flatMap((line) => line.values);
  const yTicks = values.length > 0 ? roundTicks(Math.min(...values), Math.max(...values)) : [0, 1];
  const places = Math.max(lines[0]!.values.length, 1);
  const x = (place: number): string => (left + ((right - left) * (place + 0.5)) / places).toFixed(1);
  const y = (value: number): string =>
    (bottom - ((bottom - top) * (value - yTicks[0]!)) / (yTicks.at(-1)! - yTicks[0]!)).toFixed(1);
  const text = (content: string, where: string, anchor = "middle"): string =>
    `<text ${where} text-anchor="${anchor}">${escaped(content)}</text>`;
  return [
    ...yTicks.flatMap((tick) => [
      `<path d="M${left} ${y(tick)}H${right}" stroke="#ddd"/>`,
      text(String(tick), `x="${left - 8}" y="${y(tick)}" dy="4"`, "end"),
    ]),
    ...xTicks.map(({ at, label }) => text(label, `x="${x(at)}" y="${bottom + 18}"`)),
    text(xLabel, `x="${(left + right) / 2}" y="${bottom + 38}"`),
    text(yLabel, `transform="translate(18 ${(top + bottom) / 2}) rotate(-90)"`),
    ...lines.flatMap(({ name, values: own }, line) => {
      const style = `${STROKES[line % STROKES.length]} stroke-width="2" fill="none"`;
      const level = HEIGHT + LEGEND_LINE * line + 6;
      return [
        `<polyline points="${own.map((value, place) => `${x(place)},${y(value)}`).join(" ")}" ${style}/>`,
        ...(marksPoints
          ? own.map((value, place) => `<circle cx="${x(place)}" cy="${y(value)}" r="1.5" ${style}/>`)
          : []),
        ...(name === undefined
          ? []
          : [
              `<path d="M${left} ${level}h32" ${style}/>`,
              text(name, `x="${left + 40}" y="${level + 4}"`, "start"),
            ]),
      ];
    }),
  ];
}

function escaped(text: string): string {
  return text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}
