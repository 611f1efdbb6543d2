// @ts-check
// The teacher's page. The address's fragment holds all of its state, so Back restores it.

/**
 * @typedef {{start: {down: number, right: number}, steps: number, is_cut: boolean}} Replay
 * @typedef {{case: number, verdict: string, reason: number?, output: number, picture: number[], score?: number, replay?: Replay}} Outcome
 * @typedef {{rank: number, solved: number, mean_score: number?, mean_best_possible_score: number?}} Rank
 * @typedef {{name: string, score: number, remarks: string, change: string?, failures: Outcome[], solved: Outcome[], rank: Rank?, lost_groups: string[]}} Student
 * @typedef {{name: string, hidden: boolean, points: number, group: string?, sample: {input: string, answer: string}?}} Case
 * @typedef {{name: string, note: string, link: string, verdicts: string[]}} Entry
 * @typedef {Entry & {numbers: (number | null)[]}} Row
 * @typedef {Entry & {outcome: Outcome}} Finding
 * @typedef {{title: string, suffix?: string, decimals?: number}} Column
 */

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** @type {{students: Student[], cases: Case[], texts: string[], max_score: number, is_interactive: boolean}} */
const data = JSON.parse(find("#data").textContent ?? "");
const filter = /** @type {HTMLInputElement} */ (find("#filter"));
const state = () => new URLSearchParams(location.hash.slice(1));
const OPEN_AT_FIRST = 3;
/** What the page lists of a student or a case. */
const NOUN = data.is_interactive ? "runs" : "failures";

/**
 * Strings become text, never markup.
 * @param {string} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children
 */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[‘’ʼ´`]/gu, "'").toLowerCase().trim();

/**
 * An exact name is found alone; otherwise every word must occur. Also shows the counts.
 * @template {Entry} T @param {T[]} entries @param {string} noun
 */
function filtered(entries, noun) {
  const wanted = folded(filter.value);
  let shown = entries.filter((entry) => folded(entry.name) === wanted);
  if (shown.length === 0) {
    shown = entries.filter((entry) => {
      const text = folded([entry.name, entry.note, ...new Set(entry.verdicts)].join(" "));
      return wanted.split(/\s+/).every((word) => text.includes(word));
    });
  }
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const verdict of shown.flatMap((entry) => entry.verdicts)) {
    counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
  }
  const verdicts = [...counts].map(([verdict, count]) => `${count} ${verdict}`);
  find("#shown").textContent = [`${shown.length} of ${entries.length} ${noun}`, ...verdicts].join(" · ");
  return shown;
}

/** @param {Record<string, string>} changes @param {"pushState" | "replaceState"} how */
function change(changes, how) {
  history[how](null, "", `#${new URLSearchParams({ ...Object.fromEntries(state()), ...changes })}`);
  render();
}

/** @param {Column} column @param {number} index */
function header({ title }, index) {
  const isSorted = state().get("sort") === title;
  const order = state().get("order") ?? "ascending";
  const id = `sort-${title.replaceAll(" ", "-")}`;
  const button = element("button", { id }, title);
  button.addEventListener("click", () => {
    change({ sort: title, order: isSorted && order === "ascending" ? "descending" : "ascending" }, "replaceState");
    find(`#${id}`).focus();
  });
  return element("th", { class: index === 0 ? "text" : "", "aria-sort": isSorted ? order : "none" }, button);
}

/** @param {number?} number @param {Column} column */
function figure(number, { suffix = "", decimals }) {
  if (number === null) return "·";
  return `${decimals === undefined ? number : number.toFixed(decimals)}${suffix}`;
}

