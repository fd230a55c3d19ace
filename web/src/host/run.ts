// Runs a map on a page, in the same way for the script tag and the extension.

import type { InteractionSession } from '../api/session/interaction.js';
import { fromMap, scope, shared } from '../api/session/keys.js';
import { placeOf, type SharedStore } from '../api/session/storage.js';
import type { Teaching } from '../api/teaching.js';
import type { InteractionSessionOptions } from '../api/types/index.js';
import type { PageWatch } from '../api/types/sensor.js';
import { GraphValidationError } from '../bridge/errors.js';
import type { Root } from '../dom/read/tree.js';
import { addressOn } from '../dom/site.js';
import { driveThrough } from './drive.js';
import { type ChannelOpener, linkOf, type SecretMemory } from './link.js';
import type { CheckedMap } from './map.js';
import type { PermissionStore } from './permissions.js';
import { type LessonStore, teachingOf } from './teaching.js';
import { watchThrough } from './watch.js';

/** Where a map runs. */
export interface Site {
  origin: string;
  channel: ChannelOpener;
  /** By default, the channel's whole document. */
  root?: Root;
  persist: InteractionSessionOptions['persist'];
  /** Opens the store in which the origin's tabs keep their once-receipts. */
  share(key: string): SharedStore;
  /** Opens the store of the person's standing permissions. It is not used if the session is to store nothing. */
  permissions(key: string): PermissionStore;
  /** It is not used if the session is to store nothing. */
  memory?: SecretMemory;
  /** Nor is this. */
  lessons?: LessonStore;
  /** Takes its place then, so that lessons outlast a change of map. */
  unstoredLessons?: LessonStore;
}

export interface Running {
  session: InteractionSession;
  watch: PageWatch;
  teaching: Teaching;
  /** Resolves once the page has been read and is listened to. It rejects if the browser cannot parse one of the map's selectors. */
  ready: Promise<void>;
  /** Stops watching and driving. */
  stop(): void;
  /** Erases the stored session, the permissions and the lessons. */
  forget(): void;
}

/** A frame shares receipts and permissions with the page around it. A key of the app's own, such as one for each account, keeps them apart. */
const sharedKey = (map: CheckedMap, persist: InteractionSessionOptions['persist']) => placeOf(persist)?.key ?? `footfall:${map.graph.id}`;

/** Makes a map's session. The given options come before the map's, and those before the site's. Go has the defaults. */
export function sessionFor(
  map: CheckedMap,
  given: InteractionSessionOptions,
  site: InteractionSessionOptions,
  share?: Site['share'],
): InteractionSession {
  const own = { ...map.session, ...Object.fromEntries(Object.entries(given).filter(([, option]) => option !== undefined)) };
  const options = { ...site, ...(own.resume && { persist: false as const }), ...own, [fromMap]: map.closures };
  return map.graph.createSession(Object.assign(options, { [shared]: share?.(sharedKey(map, own.persist)) }));
}

export function runMap(
  map: CheckedMap,
  given: InteractionSessionOptions,
  { origin, channel, root, persist, share, permissions, memory, lessons, unstoredLessons }: Site,
): Running {
  const navigate = (href: string) => {
    addressOn(origin, href); // A late page could not say that it refuses.
    link.channel.send({ type: 'navigate', href });
  };
  const session = sessionFor(map, given, { persist, navigate }, share);
  const core = session[scope];
  const asked = given.persist ?? map.session?.persist;
  const link = linkOf(core, channel, asked === false ? undefined : memory);
  const permitted = asked === false ? undefined : permissions(sharedKey(map, asked));
  if (permitted) {
    const read = () => JSON.parse(permitted.read() || '{}');
    core.call('keepPermissions', read, (kept: object) => permitted.write(JSON.stringify(kept)));
  }
  const forget = () => {
    session.forget();
    try {
      permitted?.write('');
    } catch {
      // Blocked storage holds nothing.
    }
  };
  for (const warning of map.warnings) session.warn(`footfall: ${warning}`);
  try {
    const within = root && { root };
    const [watch, driver] = link.together(
      () =>
        [
          watchThrough(link, session, { ...within, watchLocation: 'routes', timers: globalThis }),
          driveThrough(link, core, { ...within }),
        ] as const,
    );
    const teaching = teachingOf(session, (asked !== false && lessons) || unstoredLessons);
    const ready = new Promise<void>((resolve, reject) => {
      core.call('beginPage', (fault?: string) => (fault ? reject(new GraphValidationError(fault)) : resolve()));
    });
    const stop = () => {
      driver.stop();
      watch.stop();
    };
    const forgetAll = () => {
      teaching.discard();
      forget();
    };
    return { session, watch, teaching, ready, stop, forget: forgetAll };
  } catch (error) {
    session.dispose();
    throw error;
  }
}
