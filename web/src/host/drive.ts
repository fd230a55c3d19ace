import { scope } from '../api/session/keys.js';
import type { Session } from '../api/session/session.js';
import type { DriveOptions, PageDriver } from '../api/types/sensor.js';
import type { Scope } from '../bridge/scope.js';
import { setClaim } from '../dom/drive/claims.js';
import { obeyIn } from '../dom/drive/obey.js';
import { Territory } from '../dom/read/territory.js';
import { linkOf } from './link.js';

/**
 * Lets an agent perform the actions that have a binding and no handler, through the page's own controls.
 *
 * @example
 * const driver = drivePage(session, { root: document });
 * driver.stop();
 */
export function drivePage(session: Session, options: DriveOptions): PageDriver {
  const core: Scope | undefined = session?.[scope];
  if (!core) throw new TypeError('footfall: drivePage needs a session. Make one with graph.createSession().');
  if (typeof options?.root?.querySelectorAll !== 'function') {
    throw new TypeError('footfall: drivePage needs a "root" to act in, such as {root: document}.');
  }
  const { root, verifyWithinMs } = options;
  const territory = new Territory(root);
  const link = linkOf(core);
  const cleanups = [() => territory.close(), () => setClaim(territory, undefined)];
  const stop = () => {
    for (const cleanup of cleanups.splice(0).reverse()) cleanup();
  };

  const obey = obeyIn(territory, {
    read: (command) => link.read(command, [territory]),
    answer: (id, answer) => core.call('answerPage', id, answer),
    personIsBack: () => core.call('personIsBack'),
  });
  try {
    cleanups.push(link.join(territory, { verifyWithinMs }));
    cleanups.push(core.call('drivePage', obey));
  } catch (error) {
    stop();
    throw error;
  }
  return { stop: core.own(stop) };
}
