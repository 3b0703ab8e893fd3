// Stepping through the turns.
const steps = { first: () => 0, back: () => turn - 1, next: () => turn + 1, latest: () => last };

function show(wanted) {
  turn = Math.max(0, Math.min(last, wanted));
  const frame = frames[turn];
  byId("turn").value = turn;
  byId("turn").setAttribute("aria-valuetext", frame.place);
  for (const id of ["headline", "remark", "move", "note"]) byId(id).textContent = frame[id];
  byId("verdict").textContent = frame.review?.verdict ?? "";
  byId("table").innerHTML = frame.drawings.map((index) => drawings[index]).join("");
  moveCursor("cursor", frame.x);
  if (frame.review) moveCursor("lead-cursor", frame.review.x);
  for (const entry of all("[data-step]")) entry.setAttribute("aria-current", Number(entry.dataset.step) === turn);
  pick(null);
}

function moveCursor(id, x) {
  for (const end of ["x1", "x2"]) byId(id).setAttribute(end, x);
}

function goTo(step) {
  show(step);
  byId("turn").focus();
  scrollTo(0, 0);
}

for (const [id, step] of Object.entries(steps)) byId(id).onclick = () => show(step());
byId("turn").oninput = (event) => show(Number(event.target.value));
for (const button of all("[data-step]")) button.onclick = () => goTo(Number(button.dataset.step));
for (const button of all("[data-before]")) {
  button.onclick = () => goTo(frames.findIndex((frame) => frame.turn === button.dataset.before - 1));
}
show(last);
