import { SlotForm } from "../common/form.mjs";

/**
 * A form that hides what the rules say does not apply, as it is filled in.
 * @param {Omit<import("../common/form.mjs").FormOptions, "onChange">} options
 * @param {(entered: Protocol.Values) => Promise<string[]>} hiddenFor
 */
export function liveForm(options, hiddenFor) {
  let latest = 0;
  async function refresh() {
    const turn = ++latest;
    const hidden = await hiddenFor(form.entered);
    if (turn === latest) form.hide(hidden);
  }
  // Whatever fails here is reported when the form is sent.
  const form = new SlotForm({ ...options, onChange: () => void refresh().catch(() => {}) });
  return { form, refresh };
}
