// What the live page draws over the picture: who can act, what can be picked, and orders as arrows.
class Marks {
  #board;
  #choices;
  #drafts;
  #preview;

  constructor(board) {
    this.#board = board;
    [this.#choices, this.#drafts, this.#preview] = ["choices", "planned", "preview"].map((id) => board.layer(id));
  }

  // Each class name has the keys of the things to mark with it.
  show(keysByClass, drafts) {
    const marks = Object.entries(keysByClass).flatMap(([name, keys]) => [...keys].flatMap((key) => this.#mark(key, name)));
    this.#choices.replaceChildren(...marks);
    this.#board.sink(this.#choices);
    this.#drafts.replaceChildren(...drafts.flatMap((order) => this.#arrow(order)));
  }

  preview(order) {
    const parts = order ? [...order.about.flatMap((key) => this.#mark(key, "picked")), ...this.#arrow(order)] : [];
    this.#preview.replaceChildren(...parts);
  }

  #mark(key, className) {
    const [, kind, name] = key.match(/^(\w+):(.*)$/s), isPlace = kind === "cell" || kind === "column";
    return this.#parts(kind, name).map((part) => {
      const mark = isPlace
        ? svgElement("path", { d: part.querySelector("path").getAttribute("d") })
        : this.#board.ring(part, kind === "card" ? 9 : 22);
      mark.setAttribute("class", `${className} ${kind}`);
      mark.dataset.marks = key;
      return mark;
    });
  }

  // A cell's first part is its ground, and the others its name and sites. Alike cards in a zone share a key.
  #parts(kind, name) {
    if (kind === "card") return this.#board.find("card-key", name);
    const names = kind === "column" ? this.#board.cells.filter((cell) => columnOf(cell) === name) : [name];
    return names.flatMap((each) => this.#board.find(kind === "unit" ? "unit" : "cell", each).slice(0, 1));
  }

  #arrow({ points, about }) {
    if (!points.length) return [];
    if (points.length === 1) return [svgElement("circle", { class: "stays", cx: points[0][0], cy: points[0][1], r: 21 })];
    const toward = ([x, y], [toX, toY], most) => {
      const length = Math.hypot(toX - x, toY - y) || 1, share = Math.min(most, length / 3) / length;
      return [x + (toX - x) * share, y + (toY - y) * share];
    };
    const tip = toward(points.at(-1), points.at(-2), 9), [fromX, fromY] = points.at(-2);
    const d = `M${[toward(points[0], points[1], 15), ...points.slice(1, -1), toward(tip, points.at(-2), 7)].join(" ")}`;
    const turned = `translate(${tip}) rotate(${Math.atan2(tip[1] - fromY, tip[0] - fromX) * 180 / Math.PI})`;
    const arrow = svgElement("g", { class: about.some((key) => key.startsWith("unit:")) ? "arrow at-unit" : "arrow" });
    arrow.append(
      svgElement("path", { class: "halo", d }),
      svgElement("path", { class: "shaft", d }),
      svgElement("path", { class: "head", d: "M2 0-12 7v-14z", transform: turned }),
    );
    return [arrow];
  }
}
