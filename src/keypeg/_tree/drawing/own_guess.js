// Steps that the tree does not have: a guess of the player's own, and the solver's after it.
// Each is shaped as a step of the tree is, and is `off` it.

let rules; // Made when it is first needed.
const game = () => (rules ??= new Rules(data.game, data.pegs));
const sameCode = (a, b) => a.every((symbol, peg) => symbol === b[peg]);

function codeOf(step) {
  if (step.off) return step.code;
  if (data.game.board) return step.guess;
  data.game.playedRows ??= unpack(data.game.played);
  return [...data.game.playedRows.subarray(step.number * data.pegs, (step.number + 1) * data.pegs)];
}

function shown(code) {
  const { board, spelt, tiles, names } = data.game;
  if (board) return code;
  const letters = code.map((symbol) => (data.marks ? tiles : names)[symbol]);
  return spelt[code] ?? (data.marks ? letters : [letters.join("")]);
}

function replyOf(number) {
  if (!data.marks) return data.replies[data.game.places[number]];
  const id = game().marksOf(number);
  return data.replies.find((each) => each.id === id) ?? { id, name: id, short: id };
}

// What is known before a step's guess: the clues, and the rows that fit them.
function known(step) {
  const waiting = [];
  for (let each = step; each && !each.known; each = each.parent) waiting.unshift(each);
  for (const each of waiting) {
    if (!each.parent) {
      each.known = { clues: data.game.clues, rows: game().fitting(data.game.clues) };
      continue;
    }
    const [reply, rows] = [...partsOf(each.parent)].find(([reply]) => replyOf(reply).id === each.reply.id);
    each.known = { clues: [...each.parent.known.clues, [codeOf(each.parent), reply]], rows };
  }
  return step.known;
}

const partsOf = (step) => (step.parts ??= game().partition(known(step).rows, codeOf(step)));
const isFurther = (step) => Boolean(step.off) && known(step).rows[0] >= data.game.secrets;

// The solver finds its guess only once that is asked for.
function offStep({ depth, reply, parent }, rows, own) {
  const secrets = game().candidates(rows).length;
  return {
    ...{ depth, reply, parent, secrets, off: true, children: [] },
    get code() {
      return (own ??= game().suggest(rows, known(this).clues));
    },
    get guess() {
      return shown(this.code);
    },
    get wins() {
      return game().candidates(rows).some((row) => game().score(row, this.code) === game().win);
    },
  };
}

// Those that may follow a step, and that the tree does not have.
function furtherOptions(step) {
  if (!data.game || isCut(step)) return [];
  if (!step.off && data.game.board) return []; // The tree has every reply of a board.
  const { clues } = known(step);
  const options = [];
  for (const [number, rows] of partsOf(step)) {
    const reply = replyOf(number);
    if (number === game().win || step.children.some((child) => child.reply.id === reply.id)) continue;
    options.push(offStep({ depth: step.depth + 1, reply, parent: step }, rows));
  }
  const place = (each) => data.replies.indexOf(each.reply);
  options.sort((a, b) => place(a) - place(b));
  // A word that no list has may be the secret too.
  const code = codeOf(step);
  const fits = data.game.anyGuess && clues.every(([guess, reply]) => game().score(0, guess, code) === reply);
  const wins = !step.wins && (partsOf(step).has(game().win) || (fits && step.suggested));
  return wins ? [...options, winAt(step)] : options;
}

// The step with another guess, as it was typed. Throws what is wrong with that, for the player.
function withOwnGuess(step, text) {
  const suggested = step.suggested ?? step;
  const code = readGuess(text);
  if (!game().isLegal(code, known(step).clues)) {
    throw new RangeError("In hard mode, a guess keeps the greens in place and uses the yellows.");
  }
  if (sameCode(code, codeOf(suggested))) return suggested;
  return Object.assign(offStep(step, known(step).rows, code), { suggested, known: known(step) });
}

