// All that ties the desk to footfall. In the console, try: port.call('desk.whats_here')
const [map] = await Promise.all([fetch('map.json').then((response) => response.json()), Footfall.ready]);
const session = Footfall.buildNavigationGraph(map.id, map).createSession({ requireHumanApproval: true });

Footfall.watchPage(session, { root: document });
Footfall.drivePage(session, { root: document });
Footfall.showApprovals(session);

Object.assign(globalThis, { session, port: Footfall.serveToAgent(session) });
