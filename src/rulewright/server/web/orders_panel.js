// Giving orders: by picking on the board, from the list, or by typing. It also shows their odds.
class OrdersPanel {
  static MOST_LISTED = 150;
  #server;
  #marks;
  #turn = null;
  #move = null; // The side and the position, which go with every request.
  #choice = null;
  #adding = false; // Whether the choice is of a place to add to a draft's list.
  #shown = null;
  #odds = new Map();
  #oddsTimer = null;
  #touch = false;
  #hadFocus = false;
  #byKeys = false;
  #typedLast = false;

  constructor(board, server) {
    this.#server = server;
    this.#marks = new Marks(board);
    const stage = byId("stage"), typed = byId("typed");
    document.addEventListener("pointerdown", (press) => (this.#touch = press.pointerType === "touch"), true);
    document.addEventListener("keydown", () => (this.#touch = false), true);
    stage.addEventListener("pick", ({ detail }) => this.#pick(detail));
    stage.addEventListener("pointermove", (move) => {
      if (move.pointerType === "touch" || !this.#choice) return;
      const part = board.partAt(move), order = part && this.#choice.peek(part.dataset);
      stage.classList.toggle("pickable", Boolean(order));
      this.#preview(order);
    });
    for (const id of ["stage", "offers", "drafts"]) {
      byId(id).addEventListener("pointerleave", (left) => left.pointerType === "touch" || this.#preview(null));
    }
    byId("offers").addEventListener("focusout", () => this.#touch || this.#preview(null));
    byId("show-all").addEventListener("click", () => this.#again());
    typed.addEventListener("input", () => (this.#refuse([]), this.#draw()));
    byId("typing").addEventListener("submit", (sent) => {
      sent.preventDefault();
      if (typed.value.trim()) this.#send("give", { text: typed.value });
    });
    byId("odds").addEventListener("click", () => this.#shown && this.#give(this.#shown));
    typed.addEventListener("keydown", (press) => this.#keyWhileTyping(press));
    const type = () => Boolean(this.#choice) && (openPanel("turn"), typed.focus());
    // Left and right are the timeline's, except among the orders or at a question.
    const across = (way) => () => Boolean(this.#turn?.question || byId("giving").matches(":focus-within")) && this.#moveFocus(way);
    onKeys({
      Escape: () => this.#again(), o: type, "/": type,
      ArrowDown: () => this.#moveFocus(1), ArrowUp: () => this.#moveFocus(-1), ArrowRight: across(1), ArrowLeft: across(-1),
    });
  }

  // Null when the page's side has no orders to give, or an earlier position is being looked at.
  show(turn, side, position) {
    const same = this.#turn && turn && this.#move.side === side && this.#move.position === position;
    const kept = same && JSON.stringify(turn) === JSON.stringify(this.#turn);
    this.#hadFocus ||= byId("giving").contains(document.activeElement);
    this.#move = { side, position };
    if (!kept) {
      this.#turn = turn;
      this.#choice = turn && !turn.submitted ? new Choice(turn) : null;
      this.#adding = false;
      this.#odds.clear();
      this.#preview(null);
      this.#refuse([]);
    }
    byId("giving").hidden = !turn;
    this.#draw();
    this.#keepFocus();
  }

  // For the keyboard: when the control that had the focus goes, the next orders take it.
  #keepFocus() {
    if (!this.#hadFocus || !this.#choice) return;
    const lost = document.activeElement === document.body || !document.activeElement.offsetParent;
    if (lost && this.#byKeys) (this.#typedLast ? byId("typed") : this.#controls()[0])?.focus();
    this.#hadFocus = false;
  }

  #controls() {
    const controls = byId("giving").querySelectorAll("#units button, #offers button, #drafts button, #typed");
    return [...controls, ...byId("hand-in").children, ...byId("ways-on").children].filter((control) => control.offsetParent);
  }

  // Go to the next control or the previous one. It gives false where the key is needed to scroll another panel.
  #moveFocus(way) {
    const controls = this.#controls(), at = controls.indexOf(document.activeElement);
    if (!controls.length || document.activeElement.closest(".drawer, #log")) return false;
    controls.at(at < 0 ? Math.min(way, 0) : (at + way) % controls.length).focus();
    return true;
  }

  #keyWhileTyping(press) {
    const way = { ArrowDown: 1, ArrowUp: -1 }[press.key], found = press.target.value && byId("offers").querySelector("button");
    if (press.key === "Escape") this.#again();
    if (!way || press.shiftKey) return;
    press.preventDefault();
    if (found && way > 0) found.focus();
    else this.#moveFocus(way);
  }

  #again() {
    byId("typed").value = "";
    this.#choose(this.#choice && this.#turn);
  }

  // Start a choice among these orders, which are the turn's own or those that add to a draft's list.
  #choose(turn) {
    this.#choice = turn && new Choice(turn);
    this.#adding = Boolean(turn) && turn !== this.#turn;
    this.#preview(null);
    this.#draw();
  }

  // For the keyboard, which would otherwise be left on a button that has gone.
  #focusOffers(byKeys) {
    if (byKeys) byId("offers").querySelector("button")?.focus();
  }

  #pick(part) {
    if (!this.#choice) return;
    const order = this.#choice.pick(part), { picked, orders } = this.#choice;
    if (!order) this.#preview(picked.length ? orders[0] : null);
    else if (this.#give(order)) return;
    this.#draw();
    byId("offers").scrollTop = 0;
  }

  // A finger cannot point, so its first tap shows the odds of what cannot be taken back, and a second plays it.
  #give(order) {
    if (this.#needsSecondTap() && this.#shown?.text !== order.text) {
      this.#preview(order);
      return false;
    }
    this.#send("give", { text: order.text });
    return true;
  }

  #needsSecondTap() {
    return this.#touch && !this.#turn.collects && !this.#turn.question;
  }

  async #send(action, fields = {}) {
    this.#preview(null);
    this.#hadFocus = byId("turn").contains(document.activeElement);
    this.#byKeys = Boolean(byId("turn").querySelector(":focus-visible"));
    this.#typedLast = document.activeElement === byId("typed");
    const typed = byId("typed").value, answer = await this.#server.ask(action, { ...this.#move, ...fields });
    if (answer?.refusals) return this.#refuse(answer.refusals);
    if (answer && byId("typed").value === typed) byId("typed").value = "";
    if (this.#turn?.drafts.some(({ text }) => text === fields.text)) this.#choice?.clear();
    this.#draw();
  }

  #refuse(refusals) {
    fill("refusal", refusals, () => refusals.map(({ message, rule }) => element("p", "", message, " ", ruleLink(rule))));
  }

  #draw() {
    const turn = this.#turn, choice = this.#choice;
    fill("hand-in", [turn?.collects, turn?.submitted, turn?.drafts.length], (data) => this.#handIn(data));
    if (!turn) return this.#marks.show({}, []);
    const words = fold(byId("typed").value).split(" ").filter(Boolean);
    const ordered = new Set(turn.drafts.map(({ unit }) => unit)), units = turn.units.map(({ id }) => id);
    const choosing = choice?.unit === null && units.length > 0 && !this.#adding;
    const listed = !choice ? []
      : words.length ? turn.orders.filter(({ text }) => words.every((word) => fold(text).includes(word)))
      : choice.orders;
    const unitKeys = (ids) => ids.map((id) => `unit:${id}`);
    this.#marks.show(!choice ? {} : {
      open: choice.open,
      picked: choice.picked,
      acting: unitKeys(units.filter((id) => (choice.unit ? id === choice.unit : !ordered.has(id)))),
    }, turn.drafts);

    byId("asked").hidden = !(byId("asked").textContent = turn.question ?? "");
    byId("giving").className = turn.question ? "asking" : choice ? "" : "submitted";
    byId("due").hidden = !turn.due;
    const kinds = [...new Set(turn.orders.map(({ parts }) => parts[0]))].join(", ");
    byId("due").textContent = say("due", { count: turn.due, kinds, given: turn.drafts.length });
    const hint = this.#adding ? "add"
      : choice?.picked.length && (choice.unit || !choice.open.size) ? "again"
      : choosing ? "unit"
      : choice?.hidesOwnTargets ? "kind"
      : [...(choice?.open ?? [])].some((key) => key.startsWith("column:")) ? "column"
      : choice?.open.size ? "target"
      : "list";
    byId("hint-text").textContent = words.length && !listed.length ? say("no_orders") : say(`hint_${hint}`);
    byId("show-all").hidden = !choice?.begun && !this.#adding;
    this.#drawUnits(choosing || (choice && units.length > 1) ? turn.units : [], ordered);
    const typedEntry = (order) => ({ order, label: units.length > 1 ? order.text : order.label });
    const entries = words.length ? listed.map(typedEntry) : listEntries(listed);
    const more = Math.max(0, entries.length - OrdersPanel.MOST_LISTED) + turn.leftOut;
    fill("offers", [entries.slice(0, OrdersPanel.MOST_LISTED), more], ([some]) => [
      ...some.map((entry) => (entry.order ? this.#offer(entry) : this.#group(entry))),
      ...(more ? [element("p", "quiet", say("more_orders", { count: more }))] : []),
    ]);
    fill("drafts", [turn.drafts, turn.advice, turn.submitted], () => this.#drafts(turn));
  }

  #drawUnits(units, ordered) {
    fill("units", [units, this.#choice?.unit, [...ordered]], () => units.map(({ id, name }) => {
      const choose = () => {
        if (this.#adding) this.#again();
        this.#choice.choose(id);
        this.#draw();
        this.#focusOffers(byId("units").querySelector(":focus-visible"));
      };
      const chip = button(name, choose, { name: id, className: ordered.has(id) ? "done" : "" });
      chip.setAttribute("aria-pressed", id === this.#choice.unit);
      return chip;
    }));
  }

  // A button that stands for all the orders with one value of a part.
  #group({ label, index, value }) {
    const narrow = ({ detail: clicks }) => {
      ignoreDoubleClick();
      this.#choice.narrow(index, value);
      this.#preview(null);
      this.#draw();
      this.#focusOffers(!clicks);
    };
    return button(label, narrow, { className: "group", value });
  }

  #offer({ order, label }) {
    const offer = button(label, () => this.#give(order), { name: order.text });
    // Not on entering, which also happens when a new list appears under a mouse at rest.
    offer.addEventListener("pointermove", (move) => move.pointerType === "touch" || this.#preview(order));
    offer.addEventListener("focus", () => this.#touch || this.#preview(order));
    return offer;
  }

  #drafts({ drafts, advice, submitted }) {
    const notes = (index) => advice.filter((note) => note.index === index).map(({ message, order }) =>
      element("small", "advice", index < 0 ? `${order}: ${message}` : message));
    const rows = drafts.map((order, index) => {
      const row = element("li", "", element("span", "", order.text, ...notes(index)));
      const about = { className: "close", ariaLabel: say("retract", { order: order.text }) };
      const adders = order.lists.map(([name, orders]) => this.#adder(order, name, orders));
      if (!submitted) row.append(...adders, button("×", () => this.#send("retract", { text: order.text }), about));
      row.addEventListener("pointermove", (move) => move.pointerType === "touch" || submitted || this.#preview(order));
      return row;
    });
    return [...rows, ...notes(-1).map((note) => element("li", "", note))];
  }

  // A button to add a place to one of a draft's lists, such as where its unit may retreat to.
  #adder(draft, name, orders) {
    const add = ({ detail: clicks }) => {
      this.#choose({ ...this.#turn, units: [], orders });
      this.#focusOffers(!clicks);
    };
    return button(`+ ${name}`, add, { className: "link", ariaLabel: say("add_to", { name, order: draft.text }) });
  }

  #handIn([collects, submitted, count]) {
    if (submitted) return [button(say("withdraw"), () => this.#send("withdraw"), { id: "withdraw", name: "hand-in" })];
    const label = say(count ? "submit_count" : "submit", { count });
    return collects ? [button(label, () => this.#send("submit"), { id: "submit", name: "hand-in", className: "main" })] : [];
  }

  #preview(order) {
    if ((order?.text ?? null) === (this.#shown?.text ?? null)) return;
    this.#shown = order;
    this.#marks.preview(order);
    for (const offer of byId("offers").children) offer.classList.toggle("shown", Boolean(order) && offer.name === order.text);
    byId("odds").hidden = true;
    clearTimeout(this.#oddsTimer);
    // A mouse that is only passing over should cost the server nothing.
    if (order) this.#oddsTimer = setTimeout(() => this.#showOdds(order), this.#odds.has(order.text) ? 0 : 90);
  }

  async #showOdds({ text }) {
    if (!this.#odds.has(text)) this.#odds.set(text, this.#server.post("odds", { ...this.#move, text }));
    const { first = [], ways = [], rest = 0, notes = [], refusals = [], word, error } = await this.#odds.get(text);
    if (word) this.#odds.delete(text); // The server may answer another time.
    if (this.#shown?.text !== text) return;
    const row = (chance, story, exact = "") => {
      const share = Object.assign(element("b", "", percent(chance)), { title: exact });
      share.style.setProperty("--share", chance);
      return element("li", "", share, element("span", "", story));
    };
    const rows = ways.map(({ chance, story, exact }) => row(chance, inOneLine(story) || say(first.length ? "odds_no_more" : "odds_nothing"), exact));
    const tap = this.#needsSecondTap() ? ["hint_tap"] : [], failure = word || error ? ["odds_failed", word].filter(Boolean) : [];
    byId("odds").classList.toggle("tappable", tap.length > 0);
    byId("odds").replaceChildren(
      element("h3", "", text),
      element("p", "", inOneLine([...first, ...refusals.map(({ message }) => message)])),
      element("ul", "", ...rows, ...(rest ? [row(rest, say("odds_rest"))] : [])),
      ...[...failure, ...notes, ...tap].map((note) => element("p", "quiet", say(note))),
      ...(error ? [element("pre", "", error)] : []),
    );
    byId("odds").hidden = false;
  }
}
