// The keyboard. While a piece is picked or in focus, the arrows leave the turn alone.
const STEP_KEYS = { Home: steps.first, ArrowLeft: steps.back, ArrowRight: steps.next, End: steps.latest };
const MARKET_SIDE = 3;
const DIRECTIONS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

// Scrolls the panel, and never the page.
function focusChoice(control) {
  if (!control) return;
  control.focus({ preventScroll: true });
  const panel = byId("choices");
  if (!panel.contains(control)) return;
  const least = control.offsetTop + control.offsetHeight + 4 - panel.clientHeight;
  panel.scrollTop = Math.min(control.offsetTop - 4, Math.max(least, panel.scrollTop));
}

function neighbour(controls, direction) {
  const at = controls.indexOf(document.activeElement);
  return at < 0 ? controls[0] : controls.at((at + direction) % controls.length);
}

function activate(target) {
  target.onclick();
  focusChoice(choice.offer ? (all("#ways button, select")[0] ?? byId("copy")) : byId("slots").firstChild);
}

// A step draws the board anew, and a piece in focus goes with it.
function stepBy(key, fromBoard) {
  show(STEP_KEYS[key]());
  if (fromBoard) byId("turn").focus({ preventScroll: true });
}

function actionFor({ key, target }) {
  const onBoard = target.matches("g[role=button]");
  const direction = DIRECTIONS[key];
  const controls = all("#slots button, #ways button, select, #result:not([hidden]) #copy");
  if (key === "Escape" && choice.piece) return cancel;
  if (onBoard && ["Enter", " "].includes(key)) return () => activate(target);
  if (target.matches("select") && !["ArrowLeft", "ArrowRight"].includes(key)) return null;
  if (direction && controls.length) return () => focusChoice(neighbour(controls, direction));
  if (target.matches("[data-cell]") && ["ArrowUp", "ArrowDown"].includes(key)) {
    return () => neighbour(all("[data-cell][role=button]"), direction * MARKET_SIDE).focus();
  }
  if (direction && onBoard) return () => neighbour(all("g[role=button]"), direction).focus();
  if (key in STEP_KEYS && !controls.length) return () => stepBy(key, onBoard);
  return null;
}

document.onkeydown = (event) => {
  const action = event.altKey || event.ctrlKey || event.metaKey ? null : actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
};