function readGuess(text) {
  const { board, anyGuess, exact, table } = data.game;
  const code = readSymbols(exact ? text : text.trim().normalize("NFC"));
  const [symbol, codes] = board || exact ? ["symbol", "codes"] : ["letter", "words"];
  const refuse = (cause) => {
    throw new RangeError(`\u201c${text}\u201d ${cause}.`);
  };
  if (code.includes(undefined) && board) refuse("has a symbol that is not one of this game's");
  if (code.includes(undefined) && anyGuess) refuse("has a letter that is in none of this game's words");
  if (code.length !== data.pegs && !table && !code.includes(undefined)) {
    refuse(`has ${count(code.length, symbol)}, and a guess has ${data.pegs}`);
  }
  if (board && code[0] === board.zero) refuse("starts with 0, which no code of this game does");
  if (board && !board.guessRepeats && new Set(code).size < code.length) {
    refuse("repeats a symbol, which this game forbids");
  }
  if (!board && !anyGuess && (code.length !== data.pegs || game().find(code) < 0)) {
    refuse(`is not one of this game's ${codes}`);
  }
  return code;
}

// Each is the longest name that the text goes on with; undefined where there is none.
function readSymbols(text) {
  const { names, letters, tiles = [], exact, table } = data.game;
  const numbered = (list) => list.map((name, symbol) => [name, symbol]);
  const index = new Map([...numbered(tiles), ...(letters ?? numbered(names))]);
  const loosely = (name) => name.toLowerCase().replace("\u0451", "\u0435").replace("\ufe0f", "");
  const loose = new Map([...index].map(([name, symbol]) => [loosely(name), symbol]));
  const find = (name) => index.get(name) ?? (exact ? undefined : loose.get(loosely(name)));
  if (table) return [find(text) ?? find(text.trim())];
  const code = [];
  for (let rest of exact ? [text] : text.split(/[\s,]+/)) {
    while (rest) {
      let length = Math.min(rest.length, LONGEST_NAME);
      while (length > 1 && find(rest.slice(0, length)) === undefined) length--;
      code.push(find(rest.slice(0, length)));
      rest = rest.slice(length);
    }
  }
  return code;
}

// The controls.

const LONGEST_NAME = 64;
const MOST_LISTED = 300;
const MOST_SYMBOL_BUTTONS = 24;

function takeOwnGuess() {
  try {
    const step = withOwnGuess(position.at(-1), byId("own-guess").value);
    move([...position.slice(0, -1), step]);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    byId("own-flaw").textContent = error.message;
  }
}

function listLeft() {
  const { rows } = known(position.at(-1));
  const weight = game().weigher(rows);
  const listed = (some) => {
    const codes = some.sort((a, b) => weight(b) - weight(a)).slice(0, MOST_LISTED);
    const more = some.length - codes.length;
    const texts = codes.map((row) => make("bdi", "", spell({ guess: shown(game().code(row)) })));
    return [...texts.flatMap((each) => [", ", each]).slice(1), more ? ` and ${more.toLocaleString("en")} more` : ""];
  };
  const further = rows.filter((row) => row >= data.game.secrets);
  byId("secrets-left").replaceChildren(...listed(rows.filter((row) => row < data.game.secrets)));
  byId("further-left").replaceChildren(...(further.length ? ["Further words that fit: ", ...listed(further)] : []));
}

function showOwnControls(step) {
  byId("own").hidden = byId("left").hidden = !data.game || Boolean(step.won);
  byId("own").open = false;
  byId("own-guess").value = byId("own-flaw").textContent = "";
  if (byId("left").open && !byId("left").hidden) listLeft();
}

function setUpOwnControls() {
  const input = byId("own-guess");
  byId("own-play").onclick = takeOwnGuess;
  input.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) takeOwnGuess();
  };
  input.oninput = () => (byId("own-flaw").textContent = "");
  byId("own").ontoggle = () => byId("own").open && input.focus();
  byId("left").ontoggle = () => byId("left").open && listLeft();
  for (const symbol of data.symbols?.length <= MOST_SYMBOL_BUTTONS ? data.symbols : []) {
    const button = make("button", "code", peg(symbol));
    button.onclick = () => (input.value += (input.value && data.joiner) + symbol[0]);
    byId("own-symbols").append(button);
  }
}
