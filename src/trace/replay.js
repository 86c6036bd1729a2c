/**
 * @typedef {object} Data What `page.rs` writes into the page.
 * @property {number} side
 * @property {string[]} symbols The symbol of each digit, from 1.
 * @property {number[]} givens Each cell's given, or 0.
 * @property {number[][]} marks Each cell's pencilmarks. Empty if none are to be drawn.
 * @property {number[]} regions Each cell's box or region.
 * @property {{steps: number[], ending: string, state: string}[]} lanes A step is
 *   `(digit * cells + cell) * KINDS + kind`. The ending is shown after the last, with the state if there is one.
 */

const [GUESS, PLACE, CLEAR, DEAD_END, SOLUTION, KINDS] = [0, 1, 2, 3, 4, 5];
/** The least size of a digit, in pixels. */
const LEAST_DIGIT = 10.5;
/** The width and height of a depth chart in its own units, and the most columns that it draws. */
const [CHART_WIDTH, CHART_HEIGHT, CHART_COLUMNS] = [1000, 100, 300];

/** @type {(number: number) => string} */
const grouped = new Intl.NumberFormat("en").format;

/** @type {Data} */
const data = JSON.parse(find(document, "#data", HTMLScriptElement).text);
const { side } = data;
const cellCount = side * side;

/** @type {(step: number) => {kind: number, cell: number, digit: number}} */
const unpack = (step) => ({
  kind: step % KINDS,
  cell: Math.floor(step / KINDS) % cellCount,
  digit: Math.floor(step / KINDS / cellCount),
});

/** A search after some of its steps. */
class State {
  constructor() {
    this.position = 0;
    this.depth = 0;
    this.digits = Uint8Array.from(data.givens);
    this.guessed = new Uint8Array(cellCount);
    this.timesCleared = new Uint32Array(cellCount);
    this.counts = new Uint32Array(KINDS);
  }

  /** @param {number} step */
  apply(step) {
    const { kind, cell, digit } = unpack(step);
    this.position += 1;
    this.counts[kind] += 1;
    if (kind === DEAD_END || kind === SOLUTION) return;
    this.depth += Number(kind === GUESS) - this.guessed[cell];
    this.guessed[cell] = Number(kind === GUESS);
    this.digits[cell] = digit;
    this.timesCleared[cell] += Number(kind === CLEAR);
  }
}

/** The picture of one board. */
class Grid {
  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    const digitSize = data.symbols.some((symbol) => symbol.length > 1) ? 17 : 22;
    svg.style.fontSize = `${digitSize}px`;
    fit(svg, side, 3, LEAST_DIGIT / digitSize);
    this.cells = data.regions.map((_, cell) => {
      const [x, y] = corner(cell, side);
      const group = draw(svg, "g", { class: "cell", transform: `translate(${x} ${y})` });
      const tint = draw(group, "rect", { class: "tint", width: CELL, height: CELL });
      draw(group, "circle", { class: "ring", cx: CELL / 2, cy: CELL / 2, r: CELL * 0.39 });
      for (const mark of data.marks[cell] ?? []) {
        const place = { x: 8 + ((mark - 1) % 3) * 12, y: 8 + Math.floor((mark - 1) / 3) * 12 };
        draw(group, "text", { class: "marks", ...place }, data.symbols[mark - 1]);
      }
      return { group, tint, text: draw(group, "text", { class: "digit", x: CELL / 2, y: CELL / 2 }), shown: "" };
    });
    drawLines(svg, side, data.regions);
    this.cursor = draw(svg, "rect", { class: "cursor", width: CELL, height: CELL });
  }

  /**
   * @param {State} state
   * @param {number | undefined} active The cell that the last step changed.
   * @param {number} hottest The most times that any strategy takes one cell back.
   */
  show(state, active, hottest) {
    this.cells.forEach((view, cell) => {
      const digit = state.digits[cell];
      const written = state.guessed[cell] ? "guess" : "place";
      const kind = data.givens[cell] ? "given" : digit ? written : "empty";
      // A floor, so that a cell taken back once in a short search does not look overworked.
      const heat = Math.sqrt(state.timesCleared[cell] / Math.max(hottest, 20)).toFixed(2);
      const shown = `${kind} ${digit} ${heat}`;
      if (shown === view.shown) return;
      view.shown = shown;
      view.group.dataset.kind = kind;
      view.text.textContent = digit ? data.symbols[digit - 1] : "";
      if (kind !== "given") view.tint.style.fillOpacity = heat;
    });
    this.cursor.style.display = active === undefined ? "none" : "";
    this.cursor.setAttribute("transform", `translate(${corner(active ?? 0, side).join(" ")})`);
  }
}

