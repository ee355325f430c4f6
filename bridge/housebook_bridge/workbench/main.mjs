/** Pairing, and keeping the page in step with the connection and the rules. */

import { BridgeClient } from "/common/client.mjs";
import { el } from "/common/dom.mjs";
import { Bench } from "./bench.mjs";
import { control, part, recall, remember } from "./page.mjs";

const STATUS = {
  connecting: "Connecting…",
  connected: "Connected",
  retrying: "The bridge is not running. Waiting for it…",
  refused: "Not paired",
  closed: "Not connected",
};

/** @type {BridgeClient} */
let client;
const bench = new Bench((method, params) => client.call(method, params, method === "odds" ? 120_000 : undefined));

/** @param {{token: string} | {code: string}} credential */
function connect(credential) {
  client?.close();
  client = new BridgeClient({
    url: location.origin.replace("http", "ws"),
    ...credential,
    onToken: (token) => remember("token", token),
    onRulesChanged: showRules,
    onChange: ({ state, problem, rules }) => {
      showState(state, state === "refused" ? problem?.message : "");
      if (state === "connected" && rules) showRules(rules);
    },
  });
}

/** @param {keyof typeof STATUS} state */
function showState(state, refusal = "") {
  part("#status").textContent = STATUS[state];
  part("#status").dataset.state = state;
  part("#refusal").textContent = refusal;
  if (state === "connected" || state === "refused") {
    part("#pairing").hidden = state === "connected";
    part("main").hidden = state === "refused";
  }
  if (state === "refused") part("#code").focus();
}

/** @param {Protocol.Rules} rules */
function showRules({ digest, packs, diagnostics }) {
  part("#packs").replaceChildren(...packs.map((name) => el("span", {}, name)));
  part("#diagnostics").replaceChildren(...(diagnostics.length ? [diagnosticList(diagnostics)] : []));
  bench.useRules(digest);
}

/** @param {Protocol.Diagnostic[]} diagnostics */
function diagnosticList(diagnostics) {
  const broken = diagnostics.some(({ severity }) => severity === "error");
  const items = diagnostics.map(({ file, line, column, message, help }) =>
    el("li", {}, el("code", {}, `${file}:${line}:${column}`), el("p", {}, withCode(`${message} ${help ?? ""}`))),
  );
  return el(
    "section",
    { class: `panel ${broken ? "broken" : "doubtful"}` },
    el("h2", {}, broken ? "That save has mistakes. The last good rules stay in play" : "Warnings"),
    el("ul", {}, items),
  );
}

/** @param {string} text Names from the rules stand between backticks. */
function withCode(text) {
  return text.split("`").map((piece, place) => (place % 2 ? el("code", {}, piece) : piece));
}

part("#pairing").addEventListener("submit", (event) => {
  event.preventDefault();
  connect({ code: control("#code").value });
});

const token = recall("token");
if (token) connect({ token });
else showState("refused");
