// Short ways to write the parts that the apps' maps repeat.

export const button = (name) => ({ role: 'button', name });
export const link = (name) => ({ role: 'link', name });
export const named = (name) => ({ selector: `[name="${name}"]` });
export const click = (locator) => ({ kind: 'element', locator, actuation: 'click' });

/** The `input` and `binding` of an action that fills in text fields and presses a button. */
export function form(fields, submit) {
  const properties = Object.fromEntries(Object.keys(fields).map((key) => [key, { type: 'string' }]));
  return { input: { type: 'object', properties }, binding: { ...click(submit), fields } };
}
