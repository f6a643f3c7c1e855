// A lane over time for the selected node, and for those nearest to it.

const MOST_LANES = 7;
/** A longer stretch is drawn in this many columns. */
const COLUMNS = 600;
/** The timeline opens on at most this many steps. The scrubber below it spans them all. */
const FIRST_LENGTH = 1200;
/** Where steps share a column, a later status here hides an earlier one. */
const PROMINENCE = [...ACTIVE, "stopped", "succeeded", "failed", "halted"];

class Timeline {
  #recording;
  #select;
  #first = 0;
  #length;
  #step = 0;
  #selected;

  constructor(recording, { select, seek }) {
    [this.#recording, this.#select] = [recording, select];
    this.#length = clamp(recording.length, 1, FIRST_LENGTH);
    $("lanes").style.setProperty("--lanes", Math.min(MOST_LANES, recording.nodes.length));
    $("scrubber").max = Math.max(0, recording.length - 1);
    $("scrubber").oninput = (event) => seek(event.target.valueAsNumber);
    onDrag($("track"), (event) =>
      seek(this.#first + Math.floor(this.#share(event) * this.#length)),
    );
    $("track").addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
    this.#drawLanes();
  }

  draw(step, selected) {
    const isOutside = !this.#shows(step);
    const isStale = selected !== this.#selected || (isOutside && step !== this.#step);
    [this.#step, this.#selected] = [step, selected];
    if (isStale) {
      if (isOutside) this.#moveTo(step - this.#length / 2);
      this.#drawLanes();
    }
    this.#position($("cursor"), step - this.#first, 1, this.#length);
    $("cursor").hidden = !this.#shows(step);
    $("scrubber").value = step;
  }

  #shows(step) {
    return step >= this.#first && step < this.#first + this.#length;
  }

  /** How far along the track the pointer is, from 0 to just below 1. */
  #share(event) {
    const { left, width } = $("track").getBoundingClientRect();
    return clamp((event.clientX - left) / width, 0, 1 - 1e-9);
  }

  #moveTo(first) {
    this.#first = clamp(Math.round(first), 0, this.#recording.length - this.#length);
  }

  #zoom(event) {
    event.preventDefault();
    const [share, total] = [this.#share(event), Math.max(1, this.#recording.length)];
    const anchor = this.#first + share * this.#length;
    const length = Math.round(this.#length * 1.5 ** Math.sign(event.deltaY));
    this.#length = clamp(length, Math.min(10, total), total);
    this.#moveTo(anchor - share * this.#length);
    this.#drawLanes();
    this.draw(this.#step, this.#selected);
  }

  #position(made, start, length, total) {
    Object.assign(made.style, {
      left: `${(100 * start) / total}%`,
      width: `${(100 * length) / total}%`,
    });
    return made;
  }

  /** The selected node, or a leaf's parent, and as much as fits of what is below it. */
  #laneNodes() {
    const node = this.#selected ?? this.#recording.roots[0];
    if (!node) return [];
    const top = node.children.length ? node : (node.parent ?? node);
    const room = MOST_LANES - 1;
    const first = clamp(top.children.indexOf(node) - (room >> 1), 0, top.children.length - room);
    const shown = new Set([top, ...top.children.slice(first, first + room)]);
    for (const { children } of shown) {
      if (shown.size + children.length <= MOST_LANES) children.forEach((child) => shown.add(child));
    }
    return this.#recording.nodes.filter((other) => shown.has(other));
  }

  #drawLanes() {
    const nodes = this.#laneNodes();
    const name = (node) => {
      const style = `padding-left: ${node.depth - nodes[0].depth}em`;
      const onclick = () => this.#select(node);
      return element(
        "button",
        { style, ariaCurrent: node === this.#selected, onclick },
        caption(node),
      );
    };
    $("lane-names").replaceChildren(...nodes.map(name));
    $("lanes").replaceChildren(...nodes.map((node) => this.#lane(node)));
    $("ruler").replaceChildren(...this.#rulerMarks());
  }

  #lane(node) {
    const count = Math.min(COLUMNS, this.#length);
    const columnOf = (step) => Math.floor(((step - this.#first) * count) / this.#length);
    const columns = new Int8Array(count).fill(-1);
    for (const { from, to, status, before } of node.spans) {
      const rank = Math.max(PROMINENCE.indexOf(status), PROMINENCE.indexOf(before));
      const last = Math.min(count - 1, columnOf(to));
      for (let column = Math.max(0, columnOf(from)); column <= last; column++) {
        columns[column] = Math.max(columns[column], rank);
      }
    }
    const lane = element("div", { className: "lane" });
    for (let start = 0, end = 1; start < count; start = end++) {
      while (columns[end] === columns[start]) end++;
      const status = PROMINENCE[columns[start]];
      if (!status) continue;
      const hasRoom = (end - start) / count > 0.008;
      const bar = withStatus(status, element("span", {}, hasRoom ? SYMBOLS[status] : ""));
      lane.append(this.#position(bar, start, end - start, count));
    }
    return lane;
  }

  *#rulerMarks() {
    const { ticks } = this.#recording;
    const power = 10 ** Math.max(0, Math.floor(Math.log10(this.#length / 12)));
    const spacing = [1, 2, 5, 10]
      .map((factor) => factor * power)
      .find((gap) => this.#length / gap <= 12);
    const last = ticks[this.#first + this.#length - 1];
    for (
      let tick = Math.ceil(ticks[this.#first] / spacing) * spacing;
      tick <= last;
      tick += spacing
    ) {
      const offset = this.#recording.stepOf(tick) - this.#first;
      yield this.#position(element("span", {}, format(tick)), offset, spacing, this.#length);
    }
  }
}
