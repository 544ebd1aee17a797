// Redraws a chart's live traces in the middle of a drag, leaving its axes alone.
//
// Plotly.react and Plotly.animate both rebuild the layout's defaults and search every trace's whole
// schema, which is half of a frame. So this runs only the last stages of Plotly's own pipeline
// (src/plots/plots.js): a trace module's supplyDefaults, calc and plot.

import { at, isLive } from "./wire.js";

const MOVABLE = ["scatter", "bar"];

export function canMove({ traces, ...rest }) {
  // Error bars are computed by a part of Plotly that no trace module leads to.
  const simple = (trace) => MOVABLE.includes(trace.type) && !(isLive(trace) && (trace.error_x || trace.error_y));
  return Boolean(!isLive(rest) && rest.x.range && rest.y.range && Array.isArray(traces) && traces.every(simple));
}

// Plotly drops an empty trace; one that holds only a gap keeps its place in the stack.
export function traceAt(trace, step) {
  const now = at(trace, step);
  const empty = isLive(trace) && (now.x?.length === 0 || now.y?.length === 0);
  return empty ? { ...now, x: [null], y: [null] } : now;
}

// `changes` maps a trace's index to its new data.
export function move(plot, changes) {
  const { _fullData: traces, _fullLayout: layout } = plot;
  for (const [i, given] of changes) {
    const trace = traces[i];
    plot.data[i] = trace._input = given;
    trace.opacity = given.opacity ?? 1;
    trace._module.supplyDefaults(given, trace, layout.colorway[0], layout);
    const points = (plot.calcdata[i] = trace._module.calc(plot, trace));
    Object.assign(points[0], { t: points[0].t ?? {}, trace });
  }
  const subplot = layout._plots.xy;
  const draw = (some) => {
    const { _module: kind, type } = some[0];
    const layer = subplot.plot.select(`.${type}layer`);
    // Given a transition, even of no length, Plotly keeps the traces that it is not handed.
    kind.plot(plot, subplot, some.map((trace) => plot.calcdata[trace.index]), layer, { duration: 0 });
  };
  const changed = (trace) => changes.has(trace.index);
  const [scatters, bars] = MOVABLE.map((type) => traces.filter((trace) => trace.type === type && trace.visible === true));
  if (bars.some(changed)) {
    bars[0]._module.crossTraceCalc(plot, subplot);
    draw(bars);
    bars[0]._module.style(plot);
  }
  for (const run of runs(scatters, changed)) draw(run);
}

// Traces that are drawn together end up side by side in the stack, so they must be neighbours.
// One that is filled to its neighbour cannot be drawn without it.
function runs(traces, changed) {
  const tied = [];
  for (const trace of traces) {
    if (tied.length && trace.fill.startsWith("tonext")) tied.at(-1).push(trace);
    else tied.push([trace]);
  }
  const found = [[]];
  for (const group of tied) group.some(changed) ? found.at(-1).push(...group) : found.push([]);
  return found.filter((run) => run.length);
}
