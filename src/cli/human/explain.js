/**
 * @typedef {[cell: number, digit: number]} Mark
 * @typedef {[mark: Mark, holds: boolean, causes: number[]]} Link
 * @typedef {{cells: number[], digits: number[], houses: number[], placement: Mark | null, removals: Mark[],
 *   chains: Link[][]}} Step
 * @typedef {{digits: number[], marks: Set<number>[]}} Position
 *
 * @typedef {object} Data What `page.rs` writes into the page.
 * @property {number} side
 * @property {string[]} symbols The symbol of each digit, from 1.
 * @property {number[]} givens Each cell's given, or 0.
 * @property {number[][]} marks What the board allows in each cell, before the givens rule anything out.
 * @property {number[][]} houses The cells of each house.
 * @property {number[]} regions The houses that are boxes or regions.
 * @property {number[]} mistakes The cells that are wrong, or may be.
 * @property {Step[]} steps
 */

/** The room beside the grid for the numbers of its lines. */
const MARGIN = 14;
/** The least size of a pencilmark, in pixels. */
const LEAST_MARK = 8;
/** How many colours the style has for branches. */
const COLOURS = 4;

/** @type {Data} */
const data = JSON.parse(find(document, "#data", HTMLScriptElement).text);
const { side, steps } = data;
const svg = find(document, ".grid", SVGSVGElement);
const scrubber = find(document, "#scrubber", HTMLInputElement);
const list = find(document, "#steps", HTMLOListElement);
const address = new Address();
const entries = [...list.querySelectorAll("a")];
const housesOf = data.givens.map((_, cell) => data.houses.filter((house) => house.includes(cell)));
/** Pencilmarks stand in a square of this many each way, and each has this much room. */
const across = Math.max(2, Math.ceil(Math.sqrt(side)));
const pitch = (CELL - 3) / across;

/** @type {(mark: Mark) => number[]} */
const centre = ([cell, digit]) => {
  const slot = [(digit - 1) % across, Math.floor((digit - 1) / across)];
  return corner(cell, side).map((start, axis) => start + 1.5 + (slot[axis] + 0.5) * pitch);
};

/** @type {(count: number) => Position} */
const positionAfter = (count) => {
  const position = { digits: data.givens.map(() => 0), marks: data.marks.map((marks) => new Set(marks)) };
  /** @type {(mark: Mark) => void} */
  const place = ([cell, digit]) => {
    position.digits[cell] = digit;
    position.marks[cell].clear();
    for (const house of housesOf[cell]) for (const peer of house) position.marks[peer].delete(digit);
  };
  data.givens.forEach((digit, cell) => digit > 0 && place([cell, digit]));
  for (const { placement, removals } of steps.slice(0, count)) {
    for (const [cell, digit] of removals) position.marks[cell].delete(digit);
    if (placement) place(placement);
  }
  return position;
};

/**
 * What a step makes of each candidate that it mentions. A later role overrides an earlier one.
 * @type {(step: Step | undefined) => Map<string, string>}
 */
const rolesIn = (step) => {
  const roles = new Map();
  if (!step) return roles;
  const links = step.chains.flat();
  if (links.length === 0) for (const cell of step.cells) for (const digit of step.digits) roles.set(`${[cell, digit]}`, "on");
  for (const [mark, holds] of links) if (holds || !roles.has(`${mark}`)) roles.set(`${mark}`, holds ? "on" : "off");
  for (const mark of step.removals) roles.set(`${mark}`, "removed");
  if (step.placement) roles.set(`${step.placement}`, "placed");
  return roles;
};

/** @type {(position: Position, step: Step | undefined) => void} */
const drawCells = (position, step) => {
  const inHouses = new Set(step?.houses.flatMap((house) => data.houses[house]));
  position.digits.forEach((digit, cell) => {
    const [x, y] = corner(cell, side);
    const kind = data.givens[cell] ? "given" : digit ? "place" : "empty";
    const rested = step?.cells.includes(cell) ? "cell" : inHouses.has(cell) ? "house" : "";
    const role = data.mistakes.includes(cell) ? "mistake" : rested;
    const group = draw(svg, "g", { class: "cell", "data-kind": kind, "data-role": role });
    draw(group, "rect", { class: "tint", x, y, width: CELL, height: CELL });
    draw(group, "text", { class: "digit", x: x + CELL / 2, y: y + CELL / 2 }, data.symbols[digit - 1]);
  });
};

const drawFrame = () => {
  drawLines(svg, side, data.givens.map((_, cell) => data.regions.find((house) => data.houses[house].includes(cell))));
  for (let line = 1; line <= side; line += 1) {
    draw(svg, "text", { class: "label", x: (line - 0.5) * CELL, y: -margins[1] - MARGIN / 2 - 1 }, `${line}`);
    draw(svg, "text", { class: "label", x: -margins[0] - MARGIN / 2 - 1, y: (line - 0.5) * CELL }, `${line}`);
  }
};

/**
 * An arrow that bows a little, so that it misses the candidates in between.
 * @type {(parent: Element, from: Mark, to: Mark, strong: boolean) => void}
 */
