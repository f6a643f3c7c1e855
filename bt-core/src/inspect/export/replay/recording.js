// The data, and the questions asked of it. A step is one tick of the tree, one halt, or the calls
// of `stopping` that end the recording. Nothing tells earlier calls from the step that follows them.

/** The statuses of a node that is not done yet. */
const ACTIVE = ["running", "waiting", "paused", "stopping"];
/** The root's changes that end a step, as in `ending` in record/mod.rs. */
const STEP_ENDED_BY = { running: "tick", succeeded: "tick", failed: "tick", halted: "halt" };

/** How many of the first items satisfy `holds`, which must hold for a prefix. */
function partitionPoint(items, holds) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Undoes `write_events` in mod.rs. */
function expand(surprises, codes) {
  const length = surprises.reduce((sum, number, index) => sum + (index % 2 ? 1 : number), 0);
  const events = new (codes <= 2 ** 16 ? Uint16Array : Uint32Array)(length);
  const successors = new Uint32Array(codes);
  let [end, previous] = [0, 0];
  surprises.forEach((number, index) => {
    if (index % 2) events[end++] = previous = successors[previous] = number;
    else for (let left = number; left > 0; left--) events[end++] = previous = successors[previous];
  });
  return events;
}

class Recording {
  /** In tree order. A node's `spans` are the stretches of steps in which it did the same. */
  nodes = [];
  /** The tick number of each step. A halt or a stop has that of the tick before it. */
  ticks = [];
  /** The steps in which some node did what it had not done in the step before. */
  changes = [];
  #offsets = [0];
  #events;
  #kinds;
  /** The kind of each step that is no tick. */
  #betweenTicks = new Map();
  /** While reading: the nodes with an outcome in this step, those that stop, and those that pause. */
  #noted = [];
  #stopping = new Set();
  #pauses = new Set();

  constructor({ firstTick, changes, nodes, events }) {
    for (const [parentIndex, label, text, isLeaf, file, line] of nodes) {
      const parent = this.nodes[parentIndex];
      const name = label ? `${label}: ${text}` : text;
      const depth = parent ? parent.depth + 1 : 0;
      const node = {
        parent,
        depth,
        label,
        text,
        name,
        isLeaf,
        file,
        line,
        children: [],
        below: 0,
        spans: [],
        isStarted: false,
        outcome: { status: "", before: "" },
      };
      parent?.children.push(node);
      for (let above = parent; above; above = above.parent) above.below++;
      this.nodes.push(node);
    }
    this.roots = this.nodes.filter((node) => !node.parent);
    this.#kinds = changes;
    this.#events = expand(events, nodes.length * changes.length);
    this.#findEarlierStops();
    this.#readSteps(firstTick);
  }

  get length() {
    return this.ticks.length;
  }

  #nodeAt(index) {
    return this.nodes[Math.floor(this.#events[index] / this.#kinds.length)];
  }

  #changeAt(index) {
    return this.#kinds[this.#events[index] % this.#kinds.length];
  }

