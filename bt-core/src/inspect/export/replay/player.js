// The page's state, and the mouse and keys that change it.

/** On opening, a tree is shrunk to fit only as far as its text stays readable. */
const READABLE_ZOOM = 0.75;
const STEP_TITLES = { tick: "Tick", halt: "Halt after tick", stop: "Stop after tick" };

const recording = new Recording(JSON.parse($("recording").textContent));
const state = { step: 0, selected: undefined, matches: new Set(), animation: undefined };
const [tree, timeline, panel] = [TreeView, Timeline, Panel].map(
  (View) => new View(recording, { seek, select, fold }),
);

function draw() {
  const { step, selected, matches, animation } = state;
  tree.draw(step, selected, matches);
  timeline.draw(step, selected);
  panel.draw(step, selected);
  $("tick-kind").textContent = STEP_TITLES[recording.kindOf(step)];
  $("tick").value = recording.ticks[step] ?? "";
  $("play").textContent = animation ? "Pause" : "Play";
  $("show-all").ariaPressed = !tree.showsActiveOnly;
  $("show-active").ariaPressed = tree.showsActiveOnly;
}

/** Draws, and keeps the selected node in view, or else the active one. */
function drawAndFollow() {
  draw();
  tree.scrollTo(state.selected ?? tree.activeTip);
}

function seek(step) {
  state.step = clamp(step, 0, recording.length - 1);
  drawAndFollow();
}

function jump(direction, node) {
  seek(recording.changeFrom(state.step, direction, node));
}

function select(node) {
  state.selected = node;
  if (node) tree.unfoldTo(node);
  drawAndFollow();
}

/** Selects the next of `nodes` in a direction (1 or -1), and goes round at the ends. */
function selectAmong(nodes, direction) {
  const index = nodes.indexOf(state.selected);
  if (nodes.length)
    select(nodes.at(index < 0 ? Math.min(0, direction) : (index + direction) % nodes.length));
}

function fold(node) {
  if (!node) return;
  tree.toggleFold(node);
  draw();
  tree.scrollTo(node);
}

function showActiveOnly(only) {
  tree.showActiveOnly(only);
  drawAndFollow();
}

function zoomBy(factor) {
  tree.zoomBy(factor);
  drawAndFollow();
}

function search() {
  const query = $("search").value.trim().toLowerCase();
  state.matches = new Set(
    recording.nodes.filter((node) => query && node.name.toLowerCase().includes(query)),
  );
  state.selected = undefined;
  nextMatch(1);
}

function nextMatch(direction) {
  const matches = [...state.matches];
  if (matches.length) selectAmong(matches, direction);
  else draw();
  const place = `${matches.indexOf(state.selected) + 1} of ${matches.length}`;
  $("matches").textContent = matches.length ? place : $("search").value && "No match";
}

function playOrPause() {
  if (state.animation) {
    state.animation = cancelAnimationFrame(state.animation);
    return draw();
  }
  let [then, due] = [undefined, 0];
  const advance = (now) => {
    due += ((now - (then ?? now)) / 1000) * $("speed").value;
    const steps = Math.floor(due);
    [then, due] = [now, due - steps];
    const goesOn = state.step + steps < recording.length - 1;
    state.animation = goesOn ? requestAnimationFrame(advance) : undefined;
    if (steps > 0 || !goesOn) seek(state.step + steps);
  };
  state.animation = requestAnimationFrame(advance);
  seek(state.step === recording.length - 1 ? 0 : state.step);
}

/** Each is the id of its button if it has one, its keys, and what it does. */
const COMMANDS = [
  ["previous", ["ArrowLeft"], () => seek(state.step - 1)],
  ["next", ["ArrowRight"], () => seek(state.step + 1)],
  ["previous-change", ["Shift+ArrowLeft"], () => jump(-1)],
  ["next-change", ["Shift+ArrowRight"], () => jump(1)],
  ["play", [" "], playOrPause],
  ["show-all", [], () => showActiveOnly(false)],
  ["show-active", [], () => showActiveOnly(true)],
  ["zoom-out", ["-"], () => zoomBy(0.8)],
  ["zoom-in", ["+", "="], () => zoomBy(1.25)],
  ["zoom-fit", ["0"], () => tree.fit(0)],
  [null, ["a", "A"], () => showActiveOnly(!tree.showsActiveOnly)],
  [null, ["Home"], () => seek(0)],
  [null, ["End"], () => seek(Infinity)],
  [null, ["["], () => jump(-1, state.selected)],
  [null, ["]"], () => jump(1, state.selected)],
  [null, ["ArrowUp"], () => selectAmong(tree.visible, -1)],
  [null, ["ArrowDown"], () => selectAmong(tree.visible, 1)],
  [null, ["Enter"], () => fold(state.selected)],
  [null, ["Escape"], () => select(undefined)],
  [null, ["/"], () => $("search").select()],
];

function onKey(event) {
  const { key, target } = event;
  if (target.matches("#search, #tick, #speed")) {
    if (key === "Enter" && target.id === "search") nextMatch(event.shiftKey ? -1 : 1);
    else if (key === "Enter" || key === "Escape") target.blur();
    else return;
    return event.preventDefault();
  }
  const isBrowsers = event.ctrlKey || event.metaKey || event.altKey;
  if (isBrowsers || (target.matches("button") && (key === " " || key === "Enter"))) return;
  const named = (name) => COMMANDS.find(([, keys]) => keys.includes(name));
  const [, , run] = (event.shiftKey && named(`Shift+${key}`)) || named(key) || [];
  if (run) event.preventDefault();
  run?.();
}

for (const [id, , run] of COMMANDS) if (id) $(id).onclick = run;
document.onkeydown = onKey;
// A clicked button must not take the focus, or Space would press it again instead of playing.
document.onmousedown = (event) => {
  if (!event.target.closest("button")) return;
  event.preventDefault();
  document.activeElement.blur();
};
$("search").oninput = search;
$("tick").onchange = (event) => seek(recording.stepOf(event.target.valueAsNumber));

const unreached = recording.nodes.filter((node) => node.spans.length === 0).length;
$("summary").textContent = [
  counted(recording.nodes.length, "node"),
  counted(recording.ticks.filter((_, step) => recording.kindOf(step) === "tick").length, "tick"),
  counted(recording.changes.length, "change"),
  `${format(unreached)} never reached`,
].join(" · ");
$("legend").append(
  ...PROMINENCE.map((status) => element("span", {}, symbol(status), status)),
  element("span", { className: "faint" }, symbol("succeeded"), "earlier"),
  element("span", {}, element("span", { className: "sample" }), "never reached"),
);
draw();
tree.fit(READABLE_ZOOM);
drawAndFollow();
