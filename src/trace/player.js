// The controls of the replay page. This follows `replay.js`.

/** Moves every lane to the same step. */
class Player {
  /** @param {Lane[]} lanes */
  constructor(lanes) {
    this.lanes = lanes;
    this.length = Math.max(...lanes.map((lane) => lane.steps.length));
    this.hottest = Math.max(...lanes.map((lane) => lane.hottest));
    /** Playing moves by fractions of a step. */
    this.position = 0;
    /** @type {number | undefined} The animation frame that is awaited while playing. */
    this.frame = undefined;
    this.address = new Address();
    this.button = find(document, "#play", HTMLButtonElement);
    this.speed = find(document, "#speed", HTMLSelectElement);
    this.scrubber = find(document, "#scrubber", HTMLInputElement);
    this.scrubber.max = String(this.length);
  }

  /** @param {number} position */
  show(position) {
    this.position = Math.max(0, Math.min(position, this.length));
    const step = Math.floor(this.position);
    for (const lane of this.lanes) lane.seek(step, this.hottest);
    this.scrubber.value = String(step);
    this.address.name(step);
    find(document, "#position", HTMLElement).textContent = `step ${grouped(step)} of ${grouped(this.length)}`;
  }

  /** @param {number} step */
  jump(step) {
    this.pause();
    this.show(step);
  }

  /** @param {number} steps */
  move(steps) {
    this.jump(Math.floor(this.position) + steps);
  }

  pause() {
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.frame = undefined;
    this.button.textContent = "Play";
  }

  toggle() {
    if (this.frame !== undefined) return this.pause();
    if (this.position >= this.length) this.show(0);
    this.button.textContent = "Pause";
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      // Speeding up shows the first steps one by one, and still ends a long search within a minute.
      const perSecond = Number(this.speed.value) || Math.max(6, this.position / 4);
      // A hidden tab gets no frames, and should not leap ahead when it is shown again.
      this.show(this.position + (perSecond * Math.min(now - before, 250)) / 1000);
      before = now;
      if (this.position < this.length) this.frame = requestAnimationFrame(tick);
      else this.pause();
    };
    this.frame = requestAnimationFrame(tick);
  }
}

/** @param {Player} player */
function listen(player) {
  /** @type {Record<string, (stride: number) => void>} */
  const keys = {
    " ": () => player.toggle(),
    ArrowLeft: (stride) => player.move(-stride),
    ArrowRight: (stride) => player.move(stride),
    Home: () => player.jump(0),
    End: () => player.jump(player.length),
  };
  const buttons = { play: " ", back: "ArrowLeft", forward: "ArrowRight", start: "Home", end: "End" };
  for (const [id, key] of Object.entries(buttons)) {
    find(document, `#${id}`, HTMLButtonElement).addEventListener("click", () => keys[key](1));
  }
  document.addEventListener("keydown", (event) => {
    // These keys are the player's wherever the focus is. Enter presses a button, and Up and Down work the menu.
    if (event.altKey || event.ctrlKey || event.metaKey || !(event.key in keys)) return;
    event.preventDefault();
    keys[event.key](event.shiftKey ? 100 : 1);
  });
  // A button is pressed when Space comes up again.
  document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  player.scrubber.addEventListener("input", () => player.jump(player.scrubber.valueAsNumber));
  for (const { chart, steps } of player.lanes) {
    chart.addEventListener("click", (event) => {
      const { left, width } = chart.getBoundingClientRect();
      player.jump(Math.round((steps.length * (event.clientX - left)) / width));
    });
  }
  player.address.follow((step) => player.jump(step));
}

const lanes = data.lanes.map((recording, index) => {
  const panel = find(document, `.lane:nth-child(${index + 1})`, HTMLElement);
  return new Lane(panel, find(document, `.track:nth-child(${3 * index + 2}) .done`, HTMLElement), recording);
});
const deepest = Math.max(1, ...lanes.map((lane) => lane.deepest));
for (const lane of lanes) lane.drawChart(deepest);
listen(new Player(lanes));
