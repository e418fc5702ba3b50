// Narrowing a side's orders down to one by picking things on the board. A thing is a key such as "cell:b2",
// "unit:fox" or "card:7", and each order lists those that it is about.
class Choice {
  actor = null;
  #chosen = false; // A lone actor is taken from the start, but a first click on it still only chooses it.
  #picks = []; // Each is the keys that one click may have meant: a unit, say, or the cell under it.
  #turn;
  #cells;

  constructor(turn) {
    this.#turn = turn;
    this.#cells = new Map(turn.cells);
    this.clear();
  }

  clear() {
    const { actors } = this.#turn;
    this.actor = actors.length === 1 ? actors[0].id : null;
    this.#chosen = false;
    this.#picks = [];
  }

  choose(actor) {
    this.actor = actor;
    this.#chosen = true;
    this.#picks = [];
  }

  get picked() {
    return this.#picks.map(([key]) => key);
  }

  // Those that the picks say all of come first.
  get orders() {
    return this.#fitting(this.#picks);
  }

  // What can be picked next.
  get open() {
    const taken = new Set(this.#picks.flat()), ready = this.orders.filter((order) => this.#hasActor(order));
    return new Set(ready.flatMap(({ about }) => about).filter((key) => !taken.has(key)));
  }

  // The order that picking a part would lead to first.
  peek(part) {
    if (this.#wouldChoose(part)) return null;
    return this.#fitting(this.#with(part)).find((order) => this.#hasActor(order) && this.#with(part).length) ?? null;
  }

  // Pick a part of the picture, and give the order if that settles it.
  pick(part) {
    const actor = this.#wouldChoose(part);
    if (actor) return void this.choose(actor);
    const before = this.#picks, picks = (this.#picks = this.#with(part));
    if (!picks.length) return void this.clear();
    const orders = this.orders.filter((order) => this.#hasActor(order));
    const whole = orders.filter((order) => this.#covers(picks, order));
    if (picks === before) return orders[0];
    if (orders.length === 1 && (whole.length || this.#isUnit(orders[0].actor))) return orders[0];
    // Where an order can be changed afterwards, a click on a cell means simply to go there.
    if (this.#turn.collects && whole.length === 1 && !part.unit) return whole[0];
  }

  #isUnit(id) {
    return this.#turn.actors.some((actor) => actor.unit && actor.id === id);
  }

  #hasActor(order) {
    return this.actor !== null || !this.#isUnit(order.actor);
  }

  #unitsOf({ unit, cell }) {
    return unit ? [unit] : [...this.#cells].filter(([, at]) => cell && at === cell).map(([id]) => id);
  }

  #wouldChoose(part) {
    const own = this.#unitsOf(part).find((id) => this.#isUnit(id));
    const free = this.actor === null || (own === this.actor && !this.#chosen);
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
    const fits = ({ actor, about }) =>
      (this.actor ?? actor) === actor && picks.every((keys) => keys.some((key) => about.includes(key)));
    const found = this.#turn.orders.filter(fits);
    return picks.length ? found.sort((a, b) => this.#covers(picks, b) - this.#covers(picks, a)) : found;
  }
}
