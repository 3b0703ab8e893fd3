// The market, the gods and the pyramids.

import { byId, el, fill, icon, tappable } from "./dom.js";
import { cube, cubes, face, hue, signs } from "./pieces.js";

/** @param {Game} game @param {Draft | null} draft @param {number} watched @param {Taps} taps */
export function drawTable(game, draft, watched, taps) {
  const { market, gods, players } = game.table;
  fill(byId("market"), ...market.map((card, cell) => marketCard(card, cell, draft, taps)));
  fill(
    byId("gods"),
    ...gods.map((each) =>
      each
        ? piece("god", each, draft, taps, ...godParts(each.god), el("span.name", {}, each.god.name))
        : el("span"),
    ),
  );
  fill(byId("seats"), ...players.map((player, seat) => seatTab(player, seat, seat === watched, taps)));
  const pyramids = players.map((player, seat) => pyramid(game, seat, player.toMove ? draft : null, taps));
  const rows = 1 + Math.max(0, ...players.flatMap((player) => player.slots.map((slot) => slot.row)));
  byId("pyramids").style.setProperty("--rows", String(rows));
  pyramids[watched].classList.add("watched");
  fill(byId("pyramids"), ...pyramids);
}

/** @param {string} look @param {Piece} it @param {Draft | null} draft @param {Taps} taps @param {...(Node | false | null)} parts */
function piece(look, it, draft, taps, ...parts) {
  const { key, change, about } = it;
  const on = change ? draft?.piece === key : null;
  const tapped = () => (change && !on ? taps.choose(change) : taps.explain(about));
  const label = [about, /** @type {Card} */ (it).flag].filter(Boolean).join(" ");
  return tappable([look, it.dim ? "dim" : "", ...it.marks].join("."), { key, label, on }, tapped, ...parts);
}

/** @param {Card} card @param {number} cell @param {Draft | null} draft @param {Taps} taps */
function marketCard(card, cell, draft, taps) {
  const { tile } = card;
  const spread = draft?.spread?.cells.includes(cell) && cube(draft.spread.colour, "cube.spread");
  const burnt = (draft?.burnt ?? []).filter(([, from]) => from === cell).map(([colour]) => colour);
  const tray = el(
    "span.tray",
    {},
    el("span.lying", {}, ...cubes(card.cubes, 5)),
    spread || null,
    burnt.length > 0 && el("span.burnt", {}, icon("flame"), ...cubes(burnt.join(""), 1)),
  );
  if (!tile) return piece("card.hidden-tile", card, draft, taps, icon("logo", "emblem"), tray);
  const cost = [...cubes(card.cost ?? ""), ...cubes(card.waived ?? "", 6, "cube.waived")];
  return piece(
    `card.${tile.colour}`,
    card,
    draft,
    taps,
    cost.length > 0 && el("span.cost", {}, ...cost),
    el("span.points", {}, String(tile.points)),
    el("span.own", {}, cube(tile.colour, "chip")),
    icon(`art-${tile.art}`, "emblem"),
    el("span.effect", {}, ...signs(tile.effect)),
    card.flag ? el("span.flag", {}, card.flag) : null,
    tray,
  );
}

/** @param {God} god */
function godParts(god) {
  return [face(god), el("span.points", {}, String(god.points)), el("span.effect", {}, ...signs(god.effect))];
}

/** @param {Player} player @param {number} seat @param {boolean} on @param {Taps} taps */
function seatTab(player, seat, on, taps) {
  return tappable(
    `seat.${player.toMove ? "to-move" : ""}`,
    { key: `seat:${seat}`, label: player.summary, on },
    () => taps.watch(seat),
    player.wins && icon("crown", "icon.crown"),
    player.isBot && icon("bot"),
    el("bdi", {}, player.name),
    el("b", {}, String(player.points)),
  );
}

/** @param {Game} game @param {number} seat @param {Draft | null} draft @param {Taps} taps */
function pyramid(game, seat, draft, taps) {
  const { hand, temple, god, slots, summary } = game.table.players[seat];
  /** @param {string} look @param {string} about @param {...(Node | string | false)} parts */
  const explained = (look, about, ...parts) =>
    tappable(
      look,
      { key: `${seat}/${look.split(".")[0]}`, label: about },
      () => taps.explain(about),
      ...parts,
    );
  const [held, after] = [hand.cubes, draft?.hand ?? hand.cubes];
  const counts = [..."RYGBW"].map((colour) => {
    const [now, then] = [held, after].map((all) => all.split(colour).length - 1);
    return el(
      `span.count.${now || then ? "" : "none"}`,
      {},
      cube(colour),
      String(now),
      then !== now && el("b", {}, icon("arrow"), String(then)),
      hand.infinity.includes(colour) && icon("infinity"),
    );
  });
  return el(
    "div.pyramid",
    { role: "group", "aria-label": summary },
    explained("hand", hand.about, ...counts),
    god && explained(`god.owned.${stateOf(god.state)}`, god.about, ...godParts(god.god)),
    explained(
      "temple",
      temple.about,
      icon("pillar"),
      String(temple.symbols),
      temple.points > 0 && el("b", {}, `+${temple.points}`),
    ),
    ...slots.map((slot) => hexagon(slot, `${seat}/${slot.name}`, game.table, draft, taps)),
  );
}

/** @param {string | undefined} state */
function stateOf(state) {
  return state === "x" ? "lost" : state === "?" ? "pending" : "";
}

/** @param {Slot} slot @param {string} key @param {Table} table @param {Draft | null} draft @param {Taps} taps */
function hexagon(slot, key, table, draft, taps) {
  const offer = slot.tile ? null : draft?.slots?.find((each) => each.name === slot.name);
  const tile = slot.tile ?? (offer?.on ? draft?.tile : null);
  const looks = [
    "hex",
    tile ? hue(tile.colour) : "open",
    offer ? "lit" : "",
    stateOf(slot.state),
    table.last?.to === key ? "last" : "",
    ...(slot.marks ?? []),
  ];
  const change = offer?.change;
  const made = tappable(
    looks.join("."),
    { key, label: offer?.label ?? slot.about, on: offer?.on },
    () => (change ? taps.choose(change) : taps.explain(slot.about)),
    icon("hexagon", "outline"),
    tile && icon(`art-${tile.art}`, "emblem"),
    tile && tile.colour !== "*" && icon(`mark-${tile.colour}`, "mark"),
    (offer || tile) &&
      el("span.worth", {}, offer?.points ?? `${tile?.points}${slot.state === "?" ? "?" : ""}`),
    !(offer || tile) && el("span.takes", {}, ...cubes(slot.takes ?? "", 4, "chip")),
  );
  made.style.setProperty("--x", String(slot.x));
  made.style.setProperty("--row", String(slot.row));
  return made;
}
