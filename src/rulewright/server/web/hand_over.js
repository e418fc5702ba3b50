// Passing the host's screen to another person. It is blank in between, so that neither sees the other's view.
class HandOver {
  #dialog = byId("hand-over");
  #side = null;

  constructor(server) {
    byId("take-over").addEventListener("click", () => {
      ignoreDoubleClick();
      server.look({ side: this.#side, everything: null });
    });
    byId("keep-screen").addEventListener("click", () => this.#dialog.close());
  }

  begin(side, name) {
    this.#side = side;
    byId("passing").textContent = say("pass_to", { side: name });
    byId("take-over").textContent = say("show_side", { side: name });
    ignoreDoubleClick();
    this.#dialog.showModal();
  }

  // The page is now drawn for this side.
  shows(side) {
    if (side === this.#side) this.#dialog.close();
  }
}
