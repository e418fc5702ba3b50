// Orders as the buttons of a list. Many orders, or orders with several fields, are chosen one part at a time.
const FEW_ORDERS = 8;

// Each entry has a `label`, and either the `order` that it gives or the `index` and `value` of a part to choose.
function listEntries(orders) {
  const [index] = differingParts(orders), groups = new Map();
  for (const order of orders) {
    if (!groups.has(order.parts[index])) groups.set(order.parts[index], []);
    groups.get(order.parts[index]).push(order);
  }
  const short = index === 0 && orders.length <= FEW_ORDERS && [...groups.values()].every((some) => differingParts(some).length < 2);
  if (short || index === undefined) return orders.map(orderEntry);
  const labels = [...groups.values()].map(sharedWords);
  return [...groups].map(([value, some], place) => {
    const isClear = labels[place] !== "…" && labels.indexOf(labels[place]) === labels.lastIndexOf(labels[place]);
    return some.length === 1 ? orderEntry(some[0]) : { label: isClear ? labels[place] : `${value} …`, index, value };
  });
}

const orderEntry = (order) => ({ label: order.label, order });

// The indexes of the parts in which the orders are not all alike.
function differingParts(orders) {
  const first = orders[0]?.parts ?? [];
  return [...first.keys()].filter((index) => orders.some(({ parts }) => parts[index] !== first[index]));
}

// The words that all the labels begin and end with, such as "attack … with ram".
function sharedWords(orders) {
  const common = (lists) => {
    const end = lists[0].findIndex((word, index) => lists.some((words) => words[index] !== word));
    return end < 0 ? lists[0] : lists[0].slice(0, end);
  };
  const labels = orders.map(({ label }) => label.split(" ")), start = common(labels);
  const end = common(labels.map((words) => words.slice(start.length).reverse())).reverse();
  return [...start, "…", ...end].join(" ");
}
