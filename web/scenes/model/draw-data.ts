import type { Prediction } from "../../engine/generated/calls.js";
import type { DrawContext } from "../../framework/scene.js";
import type { Plot } from "../../plot/plot.js";
import { extent } from "../../plot/scale.js";
import { type Series, summitOf, through } from "../../plot/shapes.js";
import { percentOf } from "../common/credible.js";
import type { State } from "./params.js";

type Context = DrawContext<State>;

const MANY_POINTS = 150;

function drawPoints(plot: Plot, { seen, unseen, errors, response }: Prediction) {
  plot.specks(unseen, "muted", "faint");
  for (const [index, error] of errors.length > MANY_POINTS ? [] : errors.entries()) {
    const [x = 0, y = 0] = [seen.x[index], seen.y[index]];
    plot.line(through([x, y - error], [x, y + error]), "likelihood", "thin solid");
  }
  if (seen.x.length > MANY_POINTS) plot.specks(seen, "likelihood", "faint", response);
  else plot.dots(seen, "likelihood", "", 3.5, response);
}

function drawDensities(plot: Plot, prediction: Prediction, { shows, steady }: Context) {
  const { histogram, mean, draws, seen, isDiscrete, response } = prediction;
  const half = ((histogram.x[1] ?? 1) - (histogram.x[0] ?? 0)) / 2;
  const peak = summitOf(mean)[1];
  // A few rows make a histogram of spikes, which would dwarf the curves.
  const hasBars = seen.x.length >= 10 || isDiscrete;
  const top = Math.max(1.25 * peak, hasBars ? summitOf(histogram)[1] : 0);
  const domain = [(histogram.x[0] ?? 0) - half, (histogram.x.at(-1) ?? 1) + half] as const;
  const ticks = isDiscrete && mean.x.length < 25 ? { ticks: mean.x } : {};
  plot.axes(
    { domain, title: response, ...ticks },
    { domain: steady(`density of ${response}`, [0, 1.12 * top || 1]), title: isDiscrete ? "probability" : "density" },
  );
  if (hasBars)
    plot.bars(
      histogram,
      "likelihood",
      isDiscrete ? [-0.8 * half, 0.8 * half] : [-half, half],
      "hollow",
      `histogram of ${response}`,
    );
  if (!isDiscrete) plot.specks(seen, "likelihood", seen.x.length > 40 ? "faint" : "");
  if (shows("draws")) for (const curve of draws) plot.line(curve, "posterior", "thin faint");
  if (!shows("predictive")) return;
  plot.line(mean, "posterior", isDiscrete ? "thin" : "", `predictive density of ${response}`);
  if (isDiscrete && mean.x.length < 40) plot.dots(mean, "posterior", "", 3.5);
  plot.label(summitOf(mean), "predicted", "posterior", "right");
}

function drawIntervals(plot: Plot, { low, high, mean }: Prediction) {
  const half = 0.3 * ((low.x[1] ?? 2) - (low.x[0] ?? 1));
  for (const [index, x] of low.x.entries()) {
    const [bottom = 0, top = 0, centre = 0] = [low.y[index], high.y[index], mean.y[index]];
    plot.fill(through([x - half, bottom], [x + half, bottom], [x + half, top], [x - half, top]), "posterior");
    plot.line(through([x - half, centre], [x + half, centre]), "posterior");
  }
}

export function drawPrediction(plot: Plot, prediction: Prediction, level: number, context: Context) {
  if (prediction.form === "density") return drawDensities(plot, prediction, context);
  const { seen, unseen, low, high, mean, draws, errors, labels, response, covariate } = prediction;
  const isCurve = prediction.form === "curve";
  const places = [...seen.x, ...unseen.x];
  const observed = [
    ...seen.y,
    ...unseen.y,
    ...errors.flatMap((error, at) => [-error, error].map((step) => (seen.y[at] ?? 0) + step)),
  ];
  const [least, most] = extent(observed, 0.6);
  // A vague prior's band would leave the data no room.
  const heights = extent([...observed, ...[...low.y, ...high.y].map((y) => Math.max(least, Math.min(most, y)))], 0.08);
  const [first, last] = extent(places, 0);
  const named = labels.map((label, at) => [places[at] ?? 0, label.slice(0, 12)] as const);
  plot.axes(
    {
      domain: isCurve ? extent(places, 0.03) : [Math.min(first, ...places) - 0.6, Math.max(...places, last) + 0.6],
      title: covariate,
      ...(!isCurve && places.length < 30 && { ticks: named.length > 0 ? named : places }),
    },
    { domain: context.frozen(`range of ${response}`, heights), title: response },
  );
  const band = (name: string, series: Series) => plot.data.push({ name: `${response}: ${name}`, ...series });
  if (context.shows("predictive") && low.x.length > 0) {
    // The band of a yes or a no would fill the plot.
    const isChance = isCurve && prediction.isDiscrete && [...observed, ...high.y].every((y) => y <= 1);
    if (isChance) plot.line(mean, "posterior");
    else if (isCurve) plot.area(high, "posterior", "", low);
    else drawIntervals(plot, prediction);
    band("predicted, lower", low);
    band("predicted, centre", mean);
    band("predicted, upper", high);
    const label = isChance ? "chance of a 1" : `${percentOf(level)} of new data`;
    plot.labelAt(isChance ? mean : high, first + 0.6 * (last - first), label, "posterior");
  }
  if (isCurve && context.shows("draws")) for (const curve of draws) plot.line(curve, "posterior", "thin faint");
  return drawPoints(plot, prediction);
}
