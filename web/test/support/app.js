// Runs in the page. The global `app` shortens setting up a watched session, and reading it back as plain data.
globalThis.app = {
  reports: [],
  warnings: [],

  /** An action that is bound to the control with this name: by default, a button that is clicked. */
  control: (name, { role = 'button', actuation = 'click', ...rest } = {}) => ({
    does: name,
    binding: { kind: 'element', locator: { role, name }, actuation },
    ...rest,
  }),

  /** A contract that holds while the page has this text. */
  shows: (text) => () => document.body.textContent.includes(text),

  /** Puts text on the page. */
  render: (text) => document.body.append(Object.assign(document.createElement('p'), { textContent: text })),

  /** Gives the element with this id the app's own handler. */
  onClick: (id, handler) => document.getElementById(id).addEventListener('click', handler),

  /** Starts a session on the page `home`, which has `actions` and any further keys in `home`, and watches the document. */
  start(actions, { home, pages, session, watch } = {}) {
    const graph = Footfall.buildNavigationGraph('test', { pages: { home: { actions, ...home }, ...pages } });
    app.session = graph.createSession({ onWarn: (warning) => app.warnings.push(warning), ...session });
    app.watch = Footfall.watchPage(app.session, { root: document, onReport: (report) => app.reports.push(report), ...watch });
  },

  /** From now on this tab's timeouts run only in `app.elapse(ms)`, so that no result depends on the machine's speed. */
  pauseTimers() {
    const timers = new Set();
    const clearEarlier = clearTimeout;
    let now = 0;
    globalThis.setTimeout = (task, ms = 0) => {
      const timer = { task, due: now + ms };
      timers.add(timer);
      return timer;
    };
    globalThis.clearTimeout = (timer) => timers.delete(timer) || clearEarlier(timer);
    app.elapse = async (ms) => {
      const until = now + ms;
      const earliest = () => [...timers].sort((a, b) => a.due - b.due)[0];
      for (let timer = earliest(); timer?.due <= until; timer = earliest()) {
        timers.delete(timer);
        now = timer.due;
        await scheduler.postTask(timer.task);
        // No time passes while the page has tasks queued.
        await scheduler.postTask(() => {}, { priority: 'background' });
      }
      now = until;
    };
  },

  fires: () => app.session.transitions().filter((record) => record.cause.kind === 'fired'),

  /** Each fire as "who action", with any instance in brackets. */
  rows: () => app.fires().map(({ cause, instance }) => `${cause.principal} ${cause.affordanceId}${instance ? `[${instance}]` : ''}`),

  payloads: () => app.fires().map((record) => record.payload),

  reported: (kind) => app.reports.filter((report) => report.kind === kind),

  /** How the nth fire came to rest, once it has. */
  async settled(n = 0) {
    const { transition, error, ...settlement } = await app.session.settlementOf(app.fires()[n].id);
    return { ...settlement, ...(error && { reason: error.reason, waitedMs: error.waitedMs }) };
  },

  isOpen: (n = 0) => app.session.settlementIfKnown(app.fires()[n].id) === undefined,
};
