// A small order desk for the inspector's tests, its benchmark and its picture. It runs in the page.

const click = (name) => ({ kind: 'element', locator: { role: 'button', name }, actuation: 'click' });
const go = (does, goTo) => ({ does, goTo });

const definition = {
  pages: {
    orders: {
      route: '/orders',
      does: 'Every order, newest first',
      actions: {
        select: { does: 'Select the late orders', binding: click('Select late'), writes: ['selected'], verify: { selected: { gt: 0 } } },
        search: {
          does: 'Search the orders',
          input: { type: 'object', properties: { query: { type: 'string' }, limit: { type: 'integer' } }, required: ['query'] },
          writes: ['query'],
        },
        refund: {
          does: 'Refund an order',
          confirm: true,
          input: { type: 'object', properties: { order: { type: 'string' }, amount: { type: 'number' } }, required: ['order'] },
        },
        print: { does: 'Print the labels', binding: click('Print'), verify: { printed: { eq: true } }, verifyWithinMs: 30 },
        archive: { does: 'Archive the selection', binding: click('Archive'), when: { selected: { gt: 0 } } },
        export: { does: 'Export as CSV' },
        open: go('Open an order', 'order'),
        customers: go('Open the customers', 'customers'),
      },
    },
    order: {
      actions: { back: go('Back to the orders', 'orders'), ship: go('Ship the order', 'shipping'), bill: go('See the invoice', 'invoice') },
    },
    customers: { actions: { open: go('Open a customer', 'customer') } },
    customer: { actions: { orders: go("See the customer's orders", 'orders') } },
    shipping: {},
    invoice: {},
  },
};

globalThis.desk = {
  async open(options) {
    await Footfall.ready;
    const state = { selected: 0, query: '', printed: false, filters: { status: ['late', 'open'], region: 'north' }, token: 'hunter2' };
    const graph = Footfall.buildNavigationGraph('order-desk', definition);
    const session = graph.createSession({ state, redactedKeys: ['token'], requireHumanApproval: true, onWarn() {}, ...options });
    const handlers = {
      'orders.search': ({ query }) => void session.updateState({ query }),
      'orders.refund': (input) => void desk.refunds.push(input),
      'orders.open': () => {},
      'order.back': () => {},
    };
    session.registerHandlers({ group: 'desk', handlers });
    document.getElementById('select').addEventListener('click', () => session.updateState({ selected: 3 }));
    Footfall.watchPage(session, { root: document });
    Footfall.drivePage(session, { root: document });
    globalThis.session = session;
  },

  refunds: [],

  async inspect(options = { container: document.getElementById('holder') }) {
    globalThis.inspector = (await Footfall.loadInspector()).inspect(session, options);
  },

  /** Leaves something in every view. */
  async work() {
    const fire = (id, more) => session.fire(id, { source: 'agent', ...more });
    for (const id of ['orders.archive', 'orders.export', 'orders.export', 'orders.export', 'orders.merge']) fire(id);
    for (const request of ['Split an order', 'split an order.'])
      session.reportGap({ request, reason: 'no-journey-matched', principal: 'agent' });
    fire('orders.select', { expectedVersion: -1 });
    await fire('orders.open', { source: 'user' }).whenSettled;
    await fire('order.back', { source: 'user' }).whenSettled;
    session.updateState({ filters: { status: ['late'], region: 'north' } }, { stimulus: 'push', principal: 'system' });
    await fire('orders.search', { source: 'user', payload: { query: 'kettle' } }).whenSettled;
    await fire('orders.print').whenSettled;
    await fire('orders.select').whenSettled;
    const input = { order: 'A-1042', amount: 68 };
    fire('orders.refund', { payload: input });
    session.confirmAsk('orders.refund', { input });
  },

  /** Adds rows to history, each with its number in its input. */
  fill(rows) {
    for (let at = 0; at < rows; at++) session.fire('orders.refund', { source: 'user', invoke: false, payload: { order: `A-${at}` } });
  },
};
