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
        if (!signal.aborted) this.#lost();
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

  // Forgetting what was seen makes the server answer as soon as it is back, which clears the message.
  #lost() {
    this.#seen = "";
    alertWith("connection", say("offline"));
  }

  // Change a part of the address, such as whose view this is.
  look(changes) {
    const query = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(changes)) value === null ? query.delete(name) : query.set(name, value);
    history.replaceState(null, "", `?${query}`);
    this.#waiting.abort();
  }

  // The server's answer, or null once what went wrong has been shown. Refusals are an answer.
  async ask(action, request = {}) {
    ignoreDoubleClick();
    return this.report(await this.post(action, request));
  }

  report(answer) {
    const problem = answer.word ? say(answer.word) : answer.error;
    if (!["offline", "gone"].includes(answer.word)) alertWith("answer", problem, { dismiss: true });
    return problem ? null : answer;
  }

  // The server's answer. If it failed, that has one of the page's `word`s for why, or an `error`'s text.
  async post(action, request) {
    const body = request instanceof Blob ? request : JSON.stringify(request);
    try {
      const response = await fetch(`${action}${location.search}`, { method: "POST", body });
      this.#wake();
      if (response.status !== 404) return await response.json().catch(() => ({ word: "bad_request" }));
      alertWith("connection", say("gone"));
      return { word: "gone" };
    } catch {
      this.#lost();
      this.#waiting.abort();
      return { word: "offline" };
    }
  }
}
