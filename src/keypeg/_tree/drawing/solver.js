// The rules of the game, and a small solver that looks one step ahead. It draws nothing.
// A code is an array of symbols. A reply is a number: of marks, that of their digits in base 3.

const MOST_RATED = 400; // Candidates; more are sampled.
const MOST_PAIRS = 4e6; // Of a candidate and a guess, for one move.
const BITS = { win: 5, next: 5, further: 0.5 }; // As in the strategy "low-average".

function unpack([width, text]) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  if (width === 1) return bytes;
  return Uint16Array.from({ length: bytes.length / 2 }, (_, i) => bytes[2 * i] | (bytes[2 * i + 1] << 8));
}

// Every secret of a board, in code order.
function listBoard({ board, names, secrets }, pegs) {
  const rows = new Uint16Array(secrets * pegs);
  let filled = 0;
  function complete(code) {
    if (code.length === pegs) return rows.set(code, pegs * filled++);
    for (let symbol = 0; symbol < names.length; symbol++) {
      const barred = code.length ? !board.repeats && code.includes(symbol) : symbol === board.zero;
      if (!barred) complete([...code, symbol]);
    }
  }
  complete([]);
  return rows;
}

// Some of the items, evenly spaced.
const spread = (items, most) =>
  items.length <= most ? items : Array.from({ length: most }, (_, i) => items[Math.floor((i * items.length) / most)]);

class Rules {
  // Its rows are the secrets, and then the further guesses of a list.
  constructor(game, pegs) {
    Object.assign(this, game, { pegs });
    this.rows = game.board ? listBoard(game, pegs) : unpack(game.rows);
    this.table = game.table && unpack(game.table);
    this.all = Array.from({ length: this.rows.length / pegs }, (_, row) => row);
    this.spare = new Int8Array(game.names.length);
    this.win = this.score(0, this.code(0));
  }

  code(row) {
    return [...this.rows.subarray(row * this.pegs, (row + 1) * this.pegs)];
  }

  find(code) {
    return this.all.findIndex((row) => code.every((each, peg) => each === this.rows[row * this.pegs + peg]));
  }

  // Of the code in this row, or at this row of other `rows`.
  score(row, guess, rows = this.rows) {
    const { pegs, spare, matches } = this;
    const start = row * pegs;
    if (this.table) return this.table[row * this.all.length + guess[0]];
    for (let peg = 0; peg < pegs; peg++) {
      if (rows[start + peg] !== guess[peg]) spare[rows[start + peg]]++;
    }
    let sum = 0;
    for (let peg = 0; peg < pegs; peg++) {
      const mark = rows[start + peg] === guess[peg] ? 2 : spare[guess[peg]] > 0 ? 1 : 0;
      if (mark === 1) spare[guess[peg]]--;
      sum = matches ? sum + (mark === 2 ? pegs + 1 : mark) : 3 * sum + mark;
    }
    for (let peg = 0; peg < pegs; peg++) spare[rows[start + peg]] = 0;
    return matches ? matches[sum] : sum;
  }

  marksOf(reply) {
    return [...reply.toString(3).padStart(this.pegs, "0")].map((digit) => "-YG"[digit]).join("");
  }

  // A user's rule says nothing of a code that is only a guess.
  fitting(clues) {
    const rows = this.table ? this.all.slice(0, this.secrets) : this.all;
    return rows.filter((row) => clues.every(([guess, reply]) => this.score(row, guess) === reply));
  }

  // The secrets among these rows; or once there is none, the further words.
  candidates(rows) {
    return rows[0] < this.secrets ? rows.filter((row) => row < this.secrets) : rows;
  }

  partition(rows, guess) {
    const parts = new Map();
    for (const row of rows) {
      const reply = this.score(row, guess);
      parts.get(reply)?.push(row) ?? parts.set(reply, [row]);
    }
    return parts;
  }

  // In hard mode, a guess keeps the greens, and has each marked symbol as often as it was marked.
  isLegal(code, clues) {
    return !this.hard || clues.every(([guess, reply]) => {
      const marks = this.marksOf(reply);
      const rest = [...code];
      return guess.every((symbol, peg) => {
        if (marks[peg] === "-") return true;
        const place = rest.indexOf(symbol);
        rest[place] = -1;
        return place >= 0 && (marks[peg] === "Y" || code[peg] === symbol);
      });
    });
  }

  weigher(candidates) {
    const weight = (row) => this.weights?.[row] ?? 0;
    return candidates.some(weight) ? weight : () => 1;
  }

  // The guess for the rows that fit these clues. A candidate wins a tie, the likeliest first.
  suggest(rows, clues) {
    const weight = this.weigher(this.candidates(rows));
    const candidates = [...this.candidates(rows)].sort((a, b) => weight(b) - weight(a));
    if (candidates.length <= 2) return this.code(candidates[0]);
    const sample = spread(candidates, MOST_RATED);
    const most = Math.floor(MOST_PAIRS / (sample.length + 20) / 2);
    const others = spread(this.all, most).filter((row) => this.isLegal(this.code(row), clues));
    let best = { cost: Infinity };
    for (const row of [...spread(candidates, most), ...others]) {
      const cost = this.cost(this.code(row), sample, weight) + BITS.further * this.strangeness(row, rows);
      if (cost < best.cost - 1e-9) best = { cost, row };
    }
    return this.code(best.row);
  }

  // From 0 for a word that people know, to 1 for one that is no secret.
  strangeness(row, fitting) {
    if (this.board || this.exact || fitting[0] >= this.secrets) return 0;
    this.heaviest ??= this.weights?.reduce((a, b) => Math.max(a, b));
    return row >= this.secrets ? 1 : this.weights ? 1 - this.weights[row] / this.heaviest : 0;
  }

  cost(guess, candidates, weight) {
    const parts = new Map();
    let whole = 0;
    for (const row of candidates) {
      const reply = this.score(row, guess);
      const part = parts.get(reply) ?? parts.set(reply, { size: 0, weight: 0 }).get(reply);
      part.size++;
      part.weight += weight(row);
      whole += weight(row);
    }
    if (parts.size === 1 && !parts.has(this.win)) return Infinity;
    let cost = (-BITS.win * (parts.get(this.win)?.weight ?? 0)) / whole;
    for (const part of parts.values()) {
      const share = part.weight / whole;
      if (share) cost += share * (Math.log2(share) - BITS.next / part.size);
    }
    return cost;
  }
}
