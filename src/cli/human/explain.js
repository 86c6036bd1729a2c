/**
 * @typedef {[cell: number, digit: number]} Mark
 * @typedef {[mark: Mark, holds: boolean, causes: number[], inner: number | null]} Link
 * @typedef {{technique: string, sentence: string, cells: number[], digits: number[], houses: number[],
 *   placement: Mark | null, removals: Mark[], chains: Link[][], outline: string,
 *   branches: [title: string, sentence: string][], contradiction: Mark | null}} Step
 * @typedef {{step: Step, branch: number | undefined, premises: Mark[]}} View One branch of a step, or all of them. An
 *   inner step has premises, which the branches around it have ruled out.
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
 * @property {Step[]} inner The patterns and chains that links of other chains rest on.
 */

/** The room beside the grid for the numbers of its lines. */
const MARGIN = 14;
/** The least size of a pencilmark, in pixels. */
const LEAST_MARK = 8;
/** How many colours the style has for branches. */
const COLOURS = 4;
/** A step with more links than this opens at its first branch. */
const MOST_LINKS = 40;

/** @type {Data} */
const data = JSON.parse(find(document, "#data", HTMLScriptElement).text);
const { side, steps } = data;
const svg = find(document, ".grid", SVGSVGElement);
const scrubber = find(document, "#scrubber", HTMLInputElement);
const list = find(document, "#steps", HTMLOListElement);
const now = find(document, "#now", HTMLElement);
const address = new Address();
const entries = [...list.querySelectorAll("a")];
const ratings = entries.map((entry) => Number(entry.children[0].textContent));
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

/** @type {(view: View) => Link[]} */
const linksIn = ({ step, branch }) => (branch === undefined ? step.chains.flat() : step.chains[branch]);

/**
 * What a view makes of each candidate that it mentions. A later role overrides an earlier one.
 * @type {(view: View | undefined) => Map<string, string>}
 */
const rolesIn = (view) => {
  const roles = new Map();
  if (!view) return roles;
  const [{ step }, links] = [view, linksIn(view)];
  if (links.length === 0) for (const cell of step.cells) for (const digit of step.digits) roles.set(`${[cell, digit]}`, "on");
  for (const mark of view.premises) roles.set(`${mark}`, "off");
  for (const [mark, holds] of links) if (holds || !roles.has(`${mark}`)) roles.set(`${mark}`, holds ? "on" : "off");
  for (const mark of step.removals) roles.set(`${mark}`, "removed");
  if (step.placement) roles.set(`${step.placement}`, "placed");
  return roles;
};

