// Counting cubes. A plan says how many to pick from which pool; any such pick is a legal move.
function without(things, taken) {
  const left = [...things];
  for (const thing of taken) {
    if (left.includes(thing)) left.splice(left.indexOf(thing), 1);
  }
  return left;
}

function inOrder(cubes) {
  return Object.keys(moves.colours).flatMap((colour) => cubes.filter((cube) => cube === colour));
}

// `wishes` has the player's picks by part. One that an earlier pick has used up gives way to what is left.
function settle(plan, wishes = {}) {
  let hand = [...plan.cubes];
  const parts = plan.parts.map((part, index) => {
    if (!part.usual) return { ...part, picked: [] };
    let spare = part.pool ?? hand;
    const granted = (wishes[index] ?? part.usual).map((wish) => {
      if (!spare.includes(wish)) return null;
      spare = without(spare, [wish]);
      return wish;
    });
    const picked = granted.map((wish) => wish ?? spare.shift());
    if (part.change > 0) hand = inOrder([...hand, ...picked]);
    if (part.change < 0) hand = without(hand, picked);
    return { ...part, picked, spare };
  });
  return { parts, hand };
}

function cubesLeft(plan, wishes) {
  const cubes = settle(plan, wishes).hand.join("");
  return cubes ? worded(words.leaves, { cubes }) : words.leavesNone;
}

function clausesOf(plan, wishes) {
  return settle(plan, wishes).parts.flatMap((part) => [part.words, part.picked.join(part.separator)]);
}
