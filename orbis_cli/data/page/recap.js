// Playing out the turns since the player last looked. A tap or a key skips the rest, and the tap is returned.

import { byId, byKey } from "./dom.js";

const FLIGHT = 450;
const PAUSE = 350;

/** @param {Game[]} frames the table before those turns, and after each @param {(frame: Game, seat: number) => void} draw */
export async function playOut(frames, draw) {
  if (frames.length < 2 || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const curtain = byId("curtain");
  const stop = new AbortController();
  /** @type {MouseEvent | undefined} */
  let tap;
  const skipped = new Promise((skip) => {
    curtain.addEventListener(
      "click",
      (event) => {
        tap = event;
        skip(null);
      },
      { signal: stop.signal },
    );
    addEventListener("keydown", skip, { signal: stop.signal });
  }).then(() => stop.abort());
  curtain.hidden = false;
  for (const [at, after] of frames.slice(1).entries()) {
    const { last } = after.table;
    if (stop.signal.aborted || !last) break;
    draw(frames[at], last.seat);
    const taken = byKey(last.from);
    const from = taken?.getBoundingClientRect();
    draw(after, last.seat);
    fly(from, byKey(last.to));
    byKey(last.from)?.animate({ opacity: [0, 0, 1], scale: [0.6, 0.6, 1] }, FLIGHT + PAUSE);
    await Promise.race([skipped, new Promise((done) => setTimeout(done, FLIGHT + PAUSE))]);
  }
  stop.abort();
  curtain.hidden = true;
  return tap;
}

/** @param {DOMRect | undefined} from @param {HTMLElement | null} placed */
function fly(from, placed) {
  if (!from || !placed) return;
  const to = placed.getBoundingClientRect();
  const [x, y] = [
    from.x + from.width / 2 - to.x - to.width / 2,
    from.y + from.height / 2 - to.y - to.height / 2,
  ];
  const path = { translate: [`${x}px ${y}px`, "0 0"], scale: [1.5, 1], zIndex: [5, 5] };
  placed.animate(path, { duration: FLIGHT, easing: "ease-in-out" });
}
