// The page's line to the server. It keeps nothing that a reload would lose: the server has the game.
class Connection {
  #seen = "";
  #extent = "";
  #waiting = new AbortController();
  #wake = () => {};
  #hear;

  constructor(hear) {
    this.#hear = hear;
  }

  // Each request is held by the server until there is news. What to see is in the page's own address.
  async listen() {
    for (;;) {
      const { signal } = (this.#waiting = new AbortController()), query = new URLSearchParams(location.search);
      query.set("seen", this.#seen);
      query.set("extent", this.#extent);
      let news = null;
      try {
        const response = await fetch(`news?${query}`, { signal });
        if (response.status === 404) return alertWith("line", say("gone"));
        if (response.status === 200) news = await response.json();
        alertWith("line", "");
      } catch {
        if (!signal.aborted) alertWith("line", say("offline"));
      }
      if (news) {
        this.#seen = news.digest;
        if (news.reel) this.#extent = news.extent;
        this.#hear(news);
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
