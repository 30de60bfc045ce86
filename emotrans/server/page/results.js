// Draws a result. Users' text only ever becomes text nodes.

export const $ = (selector) => document.querySelector(selector);
export const percent = (share) => `${Math.round(100 * share)}%`;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), className ? { className } : {});
  made.append(...children);
  return made;
}

// Offsets count code points, where JavaScript's strings count UTF-16 units.
function highlighted(text, keywords, faults) {
  const characters = Array.from(text);
  const edges = [...keywords, ...faults].flatMap((span) => [span.start, span.end]);
  const cuts = [...new Set([0, characters.length, ...edges])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    const covers = (span) => span.start <= start && end <= span.end;
    const words = characters.slice(start, end).join("");
    const lost = faults.some(covers) ? "lost" : "";
    return element(keywords.some(covers) ? "mark" : "span", lost, words);
  });
}

function feeling(emotion) {
  if (!emotion) return ["No emotion reading for this language"];
  const label = element("span", `label ${emotion.polarity}`, emotion.label);
  if (emotion.label === "neutral" && emotion.polarity === "neutral") return [label];
  const meter = Object.assign(document.createElement("meter"), { value: emotion.intensity });
  meter.setAttribute("aria-label", "intensity");
  return [label, element("span", "", emotion.polarity), element("span", "", "intensity", meter)];
}

function riskBadge(risk) {
  if (risk === null) return [];
  const badge = element("span", `risk ${risk >= 0.7 ? "high" : risk >= 0.4 ? "raised" : "low"}`);
  badge.append(`${percent(risk)} risk to the feeling`);
  return [badge];
}

function showText(card, { text, language, emotion, risk = null, faults = [] }) {
  $(`${card} .text`).replaceChildren(...highlighted(text, emotion?.keywords ?? [], faults));
  $(`${card} .text`).lang = language;
  $(`${card} .feeling`).replaceChildren(...feeling(emotion), ...riskBadge(risk));
}

function showList(list, items, otherwise) {
  const rows = items.map((parts) => element("li", "", ...parts));
  $(list).replaceChildren(...(rows.length ? rows : [element("li", "quiet", otherwise)]));
}

function editRow({ before, after, reason }) {
  const old = before ? [element("del", "", before), " → "] : [];
  return [...old, element("ins", "", after || "(removed)"), element("span", "quiet", reason)];
}

function reviewRows({ faults, flags }) {
  const rows = faults.map(({ text, reason }) => [text, element("span", text && "quiet", reason)]);
  return flags.length ? [...rows, [element("span", "quiet", `Flags: ${flags.join(", ")}`)]] : rows;
}

export function showResult({ source, ours, plain, reply, languageName }) {
  showText("#original", { ...source, emotion: reply.emotion, faults: reply.faults });
  showText("#ours", ours);
  showText("#plain", plain);
  $("#language").textContent = languageName;
  const same = ours.text === plain.text;
  const unedited = same ? "Nothing: both translations are the same." : "Nothing was edited; the search differs.";
  showList("#edits", reply.edits.map(editRow), unedited);
  showList("#faults", reviewRows(reply), "");
  $("#review").hidden = !reviewRows(reply).length;
  const others = reply.alternatives?.map((text) => [text]);
  showList("#alternatives", others ?? [], others ? "The model has no others." : "Given for shorter texts.");
  const model = reply.model ? `Translated by ${reply.model}. ` : "";
  $("#model").textContent = `${model}Key words are highlighted; a wavy line marks feeling that seems lost.`;
}
