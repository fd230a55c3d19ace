// The inspector of a session in the same page. It is also bundled alone, for the script tag, so it imports no module that keeps state.

import { scope, scopeOf } from '../../api/session/keys.js';
import type { Session } from '../../api/session/session.js';
import type { Inspector, InspectorOptions } from '../../api/types/inspector.js';
import { isElement } from '../../dom/read/tree.js';
import { answerFor, followSession } from './answers.js';
import { dockInspector } from './dock.js';
import { mountInspector } from './mount.js';
import { drawOutline } from './outline.js';
import type { InspectorSource } from './source.js';

type ElementOf = (ref: number) => Element | undefined;

function sourceFor(session: Session, by: string | undefined, elementOf: ElementOf): InspectorSource {
  const options = { channel: 'page', by } as const;
  let erase: (() => void) | undefined;
  let latest = 0;
  return {
    ask: (question) => answerFor(session, question, options),
    subscribe: (changed) => followSession(session, changed),
    async outline(action) {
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
  const source = sourceFor(session, by, elementOf);
  return { stop: core.own(container ? mountInspector(container, source).stop : dockInspector(source)) };
}
