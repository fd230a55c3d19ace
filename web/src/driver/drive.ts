import type { Scope } from '../bridge/scope.js';
import { linkOf } from '../page/link.js';
import type { Command } from '../page/protocol.js';
import { Territory } from '../page/territory.js';
import { OWN_UI } from '../page/tree.js';
import { scope } from '../session/keys.js';
import type { Session } from '../session/session.js';
import type { DriveOptions, PageDriver } from '../types/sensor.js';
import { setClaim } from './claims.js';
import { touchPage } from './hand.js';
import { whenPopupsRest } from './rest.js';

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

  let drove = false;
  let untouched = false;
  territory.listen(['pointerdown', 'keydown'], ({ isTrusted, target }) => {
    if (isTrusted && !(target as Element).hasAttribute?.(OWN_UI)) untouched = false;
    if (!drove || !isTrusted) return;
    drove = false;
    core.call('personIsBack');
  });

  const document = (root.ownerDocument ?? root) as Document;
  const claim = ({ id, claim }: Command) => {
    setClaim(territory, claim || undefined);
    if (!claim) return core.call('answerPage', id, untouched);
    whenPopupsRest(document, () => {
      const answer = untouched;
      untouched = true;
      core.call('answerPage', id, answer);
    });
  };
  const obey = (command: Command) => {
    if (command.claim !== undefined) return claim(command);
    if (!command.touch) return link.read(command, [territory]);
    drove = true;
    touchPage(command.touch, document, (touched) => core.call('answerPage', command.id, touched));
  };
  try {
    cleanups.push(link.join(territory, { verifyWithinMs }));
    cleanups.push(core.call('drivePage', obey));
  } catch (error) {
    stop();
    throw error;
  }
  return { stop: core.own(stop) };
}
