"use strict";
// No rule of the game is known to these scripts: they only pick among options that came with the page.
const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const { frames, drawings, abouts, moves, seat, words } = JSON.parse(byId("data").textContent);
const last = frames.length - 1;
let turn = last;

function worded(template, values) {
  return template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

function element(name, text = "") {
  const made = document.createElement(name);
  made.textContent = text;
  return made;
}
