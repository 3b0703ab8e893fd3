// The board as one file, which has every answer in it.

import { openBoard } from "./app.js";
import { given } from "./dom.js";

const { words: ownWords, parts, root } = given();

/** Each object is stored once, and named by its number. @param {any} value @returns {any} */
function whole(value) {
  if (Array.isArray(value)) return value.map(whole);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(parts[value._]).map(([name, each]) => [name, whole(each)]));
}

/** @param {Ask} request */
async function askFile({ act, at }) {
  const answers = parts[root._];
  return whole(answers[`${act}${at ?? ""}`] ?? answers.open);
}

openBoard(askFile, ownWords).send(history.state ?? { act: "open" });
