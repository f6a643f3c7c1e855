// The side panel: the selected node's source and history, and the events of the current step.

/** The history shows this many spans on either side of the current one. */
const HISTORY_REACH = 25;

class Panel {
  #recording;
  #actions;
  #described;

  constructor(recording, actions) {
    [this.#recording, this.#actions] = [recording, actions];
  }

  draw(step, selected) {
    $("details").hidden = !selected;
    $("help").hidden = Boolean(selected);
    if (selected) {
      if (selected !== this.#described) this.#describe(selected);
      this.#drawHistory(step, selected);
    }
    this.#drawEvents(step, selected);
  }

  #describe(node) {
    this.#described = node;
    $("node-text").textContent = node.name;
    $("node-source").textContent = `${node.file}:${node.line}`;
    const totals = Object.fromEntries(PROMINENCE.map((status) => [status, 0]));
    for (const { from, to, status, before } of node.spans) {
      totals[status] += to - from + 1;
      if (before) totals[before] += to - from + 1;
    }
    const total = ([status, ticks]) =>
      element(
        "span",
        { title: `${status} in ${counted(ticks, "tick")}` },
        symbol(status),
        format(ticks),
      );
    const shown = Object.entries(totals)
      .filter(([, ticks]) => ticks > 0)
      .map(total);
    $("node-totals").replaceChildren(...(shown.length ? shown : ["Never reached"]));
  }

  #drawHistory(step, node) {
    const { ticks } = this.#recording;
    const current = this.#recording.spanAt(node, step);
    const first = Math.max(0, current - HISTORY_REACH);
    const rows = node.spans
      .slice(first, current + HISTORY_REACH + 1)
      .map(({ from, to, status, before }) => {
        const link = before === "waiting" && status === "stopping" ? " while" : ", then";
        const what = before ? `${before}${link} ${status}` : status;
        const when = format(ticks[from]) + (to > from ? `–${format(ticks[to])}` : "");
        return this.#row(status, what, when, from <= step && step <= to, () =>
          this.#actions.seek(from),
        );
      });
    this.#fill($("history"), rows, rows[current - first]);
  }

  #drawEvents(step, selected) {
    const events = this.#recording.eventsOf(step);
    // A start says nothing new if the node's own result is the next event.
    const telling = events.filter(
      ({ node, change }, index) => change !== "started" || events[index + 1]?.node !== node,
    );
    const rows = telling.map(({ node, change }) =>
      this.#row(change, caption(node), change, node === selected, () => this.#actions.select(node)),
    );
    $("events-title").textContent = `Events of this ${this.#recording.kindOf(step)}`;
    this.#fill(
      $("events"),
      rows,
      rows.find((row) => row.ariaCurrent === "true"),
    );
  }

  #row(status, text, note, isCurrent, onclick) {
    return element(
      "button",
      { ariaCurrent: isCurrent, onclick },
      symbol(status),
      text,
      element("span", {}, note),
    );
  }

  #fill(list, rows, central) {
    list.replaceChildren(...rows);
    list.scrollTop = central ? central.offsetTop - list.clientHeight / 2 : 0;
  }
}
