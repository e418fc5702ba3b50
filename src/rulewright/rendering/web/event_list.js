// The list of events: those of one frame, and under them the latest earlier ones.
class EventList {
  static EARLIER_EVENTS = 40;
  #panel = byId("log");
  #board;
  #events = new WeakMap();
  #openRule;

  // With openRule(id), each rule's name is a button.
  constructor(board, openRule = null) {
    this.#board = board;
    this.#openRule = openRule;
    const panel = this.#panel;
    for (const type of ["pointerover", "focusin"]) panel.addEventListener(type, ({ target }) => this.#point(target));
    panel.addEventListener("pointerleave", (left) => left.pointerType === "touch" || board.pickOut([]));
    panel.addEventListener("focusout", () => board.pickOut([]));
    // These come before the timeline's keys, so that the list scrolls while the reader is in it.
    const page = (way) => () => panel.matches(":hover, :focus-within") && panel.scrollBy(0, way * 0.9 * panel.clientHeight);
    onKeys({ PageUp: page(-1), PageDown: page(1) });
  }

  show(frames, index) {
    const frame = frames.frame(index);
    for (const id of ["caption", "outcome", "question", "warning"]) {
      byId(id).textContent = frame[id];
      byId(id).hidden = !frame[id];
    }
    if (frame.caption === frame.heading) byId("caption").hidden = true;
    const nothing = element("li", "quiet", say(index ? "no_events" : "start"));
    byId("events").replaceChildren(frame.events.length ? this.#list(frame.events, frames.data, true) : nothing);
    byId("earlier").replaceChildren(...this.#earlier(frames, index));
    this.#panel.scrollTop = 0;
  }

  // A screen reader cannot keep up with a running replay.
  announce(on) {
    byId("events").setAttribute("aria-live", on ? "polite" : "off");
  }

  #earlier(frames, index) {
    const parts = [];
    let count = 0, title = null;
    while (--index > 0 && count < EventList.EARLIER_EVENTS) {
      const { step, events, caption } = frames.frame(index), own = caption || say("step", { number: step });
      if (!events.length) continue;
      if (own !== title) parts.push(element("h2", "", (title = own)));
      parts.push(element("ol", "", this.#list(events.slice(0, 200), frames.data, false)));
      count += events.length;
    }
    return parts;
  }

  // Each side's orders under its name, and then the rest as it happened.
  #list(events, { sides, rules }, current) {
    const groups = new Map(sides.map(([side]) => [side, []])), rest = [];
    for (const event of events) (groups.get(event.side) ?? rest).push(event);
    const list = document.createDocumentFragment();
    const add = (some) => some.forEach((event) => list.append(this.#line(event, rules, current)));
    for (const [side, emblem, name] of sides) {
      const orders = groups.get(side);
      if (orders.length) list.append(element("li", "group", element("h3", "", sample(emblem), name)));
      add(orders);
    }
    if (rest.length && rest.length < events.length) list.append(element("li", "group", element("h3", "", say("results"))));
    add(rest);
    return list;
  }

  #line(event, rules, current) {
    const ruleName = (id, className) => {
      const code = element("code", className, id);
      if (!Object.hasOwn(rules, id)) return code;
      code.title = rules[id];
      if (!this.#openRule) return code;
      const link = element("button", "link", code);
      link.addEventListener("click", () => this.#openRule(id));
      return link;
    };
    const line = element("li", event.side || event.result ? `order ${event.result}` : "", element("span", "sentence", event.sentence));
    if (event.rule) line.append(" ", ruleName(event.rule, "rule"));
    if (event.result) {
      const tick = element("span", "result", event.result === "succeeded" ? "✓" : "✗");
      tick.setAttribute("role", "img");
      tick.setAttribute("aria-label", (tick.title = say(event.result)));
      line.prepend(tick);
    }
    if (event.working.length) line.append(this.#working(event.working, ruleName));
    if (current && (event.units.length || event.cell)) line.tabIndex = 0;
    this.#events.set(line, event);
    return line;
  }

  #working(working, ruleName) {
    const stages = element("div", "working"), values = working.filter((_, index) => index % 2);
    const most = values.reduce((a, b) => Math.max(a, Number(b)), 0);
    stages.classList.toggle("amounts", values.length > 1 && most > 0);
    values.forEach((value, index) => {
      const stage = element("span", "", ruleName(working[2 * index]), " ", element("b", "", value));
      stage.style.setProperty("--share", Number(value) / most);
      stages.append(stage);
    });
    return stages;
  }

  // Pick out the units that a line is about, or its cell if they have left the board.
  #point(target) {
    const { units = [], cell = "" } = this.#events.get(target.closest("li")) ?? {};
    const first = (kind, name) => this.#board.find(kind, name).slice(0, 1);
    const tokens = units.flatMap((unit) => first("unit", unit));
    this.#board.pickOut(tokens.length ? tokens : first("cell", cell));
  }
}
