"use strict";
// Users' text reaches the page only through `append`, which makes text nodes of strings.

const PAGE_SIZE = 50;
const byId = (id) => document.getElementById(id);
const { languages, systems, segments } = JSON.parse(byId("data").textContent);
let matches = [];
let first = 0;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

// Offsets count code points, as Python does.
function highlighted(className, language, { text, marks = [], lost = [] }) {
  const characters = Array.from(text);
  const kinds = characters.map(() => "");
  for (const [start, end] of marks) kinds.fill("key", start, end);
  for (const [start, end] of lost) kinds.fill("lost", start, end);
  const node = element("div", `text ${className}`);
  for (let start = 0, end = 1; end <= characters.length; end++) {
    if (kinds[end] === kinds[start]) continue;
    const run = characters.slice(start, end).join("");
    node.append(kinds[start] ? element("mark", kinds[start], run) : run);
    start = end;
  }
  return Object.assign(node, { lang: language, dir: "auto" });
}

function outputCells(output, index, sourceLabel) {
  const name = element("bdi", "system", systems[index]);
  name.style.setProperty("--system", `var(--colour-${index % 6})`);
  const moved = output.label && output.label !== sourceLabel ? [`reads as ${output.label}`] : [];
  const reasons = [...moved, ...output.reasons].map((reason) => element("span", "", reason));
  const terms = output.terms.map((term) => element("span", "term", term));
  return [
    element("div", "", element("span", "score", output.score?.toFixed(2) ?? ""), name),
    element("div", "", highlighted("output", languages[1], output), element("div", "why", ...reasons, ...terms)),
  ];
}

function item(segment) {
  const heading = [`#${segment.number}`, segment.label].filter(Boolean).join(" · ");
  const references = segment.references.flatMap((text) => [
    element("div", "quiet", "reference"),
    highlighted("reference", languages[1], { text }),
  ]);
  const outputs = segment.outputs.flatMap((output, index) => outputCells(output, index, segment.label));
  const source = highlighted("source", languages[0], segment);
  return element("li", "", element("div", "quiet", heading), source, ...references, ...outputs);
}

function showPage(start) {
  first = start;
  const page = matches.slice(first, first + PAGE_SIZE);
  const [from, to, total] = [first + 1, first + page.length, matches.length].map((n) => n.toLocaleString("en"));
  byId("list").replaceChildren(...page.map(item));
  byId("count").textContent = page.length ? `${from}–${to} of ${total}` : "No segment matches";
  byId("previous").disabled = first === 0;
  byId("next").disabled = first + PAGE_SIZE >= matches.length;
}

function searchable(segment) {
  const outputs = segment.outputs.flatMap((output) => [output.text, ...output.reasons]);
  return (segment.searchable ??= [segment.text, ...segment.references, ...outputs].join("\n").toLowerCase());
}

function rank(segment, order) {
  const scores = segment.outputs.map((output) => output.score ?? 1);
  if (order === "file") return 0;
  if (order === "worst") return Math.min(...scores);
  return order === "gap" ? Math.min(...scores) - Math.max(...scores) : scores[order];
}

function select() {
  const [query, label, order] = [byId("search").value.trim().toLowerCase(), byId("emotion").value, byId("order").value];
  matches = segments
    .filter((segment) => (!label || segment.label === label) && (!query || searchable(segment).includes(query)))
    .map((segment) => [rank(segment, order), segment])
    .sort((one, other) => one[0] - other[0])
    .map(([, segment]) => segment);
  showPage(0);
}

for (const id of ["search", "emotion", "order"]) byId(id).addEventListener("input", select);
for (const [id, step] of [["previous", -PAGE_SIZE], ["next", PAGE_SIZE]]) {
  byId(id).addEventListener("click", () => {
    showPage(first + step);
    byId("segments").scrollIntoView();
  });
}
byId("measure")?.addEventListener("input", ({ target }) => {
  for (const table of document.querySelectorAll("[data-measure]")) table.hidden = table.dataset.measure !== target.value;
});
select();
