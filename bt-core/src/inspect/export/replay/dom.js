// What the views share. Users' text enters the page only as text nodes, never as markup.

const SYMBOLS = {
  started: "○",
  running: "▶\ufe0e",
  succeeded: "✓",
  failed: "✕",
  halted: "■",
  waiting: "…",
  paused: "❚❚",
  stopping: "▼",
  stopped: "□",
};

const $ = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const format = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${format(number)} ${noun}${number === 1 ? "" : "s"}`;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function withStatus(status, made) {
  made.dataset.status = status;
  return made;
}

function symbol(status) {
  return withStatus(status, element("span", { className: "symbol" }, SYMBOLS[status] ?? ""));
}

function caption(node) {
  const label = node.label ? [element("b", {}, `${node.label}:`)] : [];
  return element("span", { className: "code", title: node.name }, ...label, node.text);
}

/** Calls `move` as the pointer is dragged from a press on `target`. */
function onDrag(target, move) {
  target.addEventListener("pointermove", (event) => {
    if (target.hasPointerCapture(event.pointerId)) move(event);
  });
  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || event.target.closest(".node")) return;
    target.setPointerCapture(event.pointerId);
    move(event);
  });
}