/** @param {Column[]} columns The name's, then one for each number. @param {Row[]} rows */
function table(columns, rows) {
  const by = columns.findIndex(({ title }) => title === state().get("sort"));
  const sign = state().get("order") === "descending" ? -1 : 1;
  const names = new Intl.Collator(undefined, { numeric: true });
  if (by === 0) rows.sort((a, b) => sign * names.compare(a.name, b.name));
  const key = (/** @type {Row} */ row) => row.numbers[by - 1] ?? Number.MAX_VALUE;
  if (by > 0) rows.sort((a, b) => sign * (key(a) - key(b)));
  const lines = rows.map(({ name, note, link, numbers }) => element("tr", {},
    element("td", { class: "text" }, element("a", { href: link }, name), element("small", {}, note)),
    ...numbers.map((number, index) => element("td", {}, figure(number, columns[index + 1])))));
  const head = element("thead", {}, element("tr", {}, ...columns.map(header)));
  return element("table", { class: columns.length > 3 ? "wide" : "" }, head, element("tbody", {}, ...lines));
}

/** @param {number} index @param {Outcome[]} failures @returns {Entry} */
function studentEntry(index, failures) {
  const { name, remarks } = data.students[index];
  return { name, note: remarks, link: `#student=${index}`, verdicts: failures.map((one) => one.verdict) };
}

/** @param {number} index @param {Outcome[]} failures @returns {Entry} */
function caseEntry(index, failures) {
  const { name, hidden, points, group } = data.cases[index];
  const note = [hidden && "hidden", points === 0 && "worth no points", group && `all or nothing in ${group}`].filter(Boolean).join(", ");
  return { name, note, link: `#case=${index}`, verdicts: failures.map((one) => one.verdict) };
}

/** @param {Outcome} outcome @returns {[string, string | undefined][]} */
function textsOf(outcome) {
  const sample = data.cases[outcome.case].sample;
  const output = data.texts[outcome.output];
  if (!data.is_interactive) return [["Input", sample?.input], ["The program's output", output], ["A right answer", sample?.answer]];
  if (outcome.verdict === "accepted") return [];
  return [["Input", sample?.input], ["Its commands, and their replies", output]];
}

/** @param {Outcome} outcome */
function picture({ picture, replay }) {
  // The grader has escaped whatever text a picture holds.
  const svg = new DOMParser().parseFromString(picture.map((id) => data.texts[id]).join(""), "image/svg+xml").documentElement;
  if (!replay) return element("figure", {}, svg);
  const { start, steps, is_cut } = replay;
  const attributes = { down: `${start.down}`, right: `${start.right}`, steps: data.texts[steps], cut: `${is_cut}` };
  return element("figure", {}, element("run-replay", attributes, svg));
}

/** @param {Finding} finding */
function evidence({ name, link, outcome }) {
  // The headline is in the summary above.
  const listing = outcome.reason === null ? "" : data.texts[outcome.reason].split("\n").slice(1).join("\n").trimEnd();
  const texts = element("div", { class: "texts" }, ...textsOf(outcome).map(([title, text]) =>
    element("div", {}, element("h3", {}, title), element("pre", {}, text || "(nothing)"))));
  const drawn = outcome.picture.length > 0 ? [picture(outcome)] : [];
  return [
    ...(listing ? [element("pre", { class: "reason" }, listing)] : []),
    ...(data.is_interactive ? [...drawn, texts] : [texts, ...drawn]),
    element("p", {}, element("a", { href: link }, `All ${NOUN}: ${name}`)),
  ];
}

/** @param {Finding} finding @param {number} index */
function disclosure(finding, index) {
  const { verdict, reason } = finding.outcome;
  const headline = reason === null ? "" : data.texts[reason].split("\n", 1)[0];
  const level = { accepted: "pass", error: "error" }[verdict] ?? "failure";
  const details = element("details", { class: "row" }, element("summary", {},
    element("span", { class: `label ${level}` }, verdict), " ",
    element("span", { class: "name" }, finding.name), " ",
    element("span", { class: "message" }, [finding.note, headline].filter(Boolean).join(" · "))));
  details.addEventListener("toggle", () => details.append(...evidence(finding)), { once: true });
  details.toggleAttribute("open", index < OPEN_AT_FIRST);
  return details;
}