const drawArrow = (parent, from, to, strong) => {
  const [[x0, y0], [x1, y1]] = [centre(from), centre(to)];
  const length = Math.hypot(x1 - x0, y1 - y0);
  const bow = Math.min(0.7 * pitch, 0.3 * length) / length;
  const [bx, by] = [(x0 + x1) / 2 + (y1 - y0) * bow, (y0 + y1) / 2 - (x1 - x0) * bow];
  const angle = Math.atan2(y1 - by, x1 - bx);
  /** @type {(distance: number, turn?: number) => number[]} */
  const back = (distance, turn = 0) => [x1 - distance * Math.cos(angle + turn), y1 - distance * Math.sin(angle + turn)];
  const [tip, tail] = [pitch * 0.45, pitch * 0.8];
  draw(parent, "path", { class: strong ? "link" : "link weak", d: `M${x0} ${y0}Q${bx} ${by} ${back(tail)}` });
  draw(parent, "path", { class: "arrow", d: `M${back(tip)}L${back(tail, 0.2)}L${back(tail, -0.2)}z` });
};

/** @type {(position: Position, step: Step | undefined) => void} */
const drawMarks = (position, step) => {
  step?.chains.forEach((chain, branch) => {
    const group = draw(svg, "g", { class: `branch-${branch % COLOURS}` });
    for (const [mark, holds, causes] of chain) for (const cause of causes) drawArrow(group, chain[cause][0], mark, holds);
  });
  const roles = rolesIn(step);
  position.marks.forEach((digits, cell) => {
    for (const digit of digits) {
      const [[x, y], role] = [centre([cell, digit]), roles.get(`${[cell, digit]}`) ?? ""];
      if (role) draw(svg, "circle", { class: role, cx: x, cy: y, r: pitch * 0.46 });
      draw(svg, "text", { class: `mark ${role}`, x, y, "data-mark": `${[cell, digit]}` }, data.symbols[digit - 1]);
    }
  });
};

/** Scrolls a grid that is larger than its window to what the step changes. */
const revealChange = () => {
  const [change, view] = [svg.querySelector("circle.placed, circle.removed"), find(document, ".window", HTMLElement)];
  if (!change) return;
  const [inner, outer] = [change.getBoundingClientRect(), view.getBoundingClientRect()];
  view.scrollBy(inner.x - outer.x - outer.width / 2, inner.y - outer.y - outer.height / 2);
};

/** The index of the step on show. One past the last shows what the steps lead to. */
let shown = 0;

/** @type {(index: number) => void} */
const show = (index) => {
  entries[shown]?.removeAttribute("aria-current");
  shown = Math.max(0, Math.min(index, steps.length));
  const [position, step, entry] = [positionAfter(shown), steps.at(shown), entries.at(shown)];
  svg.replaceChildren();
  drawCells(position, step);
  drawFrame();
  drawMarks(position, step);
  revealChange();

  const [rating, technique, sentence] = [...(entry?.children ?? [])].map((part) => part.textContent);
  find(document, "#now h2", HTMLElement).textContent = entry ? `${technique} (${rating})` : steps.length ? "The end" : "No step";
  find(document, "#now p", HTMLElement).textContent = sentence ?? find(document, "h1", HTMLElement).textContent;
  find(document, "#position", HTMLElement).textContent = entry ? `step ${shown + 1} of ${steps.length}` : "the end";
  scrubber.value = String(shown);
  address.name(shown + 1);
  entry?.setAttribute("aria-current", "step");
  list.scrollTop = entry ? entry.offsetTop - list.clientHeight / 2 : list.scrollHeight;
};

const nextHardest = () => {
  const ratings = entries.map((entry) => Number(entry.children[0].textContent));
  const most = ratings.reduce((most, rating) => Math.max(most, rating), 0);
  return ratings.includes(most, shown + 1) ? ratings.indexOf(most, shown + 1) : ratings.indexOf(most);
};

/** @type {Record<string, {key: string, target: (stride: number) => number}>} */
const moves = {
  start: { key: "home", target: () => 0 },
  back: { key: "arrowleft", target: (stride) => shown - stride },
  forward: { key: "arrowright", target: (stride) => shown + stride },
  hardest: { key: "h", target: nextHardest },
  end: { key: "end", target: () => steps.length },
};
for (const [id, move] of Object.entries(moves)) {
  find(document, `#${id}`, HTMLButtonElement).addEventListener("click", () => show(move.target(1)));
}
document.addEventListener("keydown", (event) => {
  const move = Object.values(moves).find(({ key }) => key === event.key.toLowerCase());
  if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(move.target(event.shiftKey ? 10 : 1));
});
scrubber.max = String(steps.length);
scrubber.addEventListener("input", () => show(scrubber.valueAsNumber));
// A link that the address already holds changes nothing there, so the click itself has to count.
entries.forEach((entry, index) => entry.addEventListener("click", () => show(index)));

const isWide = data.symbols.some((symbol) => symbol.length > 1);
const markSize = pitch * (isWide ? 0.62 : 0.76);
svg.style.cssText = `--mark: ${markSize}px; font-size: ${isWide ? 17 : 22}px`;
fit(svg, side, MARGIN, LEAST_MARK / markSize);
address.follow((step) => show(step - 1));