/** One strategy's search, and its panel. */
class Lane {
  /**
   * @param {HTMLElement} panel
   * @param {HTMLElement} bar
   * @param {Data["lanes"][number]} recording
   */
  constructor(panel, bar, { steps, ending, state }) {
    this.panel = panel;
    this.bar = bar;
    this.steps = steps;
    this.ending = { words: ending, state };
    this.state = new State();
    this.grid = new Grid(find(panel, ".grid", SVGSVGElement));
    this.chart = find(panel, ".chart", SVGSVGElement);

    const last = new State();
    /** The greatest depth within each column of the chart. */
    this.peaks = new Uint16Array(Math.min(steps.length, CHART_COLUMNS));
    steps.forEach((step, index) => {
      last.apply(step);
      const column = Math.floor((index * this.peaks.length) / steps.length);
      this.peaks[column] = Math.max(this.peaks[column], last.depth);
    });
    this.deepest = Math.max(0, ...this.peaks);
    this.hottest = Math.max(...last.timesCleared);
    this.write(".deepest", `deepest ${this.deepest}`);
    this.write(".length", grouped(steps.length));
  }

  /**
   * @param {string} selector
   * @param {string} text
   */
  write(selector, text) {
    find(this.panel, selector, HTMLElement).textContent = text;
  }

  /** @param {number} deepest The top of the chart, which is the same for every strategy. */
  drawChart(deepest) {
    const width = CHART_WIDTH / this.peaks.length;
    const columns = Array.from(this.peaks, (peak) => `V${CHART_HEIGHT * (1 - peak / deepest)}h${width}`);
    const outline = `M0 ${CHART_HEIGHT}${columns.join("")}V${CHART_HEIGHT}z`;
    for (const path of this.chart.querySelectorAll(".future, .past")) path.setAttribute("d", outline);
    const places = this.steps.flatMap((step, index) => (step % KINDS === SOLUTION ? [(index + 1) / this.steps.length] : []));
    const ticks = new Set(places.map((place) => `M${Math.round(place * CHART_WIDTH)} 0V${CHART_HEIGHT}`));
    find(this.chart, ".found", SVGElement).setAttribute("d", [...ticks].join(""));
  }

  /**
   * @param {number} position
   * @param {number} hottest
   */
  seek(position, hottest) {
    const target = Math.min(position, this.steps.length);
    // Replaying from the start takes milliseconds, so nothing is kept for going back.
    if (target < this.state.position) this.state = new State();
    const { state } = this;
    while (state.position < target) state.apply(this.steps[state.position]);

    const step = target > 0 ? unpack(this.steps[target - 1]) : undefined;
    this.grid.show(state, step && step.kind < DEAD_END ? step.cell : undefined, hottest);
    const ending = target === this.steps.length ? this.ending : undefined;
    const look = step?.kind === SOLUTION ? "solution" : step?.kind === DEAD_END ? "dead-end" : "";
    this.panel.dataset.state = ending?.state || look;
    const action = step ? `step ${grouped(target)}: ${describe(step)}` : "the puzzle";
    this.write(".action", ending ? `${action} · ${ending.words}` : action);
    this.write(".guesses", grouped(state.counts[GUESS]));
    this.write(".forced", grouped(state.counts[PLACE]));
    this.write(".dead-ends", grouped(state.counts[DEAD_END]));
    this.write(".cleared", grouped(state.counts[CLEAR]));
    this.write(".depth", grouped(state.depth));

    const done = target / Math.max(this.steps.length, 1);
    find(this.chart, ".past", SVGElement).style.clipPath = `inset(0 ${100 - 100 * done}% 0 0)`;
    find(this.chart, "line", SVGElement).setAttribute("transform", `translate(${done * CHART_WIDTH})`);
    this.bar.style.width = `${(100 * target) / Math.max(Number(this.bar.dataset.steps), 1)}%`;
  }
}

/**
 * @param {ReturnType<typeof unpack>} step
 * @returns {string}
 */
function describe({ kind, cell, digit }) {
  const name = nameOf(cell, side);
  if (kind === GUESS) return `guess ${name} = ${data.symbols[digit - 1]}`;
  if (kind === PLACE) return `${name} = ${data.symbols[digit - 1]} is forced`;
  if (kind === CLEAR) return `take back ${name}`;
  return kind === DEAD_END ? "dead end" : "solution";
}
