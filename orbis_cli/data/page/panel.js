// The bar above the board, and the panel in which a move is finished.

import { blocks } from "./blocks.js";
import { byId, el, fill, icon, tappable, words } from "./dom.js";
import { sentence, signs } from "./pieces.js";

/** @param {Game} game @param {Taps} taps */
export function drawHeader(game, taps) {
  const { home, tools = [] } = game;
  const toGames =
    home && tappable("tool", { key: "home", label: words.games }, () => taps.send(home), icon("back"));
  fill(byId("home"), toGames);
  fill(byId("title"), game.title);
  fill(byId("subtitle"), game.subtitle, el("span.game-name", {}, ` \u00b7 ${game.name}`));
  byId("game").classList.toggle("mine", Boolean(game.mine));
  const buttons = tools.map(({ icon: name, label, request }) =>
    tappable("tool", { key: name }, request && (() => taps.send(request)), icon(name), label),
  );
  fill(byId("tools"), ...buttons);
}

/** @param {Game} game @param {Draft | null} draft @param {string} explained @param {Taps} taps */
export function drawPanel(game, draft, explained, taps) {
  byId("panel").classList.toggle("choosing", Boolean(draft));
  const own = explained ? null : draft;
  fill(
    byId("about"),
    own?.receipt && el("p.receipt", {}, ...sentence(own.receipt)),
    own?.warning && el("b", {}, ...sentence(own.warning), " "),
    own?.lesson && el("strong", {}, own.lesson, " "),
    ...sentence(explained || draft?.about || ""),
  );
  byId("about").hidden = !(draft || explained);
  byId("news").hidden = Boolean(draft);
  const scrolled = [...byId("rows").querySelectorAll(".options")].map((options) => options.scrollLeft);
  fill(byId("rows"), ...(draft?.rows ?? []).map((row) => choiceRow(row, taps)));
  byId("rows")
    .querySelectorAll(".options")
    .forEach((options, at) => {
      options.scrollLeft = scrolled[at] ?? 0;
    });
  fill(byId("bar"), ...(game.mine ? playButtons(game, draft, taps) : []));
  drawStepper(game, taps);
}

/** @param {Game} game @param {Taps} taps */
export function drawNews(game, taps) {
  fill(byId("news"), ...blocks([...game.news, ...(game.leave ? [game.leave] : [])], taps));
  byId("news").scrollTop = 0;
}

/** @param {Draft["rows"][number]} row @param {Taps} taps */
function choiceRow({ key, label, picked, options }, taps) {
  const buttons = options.map(({ label, change, on, signs: drawn }, at) =>
    tappable(
      drawn ? "option" : "option.wide",
      { key: `${key}:${at}`, label, on },
      change && (() => taps.choose(change)),
      ...(drawn ? signs(drawn) : [label]),
    ),
  );
  const chosen =
    label && el("div.picked", {}, el("small", {}, label), el("span", {}, ...signs(picked ?? [], 5)));
  return el("div.choice", { role: "group", "aria-label": label }, chosen, el("div.options", {}, ...buttons));
}

/** @param {Game} game @param {Draft | null} draft @param {Taps} taps */
function playButtons(game, draft, taps) {
  const flip = draft?.flip?.change;
  return [
    tappable("side", { key: "cancel", label: words.cancel }, draft && taps.cancel, icon("cross")),
    tappable(
      "side",
      { key: "flip", on: draft?.flip?.on ?? false },
      flip && (() => taps.choose(flip)),
      icon("art-wasteland", "thing"),
      words.flip,
    ),
    tappable("main", { key: "play" }, draft?.move ? taps.play : null, draft?.label ?? game.prompt),
  ];
}

/** @param {Game} game @param {Taps} taps */
function drawStepper({ steps }, taps) {
  byId("stepper").hidden = !steps;
  if (!steps) return;
  const slider = /** @type {HTMLInputElement} */ (byId("slider"));
  slider.max = String(steps.last);
  slider.value = String(steps.at);
  slider.oninput = () => taps.send({ ...steps.request, at: slider.valueAsNumber });
  for (const [id, by] of Object.entries({ earlier: -1, later: 1 })) {
    byId(id).setAttribute("aria-disabled", String(steps.at + by < 0 || steps.at + by > steps.last));
    byId(id).onclick = () => {
      slider.valueAsNumber += by;
      slider.dispatchEvent(new Event("input"));
    };
  }
}
