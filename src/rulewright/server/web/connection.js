// The page's connection to the server. It keeps nothing that a reload would lose: the server has the game.
class Connection {
  #seen = "";
  #extent = "";
  #waiting = new AbortController();
  #wake = () => {};
  #receive;

  constructor(receive) {
    this.#receive = receive;
  }

  // Each request is held by the server until there is an update. What to see is in the page's own address.
  async listen() {
    for (;;) {
      const { signal } = (this.#waiting = new AbortController()), query = new URLSearchParams(location.search);
      query.set("seen", this.#seen);
      query.set("extent", this.#extent);
      let update = null;
      try {
        const response = await fetch(`update?${query}`, { signal });
        if (response.status === 404) return alertWith("connection", say("gone"));
        if (response.status === 200) update = await response.json();
        alertWith("connection", "");
      } catch {
        if (!signal.aborted) alertWith("connection", say("offline"));
      }
      if (update) {
        this.#seen = update.digest;
        if (update.frames) this.#extent = update.extent;
        this.#receive(update);
      } else if (!signal.aborted) {
        await new Promise((wake) => (setTimeout(wake, 500), signal.addEventListener("abort", (this.#wake = wake))));
      }
    }
  }

  // Change a part of the address, such as whose view this is.
  look(changes) {
    const query = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(changes)) value === null ? query.delete(name) : query.set(name, value);
    history.replaceState(null, "", `?${query}`);
    this.#waiting.abort();
  }

  // The server's answer, or null once what went wrong has been shown. Refusals are an answer.
  async ask(action, request = {}, { quietly = false } = {}) {
    const body = request instanceof Blob ? request : JSON.stringify(request);
    let answer = { word: "offline" };
    try {
      const response = await fetch(`${action}${location.search}`, { method: "POST", body });
      answer = await response.json().catch(() => ({ word: "bad_request" }));
    } catch {}
    this.#wake();
    const problem = answer.word ? say(answer.word) : answer.error;
    if (!quietly) alertWith("answer", problem, { dismiss: true });
    return problem ? null : answer;
  }
}
