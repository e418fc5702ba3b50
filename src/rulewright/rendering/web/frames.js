// The frames of a match. In the data a word is an index into `texts`:
//   shapes: [layer, body, x, y], where the body is SVG in which every name has been escaped
//   frames: [step, the shapes that appear or vanish, lines, heading, caption, outcome, question, warning, ...notes]
//   a line: [sentence, rule, side, result, cell, [units], [the names and values of its working]]
//   legend: [name, SVG]; sides: [id, SVG, name]; rules: sentences by id
class Frames {
  #showing = new Set();
  #at = -1;

  // Large data comes as a string: compressed, and in base 64.
  static async open(data) {
    if (typeof data !== "string") return new Frames(data);
    const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Frames(await new Response(stream).json());
  }

  constructor(data) {
    this.data = data;
  }

  get last() {
    return this.data.frames.length - 1;
  }

  frame(index) {
    const word = (number) => this.data.texts[number];
    const [step, , lines, ...words] = this.data.frames[index];
    const [heading, caption, outcome, question, warning, ...notes] = words.map(word);
    const events = lines.map((line) => {
      const [sentence, rule, side, result, cell] = line.slice(0, 5).map(word);
      return { sentence, rule, side, result, cell, units: line[5].map(word), working: line[6].map(word) };
    });
    return { step, events, heading, caption, outcome, question, warning, notes };
  }

  // How many milliseconds a frame needs to be read.
  pause(index) {
    return Math.min(2600, 550 + 130 * this.data.frames[index][2].length);
  }

  // From the bottom up. A frame's list turns shapes on and off, so applying it again goes back.
  shapes(index) {
    const { frames, shapes, texts } = this.data, showing = this.#showing;
    const toggle = (frame) => frames[frame][1].forEach((id) => showing.delete(id) || showing.add(id));
    while (this.#at < index) toggle(++this.#at);
    while (this.#at > index) toggle(this.#at--);
    const ids = [...showing].sort((a, b) => shapes[a][0] - shapes[b][0] || a - b);
    return ids.map((id) => ({ id, body: texts[shapes[id][1]], x: shapes[id][2], y: shapes[id][3] }));
  }
}
