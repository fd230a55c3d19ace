// A page with fields and a Save button, whose app keeps its own state.

import { act, button, operate, verdict } from './driving.mjs';
import { html, SCRIPT_TAG } from './pages.mjs';

/** `script` defines `state()`. Each press of Save adds what that gives to the global `saved`. */
export const formPage = (body, script) =>
  html(`${SCRIPT_TAG}${body}<p><button id="save">Save</button></p><output id="out"></output><script>
    const saved = [];
    save.onclick = () => { out.value = saved.push(state()); };
    ${script}</script>`);

/** Declares `save` with these selectors as its fields, and for each a `'type'` action of the same name. */
export function operateForm(page, selectors, more = {}) {
  const fields = Object.fromEntries(Object.entries(selectors).map(([key, selector]) => [key, { selector }]));
  const save = { does: 'Save', binding: button('Save', { fields }), verifyPage: { target: { selector: '#out' }, changed: true } };
  const typing = Object.entries(fields).map(([key, locator]) => [
    key,
    { does: 'Type', binding: { kind: 'element', locator, actuation: 'type' }, ...more[key] },
  ]);
  return operate(page, { pages: { home: { actions: { save, ...Object.fromEntries(typing) } } } }, { verifyWithinMs: 1000 });
}

/** Returns what the app saved, or else the refusal's reason and messages. */
export async function save(page, input) {
  const result = await act(page, 'save', input);
  const [saved] = await page.evaluate('saved.splice(0).concat(out.value = [])');
  return saved ?? [verdict(result), ...(result.messages ?? [])].join(' ');
}