/** @type {(position: Position, view: View | undefined) => void} */
const drawCells = (position, view) => {
  const inHouses = new Set(view?.step.houses.flatMap((house) => data.houses[house]));
  const used = new Set(view?.branch === undefined ? view?.step.cells : linksIn(view).map(([[cell]]) => cell));
  position.digits.forEach((digit, cell) => {
    const [x, y] = corner(cell, side);
    const kind = data.givens[cell] ? "given" : digit ? "place" : "empty";
    const rested = used.has(cell) ? "cell" : inHouses.has(cell) ? "house" : "";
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

/** @type {(position: Position, view: View | undefined) => void} */
const drawMarks = (position, view) => {
  view?.step.chains.forEach((chain, branch) => {
    if ((view.branch ?? branch) !== branch) return;
    const group = draw(svg, "g", { class: `branch-${branch % COLOURS}` });
    for (const [mark, holds, causes] of chain) for (const cause of causes) drawArrow(group, chain[cause][0], mark, holds);
  });
  const roles = rolesIn(view);
  position.marks.forEach((digits, cell) => {
    for (const digit of digits) {
      const [[x, y], role] = [centre([cell, digit]), roles.get(`${[cell, digit]}`) ?? ""];
      if (role) draw(svg, "circle", { class: role, cx: x, cy: y, r: pitch * 0.46 });
      draw(svg, "text", { class: `mark ${role}`, x, y, "data-mark": `${[cell, digit]}` }, data.symbols[digit - 1]);
    }
  });
  if (!view?.step.contradiction) return;
  const [cx, cy] = centre(view.step.contradiction);
  draw(svg, "circle", { class: "clash", cx, cy, r: pitch * 0.66, "data-mark": `${view.step.contradiction}` });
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

/** @type {(step: Step, premises: Mark[]) => View} */
const viewOf = (step, premises) => {
  const links = step.chains.flat();
  const isTangle = step.branches.length > 0 && (links.length > MOST_LINKS || links.some((link) => link[3] !== null));
  return { step, branch: isTangle ? 0 : undefined, premises };
};

/** @type {(parent: Element, text: string, views: View[]) => HTMLButtonElement} */
const addButton = (parent, text, views) => {
  const button = parent.appendChild(document.createElement("button"));
  button.textContent = text;
  button.addEventListener("click", () => {
    present(views);
    // The button itself is gone.
    now.querySelector("button")?.focus({ preventScroll: true });
  });
  return button;
};

/**
 * The buttons that lead from the last of `views` to its branches, to its inner steps, and back out.
 * @type {(views: View[]) => void}
 */
const offerParts = (views) => {
  const [branches, inner] = ["#branches", "#inner"].map((selector) => find(now, selector, HTMLElement));
  branches.replaceChildren();
  inner.replaceChildren();
  const [outer, view] = [views.slice(0, -1), views.at(-1)];
  if (!view) return;
  if (outer.length > 0) addButton(branches, "← the chain around it", outer);
  if (view.step.branches.length === 0) return;
  for (const branch of [...view.step.branches.keys(), undefined]) {
    const title = branch === undefined ? "all together" : view.step.branches[branch][0];
    addButton(branches, title, [...outer, { ...view, branch }]).ariaPressed = String(branch === view.branch);
  }
  const chain = view.branch === undefined ? [] : linksIn(view);
  for (const [[cell, digit], , causes, number] of chain) {
    if (number === null) continue;
    const premises = [...view.premises, ...causes.map((cause) => chain[cause][0])];
    const title = `why ${nameOf(cell, side)} is not ${data.symbols[digit - 1]}: ${data.inner[number].technique}`;
    addButton(inner, title, [...views, viewOf(data.inner[number], premises)]);
  }
};

/**
 * Shows the last of `views`, each of which lies inside the one before. There is none after the last step.
 * @type {(views: View[]) => void}
 */
const present = (views) => {
  const [position, view] = [positionAfter(shown), views.at(-1)];
  svg.replaceChildren();
  drawCells(position, view);
  drawFrame();
  drawMarks(position, view);
  revealChange();

  const path = views.map(({ step }, depth) => (depth ? step.technique : `${step.technique} (${ratings[shown].toFixed(1)})`));
  const branch = view?.branch === undefined ? undefined : view.step.branches[view.branch][1];
  const around = views.at(-2);
  const within = around ? `Within the branch “${around.step.branches[around.branch ?? 0][0]}”. ` : "";
  find(now, "h2", HTMLElement).textContent = path.join(" › ") || (steps.length ? "The end" : "No step");
  find(now, "#outline", HTMLElement).textContent = within + (branch ? view?.step.outline : "");
  find(now, "p", HTMLElement).textContent = branch ?? view?.step.sentence ?? find(document, "h1", HTMLElement).textContent;
  offerParts(views);
  now.scrollTop = 0;
};

/** @type {(index: number) => void} */
const show = (index) => {
  entries[shown]?.removeAttribute("aria-current");
  shown = Math.max(0, Math.min(index, steps.length));
  const entry = entries.at(shown);
  present(entry ? [viewOf(steps[shown], [])] : []);
  find(document, "#position", HTMLElement).textContent = entry ? `step ${shown + 1} of ${steps.length}` : "the end";
  scrubber.value = String(shown);
  address.name(shown + 1);
  entry?.setAttribute("aria-current", "step");
  list.scrollTop = entry ? entry.offsetTop - list.clientHeight / 2 : list.scrollHeight;
};

const nextHardest = () => {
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
