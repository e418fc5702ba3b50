// Narrowing a side's orders down to one by picking things on the board. An order has the `unit` that carries it
// out, if any, and lists the other things that it is `about`, by keys such as "cell:b2", "unit:fox" or "card:7".
class Choice {
  unit = null;
  #chosen = false; // A lone unit is taken from the start, but a first click on it still only chooses it.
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
    this.#picks = [];
  }

  get picked() {
    return this.#picks.map(([key]) => key);
  }

  get begun() {
    return this.#chosen || this.#picks.length > 0;
  }

  // Those that the picks say all of come first.
  get orders() {
    return this.#fitting(this.#picks);
  }

  // What can be picked next.
  get open() {
    const taken = new Set(this.#picks.flat());
    return new Set(this.orders.flatMap(({ about }) => about).filter((key) => !taken.has(key)));
  }

  // The order that picking a part would lead to first.
  peek(part) {
    const picks = this.#with(part);
    return picks.length && !this.#wouldChoose(part) ? this.#fitting(picks)[0] : null;
  }

  // Pick a part of the picture, and give the order if that settles it.
  pick(part) {
    const unit = this.#wouldChoose(part);
    if (unit) return void this.choose(unit);
    const before = this.#picks, picks = (this.#picks = this.#with(part));
    if (!picks.length) return void this.clear();
    const orders = this.orders, whole = orders.filter((order) => this.#covers(picks, order));
    if (picks === before || (orders.length === 1 && (whole.length || this.unit))) return orders[0];
    // Where an order can be changed afterwards, a click on a cell means simply to go there.
    if (this.#turn.collects && whole.length === 1 && !part.unit) return whole[0];
  }

  #unitsOf({ unit, cell }) {
    return unit ? [unit] : [...this.#cells].filter(([, at]) => cell && at === cell).map(([id]) => id);
  }

  #wouldChoose(part) {
    const own = this.#unitsOf(part).find((id) => this.#turn.units.some((unit) => unit.id === id));
    const free = !this.begun && (this.unit === null ? Boolean(part.unit) : own === this.unit);
    return own && (free || !this.#with(part).length) ? own : null;
  }

  // The picks once this part is added, or if nothing then fits, this part alone, or else none.
  #with(part) {
    const units = this.#unitsOf(part).map((id) => `unit:${id}`);
    const meanings = part.card ? [[`card:${part.card}`]]
      : part.unit ? [[...units, `cell:${this.#cells.get(part.unit)}`]]
      : [[`cell:${part.cell}`], units];
    if (meanings.some((keys) => keys.length && String(keys) === String(this.#picks.at(-1)))) return this.#picks;
    const tries = [...meanings.map((keys) => [...this.#picks, keys]), ...meanings.map((keys) => [keys])];
    return tries.find((picks) => this.#fitting(picks).length) ?? [];
  }

  #covers(picks, { about }) {
    return about.every((key) => picks.some((keys) => keys.includes(key)));
  }

  #fitting(picks) {
    const fits = ({ unit, about }) => unit === this.unit && picks.every((keys) => keys.some((key) => about.includes(key)));
    const found = this.#turn.orders.filter(fits);
    return picks.length ? found.sort((a, b) => this.#covers(picks, b) - this.#covers(picks, a)) : found;
  }
}
