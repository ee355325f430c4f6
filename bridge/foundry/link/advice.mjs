// A browser tells a script nothing about why a socket failed, so the cause is worked out from the addresses.

import { mistake } from "../notices.mjs";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const HOME_NETWORK =
  /^(10(\.\d+){3}|192\.168(\.\d+){2}|172\.(1[6-9]|2\d|3[01])(\.\d+){2}|[^.]+|.+\.(local|lan))$/;
const PROBE_TIME = 1_500;

const PAIR = "Click Housebook under the list of players, and pair with the code that the bridge prints.";
const START =
  "Start the bridge with the launcher in your pack's folder, or with `housebook serve`, and leave its window open.";

/** @type {Record<string, string>} By the word with which the bridge refused. */
const REFUSALS = {
  unpaired: PAIR,
  token: PAIR,
  code: "Press Enter in the bridge's window for a fresh code.",
  protocol: "Install the module that came with this bridge: `housebook foundry install`.",
};

/**
 * Accepts an address as people copy it: without `ws://`, or as the workbench's `http://`.
 * @param {string} typed
 */
export function readAddress(typed) {
  const text = typed.trim().replace(/^http/i, "ws");
  try {
    const { protocol, host } = new URL(/^wss?:\/\//i.test(text) ? text : `ws://${text}`);
    return `${protocol}//${host}`;
  } catch {
    throw mistake(`"${typed}" is not an address. The bridge prints its own, such as ws://127.0.0.1:30100.`);
  }
}

/**
 * @param {Protocol.Problem} problem
 * @param {string} url
 */
export async function adviceFor({ code }, url) {
  if (code !== "unreachable" && code !== "address") return REFUSALS[code] ?? "";
  const situation = { page: new URL(location.href), bridge: new URL(url), browser: navigator.userAgent };
  return diagnose({ ...situation, running: code === "unreachable" && (await answersHttp(url)) });
}

/** @param {{page: URL, bridge: URL, browser: string, running: boolean}} situation */
export function diagnose({ page, bridge, browser, running }) {
  const secure = page.protocol === "https:";
  const hosted = !LOOPBACK.test(page.hostname) && !HOME_NETWORK.test(page.hostname);
  if (!LOOPBACK.test(bridge.hostname)) {
    const local =
      "If the bridge runs on this computer, its address starts with ws://127.0.0.1, wherever Foundry is hosted.";
    if (secure && bridge.protocol === "ws:")
      return `${local} On another computer it needs TLS and a wss:// address.`;
    return `${local} On another computer, check that it is running and that the firewall lets its port through.`;
  }
  if (bridge.protocol === "wss:")
    return "Use ws://, not wss://, for a bridge on this computer, even if Foundry is on https.";
  if (hosted && !secure) {
    return `${START} If it is running: browsers keep a plain http site on the internet from reaching this computer. Open Foundry over https.`;
  }
  if (secure && /Safari/.test(browser) && !/Chrom/.test(browser)) {
    return "Safari keeps an https page from reaching this computer. Use Chrome, Edge or Firefox as the GM.";
  }
  const allow =
    "allow this site to reach your device (local network access) in the browser's site settings; in Brave, lower Shields.";
  if (running)
    return `The bridge is running, but the browser blocks it. Turn off blocking extensions, and ${allow}`;
  return hosted ? `${START} If it is running, ${allow}` : START;
}

/**
 * Also brings up the browser's permission prompt, which a socket alone may not.
 * @param {string} url
 */
async function answersHttp(url) {
  const health = fetch(`${url.replace(/^ws/, "http")}/health`).then(
    (response) => response.ok,
    () => false,
  );
  // Not aborted, so that the prompt stays up for as long as the GM needs.
  return Promise.race([health, new Promise((resolve) => setTimeout(resolve, PROBE_TIME, false))]);
}
