// Sets a map up on an open page with the sensor, the driver and the cards, and talks to it as a model would.

/** A binding to the button with this name. */
export const button = (name, rest) => ({ kind: 'element', locator: { role: 'button', name }, actuation: 'click', ...rest });

/** Locators by selector, for a binding's `fields`. Each key is also its field's id. */
export const byId = (...keys) => Object.fromEntries(keys.map((key) => [key, { selector: `#${key}` }]));

/** Gives the page the globals `session` and `port`. The driver waits briefly, since most refusals come when its time is up. */
export function operate(page, map, { session = {}, verifyWithinMs = 400 } = {}) {
  return page.evaluate(
    async ([map, options, verifyWithinMs]) => {
      await Footfall.ready;
      const graph = Footfall.buildNavigationGraph('app', map);
      globalThis.session = graph.createSession({ requireHumanApproval: true, onWarn() {}, ...options });
      const onReport = (report) => report.kind === 'sensor-error' && reportError(report.error);
      globalThis.watch = Footfall.watchPage(session, { root: document, watchLocation: 'routes', verifyWithinMs, onReport });
      Footfall.drivePage(session, { root: document });
      globalThis.cards = Footfall.showApprovals(session);
      globalThis.port = Footfall.serveToAgent(session);
      await Footfall.catchUp?.(session);
    },
    [map, session, verifyWithinMs],
  );
}

/** Calls a tool by the end of its name. */
export const call = (page, tool, args) =>
  page.evaluate(
    ([tool, args]) => {
      const { name } = port.tools().find(({ name }) => name.endsWith(`.${tool}`));
      return Footfall.callTool ? Footfall.callTool(session, name, args) : port.call(name, args);
    },
    [tool, args],
  );

/** Does an action through the port. Returns what `did_it_work` says once it has settled, or else the refusal. */
export async function act(page, action, input, rest) {
  const result = await call(page, 'do_action', { action, input, ...rest });
  if (!result.transitionId) return result;
  await page.evaluate((id) => port.whenSettled(id).then(() => {}), result.transitionId);
  return call(page, 'did_it_work', { transitionId: result.transitionId });
}

/** A result in a word. */
export const verdict = ({ errorReason, reason, judgment, verifyHeld, effectStatus }) =>
  errorReason ?? reason ?? judgment ?? (verifyHeld === true ? 'verified' : effectStatus);

/** Waits for the fires since the last call to settle, and describes each. */
export const newRows = (page) =>
  page.evaluate(async () => {
    await Footfall.catchUp?.(session);
    const fires = session.transitions().filter(({ cause }) => cause.kind === 'fired');
    const fresh = fires.slice(globalThis.described ?? 0);
    globalThis.described = fires.length;
    const describe = async ({ id, cause, instance, payload }) => {
      const { effectStatus, verifyHeld, error } = await session.settlementOf(id);
      const outcome = error?.reason ?? (verifyHeld === true ? 'verified' : effectStatus);
      return [cause.principal, cause.affordanceId.split('.').pop(), instance && `[${instance}]`, JSON.stringify(payload), outcome];
    };
    return Promise.all(fresh.map(async (fire) => (await describe(fire)).filter(Boolean).join(' ')));
  });

export const cardButton = (page, name) => page.locator('footfall-approvals').getByRole('button', { name });

/** The text of each card, on one line. */
export const cardTexts = async (page) =>
  (await page.locator('footfall-approvals section').allInnerTexts()).map((text) => text.replace(/\s+/g, ' '));
