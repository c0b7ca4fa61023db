// The page: a game in play, and the tree to fold open.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const WIN = data.replies.at(-1);
const FURTHER_NAMED = 8;
const DEEPEST_INDENT = 8;
const MOST_KEYS_IN_A_ROW = 16;
const MOST_REPLIES_UNFILTERED = 30;
const DOUBLE_TAP = { milliseconds: 500, pixels: 40 };

function readSteps() {
  const path = [];
  for (const [number, [depth, reply, wins, secrets, worst, ...guess]] of data.steps.entries()) {
    const step = { depth, reply: data.replies[reply], wins, secrets, worst, guess, children: [] };
    Object.assign(step, { number, parent: path[depth - 2] });
    if (!guess.length) step.guess = shown(codeOf(step));
    step.parent?.children.push(step);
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
const evenRows = (items, most) => Math.ceil(items / Math.ceil(items / most)); // Items in each.
const spell = ({ guess }) =>
  data.words ? guess.join("") : guess.map((symbol) => data.symbols[symbol][0]).join(data.joiner);

function peg([name, colors]) {
  const element = make("span", colors ? "peg" : "", name);
  if (colors) [element.style.backgroundColor, element.style.color] = colors;
  return element;
}

// About how wide a peg is, in ems, so that the style can fit a code on one line.
const pegWidth = ([name, colors]) => (colors ? Math.max(1.8, 0.6 * name.length + 0.9) : 1.5);

function code(step) {
  const symbols = data.words ? [] : step.guess.map((symbol) => data.symbols[symbol]);
  const pegs = symbols.flatMap((symbol) => [data.joiner, peg(symbol)]).slice(1);
  const element = make("bdi", data.joiner ? "code named" : "code");
  element.append(...(data.words ? [spell(step)] : pegs));
  const width = symbols.reduce((sum, symbol) => sum + pegWidth(symbol), 0);
  element.style.setProperty("--ems", width || 0.8 * (data.pegs > 1 ? data.pegs : spell(step).length));
  return element;
}

// Replies: how one is drawn, and how one is entered.

// None, where the rule is the user's own.
function keys(reply) {
  if (!reply.keys) return "";
  const [bulls, cows] = reply.keys;
  const kind = (place) => (place < bulls ? "bull" : place < bulls + cows ? "cow" : "miss");
  return make("span", "keys", ...Array.from({ length: data.pegs }, (_, at) => make("i", kind(at))));
}

// The controls that choose among the steps that may come next.
function replyButtons(options, choose) {
  return options.map((next) => {
    const left = note(next.won ? "a win" : `${next.secrets.toLocaleString("en")} left`);
    const button = make("button", "", keys(next.reply), make("bdi", "", next.reply.name));
    if (!data.marks) button.append(left);
    button.onclick = (event) => choose(next, event);
    return button;
  });
}

byId("filter").oninput = ({ target }) => {
  for (const button of byId("replies").children) {
    const name = button.querySelector("bdi").textContent;
    button.hidden = !name.toLowerCase().includes(target.value.trim().toLowerCase());
  }
};

// Play. A position is the steps from the root, and a win is one step more.

const board = byId("board");
let position = [];

const winAt = ({ depth, guess }) => ({ depth, guess, reply: WIN, won: true, children: [] });
const secretsLeft = (step) => count(step.secrets, isFurther(step) ? "further word" : "secret");

function optionsAfter(step) {
  if (step.won) return [];
  step.options ??= [...step.children, ...furtherOptions(step), ...(step.wins ? [winAt(step)] : [])];
  return step.options;
}

function boardGuess(step, next) {
  if (!data.marks || isCut(step)) return code(step);
  return next ? markedGuess(step, next.reply) : guessToMark(step);
}

function boardRow(step, next) {
  const row = make("li", "", note(step.depth), boardGuess(step, next));
  if (next) row.append(make("span", "told note", next.reply.short, keys(next.reply)));
  return row;
}

function status(step) {
  const guess = make("bdi", "", spell(step));
  const since = data.afterClues ? " from where this page starts" : "";
  if (step.won) return ["Found ", guess, ` in ${guesses(step.depth)}${since}.`];
  if (step.off) return statusOffTheTree(step, guess);
  if (step.worst === 1) return ["Play ", guess, ". It is the only secret left.", furtherToo(step)];
  const left = `${count(step.secrets, "secret")} left, at most ${guesses(step.worst)} to go`;
  const next = isCut(step) ? byId("cut").cloneNode(true).childNodes : ["What is the reply?"];
  return ["Play ", guess, `${step.wins ? "" : ", which cannot be the secret"}: ${left}. `, ...next];
}

function furtherToo(step) {
  const further = data.game && !data.game.board ? known(step).rows.slice(1) : [];
  if (!further.length) return "";
  const words = further.slice(0, FURTHER_NAMED).map((row) => shown(game().code(row)).join(""));
  const more = further.length > FURTHER_NAMED ? " and more" : "";
  return ` If the list lacks the secret, it may be ${words.join(", ")}${more}.`;
}

function statusOffTheTree(step, guess) {
  const past = isFurther(step) ? "No listed secret fits. " : "";
  const only = step.secrets === 1 && step.wins;
  if (only && !past) return ["Play ", guess, ". It is the only secret left.", furtherToo(step)];
  const lost = step.wins ? "" : ", which cannot be the secret";
  const left = `${lost}: ${secretsLeft(step)} left. What is the reply?`;
  return [past, step.suggested ? "You play " : "Play ", guess, left];
}

function show(steps, stray = false) {
  // Only the rows from the last one that both positions share are made anew.
  const played = steps.filter(({ won }) => !won);
  const kept = Math.max(played.filter((each, at) => each === position[at]).length - 1, 0);
  while (board.children.length > kept) board.lastChild.remove();
  board.append(...played.slice(kept).map((each) => boardRow(each, steps[each.depth])));

  position = steps;
  const step = steps.at(-1);
  const choose = (next, event) => move([...steps, next], event);
  const options = optionsAfter(step);
  const controls = (data.marks ? marksInput : replyButtons)(options, choose);
  byId("replies").replaceChildren(...controls);
  const hidden = Boolean(WIN.keys) || controls.length <= MOST_REPLIES_UNFILTERED;
  Object.assign(byId("filter"), { value: "", hidden });
  byId("status").replaceChildren(...status(step));
  byId("missing").hidden = step.won || isCut(step) || data.marks;
  byId("stray").hidden = !stray;
  byId("off").hidden = !step.off;
  showOwnControls(step);
  // Unlike `disabled`, this lets a button keep the focus.
  for (const id of ["back", "restart"]) byId(id).setAttribute("aria-disabled", step === root);
}

// The guess comes into sight, with as many of its replies as fit. It also takes the focus that a
// reply has lost: on a button, a second Enter would press that.
function reveal() {
  const row = board.lastChild;
  row.tabIndex = -1;
  if (document.activeElement === document.body) row.focus({ preventScroll: true });
  for (const part of [byId("turn"), row]) part.scrollIntoView({ block: "nearest" });
}

function move(steps, event) {
  lastMove = event;
  show(steps);
  reveal();
  writeAddress();
}

byId("back").onclick = (event) => {
  const { reply, suggested } = position.at(-1);
  if (suggested) return move([...position.slice(0, -1), suggested], event);
  if (position.length === 1) return;
  move(position.slice(0, -1), event);
  if (data.marks) restoreMarks(reply);
};
byId("restart").onclick = (event) => position.at(-1) !== root && move([root], event);

// One gesture makes one move. A move puts something new under the finger, so a tap soon after it
// and on the same spot is void. A tap elsewhere counts at once, and so does Back after Back.

let lastMove;

function isSecondTap(event) {
  if (!event.detail || !lastMove?.detail) return false; // Keys click with a detail of 0.
  if (event.target === byId("back") && lastMove.target === event.target) return false;
  const pixels = Math.hypot(event.screenX - lastMove.screenX, event.screenY - lastMove.screenY);
  const milliseconds = event.timeStamp - lastMove.timeStamp;
  return pixels < DOUBLE_TAP.pixels && milliseconds < DOUBLE_TAP.milliseconds;
}

function dropSecondTap(event) {
  if (!isSecondTap(event)) return;
  event.preventDefault();
  event.stopPropagation();
}

for (const type of ["mousedown", "click"]) addEventListener(type, dropSecondTap, { capture: true });

// A held Enter presses once, and a second Space does not scroll the new guess away.
byId("play").onkeydown = (event) => {
  const onGuess = event.target === board.lastChild;
  if (event.key === "Enter" ? event.repeat : event.key === " " && onGuess) event.preventDefault();
};

// The address holds the clues, as #1122=1,0&1344=0,1. With the guesses in it, the replies to
// another strategy are never taken for replies to this one. The player's own guess may come last,
// with no reply yet.

const hasAddress = location.protocol !== "about:"; // A notebook's frame has none of its own.

function writeAddress() {
  if (!hasAddress) return;
  const clues = position.slice(1).map((next, at) => [spell(position[at]), next.reply.id]);
  if (position.at(-1).suggested) clues.push([spell(position.at(-1)), ""]);
  const address = new URL(location);
  address.hash = `${new URLSearchParams(clues)}`.replaceAll("%2C", ",");
  history.pushState(null, "", address);
}

function readAddress() {
  const clues = [...new URLSearchParams(location.hash.slice(1))];
  const steps = [root];
  let read = 0;
  for (const [guess, id] of clues) {
    const step = stepWith(steps.at(-1), guess);
    const next = step && optionsAfter(step).find(({ reply }) => reply.id === id);
    if (!next && !(step?.suggested && !id)) break;
    steps.splice(-1, 1, step, ...(next ? [next] : []));
    read++;
  }
  show(steps, read < clues.length);
}

function stepWith(step, guess) {
  if (guess === spell(step)) return step;
  try {
    return data.game && !step.won ? withOwnGuess(step, guess) : null;
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

onhashchange = () => {
  readAddress();
  reveal();
};

// The tree: a flat list of the open rows, since a browser cannot nest thousands deep.

const tree = byId("tree");
const stepOf = new WeakMap();
const depthOf = (row) => stepOf.get(row)?.depth ?? 0;

const replyLabel = (reply) => (data.marks ? [markTiles(reply)] : [keys(reply), note(reply.short)]);

function makeRow(step, place, siblings) {
  const row = make("li", "", code(step));
  if (step !== root) row.prepend(...replyLabel(step.reply));
  const marks = `${step.wins ? "" : ", cannot win"}${isCut(step) ? " \u2026" : ""}`;
  const left = count(step.secrets, "secret") + marks;
  if (step.worst > 1) row.append(note(left));
  const attributes = {
    role: "treeitem",
    tabindex: step === root ? 0 : -1,
    "aria-label": `${step === root ? "First" : step.reply.name}: ${spell(step)}, ${left}`,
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

document.body.style.setProperty("--key-columns", evenRows(data.pegs, MOST_KEYS_IN_A_ROW));
if (data.marks) {
  addEventListener("keydown", typeMark);
  addEventListener("keydown", enterByKey);
}
byId("cannot-win").hidden = data.steps.every(([, , wins]) => wins);
for (const legend of document.querySelectorAll("#rules .marks")) {
  legend.replaceWith(markTiles({ id: legend.textContent }));
}
byId("choices").append(data.words ?? make("bdi", "code"));
for (const symbol of data.symbols ?? []) byId("choices").firstChild.append(peg(symbol), " ");
setUpOwnControls();
readAddress();
tree.append(...[root].map(makeRow));
toggle(tree.firstChild);
byId("play").hidden = byId("browse").hidden = false;
if (hasAddress) history.scrollRestoration = "manual";
if (location.hash) reveal();
