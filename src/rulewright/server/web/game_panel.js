// The host's panel: who plays each side, whose view is shown, and starting, saving and opening games.
class GamePanel {
  #server;
  #reloads = null;
  #begun = false;
  #setAside = "";

  constructor(server) {
    this.#server = server;
    byId("seen-as").addEventListener("change", ({ target: { value } }) => {
      server.look({ side: value.startsWith("side:") ? value.slice(5) : null, everything: value === "all" ? "" : null });
    });
    byId("paused").addEventListener("change", ({ target }) => server.ask("pause", { on: target.checked }));
    byId("starting").addEventListener("submit", async (sent) => {
      sent.preventDefault();
      const request = { scenario: byId("scenario").value || null, seed: byId("seed").value.trim() || null };
      await this.replaceGame("new", request);
    });
    byId("save").addEventListener("click", () => this.#save());
    byId("open").addEventListener("click", () => byId("file").click());
    byId("file").addEventListener("change", async ({ target }) => {
      if (target.files.length) await this.replaceGame("open", target.files[0]);
      target.value = "";
    });
  }

  // Start or open a game, once the host has agreed to lose what has been played of this one.
  async replaceGame(action, request = {}) {
    if (this.#begun && !confirm(say("discard_game"))) return;
    ignoreDoubleClick();
    let answer = await this.#server.post(action, request);
    if (answer.word === "other_rules" && confirm(`${say("other_rules")} ${say("open_anyway")}`)) {
      answer = await this.#server.post("openanyway", request);
    }
    if (this.#server.report(answer)) openPanel("turn");
  }

  show({ host, paused, halted, names }) {
    const called = new Map(names), name = (side) => called.get(side) ?? side;
    document.body.classList.toggle("hosting", Boolean(host));
    alertWith("fault", halted && say(host ? "fault" : "halted"), { detail: host?.fault });
    if (!host) return;
    for (const kind of ["broken", "misfit"]) alertWith(kind, host[kind] && say(kind), { detail: host[kind] });
    if ((this.#reloads ?? host.reloads) !== host.reloads && !host.misfit) {
      alertWith("reloaded", say("reloaded"));
      setTimeout(() => alertWith("reloaded", ""), 2500);
    }
    if (host.setAside !== this.#setAside) {
      alertWith("set-aside", host.setAside && say("set_aside", { fields: host.setAside }), { dismiss: true });
    }
    [this.#reloads, this.#begun, this.#setAside] = [host.reloads, host.begun, host.setAside];
    byId("undo").setAttribute("aria-disabled", !host.undo);
    byId("paused").checked = paused;
    fill("seats", [host.seats, host.bots], () => host.seats.map((seat) => this.#seat(seat, name(seat.side), host.bots)));
    const query = new URLSearchParams(location.search);
    fill("seen-as", [host.seats.map(({ side }) => side), location.search], ([sides]) => options(
      [["", say("seen_own")], ...sides.map((side) => [`side:${side}`, name(side)]), ["all", say("seen_all")]],
      query.has("everything") ? "all" : `side:${query.get("side")}`,
    ));
    fill("scenario", host.scenarios, (names) => options([["", say("same_scenario")], ...names.map((name) => [name, name])]));
  }

  #seat({ side, player, token }, called, bots) {
    const select = Object.assign(element("select"), { name: side });
    select.append(...options([["", say("person")], ...bots.map((name) => [name, say("bot", { name })])], player));
    select.addEventListener("change", () => this.#server.ask("seat", { side, player: select.value }));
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
