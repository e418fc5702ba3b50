// Narrowing a side's orders down to one, by picking things on the board or by choosing one field at a time.
// An order has the `unit` that carries it out, if any, and its `parts`, which are its type and then its fields.
// It lists the other things that it is `about` by keys, such as "cell:b2", "unit:fox" or "column:b".
class Choice {
  unit = null;
  #chosen = false; // A lone unit is taken from the start, which is not yet the person's doing.
  #parts = []; // What has been chosen from the list, as pairs of an index into an order's parts and its value.
  #picks = []; // Each is the keys that one click may have meant: a unit, say, or the cell under it.
  #turn;
  #cells;

  constructor(turn) {
    this.#turn = turn;
    this.#cells = new Map(turn.cells);
    this.clear();
  }

  clear() {
    const { units, orders } = this.#turn;
    this.choose(units.length === 1 && orders.every(({ unit }) => unit) ? units[0].id : null);
    this.#chosen = false;
  }

  choose(unit) {
    this.unit = unit;
    this.#chosen = true;
    this.#parts = [];
    this.#picks = [];
  }

  // Keep only the orders that have this value as their part of that index.
  narrow(index, value) {
    this.#parts.push([index, value]);
  }

  get picked() {
    return this.#picks.map(([key]) => key);
  }

  get begun() {
    return this.#chosen || this.#parts.length > 0 || this.#picks.length > 0;
  }

  // Those that the picks say all of come first.
  get orders() {
    return this.#fitting(this.#picks);
  }

  // What can be picked next.
  get open() {
    const taken = new Set(this.#picks.flat());
    return new Set(this.#targets().filter((key) => !taken.has(key) && !this.#needsKind(key)));
  }

  // Whether some orders act on a unit of the side's own, which a click would choose instead.
  get hidesOwnTargets() {
    return this.#targets().some((key) => key.startsWith("unit:") && this.#needsKind(key));
  }

  // The order that picking a part of the picture would lead to first.
  peek(part) {
    const picks = this.#with(part);
    return picks.length && !this.#wouldChoose(part) ? this.#fitting(picks)[0] : null;
  }

  // Pick a part of the picture, and give the order if that settles it.
  pick(part) {
    const unit = this.#wouldChoose(part);
    if (unit) return void (this.#canAct(unit) ? this.choose(unit) : this.clear());
    const before = this.#picks, picks = (this.#picks = this.#with(part));
    if (!picks.length) return void this.clear();
    const orders = this.orders, whole = orders.filter((order) => this.#covers(picks, order));
    if ((picks === before || orders.length === 1) && (whole.length || this.unit)) return orders[0];
    // Where an order can be changed afterwards, a click on a cell means simply to go there.
    if (this.#turn.collects && whole.length === 1 && !part.unit) return whole[0];
  }

  #canAct(id) {
    return this.#turn.units.some((unit) => unit.id === id);
  }

  // Whether a click on this unit of the side's own makes it an order's target, rather than choosing it.
  #aimsAt(id) {
    const hasCard = this.unit === null && this.#picks.length > 0;
    return this.#parts.length > 0 || hasCard || (this.unit === null && !this.#canAct(id));
  }

  #needsKind(key) {
    const meets = (id) => key === `unit:${id}` || (!this.#turn.collects && key === `cell:${this.#cells.get(id)}`);
    return this.#turn.own.some((id) => meets(id) && !this.#aimsAt(id));
  }

  #wouldChoose(part) {
    const own = this.#unitsOf(part).find((id) => this.#turn.own.includes(id));
    if (!own) return null;
    const aims = this.#aimsAt(own) || (this.#turn.collects && !part.unit);
    return aims && this.#with(part).length ? null : own;
  }

  #unitsOf({ unit, cell }) {
    return unit ? [unit] : [...this.#cells].filter(([, at]) => cell && at === cell).map(([id]) => id);
  }

  // The picks once this part is added, or if nothing then fits, this part alone, or else none.
  #with(part) {
    const units = this.#unitsOf(part).map((id) => `unit:${id}`), cell = part.cell ?? this.#cells.get(part.unit);
    const place = cell ? [`cell:${cell}`, `column:${columnOf(cell)}`] : [];
    const meanings = part.cardKey ? [[`card:${part.cardKey}`]] : part.unit ? [[...units, ...place]] : [place, units];
    const isLast = (keys) => keys.length && String(keys) === String(this.#picks.at(-1));
    if (meanings.some(isLast)) return this.#picks;
    const tries = [...meanings.map((keys) => [...this.#picks, keys]), ...meanings.map((keys) => [keys])];
    return tries.find((picks) => this.#fitting(picks).length) ?? [];
  }

  #targets() {
    const next = (order) => this.#toPick(order).slice(this.#picks.length, this.#picks.length + 1);
    return this.orders.flatMap((order) => (this.unit ? order.about : next(order)));
  }

  // What an order is about, less what has been chosen from the list.
  #toPick({ about }) {
    const named = this.#parts.filter(([index]) => index > 0).map(([, value]) => value);
    return about.filter((key) => !named.some((value) => key.endsWith(`:${value}`) || key.endsWith(`/${value}`)));
  }

  #covers(picks, order) {
    return this.#toPick(order).every((key) => picks.some((keys) => keys.includes(key)));
  }

  // With no unit to start from, things are picked in the order of the fields: from where, and then to where.
  #fitting(picks) {
    const isPicked = (order) => picks.every((keys, index) =>
      (this.unit ? keys.some((key) => order.about.includes(key)) : keys.includes(this.#toPick(order)[index])));
    const hasParts = ({ parts }) => this.#parts.every(([index, value]) => parts[index] === value);
    const found = this.#turn.orders.filter((order) => order.unit === this.unit && hasParts(order) && isPicked(order));
    return picks.length ? found.sort((a, b) => this.#covers(picks, b) - this.#covers(picks, a)) : found;
  }
}

// The letters of a square board's cell.
const columnOf = (cell) => cell.replace(/\d+$/, "");
