// The inspector of a session in the same page. It is also bundled alone, for the script tag, so it imports no module that keeps state.

import { mapHost, scope, scopeOf } from '../../api/session/keys.js';
import type { Session } from '../../api/session/session.js';
import type { Inspector, InspectorOptions } from '../../api/types/inspector.js';
import { isElement } from '../../dom/read/tree.js';
import { answerFor, followSession } from './answers.js';
import { dockInspector } from './dock.js';
import type { MapHost } from './editing.js';
import { mountInspector } from './mount.js';
import { drawOutline } from './outline.js';
import type { InspectorSource } from './source.js';

type ElementOf = (ref: number) => Element | undefined;

/** A host in the page, whose session is replaced when its map is. */
export interface PageHost extends MapHost {
  session: Session;
  onSwap: Set<() => void>;
}

function followHost(host: PageHost, changed: () => void): () => void {
  const follow = () => [followSession(host.session, changed), host.teaching.onChange(changed)];
  let cleanups = follow();
  const stop = () => {
    for (const cleanup of cleanups) cleanup();
  };
  const swapped = () => {
    stop();
    cleanups = follow();
    changed();
  };
  host.onSwap.add(swapped);
  return () => {
    host.onSwap.delete(swapped);
    stop();
  };
}

function sourceFor(first: Session, by: string | undefined, elementOf: ElementOf, host: PageHost | undefined): InspectorSource {
  const options = { channel: 'page', by, host } as const;
  let erase: (() => void) | undefined;
  let latest = 0;
  return {
    ask: (question) => answerFor(host?.session ?? first, question, options),
    subscribe: (changed) => (host ? followHost(host, changed) : followSession(first, changed)),
    async outline(action) {
      const session = host?.session ?? first;
      erase?.();
      const turn = ++latest;
      if (!action || session[scope].disposed) return;
      const refs = await answerFor(session, { ask: 'elements', ...action }, options);
      if (turn === latest) erase = drawOutline(refs.flatMap((ref) => elementOf(ref) ?? []));
    },
  };
}

/** `elementOf` must be that of the bundle that made the session. */
export function inspectWith(elementOf: ElementOf, session: Session, options?: InspectorOptions): Inspector {
  const core = scopeOf(session, 'inspect');
  if (core.disposed) throw new Error('footfall: this session has been disposed, so there is nothing to inspect.');
  if (typeof document === 'undefined') throw new TypeError('footfall: inspect needs a page to draw in.');
  const { container, by } = options ?? {};
  if (container !== undefined && !isElement(container))
    throw new TypeError('footfall: the "container" of the inspector must be an element. Leave it out for a panel over the page.');
  if (by !== undefined && (typeof by !== 'string' || !by.trim()))
    throw new TypeError('footfall: "by" must say who answers in the inspector, as text. Or leave it out.');
  const host = (options as { [mapHost]?: PageHost } | undefined)?.[mapHost];
  const source = sourceFor(session, by, elementOf, host);
  const stop = container ? mountInspector(container, source).stop : dockInspector(source);
  return { stop: host ? stop : core.own(stop) };
}
