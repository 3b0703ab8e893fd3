// The board on the static site, which asks the engine in worker.js.

import { openBoard } from "./app.js";
import { byId, el, fill, given } from "./dom.js";

const STALL_MS = 90_000;
const { words: inEachLanguage, engine, sizes } = given();
const spokenHere =
  navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code in inEachLanguage) ?? "en";
const siteWords = inEachLanguage[spokenHere];
const site = location.origin + location.pathname;
document.documentElement.lang = spokenHere;

const progress = el("progress", { "aria-label": siteWords.loading });
const waitTold = el("p.small");
fill(byId("start-blocks"), el("p", {}, siteWords.loading), progress, waitTold);
byId("start").hidden = false;

/** @param {string} cause */
function giveUp(cause) {
  [byId("start").hidden, byId("game").hidden, byId("busy").hidden] = [false, true, true];
  const link = el("label", {}, location.host, el("input", { value: location.href, readonly: "" }));
  fill(
    byId("start-blocks"),
    el("p.warning", { role: "alert" }, siteWords.noEngine),
    link,
    el("p.small", {}, cause),
  );
}

/** @type {Map<number, (answer: Answer) => void>} */
const awaited = new Map();
let [asked, loaded] = [0, 0];
let stalled = setTimeout(giveUp, STALL_MS, "");
/** @type {Worker} */
const worker = new Worker(`${engine}/worker.js`, { type: "module" });
worker.onerror = (error) => giveUp(error.message ?? "");
worker.onmessage = ({ data }) => {
  clearTimeout(stalled);
  if (data.failure) giveUp(data.failure);
  if (data.loaded) {
    stalled = setTimeout(giveUp, STALL_MS, "");
    loaded += data.loaded;
    const all = Object.entries(sizes).reduce(
      (sum, [name, size]) => sum + (name.endsWith("js") ? 0 : size),
      0,
    );
    progress.setAttribute("value", String((0.9 * loaded) / all));
    fill(waitTold, siteWords.firstVisit);
  }
  if (data.answer) awaited.get(data.number)?.(JSON.parse(data.answer));
  awaited.delete(data.number);
};
worker.postMessage({ start: { site, language: spokenHere } });

/** @param {Ask} request @returns {Promise<Answer>} */
async function askEngine(request) {
  /** @type {Answer} */
  const answer = await new Promise((resolve) => {
    awaited.set(++asked, resolve);
    worker.postMessage({ number: asked, request });
  });
  byId("busy").hidden = false;
  if (answer.address || answer.start) history.replaceState(history.state, "", answer.address ?? site);
  return answer;
}

const siteBoard = openBoard(askEngine, siteWords);
const openAddress = () =>
  siteBoard.send(location.hash ? { act: "link", text: location.href } : { act: "games" });
byId("busy").hidden = true;
const { state: lastSeen } = history;
await openAddress();
if (lastSeen?.act === "step") siteBoard.send(lastSeen);
addEventListener("hashchange", openAddress);
document.addEventListener("visibilitychange", siteBoard.poll);
