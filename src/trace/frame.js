// What the replay page and the page of `explain` share. Each page's own script follows this one.

/** The side of a cell in a grid's own units. */
const CELL = 40;
/** The pixels for each unit at which a cage's sum is 9 pixels high. */
const LABEL_SCALE = 9 / 11;
/** The milliseconds between two changes of the address. Browsers drop or refuse changes that come faster. */
const ADDRESS_PAUSE = 350;

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * Adds an SVG element to `parent`.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElement}
 */
function draw(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return parent.appendChild(element);
}

/** @type {(cell: number, side: number) => number[]} */
const corner = (cell, side) => [(cell % side) * CELL, Math.floor(cell / side) * CELL];

/** @type {(cell: number, side: number) => string} */
const nameOf = (cell, side) => `r${Math.floor(cell / side) + 1}c${(cell % side) + 1}`;

const drawing = find(document, "#drawing", HTMLTemplateElement);
/** How far the clues reach beyond the grid: to the left, above, to the right and below. */
const margins = String(drawing.dataset.margins).split(" ").map(Number);

/**
 * Draws the lines between the cells, thick where the region changes, the frame, and the rules.
 * @type {(svg: Element, side: number, regions: unknown[]) => void}
 */
const drawLines = (svg, side, regions) => {
  const lines = { thin: "", thick: "" };
  regions.forEach((region, cell) => {
    const [x, y] = corner(cell, side);
    if (x > 0) lines[region === regions[cell - 1] ? "thin" : "thick"] += `M${x} ${y}v${CELL}`;
    if (y > 0) lines[region === regions[cell - side] ? "thin" : "thick"] += `M${x} ${y}h${CELL}`;
  });
  svg.append(find(drawing.content, ".under", SVGElement).cloneNode(true));
  for (const [name, d] of Object.entries(lines)) draw(svg, "path", { class: name, d });
  draw(svg, "rect", { class: "frame", width: side * CELL, height: side * CELL });
  svg.append(find(drawing.content, ".over", SVGElement).cloneNode(true));
};

/**
 * Sizes a grid for its clues and for `room` more to the left and above. It is never drawn at less than `scale` pixels
 * a unit: panels wrap, and then scroll. Only a 9x9 or less shrinks instead, to fit a phone.
 * @type {(svg: Element, side: number, room: number, scale: number) => void}
 */
const fit = (svg, side, room, scale) => {
  const [left, top] = [margins[0] + room, margins[1] + room];
  const [width, height] = [left + side * CELL + margins[2] + 3, top + side * CELL + margins[3] + 3];
  svg.setAttribute("viewBox", `${-left} ${-top} ${width} ${height}`);
  const least = Math.max(scale, drawing.content.querySelector(".small") ? LABEL_SCALE : 0);
  svg.classList.toggle("shrinks", side <= 9);
  document.documentElement.style.setProperty("--least", `${Math.ceil(width * least)}px`);
};

/** The page's address and its link, which name the step on show. */
class Address {
  constructor() {
    this.link = find(document, "#link", HTMLAnchorElement);
    this.isResting = false;
    this.link.addEventListener("click", (event) => {
      event.preventDefault();
      this.copy();
    });
  }

  /**
   * Calls `go` with the step that the address names, now and whenever the reader changes it.
   * @param {(step: number) => void} go
   */
  follow(go) {
    /** @type {(url: string) => void} */
    const read = (url) => go(Number(/#step=(\d+)$/.exec(url)?.[1] ?? 0));
    // By now, a change of our own that had to wait may have replaced the reader's.
    window.addEventListener("hashchange", (event) => read(event.newURL));
    read(location.href);
  }

  /** @param {number} step */
  name(step) {
    if (this.link.hash === `#step=${step}`) return;
    this.link.hash = `#step=${step}`;
    this.link.textContent = "Copy link";
    this.update();
  }

  update() {
    if (this.isResting || location.hash === this.link.hash) return;
    history.replaceState(null, "", this.link.hash);
    this.isResting = true;
    setTimeout(() => {
      this.isResting = false;
      this.update();
    }, ADDRESS_PAUSE);
  }

  async copy() {
    try {
      await navigator.clipboard.writeText(this.link.href);
      this.link.textContent = "Copied";
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      this.link.textContent = "Copy it from the address bar";
    }
  }
}
