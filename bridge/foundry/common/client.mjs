import { BridgeError } from "./error.mjs";

const PROTOCOL = 1;
const NOT_ADMITTED = 4001;
const TOO_LARGE = 1009;
const [FIRST_PAUSE, LONGEST_PAUSE] = [250, 5_000];
const [PATIENCE, LEAST_PATIENCE] = [20_000, 2_000];

/**
 * @typedef {object} ClientOptions
 * @property {string} url
 * @property {string} [token]
 * @property {string} [code] A pairing code, in place of a token.
 * @property {(client: BridgeClient) => void} [onChange] Called when `state` changes.
 * @property {(rules: Protocol.Rules) => void} [onRulesChanged]
 * @property {(token: string) => void} [onToken] Called with the token that a code earned.
 */

/** A connection to the bridge that comes back by itself, and sends unanswered calls again, unchanged. */
export class BridgeClient {
  /** @type {"connecting" | "connected" | "retrying" | "refused" | "closed"} */
  state = "connecting";
  /** @type {Protocol.Problem | null} Why it is not connected. */
  problem = null;
  /** @type {Protocol.Rules | null} The rules in play. */
  rules = null;

  /** @type {Map<number, {text: string, resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #unanswered = new Map();
  /** @type {Map<number, ((report: any) => void) | undefined>} */
  #watchers = new Map();
  /** @type {WebSocket | null} */
  #socket = null;
  #options;
  #lastId = 0;
  #pause = FIRST_PAUSE;
  #downSince = Date.now();

  /** @param {ClientOptions} options */
  constructor(options) {
    this.#options = { ...options };
    queueMicrotask(() => this.#open());
  }

  /**
   * @param {string} method
   * @param {Protocol.Values} [params]
   * @param {number} [patience] Milliseconds to wait. Time that the bridge has already been away counts.
   * @param {{signal?: AbortSignal, onProgress?: (report: any) => void}} [long] For work that can be cancelled.
   * @returns {Promise<any>}
   */
  async call(method, params = {}, patience = PATIENCE, { signal, onProgress } = {}) {
    if (this.#ended) throw this.#failure();
    const id = ++this.#lastId;
    const text = JSON.stringify({ jsonrpc: "2.0", id, method, params });
    const away = this.state === "connected" ? 0 : Date.now() - this.#downSince;
    const timer = setTimeout(
      () => this.#unanswered.get(id)?.reject(this.#failure()),
      Math.max(patience - away, LEAST_PATIENCE),
    );
    const cancel = () => {
      this.#unanswered.get(id)?.reject(new BridgeError({ code: "cancelled", message: "That was cancelled." }));
      if (this.state === "connected") this.call("cancel", { id }).catch(() => {});
    };
    signal?.addEventListener("abort", cancel);
    this.#watchers.set(id, onProgress);
    try {
      return await new Promise((resolve, reject) => {
        this.#unanswered.set(id, { text, resolve, reject });
        if (this.state === "connected") this.#socket?.send(text);
        else this.#open();
      });
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
      this.#watchers.delete(id);
      this.#unanswered.delete(id);
    }
  }

  close() {
    this.#end("closed", { code: "closed", message: "The connection to the bridge was closed." });
    this.#socket?.close();
  }

  get #ended() {
    return this.state === "refused" || this.state === "closed";
  }

  #open() {
    if (this.#socket || this.#ended) return;
    const { url, token, code } = this.#options;
    try {
      this.#socket = new WebSocket(url);
    } catch {
      return this.#end("refused", { code: "address", message: `This page may not connect to ${url}.` });
    }
    const params = { protocol: PROTOCOL, ...(token ? { token } : { code }) };
    this.#socket.onopen = () =>
      this.#socket?.send(JSON.stringify({ jsonrpc: "2.0", id: 0, method: "hello", params }));
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#lost(event);
  }

  /** @param {Protocol.Values} message */
  #receive({ id, method, params, result, error }) {
    if (id === 0 && result) return this.#admitted(result);
    if (method === "progress") return this.#watchers.get(params.id)?.(params.report);
    if (method === "rules_changed") {
      this.rules = params;
      return this.#options.onRulesChanged?.(params);
    }
    const call = this.#unanswered.get(id);
    if (error) call?.reject(new BridgeError(error.data));
    else call?.resolve(result);
  }

  /** @param {Protocol.Rules & {token?: string}} hello */
  #admitted({ token, digest, packs, diagnostics }) {
    if (token) {
      this.#options.token = token;
      this.#options.onToken?.(token);
    }
    this.rules = { digest, packs, diagnostics };
    this.#pause = FIRST_PAUSE;
    for (const { text } of this.#unanswered.values()) this.#socket?.send(text);
    this.#become("connected", null);
  }

  /** @param {CloseEvent} event */
  #lost({ code, reason }) {
    this.#socket = null;
    if (this.#ended) return;
    const [, word = "token", sentence = reason] = /^(\w+): (.*)/s.exec(reason) ?? [];
    // A tab that slept through its turn to say hello only needs another try.
    if (code === NOT_ADMITTED && word !== "hello")
      return this.#end("refused", { code: word, message: sentence });
    if (code === TOO_LARGE)
      this.#rejectAll({ code: "too-large", message: "The request is too large for the bridge." });
    if (this.state === "connected") this.#downSince = Date.now();
    setTimeout(() => this.#open(), this.#pause);
    this.#pause = Math.min(this.#pause * 2, LONGEST_PAUSE);
    this.#become("retrying", {
      code: "unreachable",
      message: `The bridge at ${this.#options.url} does not answer.`,
    });
  }

  /**
   * @param {"refused" | "closed"} state
   * @param {Protocol.Problem} problem
   */
  #end(state, problem) {
    this.#rejectAll(problem);
    this.#become(state, problem);
  }

  /** @param {Protocol.Problem} problem */
  #rejectAll(problem) {
    for (const call of this.#unanswered.values()) call.reject(new BridgeError(problem));
  }

  /**
   * @param {BridgeClient["state"]} state
   * @param {Protocol.Problem | null} problem
   */
  #become(state, problem) {
    if (state === this.state) return;
    this.state = state;
    this.problem = problem;
    this.#options.onChange?.(this);
  }

  #failure() {
    return new BridgeError(
      this.problem ?? { code: "unreachable", message: "The bridge did not answer in time." },
    );
  }
}
