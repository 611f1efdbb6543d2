// @ts-check
// `<run-replay down right steps cut>` around the picture of a dialogue: plays it, step by step.
// Places are in half cells. `judge/dialogue/account.rs` says how `steps` are spelt.

/** @typedef {{down: number, right: number, eighths: number, has_jumped: boolean}} Pose */

const SVG = "http://www.w3.org/2000/svg";
/** Down and right, clockwise from up. */
const OFFSETS = [[-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1]];
const STEPS_A_SECOND = [10, 40, 200];

/** @param {Pose} start @param {string} steps */
function posesOf(start, steps) {
  const poses = [start];
  for (const step of steps) {
    const last = { ...poses[poses.length - 1], has_jumped: false };
    const [down, right] = OFFSETS[last.eighths];
    if (step === "r") poses.push(start);
    else if (step === "f") poses.push({ ...last, down: last.down + down, right: last.right + right });
    else poses.push({ ...last, eighths: Number(step) });
  }
  return poses;
}

/** @param {string} name @param {string} shape */
function path(name, shape) {
  const made = document.createElementNS(SVG, "path");
  made.setAttribute("class", name);
  made.setAttribute("d", shape);
  return made;
}

class RunReplay extends HTMLElement {
  /** @type {Pose[]} */
  #poses = [];
  #way = path("way", "");
  #mouse = path("mouse", "M0 -.8L.6 .7L0 .35L-.6 .7z");
  #button = Object.assign(document.createElement("button"), { textContent: "Replay" });
  #slider = Object.assign(document.createElement("input"), { type: "range", ariaLabel: "Step" });
  #speed = Object.assign(document.createElement("select"), { ariaLabel: "Speed" });
  #counter = document.createElement("span");
  /** The animation frame that is asked for, while it plays. */
  #frame = 0;

  connectedCallback() {
    if (this.#poses.length > 0) return;
    const [down, right] = ["down", "right"].map((name) => Number(this.getAttribute(name)));
    this.#poses = posesOf({ down, right, eighths: 0, has_jumped: true }, this.getAttribute("steps") ?? "");
    if (this.#poses.length === 1) return;
    const trail = /** @type {Element} */ (this.querySelector(".trail"));
    // The mouse has a frame of its own, above the marks of start and goal.
    const top = /** @type {Element} */ (trail.cloneNode());
    trail.append(this.#way);
    top.append(this.#mouse);
    trail.parentNode?.append(top);
    this.#slider.max = `${this.#poses.length - 1}`;
    this.#slider.value = this.#slider.max;
    this.#speed.append(...STEPS_A_SECOND.map((rate, index) => new Option(`${rate} steps/s`, `${rate}`, false, index === 1)));
    this.#button.addEventListener("click", () => (this.#frame ? this.#pause() : this.#play()));
    this.#slider.addEventListener("input", () => {
      this.#pause();
      this.#show(this.#slider.valueAsNumber);
    });
    const controls = Object.assign(document.createElement("div"), { className: "controls" });
    controls.append(this.#button, this.#slider, this.#speed, this.#counter);
    this.append(controls);
    this.#show(this.#poses.length - 1);
  }

  disconnectedCallback() {
    this.#pause();
  }

  #play() {
    const last = this.#poses.length - 1;
    let step = this.#slider.valueAsNumber % last;
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      step = Math.min(last, step + (now - before) / 1000 * Number(this.#speed.value));
      before = now;
      this.#show(Math.floor(step));
      if (step < last) this.#frame = requestAnimationFrame(advance);
      else this.#pause();
    };
    this.#button.textContent = "Pause";
    advance();
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#button.textContent = "Replay";
  }

  /** At the last step, the picture of the whole run shows again. @param {number} step */
  #show(step) {
    const last = this.#poses.length - 1;
    const { down, right, eighths } = this.#poses[step];
    const way = this.#poses.slice(0, step + 1).map((pose) => `${pose.has_jumped ? "M" : "L"}${pose.right} ${pose.down}`);
    this.#way.setAttribute("d", step < last ? way.join("") : "");
    this.#mouse.setAttribute("transform", `translate(${right} ${down}) rotate(${45 * eighths})`);
    this.classList.toggle("midway", step < last);
    this.#slider.valueAsNumber = step;
    this.#counter.textContent = `step ${step} of ${this.getAttribute("cut") === "true" ? "the first " : ""}${last}`;
  }
}

customElements.define("run-replay", RunReplay);