/** @param {string} title @param {string[]} facts @param {Finding[]} findings */
function findingList(title, facts, findings) {
  const summary = element("p", { class: "summary" }, facts.filter(Boolean).join(" · "));
  return [element("h2", {}, title), summary, ...filtered(findings, NOUN).map(disclosure)];
}

/** @param {Student} student */
function studentView({ name, score, remarks, change, failures, solved, rank, lost_groups }) {
  const facts = [
    `${score} of ${data.max_score} points`,
    rank ? `rank ${rank.rank} of ${data.students.length}` : "",
    remarks,
    change ?? "",
    ...lost_groups.map((group) => `no points for the group ${group}`),
  ];
  return findingList(name, facts, [...failures, ...solved].map((outcome) => ({ ...caseEntry(outcome.case, [outcome]), outcome })));
}

/** @param {number} index @param {"failures" | "solved"} kind @returns {Finding[]} */
function findingsOn(index, kind) {
  return data.students.flatMap((outcomes, student) =>
    outcomes[kind].filter((outcome) => outcome.case === index).map((outcome) => ({ ...studentEntry(student, [outcome]), outcome })));
}

/** @param {number} index */
function caseView(index) {
  const [{ name, note }, failures] = [caseEntry(index, []), findingsOn(index, "failures")];
  const solved = findingsOn(index, "solved").sort((a, b) => (a.outcome.score ?? 0) - (b.outcome.score ?? 0));
  return findingList(name, [`failed by ${failures.length} of ${data.students.length}`, note], [...solved, ...failures]);
}

function studentsView() {
  const suffix = `/${data.max_score}`;
  const standing = [{ title: "rank" }, { title: "solved" }, { title: "score", decimals: 2 }, { title: "best possible", decimals: 2 }];
  const columns = data.is_interactive ? [...standing, { title: "points", suffix }] : [{ title: "score", suffix }, { title: "failed" }];
  const rows = data.students.map(({ score, failures, rank }, index) => ({
    ...studentEntry(index, failures),
    numbers: rank ? [rank.rank, rank.solved, rank.mean_score, rank.mean_best_possible_score, score] : [score, failures.length],
  }));
  return [table([{ title: "student" }, ...columns], filtered(rows, "students"))];
}

function casesView() {
  const rows = data.cases.map((_, index) => {
    const failures = findingsOn(index, "failures").map((finding) => finding.outcome);
    return { ...caseEntry(index, failures), numbers: [data.students.length - failures.length, failures.length] };
  });
  return [table([{ title: "case" }, { title: "passed" }, { title: "failed" }], filtered(rows, "cases"))];
}

function currentView() {
  const [student, index] = ["student", "case"].map((key) => Number(state().get(key) ?? NaN));
  if (data.students[student]) return studentView(data.students[student]);
  if (data.cases[index]) return caseView(index);
  if (state().get("view") === "cases") return casesView();
  return data.students.length === 1 && !state().has("view") ? studentView(data.students[0]) : studentsView();
}

function render() {
  const wanted = state().get("filter") ?? "";
  if (filter.value !== wanted) filter.value = wanted;
  // Each list's link leads back to it as it was last sorted.
  if (state().has("sort")) {
    const link = state();
    link.set("view", link.get("view") === "cases" ? "cases" : "students");
    link.delete("filter");
    find(`#to-${link.get("view")}`).setAttribute("href", `#${link}`);
  }
  find("main").replaceChildren(...currentView());
}

// Starting to filter is one step in the history, however many keys it takes.
filter.addEventListener("input", () => change({ filter: filter.value }, state().get("filter") ? "replaceState" : "pushState"));
addEventListener("hashchange", () => {
  render();
  if (document.activeElement === document.body) find("main").focus({ preventScroll: true });
});
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement) setTimeout(() => scrollTo(0, 0));
});
find("nav").hidden = false;
render();
