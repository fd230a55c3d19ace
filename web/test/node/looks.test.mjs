// A look reuses what earlier ones worked out, on both sides of the bridge. None of that may show.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serveToAgent } from '../../dist/index.js';
import { AGENT, assertSeparate, noop, spoil, start, USER } from '../support/sessions.mjs';

const actions = {
  plain: { does: 'Plain', writes: ['a'], reads: ['b'] },
  guarded: { does: 'Guarded', when: { a: { gt: 0 }, late: { in: [1, 2] } } },
  greyed: { does: 'Greyed', enabledWhen: { b: { gt: 1 } }, blockedBecause: { says: 'Too few', clearedBy: 'app' } },
  single: { does: 'Single', concurrency: { mode: 'once' } },
};
const home = {
  areas: { row: { repeats: true, actions: { open: { does: 'Open', when: { b: { lt: 2 } } } } } },
  modals: { box: { actions: { close: { does: 'Close' } } } },
};
const away = { actions: { other: { does: 'Other', when: { a: { lt: 2 } } }, back: { does: 'Back' } } };

/** Each takes a number from 0 to 2. */
const CHANGES = [
  noop,
  ({ session }, n) => session.updateState({ a: n }),
  ({ session }, n) => session.updateState({ b: n }),
  ({ session }, n) => session.updateState({ late: n }),
  ({ session }, n) => session.updateState({ unread: n }),
  ({ session }, n) => session.sync(n ? 'home' : 'away'),
  ({ session }, n) => session.setVisible('home.box', n === 0),
  ({ session }, n) => session.fire(n ? 'home.plain' : 'home.single', n ? USER : AGENT),
  ({ mount }, n) => mount.setEnabled('plain', n > 0),
  ({ mount }, n) => mount.setBusy('guarded', n ? `Step ${n}` : undefined),
  ({ session, held }, n) => held.push(session.registerActions('home.row', { instance: `r${n}`, handlers: { open: noop } })),
  ({ session, held }, n) => held.push(session.registerActions('home', { actions: { [`extra${n}`]: { does: `Extra ${held.length}` } } })),
  ({ held }) => held.shift()?.unregister(),
  ({ session }, n) => n === 0 && session.declareHolds('home.greyed', () => session.state().unread),
];

function open() {
  const { session } = start(actions, { home, root: { pages: { away } }, state: { a: 1, b: 1 } });
  const mount = session.registerActions('home', { handlers: { plain: noop, guarded: noop, single: noop } });
  return { session, mount, held: [] };
}

const withoutOfferIds = ({ edges }) => edges.map(({ offerRef: { offerId, ...moment }, ...edge }) => ({ ...edge, moment }));

test('after any changes, a session that looked all along serves what one that never looked does', () => {
  let seed = 7;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  for (let run = 0; run < 12; run++) {
    const watched = open();
    const steps = [];
    while (steps.length < 40) {
      steps.push([random(CHANGES.length), random(3)]);
      const unwatched = open();
      for (const [change, n] of steps) CHANGES[change](unwatched, n);
      CHANGES[steps.at(-1)[0]](watched, steps.at(-1)[1]);
      const expected = withoutOfferIds(unwatched.session.available());
      const ids = expected.map((edge) => edge.affordanceId);
      assert.deepEqual(serveToAgent(watched.session).call('app.do_action', {}).actions, ids, JSON.stringify(steps));
      for (let look = random(4); look > 0; look--) {
        const served = watched.session.available();
        assert.deepEqual(withoutOfferIds(served), expected, JSON.stringify(steps));
        spoil(served);
      }
      unwatched.session.dispose();
    }
  }
});

test('the tenth look shares nothing with the ninth, and each edge cites an offer of its own', () => {
  const { session } = open();
  const looks = Array.from({ length: 10 }, (_, unread) => session.updateState({ unread }) && session.available());
  assertSeparate(looks[8], looks[9]);
  const offers = looks.flatMap(({ edges }) => edges.map((edge) => edge.offerRef.offerId));
  assert.equal(new Set(offers).size, offers.length);
  for (const { affordanceId, offerRef } of looks[9].edges) assert.equal(session.offerFor(offerRef.offerId).actionId, affordanceId);
});
