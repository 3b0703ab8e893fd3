// Cubes, signs, faces, and sentences with cubes in them.

import { AROUND_CUBES, el, icon, named } from "./dom.js";

const FACES = ["love", "oceans", "fire", "sky", "hunger", "order", "harmony", "harvest", "woods", "solitude"];

/** @param {string} letter */
export function hue(letter) {
  return letter === "*" ? "any" : letter;
}

/** @param {string} letter @param {string} shape */
export function cube(letter, shape = "cube") {
  return el(`span.${shape}.${hue(letter)}`, {}, icon(`mark-${hue(letter)}`, "mark"));
}

/** More than `most` are counted by colour. @param {string} letters @param {string} shape */
export function cubes(letters, most = 6, shape = "cube") {
  const all = [...letters];
  if (all.length <= most) return all.map((letter) => cube(letter, shape));
  return [...new Set(all)].map((letter) => {
    const count = all.filter((each) => each === letter).length;
    return el("span.counted", {}, count > 1 && String(count), cube(letter, shape));
  });
}

/** @param {Sign[]} all */
export function signs(all, most = 4) {
  return all.flatMap((sign) => {
    if (sign.icon) return [icon(sign.icon)];
    if (sign.art) return [icon(`art-${sign.art}`, "thing")];
    if (sign.cubes) return cubes(sign.cubes, new Set(sign.cubes).size > 1 ? most : 3);
    if (sign.tiles) return cubes(sign.tiles, most, "chip");
    if (sign.trade)
      return [el("span.trade", {}, ...cubes(sign.trade[0], 1), icon("arrow"), ...cubes(sign.trade[1]))];
    if (sign.cell === undefined) return [el("span.figure", {}, sign.text)];
    const cells = Array.from({ length: 9 }, (_, cell) => el(cell === sign.cell ? "i.here" : "i"));
    return [el("span.where", {}, ...cells)];
  });
}

/** An owner's god borrows a face, with a skin of its own. @param {God} god */
export function face(god) {
  const known = FACES.indexOf(god.id);
  const shape = known < 0 ? god.number % FACES.length : known;
  const made = icon(`face-${FACES[shape]}`, `face.${FACES[shape]}`);
  if (known < 0) made.style.color = `hsl(${(god.number * 47 + 200) % 360} 65% 78%)`;
  return made;
}

/** @param {string} text */
export function sentence(text) {
  return text
    .split(AROUND_CUBES)
    .map((part, at) =>
      at % 2
        ? el("span.inline", { role: "img", "aria-label": named(part) }, ...cubes(part))
        : at
          ? `\u2060${part}`
          : part,
    );
}
