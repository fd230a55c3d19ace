import { scopeOf } from '../api/session/keys.js';
import type { Session } from '../api/session/session.js';
import type { DriveOptions, PageDriver } from '../api/types/sensor.js';
import type { Scope } from '../bridge/scope.js';
import { directChannel } from './direct.js';
import { type Link, linkOf } from './link.js';

/**
 * Lets an agent perform the actions that have a binding and no handler, through the page's own controls.
 *
 * @example
 * const driver = drivePage(session, { root: document });
 * driver.stop();
 */
export function drivePage(session: Session, options: DriveOptions): PageDriver {
  const core = scopeOf(session, 'drivePage');
  if (typeof options?.root?.querySelectorAll !== 'function') {
    throw new TypeError('footfall: drivePage needs a "root" to act in, such as {root: document}.');
  }
  return driveThrough(linkOf(core, directChannel()), core, options);
}

/** Without a root it drives the whole of the link's document. */
export function driveThrough(link: Link, core: Scope, { root, ...settings }: Partial<DriveOptions>): PageDriver {
  const member = link.join('drive', root && { root });
  let stopDriver: (() => void) | undefined;
  const stop = () => {
    stopDriver?.();
    member.leave();
  };
  try {
    stopDriver = core.call<() => void>('drivePage', member.number, settings);
    link.refresh();
  } catch (error) {
    stop();
    throw error;
  }
  return { stop: core.own(stop) };
}
