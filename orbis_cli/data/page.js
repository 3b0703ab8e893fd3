"use strict";
// No rule of the game is known here: the page only picks among moves that came with it.
const byId = (id) => document.getElementById(id);
const { frames, moves, seat, words, questions } = JSON.parse(byId("data").textContent);
const blocks = document.querySelectorAll("template");
const last = frames.length - 1;
let turn = last;
let cell = null;
let chosen = null;

function show(wanted) {
  turn = Math.max(0, Math.min(last, wanted));
  const frame = frames[turn];
  byId("turn").value = turn;
  byId("turn").setAttribute("aria-valuetext", frame.place);
  byId("headline").textContent = frame.headline;
  byId("move").textContent = frame.move;
  byId("note").textContent = frame.note ?? "";
  byId("note").hidden = !frame.note;
  byId("table").replaceChildren(...frame.blocks.map((index) => blocks[index].content.cloneNode(true)));
  for (const end of ["x1", "x2"]) byId("cursor").setAttribute(end, frame.x);
  if (frame.review) showReview(frame.review);
  byId("play").hidden = turn < last || !moves.length;
  if (!byId("play").hidden) choose(null, null);
}

function showReview({ verdict, x }) {
  byId("verdict").textContent = verdict;
  byId("verdict").hidden = !verdict;
  for (const end of ["x1", "x2"]) byId("lead-cursor").setAttribute(end, x);
}

function showBefore(number) {
  show(frames.findIndex((frame) => frame.turn === number - 1));
  byId("turn").focus();
  scrollTo(0, 0);
}

function offer(element, action, pressed) {
  element.onclick = action;
  const attributes = { role: "button", tabindex: 0, "aria-pressed": pressed };
  for (const [name, value] of Object.entries(attributes)) {
    if (action) element.setAttribute(name, value);
    else element.removeAttribute(name);
  }
}

function choose(newCell, move) {
  const here = moves.filter((other) => newCell && other.cell === newCell);
  if (newCell !== cell || !move) byId("slots").replaceChildren(...here.map(slotButton));
  cell = newCell;
  chosen = move;
  for (const element of document.querySelectorAll("[data-cell]")) {
    const name = element.dataset.cell;
    offer(element, moves.some((other) => other.cell === name) ? () => choose(name, null) : null, name === cell);
  }
  for (const element of document.querySelectorAll("[data-god]")) {
    const god = moves.find((other) => other.god === element.dataset.god);
    offer(element, god ? () => choose(null, god) : null, god === chosen);
  }
  for (const element of document.querySelectorAll(`[data-seat="${seat}"] [data-slot]`)) {
    const there = here.find((other) => other.slot === element.dataset.slot);
    offer(element, there ? () => choose(cell, there) : null, chosen?.slot === element.dataset.slot);
  }
  here.forEach((other, index) => byId("slots").children[index].setAttribute("aria-pressed", other === chosen));
  byId("prompt").textContent = instruction();
  byId("result").hidden = !chosen;
  byId("command").textContent = chosen?.command ?? "";
  byId("copy").textContent = words.copy;
}

function instruction() {
  if (chosen?.waste) return words.flip;
  if (chosen) return words.play;
  return cell ? questions[cell] : words.pick;
}

function slotButton(move) {
  const button = document.createElement("button");
  button.textContent = move.label;
  button.onclick = () => choose(move.cell, move);
  return button;
}

async function copy() {
  getSelection().selectAllChildren(byId("command"));
  try {
    await navigator.clipboard.writeText(chosen.command);
    byId("copy").textContent = words.copied;
  } catch {
    byId("copy").textContent = document.execCommand("copy") ? words.copied : words.selected;
  }
}

const steps = { first: () => 0, back: () => turn - 1, next: () => turn + 1, latest: () => last };
const keys = { Home: steps.first, ArrowLeft: steps.back, ArrowRight: steps.next, End: steps.latest };
for (const [id, step] of Object.entries(steps)) byId(id).onclick = () => show(step());
byId("turn").oninput = (event) => show(Number(event.target.value));
byId("copy").onclick = copy;
for (const button of document.querySelectorAll("[data-before]")) {
  button.onclick = () => showBefore(Number(button.dataset.before));
}
document.onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in keys) {
    event.preventDefault();
    show(keys[event.key]());
  } else if (["Enter", " "].includes(event.key) && event.target.matches("g[role=button]")) {
    event.preventDefault();
    event.target.onclick();
    (chosen ? byId("copy") : byId("slots").firstChild).focus();
  }
};
show(last);
