import { readAddress } from "../link/advice.mjs";
import { connection, currentAdvice, pair } from "../link/connection.mjs";
import { isHost } from "../link/host.mjs";
import { ruleErrors, sayDiagnostic, status } from "../link/status.mjs";
import { notify } from "../notices.mjs";
import { readJson } from "../settings.mjs";
import { el } from "../common/dom.mjs";
import { writeBook } from "./book.mjs";
import { chooseMacros } from "./macros.mjs";
import { openMapping } from "./mapping.mjs";
import { openOrphans } from "./orphans.mjs";
import { pressable, prompt } from "./panel.mjs";
import { STATUS_WORDS } from "./status-light.mjs";

const ADDRESS = "ws://127.0.0.1:30100";
const HOW_TO_PAIR =
  "Start the bridge on this computer, and type the code that it prints. Each browser is paired once.";

export async function openSetup() {
  if (!game.user.isGM)
    return notify("info", `Housebook: ${STATUS_WORDS[status().state]}. The GM's browser does the work.`);
  const address = el("input", { type: "text", required: true, value: readJson("pairing")?.url ?? ADDRESS });
  const code = el("input", { type: "text", required: true, autocomplete: "off", placeholder: "XXXX-XXXX" });
  await prompt({
    title: "Housebook",
    content: [
      drawStatus(),
      el(
        "div",
        { class: "hb-buttons hb-tools" },
        pressable("Create macros…", chooseMacros),
        pressable("Character sheets…", openMapping),
        pressable("Leftover values…", openOrphans),
        pressable("Put the rulebook in a journal", writeBook),
      ),
      el("div", { class: "hb-caption" }, "Pair this browser"),
      el(
        "div",
        { class: "hb-form" },
        el("p", { class: "hb-hint" }, HOW_TO_PAIR),
        el("label", { class: "hb-field" }, "Address", address),
        el("label", { class: "hb-field" }, "Pairing code", code),
      ),
    ],
    verb: "Pair",
    submit: () => pair(readAddress(address.value), code.value),
  });
}

function drawStatus() {
  const { state, packs } = status();
  const problem = connection()?.problem;
  const advice = el("p", { class: "hb-hint" });
  if (!isHost())
    advice.textContent = `Another tab of ${game.users.activeGM?.name} talks to the bridge for this one.`;
  else if (problem) currentAdvice().then((text) => (advice.textContent = `${problem.message} ${text}`));
  return el(
    "div",
    { class: "hb-heading" },
    el("b", {}, `Status: ${STATUS_WORDS[state]}`),
    packs.length > 0 && el("p", { class: "hb-hint" }, `Rules in play: ${packs.join(", ")}.`),
    advice,
    ruleErrors().map((diagnostic) => el("p", { class: "hb-problem" }, sayDiagnostic(diagnostic))),
  );
}
