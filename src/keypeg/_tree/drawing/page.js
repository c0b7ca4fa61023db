"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const WIN = data.replies.length - 1;
const DEEPEST_INDENT = 8;

function readSteps() {
  const path = [];
  for (const [depth, reply, wins, secrets, worst, ...guess] of data.steps) {
    const step = { depth, reply, wins, secrets, worst, guess, children: [] };
    path[depth - 2]?.children.push(step);
    path[depth - 1] = step;
  }
  return path[0];
}

const root = readSteps();
const isCut = (step) => step.worst > 1 && !step.children.length;

// Pieces. A symbol is the user's text, so it only ever becomes a text node.

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

const note = (text) => make("span", "note", text);
const count = (number, one, many = `${one}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
const guesses = (number) => count(number, "guess", "guesses");
const spell = (step) => step.guess.map((symbol) => data.symbols[symbol][0]).join(data.joiner);

function peg(symbol) {
  const [name, colors] = data.symbols[symbol];
  if (!colors) return name;
  const element = make("span", "peg", name);
  [element.style.backgroundColor, element.style.color] = colors;
  return element;
}

function code(step) {
  const pegs = step.guess.flatMap((symbol) => [data.joiner, peg(symbol)]);
  return make("bdi", data.joiner ? "code named" : "code", ...pegs.slice(1));
}

function keys(reply) {
  const [bulls, cows] = data.replies[reply];
  const kind = (place) => (place < bulls ? "bull" : place < bulls + cows ? "cow" : "miss");
  return make("span", "keys", ...root.guess.map((_, place) => make("i", kind(place))));
}

const replyName = (reply) => data.replies[reply][2];
const replyDigits = (reply) => data.replies[reply].slice(0, 2).join();

// Play: the board has a row for each step of `played`, and all but the last have their reply.

const board = byId("board");
const played = [];
let won = false;

function play(step) {
  played.push(step);
  board.append(make("li", "", note(step.depth), code(step)));
}

function answer(reply, next) {
  board.lastChild.append(make("span", "told note", replyDigits(reply), keys(reply)));
  if (next) play(next);
  else won = true;
  ask();
  (byId("replies").firstChild ?? byId(won ? "restart" : "back")).focus();
}

function goBackTo(length) {
  for (; played.length > Math.max(length, 1); played.pop()) board.lastChild.remove();
  board.lastChild.querySelector(".told")?.remove();
  won = false;
  ask();
}

function replyButton(reply, next) {
  const left = note(next ? `${next.secrets.toLocaleString("en")} left` : "a win");
  const button = make("button", "", keys(reply), make("span", "", replyName(reply)), left);
  button.onclick = () => answer(reply, next);
  return button;
}

function status(step) {
  const guess = make("bdi", "", spell(step));
  if (won) return ["Found ", guess, ` in ${guesses(step.depth)}.`];
  if (step.worst === 1) return ["Play ", guess, ". It is the only secret left."];
  const left = `${count(step.secrets, "secret")} left, ${guesses(step.worst)} at worst`;
  const next = isCut(step)
    ? 'The drawing ends here; keypeg show and Tree.draw("html") draw every guess.'
    : "What is the reply?";
  return ["Play ", guess, `${step.wins ? "" : ", which cannot be the secret"}: ${left}. ${next}`];
}

function ask() {
  const step = played.at(-1);
  const buttons = step.children.map((child) => replyButton(child.reply, child));
  if (step.wins) buttons.push(replyButton(WIN));
  byId("replies").replaceChildren(...(won ? [] : buttons));
  byId("status").replaceChildren(...status(step));
  byId("missing").hidden = won || isCut(step);
  // Unlike `disabled`, this lets a button keep the focus.
  for (const id of ["back", "restart"]) {
    byId(id).setAttribute("aria-disabled", step === root && !won);
  }
}

byId("back").onclick = () => goBackTo(won ? played.length : played.length - 1);
byId("restart").onclick = () => goBackTo(1);

// The tree: a flat list of the open rows, since a browser cannot nest thousands deep.

const tree = byId("tree");
const stepOf = new WeakMap();
const depthOf = (row) => stepOf.get(row)?.depth ?? 0;

function makeRow(step, place, siblings) {
  const row = make("li", "", code(step));
  if (step !== root) row.prepend(keys(step.reply), note(replyDigits(step.reply)));
  const left = count(step.secrets, "secret") + (isCut(step) ? " \u2026" : "");
  if (step.worst > 1) row.append(note(left));
  const attributes = {
    role: "treeitem",
    tabindex: step === root ? 0 : -1,
    "aria-label": `${step === root ? "First" : replyName(step.reply)}: ${spell(step)}, ${left}`,
    "aria-level": step.depth,
    "aria-posinset": place + 1,
    "aria-setsize": siblings.length,
    ...(step.children.length && { "aria-expanded": false }),
  };
  for (const [name, value] of Object.entries(attributes)) row.setAttribute(name, value);
  row.style.setProperty("--indent", Math.min(step.depth - 1, DEEPEST_INDENT));
  row.onclick = () => toggle(row);
  row.onfocus = () => {
    tree.querySelector('[tabindex="0"]').tabIndex = -1;
    row.tabIndex = 0;
  };
  stepOf.set(row, step);
  return row;
}

const isOpen = (row) => depthOf(row.nextSibling) > depthOf(row);

function toggle(row) {
  const { children } = stepOf.get(row);
  if (!children.length) return;
  if (row.tabIndex < 0) row.focus(); // The one row that Tab reaches must not be folded away.
  if (!isOpen(row)) row.after(...children.map(makeRow));
  else while (isOpen(row)) row.nextSibling.remove();
  row.setAttribute("aria-expanded", isOpen(row));
}

function parentOf(row) {
  let above = row;
  while (depthOf(above) >= depthOf(row)) above = above.previousSibling;
  return above;
}

const KEYS = {
  Enter: toggle,
  " ": toggle,
  ArrowDown: (row) => row.nextSibling?.focus(),
  ArrowUp: (row) => row.previousSibling?.focus(),
  ArrowRight: (row) => (isOpen(row) ? row.nextSibling.focus() : toggle(row)),
  ArrowLeft: (row) => (isOpen(row) ? toggle(row) : parentOf(row)?.focus()),
  Home: () => tree.firstChild.focus(),
  End: () => tree.lastChild.focus(),
};

tree.onkeydown = (event) => {
  if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key](event.target);
};

play(root);
ask();
tree.append(...[root].map(makeRow));
toggle(tree.firstChild);
byId("play").hidden = byId("browse").hidden = false;