  #isEvent(index, node, change) {
    return this.#nodeAt(index) === node && this.#changeAt(index) === change;
  }

  /** A full recorder can have lost the beginning of a stop, and kept its end. */
  #findEarlierStops() {
    const seen = new Set();
    for (let index = 0; index < this.#events.length; index++) {
      const change = this.#changeAt(index);
      if (change === "stopping") seen.add(this.#nodeAt(index));
      else if (change === "stopped" && !seen.has(this.#nodeAt(index)))
        this.#stopping.add(this.#nodeAt(index));
    }
  }

  /** There may be millions of events, so this allocates only where something changes. */
  #readSteps(firstTick) {
    let [tick, onlyStops] = [firstTick - 1, true];
    for (let index = 0; index < this.#events.length; index++) {
      const node = this.#nodeAt(index);
      const change = this.#changeAt(index);
      onlyStops &&= this.#isPartOfStop(node);
      this.#readEvent(index, node, change);
      let kind = node.parent ? undefined : STEP_ENDED_BY[change];
      // A root that is a leaf tells of its stop after the halt that caused it.
      if (kind === "halt" && this.#isEvent(index + 1, node, "stopping"))
        this.#readEvent(++index, node, "stopping");
      // A tick has no end if a leaf panicked.
      if (index === this.#events.length - 1) kind ??= onlyStops ? "stop" : "tick";
      if (!kind) continue;
      this.#endStep();
      if (kind !== "tick") this.#betweenTicks.set(this.length, kind);
      this.ticks.push(kind === "tick" ? ++tick : tick);
      this.#offsets.push(index + 1);
      onlyStops = true;
    }
  }

  #isPartOfStop(node) {
    return this.#stopping.has(node) || Boolean(node.parent && this.#isPartOfStop(node.parent));
  }

  #readEvent(index, node, change) {
    if (change === "started") {
      node.isStarted = true;
      // `reset` ends a stop without an event.
      if (!this.#isEvent(index + 1, node, "waiting")) this.#stopping.delete(node);
    } else if (change === "stopping") {
      this.#stopping.add(node);
    } else if (!this.#followsDelay(index)) {
      if (change === "stopped") this.#stopping.delete(node);
      else if (change !== "waiting") node.isStarted = ACTIVE.includes(change);
      if (change === "paused") this.#pauses.add(node);
      else this.#pauses.delete(node);
      this.#note(node, change);
    }
  }

  /** Whether an event is the Running that only repeats that its node waits or is paused. */
  #followsDelay(index) {
    if (this.#changeAt(index) !== "running") return false;
    const node = this.#nodeAt(index);
    return this.#isEvent(index - 1, node, "waiting") || this.#isEvent(index - 1, node, "paused");
  }

  /** A node can end twice in a step: `retry` starts its child again, `race` halts one that ran. */
  #note(node, status) {
    const { outcome } = node;
    if (!outcome.status) this.#noted.push(node);
    if (outcome.status !== status) outcome.before = outcome.status;
    outcome.status = status;
  }

  /** Stops and pauses last without events. Of two delays of one node, the stop is its status. */
  #endStep() {
    for (const node of this.#stopping) this.#note(node, "stopping");
    for (const node of this.#pauses) this.#notePaused(node);
    while (this.#noted.length) this.#addOutcome(this.#noted.pop(), this.length);
  }

  /** A clean-up goes on below a pause, and its nodes have outcomes of their own. */
  #notePaused(node) {
    if (!node.isStarted) return;
    const { status } = node.outcome;
    if (!status || status === "stopped") this.#note(node, "paused");
    for (const child of node.children) this.#notePaused(child);
  }

  #addOutcome({ outcome, spans }, step) {
    const { status, before } = outcome;
    const last = spans.at(-1);
    const goesOn = last?.to === step - 1 && last.status === status;
    if (goesOn && last.before === before) {
      last.to = step;
    } else {
      spans.push({ from: step, to: step, status, before });
      if ((before || !goesOn) && this.changes.at(-1) !== step) this.changes.push(step);
    }
    outcome.status = "";
  }

  eventsOf(step) {
    const events = [];
    for (let index = this.#offsets[step]; index < this.#offsets[step + 1]; index++) {
      if (this.#followsDelay(index)) continue;
      events.push({ node: this.#nodeAt(index), change: this.#changeAt(index) });
    }
    return events;
  }

  /** "tick", "halt" or "stop". */
  kindOf(step) {
    return this.#betweenTicks.get(step) ?? "tick";
  }

  stepOf(tick) {
    return partitionPoint(this.ticks, (other) => other < tick);
  }

  /** The index of the last of a node's spans to begin by `step`, or -1. */
  spanAt(node, step) {
    return partitionPoint(node.spans, (span) => span.from <= step) - 1;
  }

  /**
   * A node's latest status, and whether it is current. A node runs even if it is not ticked, also
   * after a pause. A wait does not last: a branch that never started is dropped without a halt.
   */
  stateOf(node, step) {
    const span = node.spans[this.spanAt(node, step)];
    if (!span) return { status: "idle", isNow: false };
    if (step <= span.to) return { status: span.status, isNow: true };
    const runs = span.status === "running" || span.status === "paused";
    return { status: runs ? "running" : span.status, isNow: runs };
  }

  /** The nearest change in a direction (1 or -1), of one node or of any. It is `step` if none. */
  changeFrom(step, direction, node) {
    const changes = node ? node.spans.map((span) => span.from) : this.changes;
    const past = partitionPoint(changes, (change) =>
      direction > 0 ? change <= step : change < step,
    );
    return changes[direction > 0 ? past : past - 1] ?? step;
  }
}
