import type { Condition, FireSettlement, InteractionSession } from 'footfall';
import { same } from './same.js';

declare const session: InteractionSession;

const fired = session.fire('cart.pay', { source: 'agent' });
// @ts-expect-error A refused fire never settles.
fired.whenSettled;
// @ts-expect-error An accepted one has no reason.
fired.reason;

if (fired.ok) {
  same<Awaited<typeof fired.whenSettled>, FireSettlement>(true);
  // @ts-expect-error It is too early to know.
  fired.effectStatus === 'performed';
} else if (fired.reason === 'GUARD_FAILED') {
  same<typeof fired.evidence, Condition[]>(true);
  // @ts-expect-error
  fired.issues;
} else if (fired.reason === 'PAYLOAD_INVALID') {
  same<typeof fired.issues, string>(true);
  // @ts-expect-error
  fired.evidence;
} else if (fired.reason === 'INSTANCE_REQUIRED' || fired.reason === 'INSTANCE_UNKNOWN') {
  same<typeof fired.instances, string[]>(true);
} else if (fired.reason === 'APPROVAL_REQUIRED') {
  same<typeof fired.affordanceId, string>(true);
  // @ts-expect-error
  fired.overlay;
} else {
  // @ts-expect-error There is no such reason.
  fired.reason === 'FORBIDDEN';
}

const committed = session.commitJourney('buy');
if (!committed.ok && committed.reason === 'UNKNOWN_JOURNEY') same<typeof committed.known, string[]>(true);
// @ts-expect-error
committed.frame;

const updated = session.updateState({ items: 1 });
if (!updated.ok && updated.reason === 'UNCLONEABLE_DELTA') same<typeof updated.issues, string>(true);

session.on('transition', (record) => same<typeof record.fromNode, string>(true));
