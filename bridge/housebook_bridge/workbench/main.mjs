/** Pairing, and keeping the page in step with the connection and the rules. */

import { BridgeClient } from "/common/client.mjs";
import { el } from "/common/dom.mjs";
import { explain } from "/common/error.mjs";
import { Bench } from "./bench.mjs";
import { Writer } from "./change-this.mjs";
import { Desk } from "./desk.mjs";
import { showDiagnostics } from "./diagnostics.mjs";
import { DraftBar } from "./draft-bar.mjs";
import { addDrawers } from "./drawers.mjs";
import { Editor } from "./editor.mjs";
import { FightView } from "./fight.mjs";
import { followImpact } from "./impact.mjs";
import { ListImport } from "./import.mjs";
import { control, part } from "./page.mjs";
import { offerViews } from "./views.mjs";
import { Start } from "./start.mjs";

const TOKEN = "housebook.token";
const STATUS = {
  connecting: "Connecting…",
  connected: "Connected",
  retrying: "The bridge is not running",
  refused: "Not paired",
  closed: "Not connected",
};

const desk = new Desk();
const editor = new Editor(desk);
new DraftBar(desk, editor);
addDrawers(desk, editor);
new Bench(desk);
followImpact(desk);
new FightView(desk);
offerViews(desk);
new ListImport(desk);
new Writer(desk, editor);
const start = new Start(desk);

/**
 * @param {{token: string} | {code: string}} credential
 * @param {string | null} [spare] A token to try if that is refused.
 */
function connect(credential, spare) {
  desk.client?.close();
  desk.client = new BridgeClient({
    url: location.origin.replace("http", "ws"),
    ...credential,
    onToken: (token) => localStorage.setItem(TOKEN, JSON.stringify(token)),
    onRulesChanged: showRules,
    onChange: ({ state, problem, rules }) => {
      if (state === "refused" && spare) return connect({ token: spare });
      showState(state, state === "refused" ? problem?.message : "");
      if (state === "connected" && rules) showRules(rules);
      else desk.setOnline(false);
    },
  });
}

/** @param {keyof typeof STATUS} state */
function showState(state, refusal = "") {
  part("#status").textContent = STATUS[state];
  document.body.dataset.state = state;
  part("#refusal").textContent = refusal;
  if (state === "connected" || state === "refused") {
    part("#pairing").hidden = state === "connected";
    part("main").hidden = state === "refused";
  }
  if (state === "refused") part("#code").focus();
}

/** @param {Protocol.Rules} rules */
async function showRules({ packs, diagnostics, news = [] }) {
  part("#packs").replaceChildren(...packs.map((name) => el("span", {}, name)));
  showDiagnostics(diagnostics, news);
  start.follow(packs.length > 0);
  if (!packs.length) return desk.setOnline(false);
  const failure = await desk.readRules().then(() => null, explain);
  const isConnected = desk.client?.state === "connected";
  // The next save or connection tries again.
  if (failure && isConnected) showDiagnostics(diagnostics, [{ message: failure }]);
  desk.setOnline(isConnected && Boolean(desk.schema));
}

part("#pairing").addEventListener("submit", (event) => {
  event.preventDefault();
  connect({ code: control("#code").value });
});

const token = JSON.parse(localStorage.getItem(TOKEN) ?? "null");
// `housebook start` hands over a pairing code, which is good only once.
const code = new URLSearchParams(location.hash.slice(1)).get("code");
if (code) history.replaceState(null, "", location.pathname);
if (code) connect({ code }, token);
else if (token) connect({ token });
else showState("refused");
