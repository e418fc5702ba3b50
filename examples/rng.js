// Rulewright's seeded dice in JavaScript, from the specification in docs/rng.md.
//
//     node examples/rng.js              checks every test vector in docs/rng-vectors.json
//     node examples/rng.js SEED STREAM  prints a stream's first ten rolls of a d6
"use strict";
const { createHash } = require("node:crypto");

function counted(text) {
  const bytes = Buffer.from(text, "utf8");
  const length = Buffer.alloc(4);
  length.writeUInt32BE(bytes.length);
  return Buffer.concat([length, bytes]);
}

const gcd = (a, b) => (b === 0 ? a : gcd(b, a % b));

class Stream {
  // `position` is the count of words used so far: a dump has it under "rng".
  constructor(seed, name, position = 0) {
    this.prefix = Buffer.concat([counted(String(seed)), counted(name)]);
    this.position = position;
  }

  word() {
    const counter = Buffer.alloc(8);
    counter.writeBigUInt64BE(BigInt(Math.floor(this.position / 8)));
    const block = createHash("sha256").update(this.prefix).update(counter).digest();
    return block.readUInt32BE((this.position++ % 8) * 4);
  }

  // Takes a Number or a BigInt, and returns the same kind.
  below(count) {
    const n = BigInt(count);
    if (n < 1n) throw new RangeError("There is nothing to draw from.");
    for (;;) {
      let value = 0n;
      let span = 1n;
      for (; span < n; span <<= 32n) value = (value << 32n) | BigInt(this.word());
      if (value < span - (span % n)) return typeof count === "bigint" ? value % n : Number(value % n);
    }
  }

  between(low, high) {
    return low + this.below(high - low + 1);
  }

  roll(sides = 6) {
    return this.between(1, sides);
  }

  chance(ways, outOf) {
    if (ways <= 0 || ways >= outOf) return ways > 0;
    const common = gcd(ways, outOf);
    return this.below(outOf / common) < ways / common;
  }

  choice(options) {
    return options[this.below(options.length)];
  }

  shuffled(items) {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [result[last], result[other]] = [result[other], result[last]];
    }
    return result;
  }
}

function check(vectors) {
  for (const { seed, stream, start, draw, args, results, end } of vectors) {
    const dice = new Stream(seed, stream, start);
    // A number too large for JSON is written as text.
    const given = args.map((arg) => (typeof arg === "string" ? BigInt(arg) : arg));
    const drawn = results.map(() => dice[draw](...given)).map((x) => (typeof x === "bigint" ? String(x) : x));
    require("node:assert").deepStrictEqual({ results: drawn, end: dice.position }, { results, end });
  }
  return vectors.length;
}

module.exports = { Stream, check };

if (require.main === module) {
  const [seed, name = ""] = process.argv.slice(2);
  if (seed === undefined) {
    console.log(`All ${check(require("../docs/rng-vectors.json"))} test vectors agree.`);
  } else {
    const dice = new Stream(seed, name);
    console.log(Array.from({ length: 10 }, () => dice.roll()).join(" "));
  }
}
