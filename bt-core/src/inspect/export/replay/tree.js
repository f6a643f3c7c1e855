// The tree, drawn from left to right so that long names and many leaves stay readable.

const ROW = 34;
const NODE_HEIGHT = 26;
const COLUMN_GAP = 34;
const MARGIN = 22;
/** A tree with more nodes opens with only its active branches unfolded. */
const SMALL_TREE = 60;

class TreeView {
  /** The unfolded nodes, in tree order. */
  visible = [];
  #recording;
  #drawn = new Map();
  /** The user's choices, which override `showsActiveOnly`. */
  #folded = new Map();
  #zoom = 1;

  constructor(recording, { select, fold }) {
    this.#recording = recording;
    this.showsActiveOnly = recording.nodes.length > SMALL_TREE;
    for (const node of recording.nodes) {
      const mark = symbol("idle");
      const box = element("div", { className: "node", role: "treeitem" }, mark, caption(node));
      box.classList.toggle("leaf", node.isLeaf);
      box.classList.toggle("unreached", node.spans.length === 0);
      box.ariaLevel = node.depth + 1;
      const handle = element("button", {
        className: "fold",
        tabIndex: -1,
        title: "Fold or unfold",
      });
      if (node.children.length) box.append(handle);
      box.onclick = (event) => (event.target === handle ? fold(node) : select(node));
      const edge = document.createElementNS($("edges").namespaceURI, "path");
      this.#drawn.set(node, { box, mark, handle, edge });
      $("tree").append(box);
    }
    for (const drawn of this.#drawn.values()) drawn.width = drawn.box.offsetWidth;
    onDrag($("viewport"), (event) => $("viewport").scrollBy(-event.movementX, -event.movementY));
  }

  showActiveOnly(only) {
    this.showsActiveOnly = only;
    this.#folded.clear();
  }

  toggleFold(node) {
    this.#folded.set(node, this.#drawn.get(node).isOpen);
  }

  unfoldTo(node) {
    for (let above = node.parent; above; above = above.parent) {
      if (this.#folded.get(above)) this.#folded.delete(above);
    }
  }

  scrollTo(node) {
    this.#drawn.get(node)?.box.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** The first visible node at the end of an active path. */
  get activeTip() {
    return this.visible.find((node) => this.#drawn.get(node).isTip);
  }

  zoomBy(factor) {
    this.#zoom = clamp(this.#zoom * factor, 0.1, 2);
    $("tree").style.zoom = this.#zoom;
  }

  /** Zooms until the whole tree shows, but no further out than `least`. */
  fit(least) {
    const { clientWidth, clientHeight } = $("viewport");
    const fitting = Math.min(clientWidth / this.width, clientHeight / this.height);
    this.zoomBy(clamp(fitting * 0.995, least, 1) / this.#zoom);
  }

  draw(step, selected, matches) {
    const stateOf = (node) => this.#recording.stateOf(node, step);
    const isActive = (node) => {
      const { status, isNow } = stateOf(node);
      return isNow && ACTIVE.includes(status);
    };
    // What is stopping can lie in a branch that has ended.
    const wanted = new Set();
    for (const node of [selected, ...this.#recording.nodes.filter(isActive)]) {
      for (let above = node?.parent; above; above = above.parent) wanted.add(above);
    }
    // When the tree has ended, every branch that it tried is part of the reason.
    const hasEnded = !this.#recording.roots.some(isActive);
    const isOpen = (node) => {
      if (this.#folded.has(node)) return !this.#folded.get(node);
      if (!this.showsActiveOnly || !node.parent || wanted.has(node)) return true;
      const { status, isNow } = stateOf(node);
      return isNow && (hasEnded || isActive(node) || status === "halted");
    };

    this.#layOut(isOpen);
    const shown = new Set(this.visible);
    for (const [node, { box }] of this.#drawn) {
      box.hidden = !shown.has(node);
      box.ariaSelected = node === selected;
    }
    const edges = [];
    for (const node of this.visible) {
      const drawn = this.#drawn.get(node);
      const state = stateOf(node);
      drawn.isTip = isActive(node) && !(drawn.isOpen && node.children.some(isActive));
      this.#drawNode(node, state);
      drawn.box.classList.toggle("match", matches.has(node));
      if (node.parent)
        edges.push({ edge: this.#drawEdge(node, state), rank: state.isNow + isActive(node) });
    }
    // Siblings share a trunk, on which the active path must lie on top.
    $("edges").replaceChildren(...edges.sort((a, b) => a.rank - b.rank).map(({ edge }) => edge));
  }

  /** Gives each visible end of a branch a row, and centres each parent on its children. */
  #layOut(isOpen) {
    let rows = 0;
    [this.visible, this.width] = [[], 0];
    const place = (node, x) => {
      const drawn = Object.assign(this.#drawn.get(node), { x, isOpen: isOpen(node) });
      this.visible.push(node);
      const next = x + drawn.width + COLUMN_GAP;
      this.width = Math.max(this.width, next);
      const ys = drawn.isOpen ? node.children.map((child) => place(child, next)) : [];
      drawn.y = ys.length ? (ys[0] + ys.at(-1)) / 2 : MARGIN + ROW * (rows++ + 0.5);
      return drawn.y;
    };
    for (const root of this.#recording.roots) place(root, MARGIN);
    this.height = rows * ROW + 2 * MARGIN;
    Object.assign($("tree").style, { width: `${this.width}px`, height: `${this.height}px` });
  }

  #drawNode(node, { status, isNow }) {
    const { box, mark, handle, x, y, isOpen, isTip } = this.#drawn.get(node);
    Object.assign(box.style, { left: `${x}px`, top: `${y - NODE_HEIGHT / 2}px` });
    withStatus(status, box).classList.toggle("now", isNow);
    box.classList.toggle("tip", isTip);
    box.ariaLabel = `${node.name}, ${isNow ? status : "idle"}`;
    withStatus(status, mark).textContent = SYMBOLS[status] ?? "·";
    if (node.children.length) box.ariaExpanded = isOpen;
    handle.textContent = isOpen ? "−" : `+${node.below}`;
  }

  #drawEdge(node, { status, isNow }) {
    const [from, { x, y, edge }] = [this.#drawn.get(node.parent), this.#drawn.get(node)];
    const trunk = x - COLUMN_GAP / 2 + 2;
    const bend = clamp(y - from.y, -8, 8);
    const turn = `V${y - bend} Q${trunk},${y} ${trunk + 8},${y}`;
    edge.setAttribute("d", `M${from.x + from.width},${from.y} H${trunk} ${turn} H${x}`);
    withStatus(status, edge).classList.toggle("now", isNow);
    return edge;
  }
}
