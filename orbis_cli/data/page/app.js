// What is on the screen, and the requests that change it. Python decides everything else.

import { blocks } from "./blocks.js";
import { byId, byKey, fill, words } from "./dom.js";
import { drawHeader, drawNews, drawPanel } from "./panel.js";
import { playOut } from "./recap.js";
import { drawTable } from "./table.js";

// These change nothing and are answered at once, so the newest may overtake the others.
const LIGHT = ["choose", "step"];

/** @param {(request: Ask) => Promise<Answer>} ask @param {Words} given */
export function openBoard(ask, given) {
  Object.assign(words, given);
  const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
  /** @type {Game | null} */
  let game = null;
  /** @type {Draft | null} */
  let draft = null;
  /** All taps so far, also those that the draft does not show yet. @type {Change} */
  let choice = {};
  let [watched, explained, stamp, byKeyboard] = [0, "", "", false];
  let [sent, answered, isBusy] = [0, 0, false];

  /** @type {Taps} */
  const taps = {
    send,
    choose(change) {
      choice = { ...choice, ...change };
      send({ ...game?.self, act: "choose", choice });
    },
    explain(about) {
      explained = about === explained ? "" : about;
      draw();
    },
    watch(seat) {
      [watched, explained] = [seat, ""];
      draw();
    },
    cancel() {
      if (isBusy) return;
      noteAnswered(++sent);
      [draft, choice, explained] = [null, {}, ""];
      draw();
    },
    play() {
      // Only the move that is on the screen, so not while a tap is still on its way.
      if (sent === answered && draft?.move)
        send({ ...game?.self, act: "play", text: draft.move, seen: game?.seen });
    },
  };

  /** @param {Ask} request */
  async function send(request) {
    if (isBusy) return;
    const number = ++sent;
    document.body.setAttribute("aria-busy", "true");
    setBusy(!LIGHT.includes(String(request.act)));
    const answer = await ask(request);
    if (number !== sent) return;
    setBusy(false);
    await show(answer);
    if (number === sent) noteAnswered(number);
  }

  /** @param {number} number */
  function noteAnswered(number) {
    answered = number;
    document.body.removeAttribute("aria-busy");
  }

  /** @param {boolean} busy */
  function setBusy(busy) {
    isBusy = busy;
    fill(byId("busy"), busy && words.busy);
  }

  /** @param {Answer} answer */
  async function show(answer, isUnasked = false) {
    stamp = answer.stamp ?? stamp;
    if (!isUnasked && !answer.sheet) dialog.close();
    if (answer.start) showStart(answer.start);
    if (answer.game) await showGame(answer.game, isUnasked);
    if (answer.draft) showDraft(answer.draft);
    if (answer.sheet) {
      fill(byId("sheet-title"), answer.sheet.title);
      fill(byId("sheet-blocks"), ...blocks(answer.sheet.blocks, taps));
      if (!dialog.open) dialog.showModal();
      byId("sheet-blocks").scrollTop = 0;
    }
  }

  /** @param {Block[]} all */
  function showStart(all) {
    [game, draft, choice] = [null, null, {}];
    [byId("start").hidden, byId("game").hidden, document.title] = [false, true, "Orbis"];
    fill(byId("start-blocks"), ...blocks(all, taps));
    history.replaceState({ act: "games" }, "");
  }

  /** @param {Game} next @param {boolean} isUnasked */
  async function showGame(next, isUnasked) {
    const isSameBoard = isUnasked && next.self.head === game?.self.head;
    [byId("start").hidden, byId("game").hidden] = [true, false];
    document.title = `${next.title} \u00b7 ${next.name}`;
    history.replaceState(next.self, "");
    game = next;
    if (!isSameBoard) [draft, choice, explained, watched] = [null, {}, "", next.focus];
    drawHeader(next, taps);
    isBusy = true;
    const tap = await playOut(next.recap ?? [], (frame, seat) => {
      drawTable(frame, null, seat, taps);
      drawNews(frame, taps);
      drawPanel({ ...next, prompt: "" }, null, "", taps);
    });
    isBusy = false;
    drawNews(next, taps);
    draw();
    // The tools stood still meanwhile, so a tap on one was meant for it.
    if (tap)
      document
        .elementFromPoint(tap.clientX, tap.clientY)
        ?.closest("header button")
        ?.dispatchEvent(new Event("click"));
    if (byKeyboard && next.mine && !isUnasked) byKey("cell:0")?.focus();
  }

  /** @param {Draft} next */
  function showDraft(next) {
    const isNewStep = next.piece !== draft?.piece || next.choice.slot !== draft?.choice.slot;
    [draft, choice, explained, watched] = [next, next.choice, "", game?.focus ?? 0];
    draw();
    const onward = next.move ? byKey("play") : document.querySelector(".hex.lit");
    if (byKeyboard && isNewStep) /** @type {HTMLElement | null} */ (onward)?.focus();
  }

  function draw() {
    if (!game) return;
    const focused = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset.key;
    drawTable(game, draft, watched, taps);
    drawPanel(game, draft, explained, taps);
    if (focused) byKey(focused)?.focus({ preventScroll: true });
  }

  /** A friend's turn appears by itself, but not over an earlier turn or a field that is being filled in. */
  async function poll() {
    const isLive = game ? game.self.act === "look" : !(document.activeElement instanceof HTMLInputElement);
    if (!stamp || !isLive || isBusy || document.hidden || sent !== answered) return;
    const before = sent;
    const answer = await ask({ ...game?.self, act: "poll", stamp, seen: game?.seen });
    if (sent === before && !isBusy) await show(answer, true);
  }

  const labels = {
    offer: "market",
    table: "players",
    panel: "turn",
    close: "close",
    earlier: "back",
    later: "next",
    slider: "slider",
  };
  for (const [id, word] of Object.entries(labels)) byId(id).setAttribute("aria-label", words[word]);
  byId("close").onclick = () => dialog.close();
  dialog.onclick = (event) => {
    // The second half of a double tap is not meant for the dialog that the first has opened.
    if (event.target === dialog && event.detail < 2) dialog.close();
  };
  addEventListener("pointerdown", () => {
    byKeyboard = false;
  });
  addEventListener("keydown", (event) => {
    byKeyboard = true;
    if (dialog.open || event.target instanceof HTMLInputElement || event.altKey || event.metaKey) return;
    if (event.key === "Escape") taps.cancel();
    const stepper = { ArrowLeft: "earlier", ArrowRight: "later" }[event.key];
    if (stepper && game?.steps) byId(stepper).click();
  });
  return { send, poll };
}
