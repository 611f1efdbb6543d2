// @ts-check
const filter = /** @type {HTMLInputElement} */ (document.getElementById("filter"));
const counter = /** @type {HTMLOutputElement} */ (document.getElementById("shown"));
const chips = /** @type {HTMLButtonElement[]} */ ([...document.querySelectorAll("nav button")]);
const rows = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".row")]).map((element) => ({
  element,
  label: element.querySelector(".label")?.textContent ?? "",
  text: element.firstElementChild?.textContent?.toLowerCase() ?? "",
}));

function update() {
  const words = filter.value.toLowerCase().split(/\s+/);
  const labels = chips.filter((chip) => chip.ariaPressed === "true").map((chip) => chip.value);
  let shown = 0;
  for (const { element, label, text } of rows) {
    element.hidden = !words.every((word) => text.includes(word)) || (labels.length > 0 && !labels.includes(label));
    shown += Number(!element.hidden);
  }
  counter.value = shown < rows.length ? `${shown} of ${rows.length}` : "";
}

filter.addEventListener("input", update);
for (const chip of chips) {
  chip.addEventListener("click", () => {
    chip.ariaPressed = String(chip.ariaPressed !== "true");
    update();
  });
}
for (const name of document.querySelectorAll(".submission")) {
  name.addEventListener("click", () => {
    filter.value = name.textContent ?? "";
    update();
    const shown = rows.map((row) => row.element).filter((element) => !element.hidden);
    const own = shown.find((element) => element.querySelector(".name")?.textContent === name.textContent) ?? shown[0];
    if (own instanceof HTMLDetailsElement) own.open = true;
    own?.scrollIntoView();
  });
}
