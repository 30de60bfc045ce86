import { $, percent, showResult } from "./results.js";

const ALTERNATIVES = 3;
const LONGEST_WITH_ALTERNATIVES = 500;

let languages = [];
let settings = {};
let chosenFile = null;
let running = new AbortController();

async function call(route, body, signal) {
  const response = await fetch(route, { method: body ? "POST" : "GET", body, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("the server does not answer; check that it is running");
  });
  const reply = await response.json();
  if (!response.ok) throw Object.assign(new Error(reply.error), { status: response.status });
  return reply;
}

function post(route, parameters, signal) {
  const json = JSON.stringify({ ...parameters, api_key: $("#key").value });
  return call(route, new Blob([json], { type: "application/json" }), signal);
}

// Runs one job in place of any that is running, and shows how it went.
async function perform(notice, job) {
  running.abort();
  const { signal } = (running = new AbortController());
  $("#error").hidden = true;
  $("#status").textContent = notice;
  $("#result").ariaBusy = "true";
  try {
    $("#status").textContent = await job(signal);
  } catch (error) {
    if (signal.aborted) return;
    $("#status").textContent = "";
    $("#result").hidden = true;
    Object.assign($("#error"), { hidden: false, textContent: error.message });
    if (error.status === 403) $("#key").focus();
  }
  $("#result").ariaBusy = "false";
}

const nameOf = (code) => languages.find((language) => language.code === code)?.name ?? code;
const chosenPair = () => ({ source: $("#source").value, target: $("#target").value });

// A language with no classifier has no emotion, which is no reason to hide its translation.
function unlessRefused(error) {
  if (error.status !== 400) throw error;
  return null;
}

async function translateText(signal) {
  $("#file-result").hidden = true;
  const asked = { q: $("#text").value, ...chosenPair() };
  if (!asked.q.trim()) throw new Error("there is no text; type one, or choose a file");
  const alternatives = asked.q.length <= LONGEST_WITH_ALTERNATIVES ? ALTERNATIVES : 0;
  const [reply, plain] = await Promise.all([
    post("translate", { ...asked, alternatives }, signal),
    post("translate", { ...asked, plain: true }, signal),
  ]);
  const source = reply.detectedLanguage?.language ?? asked.source;
  const side = async ({ translatedText: text }, risk) => {
    const analysis = await post("analyze", { q: text, source: asked.target }, signal).catch(unlessRefused);
    return { text, language: asked.target, emotion: analysis?.emotion, risk: await risk };
  };
  const check = { ...asked, source, translation: plain.translatedText };
  const plainRisk = reply.risk === null ? null : post("check", check, signal).catch(unlessRefused);
  const [ours, baseline] = await Promise.all([
    side(reply, reply.risk),
    side(plain, plainRisk?.then((checked) => checked?.risk ?? null) ?? null),
    plainRisk,
  ]);
  const original = { text: asked.q, language: source };
  showResult({ source: original, ours, plain: baseline, reply, languageName: nameOf(source) });
  $("#result").hidden = false;
  $("#ours").scrollIntoView({ block: "nearest" });
  return reply.model ? "Translated." : `Left as it is: it has no words, or is already in ${nameOf(asked.target)}.`;
}

async function translateFile(signal) {
  $("#result").hidden = $("#file-done").hidden = true;
  $("#file-result").hidden = false;
  $("#file-name").textContent = chosenFile.name;
  if (chosenFile.size > settings.fileSizeLimit) {
    throw new Error(`the file is larger than ${settings.fileSizeLimit / 2 ** 20} MB; use the emotrans command`);
  }
  const body = new FormData($("#file-result"));
  const fields = { ...chosenPair(), api_key: $("#key").value, file: chosenFile };
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const reply = await call("translate_file", body, signal).catch((error) => {
    $("#file-options").open ||= error.status === 400;
    throw error;
  });
  const risk = reply.risk === null ? "" : `; the highest risk to the feeling is ${percent(reply.risk)}`;
  $("#file-summary").textContent = `${reply.texts} ${reply.texts === 1 ? "text" : "texts"} translated${risk}.`;
  // Relative, so that it also holds behind a proxy.
  $("#download").href = `download_file/${reply.translatedFileUrl.split("/").pop()}`;
  $("#file-done").hidden = false;
  $("#download").focus();
  return "The file is ready.";
}

function startFile(file) {
  if (!file) return;
  if (file !== chosenFile) $("#file-result").reset();
  chosenFile = file;
  perform("Translating the file…", translateFile);
}

function offerTargets(preferred) {
  const source = $("#source").value;
  const from = languages.filter(({ code }) => source === "auto" || code === source);
  const targets = languages.filter(({ code }) => from.some((language) => language.targets.includes(code)));
  $("#target").replaceChildren(...targets.map(({ code, name }) => new Option(name, code, false, code === preferred)));
  $("#examples").hidden = !from.some(({ code, targets }) => code === "zh" && targets.includes($("#target").value));
}

function showCount() {
  const length = Array.from($("#text").value).length;
  $("#count").textContent = `${length.toLocaleString("en")} / ${settings.charLimit.toLocaleString("en")}`;
  $("#count").classList.toggle("high", length > settings.charLimit);
}

async function start() {
  [languages, settings] = await Promise.all([call("languages"), call("frontend/settings")]);
  languages = languages.filter(({ code }) => code !== "zh-Hans"); // another name for zh
  const sources = [settings.language.source, ...languages.filter(({ targets }) => targets.length)];
  $("#source").replaceChildren(...sources.map(({ code, name }) => new Option(name, code)));
  offerTargets(settings.language.target.code);
  $("#key-field").hidden = !settings.keyRequired;
  $("#file").accept = settings.supportedFilesFormat.join(",");
  $("#text").addEventListener("input", showCount);
  showCount();
  return "";
}

async function copyTranslation() {
  getSelection().selectAllChildren($("#ours .text"));
  try {
    await navigator.clipboard.writeText($("#ours .text").textContent);
    $("#status").textContent = "Copied.";
  } catch {
    $("#status").textContent = "Selected; this browser leaves the copying to you.";
  }
}

const ready = perform("", start);

$("#form").addEventListener("submit", async (event) => {
  event.preventDefault();
  await ready;
  perform("Translating…", translateText);
});
$("#text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.isComposing) $("#form").requestSubmit();
});
$("#examples").addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  $("#text").value = target.textContent;
  showCount();
  $("#form").requestSubmit();
});
for (const select of ["#source", "#target"]) {
  $(select).addEventListener("change", () => offerTargets($("#target").value));
}
$("#copy").addEventListener("click", copyTranslation);
$("#choose").addEventListener("click", () => $("#file").click());
$("#file").addEventListener("change", ({ target }) => {
  startFile(target.files[0]);
  target.value = ""; // so that choosing the same file again counts as a change
});
$("#file-result").addEventListener("submit", (event) => {
  event.preventDefault();
  startFile(chosenFile);
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") startFile(event.dataTransfer.files[0]);
  });
}
