// Marks: a guess as tiles, and a reply that is entered on them. This comes before page.js.

const MARKS = { "-": "not there", Y: "elsewhere", G: "right place" };
const NEXT_MARK = { "-": "Y", Y: "G", G: "-" };
const TYPED_MARKS = { g: "G", 2: "G", y: "Y", 1: "Y" };
for (const key of "-._bwx0") TYPED_MARKS[key] = "-";
const MOST_TILES_IN_A_ROW = 8;

function paint(tile, mark) {
  tile.dataset.mark = mark;
  [tile.style.backgroundColor, tile.style.color] = data.marks[mark];
  return tile;
}

const tile = (text, mark) => paint(make("span", "tile", text), mark);
const letters = ({ guess }) => (data.words ? guess : guess.map((at) => data.symbols[at][0]));
const markTiles = ({ id }) => make("span", "marks", ...[...id].map((mark) => tile(mark, mark)));

function tileRow(tiles) {
  const element = make("bdi", data.joiner ? "code tiles named" : "code tiles", ...tiles);
  element.style.setProperty("--columns", evenRows(data.pegs, MOST_TILES_IN_A_ROW));
  return element;
}

const markedGuess = (step, { id }) => tileRow(letters(step).map((text, at) => tile(text, id[at])));

// The guess in play has buttons for tiles.

const tileButtons = () => [...board.querySelectorAll("button")];
const enteredMarks = () => tileButtons().reduce((marks, each) => marks + each.dataset.mark, "");
const fittingOption = () =>
  optionsAfter(position.at(-1)).find(({ reply }) => reply.id === enteredMarks());

function setMark(button, mark) {
  paint(button, mark).setAttribute("aria-label", `${button.textContent}: ${MARKS[mark]}`);
  return button;
}

function guessToMark(step) {
  const buttons = letters(step).map((text) => setMark(make("button", "tile", text), "-"));
  for (const button of buttons) {
    button.onclick = () => {
      setMark(button, NEXT_MARK[button.dataset.mark]);
      tellFit();
    };
  }
  return tileRow(buttons);
}

// After Back the marks stand as they were, so that one wrong tile is quickly put right.
function restoreMarks({ id }) {
  tileButtons().forEach((button, at) => setMark(button, id[at]));
  tellFit();
}

function marksInput(options, choose) {
  tell(tileButtons().length ? "Each tap on a tile changes its mark." : "");
  if (!tileButtons().length) return replyButtons(options, choose); // The page or the game ends.
  const enter = Object.assign(make("button", "", "Enter marks"), { id: "enter" });
  enter.onclick = (event) => (fittingOption() ? choose(fittingOption(), event) : refuseMarks());
  const wins = options.filter(({ won }) => won);
  return [enter, ...replyButtons(wins, choose)];
}

function tell(text) {
  byId("fit").textContent = text;
  byId("misfit").hidden = true;
}

function tellFit() {
  const next = fittingOption();
  if (!next) tell("No secret fits the marks as they stand.");
  else tell(next.won ? "That is a win." : `These marks leave ${secretsLeft(next)}.`);
}

function refuseMarks() {
  tell("");
  byId("misfit").hidden = false;
  byId("misfit").scrollIntoView({ block: "nearest" });
}

// Typing sets the tile that has the focus and goes on; from the last tile, to the Enter button.
function typeMark(event) {
  const stops = [...tileButtons(), byId("enter")];
  if (byId("own").contains(event.target)) return;
  if (stops.length < 2 || event.altKey || event.ctrlKey || event.metaKey) return;
  const place = Math.max(stops.indexOf(event.target), 0);
  const mark = TYPED_MARKS[event.key.toLowerCase()];
  if (mark && place < data.pegs) {
    setMark(stops[place], mark);
    stops[place + 1].focus();
  } else if (event.key === "Backspace" && place > 0) {
    setMark(stops[place - 1], "-").focus();
  } else return;
  event.preventDefault();
  tellFit();
}

// Enter enters the marks, unless it is meant for another control. A move leaves the focus on a row
// of grey tiles, where a second Enter must not enter those.
function enterByKey(event) {
  if (event.key !== "Enter" || !byId("enter") || byId("own").contains(event.target)) return;
  const onMarkedRow = event.target === board.lastChild && /[GY]/.test(enteredMarks());
  if (!onMarkedRow && ![document.body, ...tileButtons()].includes(event.target)) return;
  event.preventDefault();
  if (!event.repeat) byId("enter").click();
}
