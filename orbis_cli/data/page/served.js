// The board of `orbis play --web`, which asks over HTTP.

import { openBoard } from "./app.js";
import { given, words } from "./dom.js";

const POLL_MS = 700;
let isDown = false;

/** @param {Ask} request @returns {Promise<Answer>} */
async function askServer(request) {
  let cause = words.noServer;
  try {
    const response = await fetch("ask", { method: "POST", body: JSON.stringify(request) });
    if (response.ok) {
      isDown = false;
      return await response.json();
    }
    if (response.status !== 403) cause = await response.text();
  } catch {}
  const isTold = isDown && request.act === "poll";
  isDown = true;
  return isTold
    ? {}
    : { sheet: { title: "Orbis", blocks: [{ kind: "text", look: "warning", text: cause }] } };
}

const board = openBoard(askServer, given().words);
await board.send(history.state ?? { act: "open" });
const keepPolling = () => board.poll().finally(() => setTimeout(keepPolling, POLL_MS));
keepPolling();
