// A Foundry script macro that needs no module. It resolves one attack on the targeted token and whispers
// the card to you. It changes no actor.

const BRIDGE = "ws://127.0.0.1:30100";

/**
 * Edit these. The one used is that of the topmost pack in play that is named here.
 * `sheet` says where on the target's actor each of its fields is found.
 * @type {Record<string, {inputs: Protocol.Values, sheet: Record<string, string>}>}
 */
const ATTACKS = {
  "rifts-sdc": {
    inputs: { weapon: "Colt .45", ammo: "ramjet", target: { armor: "Light Dead Boy" } },
    sheet: { hp: "system.health.hp.value", sdc: "system.health.sdc.value" },
  },
  riftshui: {
    inputs: { weapon: "Uzi", attacker: { skill: 14 } },
    sheet: {
      skill: "system.attributes.skill.value",
      toughness: "system.attributes.toughness.value",
      wounds: "system.attributes.wounds.value",
    },
  },
};

// Players can read a macro's text and the world's settings, but not this browser's storage.
const KEPT_TOKEN = `housebook.macro.token ${BRIDGE}`;
const NOT_ADMITTED = 4001;

/**
 * A bracket is set apart, or Foundry would turn a name such as [[/r 1d6]] into a link.
 * @param {unknown} value
 */
const text = (value) => foundry.utils.escapeHTML(String(value ?? "none")).replaceAll("[", "<span>[</span>");

/**
 * @param {WebSocket} socket
 * @param {string} method
 * @param {Protocol.Values} params
 * @returns {Promise<any>}
 */
function call(socket, method, params) {
  const send = () => socket.send(JSON.stringify({ jsonrpc: "2.0", id: method, method, params }));
  return new Promise((resolve, reject) => {
    socket.onmessage = (event) => {
      const { id, result, error } = JSON.parse(event.data);
      if (id !== method) return;
      if (error) reject(new Error(`${error.message} ${error.data.suggestion ?? ""}`));
      else resolve(result);
    };
    socket.onclose = ({ code, reason }) => {
      if (code === NOT_ADMITTED && reason.startsWith("token")) localStorage.removeItem(KEPT_TOKEN);
      const unreachable = `No bridge answers at ${BRIDGE}. Is "housebook serve" running on this computer?`;
      reject(new Error(reason.replace(/^\w+: /, "") || unreachable));
    };
    setTimeout(() => reject(new Error("The bridge did not answer in time.")), 20_000);
    if (socket.readyState === WebSocket.OPEN) send();
    else socket.onopen = send;
  });
}

/** The kept token, or else a pairing code. Null if the dialog is dismissed. */
async function credential() {
  const token = localStorage.getItem(KEPT_TOKEN);
  if (token) return { token };
  const content = '<label>The pairing code in the bridge\'s window <input name="code" autofocus></label>';
  const dialog = { window: { title: "Pair with Housebook" }, content, rejectClose: false };
  return /** @type {{code: string} | null} */ (await foundry.applications.api.DialogV2.input(dialog));
}

/**
 * @param {string[]} packs
 * @param {foundry.canvas.placeables.Token} victim
 */
function inputsFor(packs, victim) {
  const attack = ATTACKS[packs.findLast((name) => name in ATTACKS) ?? ""];
  if (!attack) throw new Error(`This macro's ATTACKS has nothing for ${packs.at(-1)}.`);
  const target = { ...attack.inputs.target, name: victim.name };
  for (const [field, path] of Object.entries(attack.sheet)) {
    target[field] = foundry.utils.getProperty(victim.actor ?? {}, path);
    if (target[field] == null) throw new Error(`${victim.name} has no ${path}. Edit "sheet" in this macro.`);
  }
  return { ...attack.inputs, target };
}

/**
 * Asks you for the attacker's choices, such as whether to spend luck on a miss. The seed keeps the dice as you saw them.
 * @param {WebSocket} socket
 * @param {Protocol.Request} request
 * @param {string[]} asked The inputs that are settled.
 * @returns {Promise<Protocol.Request>}
 */
async function withAnswers(socket, request, asked) {
  const { seed, questions } = await call(socket, "questions", { ...request, asked });
  if (!questions.length) return { ...request, seed };
  const { input, description, choices, facts, default: usual } = /** @type {Protocol.Question} */ (questions[0]);
  const seen = Object.entries(facts).map(([name, value]) => `${name}: ${value}. `);
  const options = choices?.map((each) => `<option${each === usual ? " selected" : ""}>${text(each)}</option>`);
  const box = options ? `<select name="answer">${options.join("")}</select>` : '<input name="answer" autofocus>';
  const content = `<label>${text(seen.join("") + (description || input))} ${box}</label>`;
  const dialog = { window: { title: "Your choice" }, content, rejectClose: false };
  const given = /** @type {{answer: string} | null} */ (await foundry.applications.api.DialogV2.input(dialog));
  const inputs = { ...request.inputs, [input]: given?.answer || usual };
  return withAnswers(socket, { ...request, seed, inputs }, [...asked, input]);
}

/**
 * @param {Protocol.Outcome} record
 * @param {string[]} results
 */
function card({ inputs, facts, messages, follow_ups, changes, rolls, trace }, results) {
  const list = (/** @type {string[]} */ lines) => `<ul>${lines.map((line) => `<li>${text(line)}</li>`).join("")}</ul>`;
  const happened = [
    ...results.map((name) => `${name}: ${facts[name]}`),
    ...changes.map(({ path, before, after }) => `${path}: ${before} → ${after}`),
    ...messages.map((message) => message.text),
    ...follow_ups.map(({ label }) => `Next: ${label}`),
  ];
  const why = [
    ...rolls.map(({ name, dice, total }) => `${name} (${dice}): ${total}`),
    ...trace.filter((step) => step.fact).map((step) => `${step.fact}, ${step.effect} ${step.value}: ${step.text || step.rule}`),
  ];
  return `<h4>${text(inputs.target.name)}</h4>${list(happened)}<details><summary>Why</summary>${list(why)}</details>`;
}

async function attack() {
  const [victim, ...others] = game.user?.targets ?? [];
  if (!victim || others.length) throw new Error("Target one token first.");
  const proof = await credential();
  if (!proof) return;
  const socket = new WebSocket(BRIDGE);
  try {
    const hello = await call(socket, "hello", { protocol: 1, ...proof });
    if (hello.token) localStorage.setItem(KEPT_TOKEN, hello.token);
    /** @type {Protocol.Description} */
    const { actions } = await call(socket, "describe", {});
    const { inputs = [], results = [] } = actions.find(({ name }) => name === "attack") ?? {};
    // The target is not asked, so its choices take their defaults.
    const settled = inputs.filter(({ marks }) => marks.includes("target_choice")).map(({ name }) => name);
    const request = await withAnswers(socket, { action: "attack", inputs: inputsFor(hello.packs, victim) }, settled);
    const record = await call(socket, "resolve", { ...request, key: foundry.utils.randomID() });
    const content = card(record, results);
    await foundry.documents.ChatMessage.create({ content, whisper: [game.user?.id ?? ""] });
  } finally {
    socket.close();
  }
}

await attack().catch((error) => ui.notifications?.error(text(error.message)));
