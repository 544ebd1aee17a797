// One Plotly chart, updated in place, with its overlays.

import { BoardView } from "./board.js";
import { CursorView } from "./cursor.js";
import { children, element, fill, write } from "./dom.js";
import { canMove, move, traceAt } from "./motion.js";
import { colour, layout, merged, painted } from "./theme.js";
import { at, isLive, same } from "./wire.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false, showTips: false };
const LEAST_IN_SIGHT = 0.2;
const UNSEEN_WAIT_MS = 100;
const HOVER = { hovertemplate: "%{fullData.name}<br>%{x}, %{y}<extra></extra>" };

export class ChartView {
  constructor(stage) {
    this.stage = stage;
    this.revision = 0;
    this.root = element("figure", "sl-chart");
    const caption = element("figcaption", "", this.root);
    this.title = element("span", "sl-title", caption);
    this.saves = element("span", "sl-saves", caption);
    this.summary = element("span", "sl-unseen", caption);
    this.frame = element("div", "sl-frame", this.root);
    this.plot = element("div", "sl-plot", this.frame, { "aria-hidden": "true" });
    this.hotspots = element("div", "sl-overlay", this.frame);
    this.cursor = new CursorView(this);
    this.board = new BoardView(this);
    for (const format of ["svg", "png"]) {
      const button = element("button", "", this.saves, { type: "button" });
      button.textContent = format.toUpperCase();
      button.onclick = () => this.save(format);
    }
    this.resizes = new ResizeObserver(([{ contentRect }]) => {
      const fit = () => {
        this.size = contentRect;
        this.invalidate();
        this.draw();
      };
      // The first screen is painted before any work on a new chart below it.
      clearTimeout(this.later);
      const unseen = !this.size && this.frame.getBoundingClientRect().top > innerHeight;
      if (unseen) this.later = setTimeout(fit, UNSEEN_WAIT_MS);
      else fit();
    });
    this.resizes.observe(this.frame);
    const sighted = (entries) => {
      this.visible = entries.at(-1).intersectionRatio >= LEAST_IN_SIGHT;
      this.draw();
    };
    this.sightings = new IntersectionObserver(sighted, { threshold: LEAST_IN_SIGHT });
    this.sightings.observe(this.frame);
  }

  update(spec) {
    this.spec = spec;
    this.root.dataset.chart = spec.id;
    this.root.style.setProperty("--phone-height", `${spec.phone_height}px`);
    this.figure = { traces: spec.traces, x: spec.x, y: spec.y, shapes: spec.shapes, layout: spec.layout };
    this.movable = canMove(this.figure);
    this.saves.hidden = !this.stage.scene.words;
    for (const button of this.saves.hidden ? [] : this.saves.children) {
      button.ariaLabel = button.title = fill(this.stage.scene.words.save, { format: button.textContent });
    }
    this.invalidate();
  }

  invalidate() {
    this.drawnStep = null;
  }

  draw() {
    const { spec, stage } = this;
    write(this.title, spec.title, stage.step);
    if (!stage.scrubbing) write(this.summary, spec.summary, stage.step);
    if (!this.size?.width || !window.Plotly) return;
    const behind = isLive(this.figure) && this.drawnStep !== stage.step;
    if (this.drawnStep !== null && stage.scrubbing) {
      // A chart that is out of sight catches up when the drag ends.
      if (behind && this.visible) this.movable ? this.moveTraces() : this.plotStep();
    } else if (this.drawnStep === null || behind || this.moved) {
      this.plotStep();
    }
    this.frame.classList.toggle("sl-moving", Boolean(stage.scrubbing));
    this.cursor.draw();
    this.board.draw();
    if (!stage.scrubbing) this.drawHotspots();
  }

  drawable(trace) {
    const now = traceAt(trace, this.stage.step);
    return painted(now.hoverinfo ? now : { ...HOVER, ...now }, this.stage.scale);
  }

  plotStep() {
    const { step, scale } = this.stage;
    const { traces, ...rest } = this.figure;
    const data = (Array.isArray(traces) ? traces : at(traces, step)).map((trace) => this.drawable(trace));
    const frame = layout({ ...at(rest, step), equal_scales: this.spec.equal_scales }, this.size.width, this.size.height);
    // A new revision makes Plotly compute everything afresh, whatever a drag has left behind.
    Plotly.react(this.plot, data, { ...painted(frame, scale), datarevision: ++this.revision }, CONFIG);
    this.drawnStep = step;
    this.moved = false;
  }

  moveTraces() {
    const differs = (trace) => !same(at(trace, this.drawnStep), at(trace, this.stage.step));
    const changes = this.spec.traces.flatMap((trace, i) => (differs(trace) ? [[i, this.drawable(trace)]] : []));
    if (changes.length) move(this.plot, new Map(changes));
    this.drawnStep = this.stage.step;
    this.moved = true;
  }

  // Between data and pixels within the frame, by Plotly's own axes.
  get axes() {
    const wrap = (axis) => ({
      start: axis._offset,
      length: axis._length,
      toPixel: (value) => axis._offset + axis.c2p(value, true),
      toData: (pixel) => axis.p2c(pixel - axis._offset),
      holds: (pixel) => pixel >= axis._offset - 1 && pixel <= axis._offset + axis._length + 1,
    });
    return { x: wrap(this.plot._fullLayout.xaxis), y: wrap(this.plot._fullLayout.yaxis) };
  }

  pointer(event) {
    const box = this.frame.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  drawHotspots() {
    const spots = at(this.spec.hotspots, this.stage.step);
    const { x, y } = this.axes;
    const make = () => element("button", "sl-hotspot", this.hotspots, { type: "button" });
    children(this.hotspots, spots.length, make).forEach((button, i) => {
      const [left, right] = spots[i].x.map(x.toPixel).sort((a, b) => a - b);
      const [top, bottom] = spots[i].y.map(y.toPixel).sort((a, b) => a - b);
      button.style.cssText = `left:${left}px;top:${top}px;width:${right - left}px;height:${bottom - top}px`;
      button.ariaLabel = button.title = spots[i].label;
      button.onclick = () => this.stage.channel.send(spots[i].changes);
    });
  }

  // The file shows the overlays too, as Plotly traces.
  async save(format) {
    const { xaxis, yaxis } = this.plot._fullLayout;
    const extra = painted([...this.cursor.traces(), ...this.board.traces()], this.stage.scale);
    const still = merged(this.plot.layout, {
      paper_bgcolor: colour("@paper"),
      xaxis: { range: xaxis.range, autorange: false },
      yaxis: { range: yaxis.range, autorange: false },
    });
    const size = { width: this.size.width, height: this.size.height, scale: format === "png" ? 3 : 1 };
    const filename = `shatterlab-${this.stage.header.lab}-${this.spec.id}`;
    await Plotly.downloadImage({ data: [...this.plot.data, ...extra], layout: still }, { format, filename, ...size });
  }

  destroy() {
    clearTimeout(this.later);
    this.resizes.disconnect();
    this.sightings.disconnect();
    window.Plotly?.purge(this.plot);
  }
}
