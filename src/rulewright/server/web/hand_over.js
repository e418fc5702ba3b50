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
    // The page stays blank if it is reloaded, as a phone may do while it changes hands.
    this.#dialog.addEventListener("close", () => sessionStorage.removeItem("passing"));
    const passing = JSON.parse(sessionStorage.getItem("passing"));
    if (passing?.page === location.pathname) this.begin(passing.side, passing.name);
  }

  begin(side, name) {
    this.#side = side;
    sessionStorage.setItem("passing", JSON.stringify({ page: location.pathname, side, name }));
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
