// An order is noted until it is answered. A host that reloads while a target is being asked would otherwise lose
// its own, and the GM would have to roll again.

import { reporting } from "../notices.mjs";
import { ask } from "./relay.mjs";

const prefix = () => `housebook.order.${game.user.id}.`;

/**
 * @param {Table.Order} order
 * @returns {Promise<string | null>} The id of the card's chat message.
 */
export function sendOrder(order) {
  sessionStorage.setItem(prefix() + order.id, JSON.stringify(order));
  return ask("act", order).finally(() => sessionStorage.removeItem(prefix() + order.id));
}

/** The host knows an order by its id, so one that was finished meanwhile is not taken twice. */
export function resendOrders() {
  for (const [name, text] of Object.entries(sessionStorage)) {
    if (name.startsWith(prefix())) reporting(sendOrder)(JSON.parse(text));
  }
}
