// Runs in the page, after app.js. It adds what tests of a map need, and clears up between tests that share a tab.
Object.assign(app, {
  ending: new AbortController(),

  /** An action that is bound to a locator, or to a selector. `more` adds to the action, and `binding` to its binding. */
  bound: (locator, actuation = 'click', { binding, ...more } = {}) => ({
    does: 'Use it',
    binding: { kind: 'element', locator: typeof locator === 'string' ? { selector: locator } : locator, actuation, ...binding },
    ...more,
  }),

  /** As `start`, with a driver too. `root` adds keys to the definition. */
  run(actions, { home, pages, root, session, watch, drive } = {}) {
    const graph = Footfall.buildNavigationGraph('test', { ...root, pages: { home: { actions, ...home }, ...pages } });
    app.session = graph.createSession({ onWarn: (warning) => app.warnings.push(warning), ...session });
    app.watch = Footfall.watchPage(app.session, { root: document, onReport: (report) => app.reports.push(report), ...watch });
    app.driver = Footfall.drivePage(app.session, { root: document, ...drive });
  },

  /** Fires an action of `home` as an agent. It gives the reason for a refusal, or else "verified" or the effect's status. */
  async act(name, payload, instance) {
    await Footfall.catchUp?.(app.session);
    const fired = app.session.fire(`home.${name}`, { source: 'agent', payload, instance });
    if (!fired.ok) return fired.reason;
    app.settlement = await fired.whenSettled;
    const { error, verifyHeld, effectStatus } = app.settlement;
    return error?.reason ?? (verifyHeld === true ? 'verified' : effectStatus);
  },

  offered: () => app.session.available().edges.map(({ affordanceId }) => affordanceId),

  /** Calls `read` on a session that knows the page as it is now. With a direct channel that is at once. */
  look: (read) => (Footfall.catchUp ? Footfall.catchUp(app.session).then(read) : read()),

  /** Gives the coverage, with every locator counted. */
  async probe() {
    const read = () => app.watch.coverage({ probe: true });
    return Footfall.audit ? Footfall.audit(app.session, read) : read();
  },

  /** Listens until the test ends. */
  on: (target, type, listener, capture = false) => target.addEventListener(type, listener, { capture, signal: app.ending.signal }),

  /** Waits for a few turns of the event loop. */
  async rest() {
    for (let i = 0; i < 3; i++) await scheduler.postTask(() => {}, { priority: 'background' });
    await Footfall.catchUp?.();
  },

  async until(condition) {
    for (const deadline = Date.now() + 10_000; !condition(); await new Promise((done) => setTimeout(done, 5))) {
      if (Date.now() > deadline) throw new Error(`It never came to be that ${condition}`);
    }
  },

  /** Returns the errors that the sensor reported. */
  clear() {
    app.driver?.stop();
    app.watch?.stop();
    app.ending.abort();
    const errors = app.reported('sensor-error').map(({ error }) => String(error?.stack ?? error));
    document.body.replaceChildren();
    history.replaceState(null, '', '/');
    scrollTo(0, 0);
    Object.assign(app, { reports: [], warnings: [], ending: new AbortController() });
    return errors;
  },
});
