// The host's panel: who plays each side, whose view is shown, and starting, saving and opening games.
class Desk {
  #line;
  #reloads = null;

  constructor(line) {
    this.#line = line;
    byId("seen-as").addEventListener("change", ({ target: { value } }) => {
      line.look({ side: value.startsWith("side:") ? value.slice(5) : null, everything: value === "all" ? "" : null });
    });
    byId("paused").addEventListener("change", ({ target }) => line.ask("pause", { on: target.checked }));
    byId("starting").addEventListener("submit", async (sent) => {
      sent.preventDefault();
      const request = { scenario: byId("scenario").value || null, seed: byId("seed").value.trim() || null };
      if (await line.ask("new", request)) openPanel("turn");
    });
    byId("save").addEventListener("click", () => this.#save());
    byId("open").addEventListener("click", () => byId("file").click());
    byId("file").addEventListener("change", async ({ target }) => {
      if (target.files.length && (await line.ask("open", target.files[0]))) openPanel("turn");
      target.value = "";
    });
  }

  show({ desk, paused, halted, names }) {
    const called = new Map(names), name = (side) => called.get(side) ?? side;
    document.body.classList.toggle("hosting", Boolean(desk));
    alertWith("fault", halted && say(desk ? "fault" : "halted"), { detail: desk?.fault });
    if (!desk) return;
    for (const kind of ["broken", "misfit"]) alertWith(kind, desk[kind] && say(kind), { detail: desk[kind] });
    if ((this.#reloads ?? desk.reloads) !== desk.reloads && !desk.misfit) {
      alertWith("reloaded", say("reloaded"));
      setTimeout(() => alertWith("reloaded", ""), 2500);
    }
    this.#reloads = desk.reloads;
    byId("undo").setAttribute("aria-disabled", !desk.undo);
    byId("paused").checked = paused;
    fill("seats", [desk.seats, desk.bots], () => desk.seats.map((seat) => this.#seat(seat, name(seat.side), desk.bots)));
    const query = new URLSearchParams(location.search);
    fill("seen-as", desk.seats.map(({ side }) => side), (sides) => options(
      [["", say("seen_by_mover")], ...sides.map((side) => [`side:${side}`, name(side)]), ["all", say("seen_all")]],
      query.has("everything") ? "all" : `side:${query.get("side")}`,
    ));
    fill("scenario", desk.scenarios, (names) => options([["", say("same_scenario")], ...names.map((name) => [name, name])]));
  }

  #seat({ side, player, token }, called, bots) {
    const select = Object.assign(element("select"), { name: side });
    select.append(...options([["", say("person")], ...bots.map((name) => [name, say("bot", { name })])], player));
    select.addEventListener("change", () => this.#line.ask("seat", { side, player: select.value }));
    const href = `../${token}/?language=${WORDS.language}`, ariaLabel = say("link_of", { side: called });
    const link = Object.assign(element("a", "", say("link")), { href, ariaLabel, target: "_blank", rel: "noreferrer" });
    return element("div", "row", element("label", "row", called, select), link);
  }

  async #save() {
    const response = await fetch("match.json");
    if (!response.ok) return alertWith("answer", (await response.json()).error, { dismiss: true });
    const href = URL.createObjectURL(await response.blob()), download = `${document.querySelector(".game").textContent}-match.json`;
    Object.assign(element("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
