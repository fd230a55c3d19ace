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
    port2.onmessage = ({ data }) => {
      inFlight--;
      receive(JSON.parse(data));
    };
    return (message) => {
      inFlight++;
      port1.postMessage(JSON.stringify(message));
    };
  }

  function channel(receive) {
    const page = new Page({ emit: wire(receive), late: true });
    return { late: true, send: wire((command) => page.handle(command)) };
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
