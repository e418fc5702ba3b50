// Plays the skirmish against a bot, through `rulewright rpc`. Its types come from `rulewright schema`.
//
//     npm install && npm run build && npm start

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Methods, Order } from "./skirmish.js";

const ME = "animals";

const child = spawn("rulewright", ["rpc", "skirmish"], { stdio: ["pipe", "pipe", "inherit"] });
const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
let id = 0;

/** Responses come in the order of the requests, so the next line is this call's. */
async function call<M extends keyof Methods>(
  method: M,
  params: Methods[M]["params"],
): Promise<Methods[M]["result"]> {
  child.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params }) + "\n");
  const line = await lines.next();
  if (line.done) throw new Error("rulewright has stopped.");
  const response = JSON.parse(line.value);
  if (response.error) throw new Error(response.error.message);
  return response.result;
}

/** Attack an enemy if there is one in reach, and otherwise ask a bot. */
async function choose(actor: string, isEnemy: (unit: string) => boolean): Promise<Order[]> {
  const { orders } = await call("orders", { actor, limit: 1000 });
  const attack = orders.find(
    (order) => order.type === "attack" && typeof order.target === "string" && isEnemy(order.target),
  );
  return attack ? [attack] : call("bot", { side: ME, name: "greedy" });
}

await call("start", { seed: 1 });
for (;;) {
  const { step, view, actors, waiting } = await call("view", { side: ME });
  if (view.outcome) {
    console.log(`Winners: ${view.outcome.winners.join(", ")}`);
    break;
  }
  for (const side of waiting) {
    const orders =
      side === ME
        ? await choose(actors[0], (unit) => view.units[unit].side !== ME)
        : await call("bot", { side, name: "greedy" });
    const { refusals } = await call("submit", { side, orders, step });
    if (refusals.length) throw new Error(refusals[0].message);
  }
  await call("resolve", { step });
  for (const event of (await call("events", { side: ME, since: step })).events) {
    // Testing `type` tells the compiler which fields the event has.
    const life = event.type === "hit" ? ` [${"#".repeat(event.fields.hp)}]` : "";
    console.log(event.sentence + life);
  }
}
child.stdin.end();
