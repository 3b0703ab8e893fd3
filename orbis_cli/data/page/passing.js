// Passing a game on, by whatever means the browser has. A chat's own browser may have none.

import { el, fill, tappable } from "./dom.js";

const MOST_FILE_BYTES = 5 * 2 ** 20; // a little more than a save may have, so that Python names the limit

/** @param {Block & {kind: "share"}} block */
export function sharing({ text, label, copied, selected }) {
  const message = /** @type {HTMLTextAreaElement} */ (
    el("textarea", { readonly: "", "aria-label": selected }, text)
  );
  const outcome = el("p", { role: "status" });
  message.onclick = () => message.select();
  const pass = async () => {
    try {
      return await navigator.share({ text });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
    message.select();
    const written = navigator.clipboard?.writeText(text) ?? Promise.reject();
    const isCopied = await written.then(
      () => true,
      () => document.execCommand("copy"),
    );
    fill(outcome, isCopied ? copied : selected);
  };
  return el("div.blocks", {}, tappable("main", { key: "share" }, pass, label), outcome, message);
}

/** @param {Block & {kind: "download"}} block */
export function downloading({ label, name, text }) {
  const save = () => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    el("a", { href, download: name }).click();
  };
  return tappable("plain", {}, save, label);
}

/** @param {Block & {kind: "upload"}} block @param {Taps} taps */
export function uploading({ label, request }, taps) {
  const chooser = /** @type {HTMLInputElement} */ (el("input", { type: "file" }));
  chooser.onchange = async () => {
    const text = await chooser.files?.[0]?.slice(0, MOST_FILE_BYTES).text();
    chooser.value = "";
    if (text !== undefined) taps.send({ ...request, text });
  };
  return tappable("plain", {}, () => chooser.click(), label);
}
