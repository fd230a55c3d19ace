// Stands in for the script tag. Each session gets a channel of JSON messages to its page, as the extension's has.
globalThis.Footfall = {};
Footfall.ready = (async () => {
  const [main, sensor, { linkOf, Page, serveTools }] = await Promise.all(
    ['index', 'sensor', 'internals'].map((name) => import(`/dist/${name}.js`)),
  );
  const scopeOf = (session) => session[Symbol.for('footfall.scope')];
  let inFlight = 0;

  function wire(receive) {
    const { port1, port2 } = new MessageChannel();
    const waiting = [];
    function deliver() {
      if (waiting.length === 0) return;
      inFlight--;
      receive(JSON.parse(waiting.shift()));
    }
    port2.onmessage = deliver;
    return {
      send(message) {
        inFlight++;
        waiting.push(JSON.stringify(message));
        port1.postMessage(null);
      },
      drain() {
        while (waiting.length > 0) deliver();
      },
    };
  }

  function channel(receive) {
    const events = wire(receive);
    // The extension's worker gets all that a page has said before it went. This session goes with its page, so it gets that now.
    addEventListener('pagehide', events.drain);
    const page = new Page({ emit: events.send, late: true });
    return { late: true, send: wire((command) => page.handle(command)).send };
  }

  const linked =
    (start) =>
    (session, ...rest) => {
      if (scopeOf(session)) linkOf(scopeOf(session), channel);
      return start(session, ...rest);
    };

  Object.assign(Footfall, main, sensor, {
    watchPage: linked(sensor.watchPage),
    drivePage: linked(sensor.drivePage),
    callTool: (session, name, args) => serveTools(session, { settleWithinMs: 0 }).call(name, args),
    /** Checks a map's selectors as a starting session does, and calls `read` with the page's answers at hand. */
    audit: (session, read) =>
      new Promise((resolve, reject) => {
        scopeOf(session).call('beginPage', (fault) => (fault ? reject(new main.GraphValidationError(fault)) : resolve(read?.())));
      }),
    /** Has a session read its page, and waits until no message is on its way. */
    async catchUp(session) {
      if (session) linkOf(scopeOf(session), channel).refresh();
      do await scheduler.postTask(() => {}, { priority: 'background' });
      while (inFlight > 0);
    },
  });
  await main.init();
})();
