// Any client asks, and the host answers. A call is sent again until it is answered, so it outlives a host's reload.

import { mistake } from "../notices.mjs";
import { BridgeError, explain } from "../common/error.mjs";
import { ensureHost, isHost } from "./host.mjs";
import { listen, send, sendHere, sendToHost, TAB } from "./socket.mjs";

/**
 * A service may answer early. The call is still repeated until its work is done.
 * @typedef {(params: any, sender: User, answerEarly: (result: unknown) => void) => unknown} Service
 */
/** @typedef {{result?: unknown, problem?: Protocol.Problem}} Answer */

const REPEAT_EVERY = 3_000;
const MOST_UNHEARD = 4;
const KEEP_ANSWERS = 60_000;
const NO_GM = "No GM is logged in. Housebook works through the GM's browser.";
const SILENT_GM = "The GM's browser does not answer. Ask the GM to reload Foundry.";

/** @type {Map<string, {unheard: number, post: () => void, settle: (answer: Answer) => void, end: () => void}>} */
const asked = new Map();
/** @type {Map<string, Promise<Answer>>} */
const answers = new Map();
/** @type {PromiseWithResolvers<void>} Chat cards are drawn before the socket is open. */
const started = Promise.withResolvers();

/**
 * @param {string} service
 * @param {unknown} [params]
 * @returns {Promise<any>}
 */
export async function ask(service, params = {}) {
  await started.promise;
  if (!game.users.activeGM) throw mistake(NO_GM);
  const id = foundry.utils.randomID();
  const { promise, resolve, reject } = /** @type {PromiseWithResolvers<Answer>} */ (Promise.withResolvers());
  const end = () => {
    clearInterval(timer);
    asked.delete(id);
  };
  const post = () => (isHost() ? sendHere : sendToHost)("call", { id, service, params });
  const call = { unheard: 0, post, settle: resolve, end };
  // From here on a missing GM may only be reloading, so the call waits.
  const attempt = () => {
    if (call.unheard++ < MOST_UNHEARD) return post();
    end();
    reject(mistake(game.users.activeGM ? SILENT_GM : NO_GM));
  };
  asked.set(id, call);
  const timer = setInterval(attempt, REPEAT_EVERY);
  attempt();
  const { result, problem } = await promise;
  if (problem) throw new BridgeError(problem);
  return result;
}

/** A new host need not wait for the next round of repeats. */
export const repeatCalls = () => asked.forEach(({ post }) => post());

/** @param {Record<string, Service>} services */
export function startRelay(services) {
  listen("call", async ({ id, service, params }, sender, tab) => {
    if (!Object.hasOwn(services, service) || !(await ensureHost())) return;
    /** @type {typeof sendHere} */
    const reply = tab === TAB ? sendHere : (kind, body) => send(kind, body, [sender.id]);
    reply("heard", id);
    const early = (/** @type {unknown} */ result) => reply("answer", { id, result, early: true });
    const answer = await once(`${sender.id} ${id}`, () => services[service](params, sender, early));
    reply("answer", { id, ...answer });
  });
  listen("heard", (id, sender) => {
    const call = asked.get(id);
    if (call && sender.isGM) call.unheard = 0;
  });
  listen("answer", (answer, sender) => {
    const call = sender.isGM ? asked.get(answer.id) : undefined;
    call?.settle(answer);
    if (!answer.early) call?.end();
  });
  started.resolve();
}

/**
 * @param {string} id
 * @param {() => unknown} work
 */
function once(id, work) {
  const answer =
    answers.get(id) ?? answerOf(work).finally(() => setTimeout(() => answers.delete(id), KEEP_ANSWERS));
  answers.set(id, answer);
  return answer;
}

/**
 * @param {() => unknown} work
 * @returns {Promise<Answer>}
 */
async function answerOf(work) {
  try {
    return { result: await work() };
  } catch (error) {
    if (error instanceof BridgeError) return { problem: error.problem };
    console.error("Housebook:", error);
    return {
      problem: { code: "internal", message: `Housebook failed in the GM's browser: ${explain(error)}` },
    };
  }
}
