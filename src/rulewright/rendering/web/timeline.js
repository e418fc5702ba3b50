// The slider, buttons and keys that move through frames. It calls show(index), and playing(on) at each change.
class Timeline {
  static SPEEDS = [1, 2, 4, 0.5];
  at = 0;
  #last = 0;
  #speed = 0;
  #timer = null;
  #page;

  // pause(index) is how many milliseconds a frame needs to be read.
  constructor({ show, playing, pause }) {
    this.#page = { show, playing, pause };
    const by = (frames) => () => this.go(this.at + frames);
    const first = by(-Infinity), back = by(-1), next = by(1), last = by(Infinity);
    const play = () => {
      if (!this.#timer && this.at === this.#last) this.#move(0);
      this.#play(!this.#timer);
    };
    const speed = () => {
      this.#speed = (this.#speed + 1) % Timeline.SPEEDS.length;
      byId("speed").textContent = `${Timeline.SPEEDS[this.#speed]}×`;
    };
    for (const [id, action] of Object.entries({ first, back, next, last, play, speed })) onPress(id, action);
    onKeys({
      Home: first, ArrowLeft: back, ArrowRight: next, End: last, PageUp: by(-10), PageDown: by(10), " ": play, s: speed,
    });
    byId("slider").addEventListener("input", ({ target }) => this.go(Number(target.value)));
  }

  set last(index) {
    byId("slider").max = this.#last = index;
    this.#label();
  }

  go(index) {
    this.#move(index);
    this.#play(false);
  }

  // Run on from the present frame.
  run() {
    this.#play(true);
  }

  #move(index) {
    this.at = Math.max(0, Math.min(this.#last, index));
    this.#label();
    this.#page.show(this.at);
  }

  #label() {
    const at = this.at;
    byId("slider").value = at;
    byId("count").textContent = `${at} / ${this.#last}`;
    for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", at === 0);
    for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", at === this.#last);
  }

  #play(on) {
    clearTimeout(this.#timer);
    const onward = () => (this.#move(this.at + 1), this.#play(true));
    const wait = this.#page.pause(this.at) / Timeline.SPEEDS[this.#speed];
    this.#timer = on && this.at < this.#last ? setTimeout(onward, wait) : null;
    byId("play").textContent = say(this.#timer ? "pause" : "play");
    this.#page.playing(Boolean(this.#timer));
  }
}
