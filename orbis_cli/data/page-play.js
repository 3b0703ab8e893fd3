// Picking a piece, and putting a move together.
const PIECE_KINDS = ["cell", "god", "token", "region", "owned-god", "infinity"];
const choice = { piece: null, offer: null, way: null, plan: null, wishes: {} };

const pieces = () => all(PIECE_KINDS.map((kind) => `[data-${kind}]`).join());
const offersOf = (piece) => (turn === last ? moves.offers.filter((offer) => offer.piece === piece) : []);
const plansOf = (offer, way) => moves.plans[offer.plans].filter((plan) => plan.skip === way.skip);

function nameOf(piece) {
  const kind = PIECE_KINDS.find((each) => piece.hasAttribute(`data-${each}`));
  const owner = piece.closest("[data-seat]");
  return `${owner ? `${owner.dataset.seat}/` : ""}${kind}:${piece.getAttribute(`data-${kind}`)}`;
}

function explanation(name) {
  return frames[turn].abouts.map((index) => abouts[index]).find(([piece]) => piece === name)?.[1];
}

function outcome(way, plan, wishes) {
  return worded(words.outcome, { points: way.points, cubes: cubesLeft(plan, wishes) });
}

function pick(piece) {
  choice.piece = piece;
  const offers = offersOf(piece);
  const invitation = turn === last ? moves.invitation : words.look;
  byId("prompt").textContent = piece ? explanation(piece) : invitation;
  byId("cancel").hidden = !piece;
  byId("slots").replaceChildren(...offers.map(offerButton));
  chooseOffer(offers.length === 1 && !offers[0].slot ? offers[0] : null);
  byId("choices").scrollTop = 0;
}

function cancel() {
  const picked = pieces().find((piece) => nameOf(piece) === choice.piece);
  pick(null);
  picked?.focus({ preventScroll: true });
}

function choiceButton(label, offer, way, action) {
  const button = element("button", label);
  button.append(element("small", outcome(way, plansOf(offer, way)[0])));
  button.onclick = action;
  return button;
}

function offerButton(offer) {
  const button = choiceButton(offer.label, offer, offer.ways[0], () => chooseOffer(offer));
  button.className = offer.waste ? "flips" : "builds";
  return button;
}

function press(id, pressed) {
  [...byId(id).children].forEach((button, index) => button.setAttribute("aria-pressed", index === pressed));
}

function chooseOffer(offer) {
  choice.offer = offer;
  const ways = offer?.ways.length > 1 ? offer.ways : [];
  byId("ways").replaceChildren(...ways.map((way) => choiceButton(way.label, offer, way, () => chooseWay(way))));
  press("slots", offersOf(choice.piece).indexOf(offer));
  markBoard();
  chooseWay(offer?.ways[0]);
  // These choices come last, and must not go unseen.
  const further = all("#ways:not(:empty), #usual:not(:empty)")[0];
  if (further) byId("choices").scrollTop = further.offsetTop - 4;
}

function chooseWay(way) {
  choice.way = way;
  press("ways", choice.offer?.ways.indexOf(way));
  choosePlan(way && plansOf(choice.offer, way)[0], {});
}

function choosePlan(plan, wishes) {
  Object.assign(choice, { plan, wishes });
  const focused = all("select").indexOf(document.activeElement);
  const rows = plan ? [...tradeRows(), ...settle(plan, wishes).parts.flatMap(pickRows)] : [];
  byId("cubes").replaceChildren(...rows);
  all("select")[focused]?.focus({ preventScroll: true });
  byId("usual").textContent = rows.length ? words.usual : "";
  byId("result").hidden = !plan;
  if (!plan) return;
  const move = [choice.offer.words, ...clausesOf(plan, wishes)].filter(Boolean).join(" ");
  // A line must not break inside a flag.
  const parts = moves.command.join(move).split(/( )/);
  byId("command").replaceChildren(...parts.map((part) => (part.startsWith("--") ? element("span", part) : part)));
  for (const summary of [byId("outcome"), ...all("#choices [aria-pressed=true] small")]) {
    summary.textContent = outcome(choice.way, plan, wishes);
  }
  byId("warning").textContent = choice.way.warning;
  byId("copy").textContent = words.copy;
}

function menu(label, options) {
  const select = element("select");
  select.setAttribute("aria-label", label);
  for (const { answer, plan, wishes, current } of options) {
    const text = worded(words.answer, { answer, outcome: outcome(choice.way, plan, wishes) });
    select.add(new Option(current ? answer : text, answer, current, current));
  }
  select.onchange = () => choosePlan(options[select.selectedIndex].plan, options[select.selectedIndex].wishes);
  return select;
}

function row(label, menus) {
  const made = element("div");
  made.append(element("span", label), ...menus);
  return made;
}

function tradeRows() {
  const plans = plansOf(choice.offer, choice.way);
  const options = plans.map((plan) => ({ answer: plan.trade, plan, wishes: {}, current: plan === choice.plan }));
  if (plans.length < 2) return [];
  const trades = menu(words.trade, options);
  trades.id = "trades";
  return [row(words.trade, [trades])];
}

function pickRows(part, index) {
  const menus = part.picked.map((cube, place) => {
    const candidates = new Set([cube, ...part.spare].sort());
    const options = [...candidates].map((other) => ({
      answer: moves.colours[other] ?? other,
      plan: choice.plan,
      wishes: { ...choice.wishes, [index]: part.picked.map((old, at) => (at === place ? other : old)) },
      current: other === cube,
    }));
    return menu(part.label, options);
  });
  return menus.length ? [row(part.label, menus)] : [];
}

function makeButton(target, action, pressed) {
  target.onclick = action;
  target.setAttribute("role", action ? "button" : "img");
  for (const [name, value] of Object.entries({ tabindex: 0, "aria-pressed": pressed })) {
    if (action) target.setAttribute(name, value);
    else target.removeAttribute(name);
  }
}

function markBoard() {
  for (const piece of pieces()) {
    const name = nameOf(piece);
    makeButton(piece, explanation(name) ? () => pick(name) : null, name === choice.piece);
  }
  for (const slot of all("[data-slot]")) {
    const own = slot.closest("[data-seat]").dataset.seat === String(seat);
    const there = offersOf(choice.piece).filter((offer) => own && offer.slot === slot.dataset.slot);
    const offer = there.includes(choice.offer) ? choice.offer : (there.find((each) => !each.waste) ?? there[0]);
    makeButton(slot, offer ? () => chooseOffer(offer) : null, offer === choice.offer);
    slot.classList.toggle("builds", offer?.waste === false);
    slot.classList.toggle("flips", offer?.waste === true);
  }
}

async function copy() {
  getSelection().selectAllChildren(byId("command"));
  try {
    await navigator.clipboard.writeText(byId("command").textContent);
    byId("copy").textContent = words.copied;
  } catch {
    byId("copy").textContent = document.execCommand("copy") ? words.copied : words.selected;
  }
}

byId("copy").onclick = copy;
byId("cancel").onclick = cancel;
