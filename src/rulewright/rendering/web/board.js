// The picture, with its heading and legend. Its parts say what they are in data-unit, data-cell, data-card
// and data-zone. A click or a tap that is no drag sends a "pick" event from #stage, with those as its detail.
class Board {
  #stage = byId("stage");
  #picture = byId("picture");
  #drawn = new Map();
  #rings = this.layer("picked");
  #dragged = false;
  #tipTimer = null;

  constructor() {
    this.#stage.addEventListener("pointerdown", (press) => this.#drag(press));
    this.#stage.addEventListener("click", (click) => this.#dragged || this.#pick(click));
    onPress("zoom", () => this.zoom());
    const pan = (left, top) => () => this.#stage.scrollBy(80 * left, 80 * top);
    onKeys({
      z: () => this.zoom(),
      "Shift+ArrowLeft": pan(-1, 0), "Shift+ArrowRight": pan(1, 0),
      "Shift+ArrowUp": pan(0, -1), "Shift+ArrowDown": pan(0, 1),
    });
  }

  // Before showing other frames, whose shapes have other ids.
  clear() {
    this.#draw([]);
  }

  setUp({ size: [width, height], legend }) {
    this.#picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#stage.style.setProperty("--widest", `${width * 1.6}px`);
    this.#stage.style.setProperty("--shape", width / height);
    byId("legend").replaceChildren(...legend.map(([name, markup]) => element("li", "", sample(markup), name)));
  }

  show({ heading, notes }, shapes) {
    byId("heading").textContent = heading;
    byId("notes").replaceChildren(...notes.map((note) => element("p", "", note)));
    byId("tip").hidden = true;
    this.pickOut([]);
    this.#draw(shapes);
  }

  // The elements of a "unit", "cell", "card" or "zone".
  find(kind, name) {
    return [...this.#picture.querySelectorAll(`[data-${kind}="${CSS.escape(name)}"]`)];
  }

  get cells() {
    return [...new Set([...this.#picture.querySelectorAll("[data-cell]")].map(({ dataset }) => dataset.cell))];
  }

  // A group that lies over the picture, for a page's own marks.
  layer(id) {
    return this.#picture.appendChild(svgElement("g", { id, "pointer-events": "none" }));
  }

  // Move a layer to just under the units that are now drawn.
  sink(layer) {
    this.#picture.insertBefore(layer, this.#picture.querySelector("[data-unit]")?.closest("#picture > g") ?? this.#rings);
  }

  // A frame round an element, for a layer.
  ring(part, rx = 16) {
    const toPicture = this.#picture.getScreenCTM()?.inverse(), { left, top, right, bottom } = part.getBoundingClientRect();
    const [from, to] = [[left, top], [right, bottom]].map((at) => new DOMPoint(...at).matrixTransform(toPicture));
    return svgElement("rect", { x: from.x - 4, y: from.y - 4, width: to.x - from.x + 8, height: to.y - from.y + 8, rx });
  }

  // The part under a pointer, even through an arrow or a stamp.
  partAt({ clientX, clientY }) {
    const under = document.elementsFromPoint(clientX, clientY);
    return under.map((each) => each.closest("[data-unit], [data-cell], [data-card], [data-zone]")).find(Boolean);
  }

  // Ring these elements and no others. On a zoomed board, bring the first into view.
  pickOut(parts) {
    this.#rings.replaceChildren(...parts.map((part) => this.ring(part)));
    if (this.#stage.matches(".zoomed")) this.#rings.firstChild?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  zoom() {
    const stage = this.#stage, picture = this.#picture;
    // Twice the size, or the picture's own size where that is more, as it is on a phone.
    const scale = Math.max(1, 2 * picture.getScreenCTM().a);
    stage.style.setProperty("--zoomed", `${picture.viewBox.baseVal.width * scale}px`);
    byId("zoom").setAttribute("aria-pressed", stage.classList.toggle("zoomed"));
    stage.scrollTo((stage.scrollWidth - stage.clientWidth) / 2, (stage.scrollHeight - stage.clientHeight) / 2);
  }

  #draw(shapes) {
    const wanted = new Set(shapes.map(({ id }) => id)), now = new Map();
    for (const [id, node] of this.#drawn) if (!wanted.has(id)) node.remove();
    let above = this.#rings;
    for (const { id, body, x, y } of [...shapes].reverse()) {
      let node = this.#drawn.get(id);
      if (!node) {
        node = this.#picture.insertBefore(svgElement("g", { transform: `translate(${x} ${y})` }), above);
        node.innerHTML = body;
      }
      now.set(id, (above = node));
    }
    this.#drawn = now;
  }

  // A finger scrolls the stage by itself, and a mouse is made to.
  #drag(press) {
    this.#dragged = false;
    const stage = this.#stage, { scrollLeft, scrollTop } = stage, ended = new AbortController();
    if (press.pointerType === "touch" || press.button || !stage.matches(".zoomed")) return;
    if (!this.#picture.contains(press.target)) return; // It is on a scroll bar.
    const on = (type, listener) => window.addEventListener(type, listener, { signal: ended.signal });
    on("pointermove", (move) => {
      const across = move.clientX - press.clientX, down = move.clientY - press.clientY;
      this.#dragged ||= Math.hypot(across, down) > 4;
      if (this.#dragged) stage.scrollTo(scrollLeft - across, scrollTop - down);
    });
    on("pointerup", () => ended.abort());
    on("pointercancel", () => ended.abort());
  }

  // A finger cannot hover, so a tap shows the title too.
  #pick(click) {
    const part = this.partAt(click);
    byId("tip").textContent = part?.querySelector("title")?.textContent ?? "";
    byId("tip").hidden = !byId("tip").textContent;
    clearTimeout(this.#tipTimer);
    this.#tipTimer = setTimeout(() => (byId("tip").hidden = true), 3000);
    if (part) this.#stage.dispatchEvent(new CustomEvent("pick", { detail: { ...part.dataset } }));
  }
}
