import { driver } from '../../dom/read/authorship.js';
import { refOf } from '../../dom/read/refs.js';
import { afterEvent, forwarderOf, turnOf } from '../../dom/read/turn.js';
import { isByPerson } from '../../dom/sense/origin.js';
import type { AnchorElement, AnchorMutation, ContextfulOptions } from '../types/contextful.js';
import type { SensorEvent } from '../types/sensor.js';

const EVENTS = ['click', 'input', 'change'];
const CAPTURE = { capture: true };

type Pass = (what: string, role: string | undefined, tag: string | undefined, ...more: unknown[]) => void;

/** Says what sort of element it is, and nothing of what it holds. */
function sortOf(target: unknown): [role: string | undefined, tag: string | undefined] {
  const element = target as Partial<AnchorElement> | null | undefined;
  return [element?.getAttribute?.('role')?.trim(), element?.tagName?.toLowerCase()];
}

function kindOf({ type, addedNodes, removedNodes }: AnchorMutation): string {
  if (type !== 'childList') return type === 'attributes' ? 'attribute' : 'text';
  return removedNodes?.length && !addedNodes?.length ? 'removed' : 'added';
}

/** The functions through which Go watches an element. */
function watching(element: AnchorElement): object {
  const Observer = element.ownerDocument?.defaultView?.MutationObserver;
  let stop = () => {};
  let flush = () => {};
  return {
    id: refOf(element as Element),
    afterGesture: afterEvent,
    flush: () => flush(),
    stop: () => stop(),
    listen(heard: Pass, seen: Pass) {
      const hear = (event: SensorEvent) => {
        const real = 'composedPath' in event ? (event as Event) : undefined;
        const turn = real ? turnOf(real) : 0;
        const { isTrusted } = (real && forwarderOf(real)) ?? event;
        heard(event.type, ...sortOf(event.target), isByPerson({ trusted: isTrusted === true, byDriver: driver.touching }), turn);
      };
      const see = (records: readonly AnchorMutation[]) => {
        for (const record of records) seen(kindOf(record), ...sortOf(record.target), record.attributeName);
      };
      const observer = Observer && new Observer(see);
      observer?.observe(element as never, { subtree: true, childList: true, attributes: true, characterData: true });
      for (const type of EVENTS) element.addEventListener(type, hear, CAPTURE);
      flush = () => see(observer?.takeRecords?.() ?? []);
      stop = () => {
        observer?.disconnect();
        for (const type of EVENTS) element.removeEventListener(type, hear, CAPTURE);
      };
      return Boolean(observer);
    },
  };
}

/** Gives options in the form that Go reads. The anchor is not looked for until it asks. */
export function declarationOf(options: ContextfulOptions): object {
  const { watch, anchor } = options;
  const resolve = () => {
    const element = typeof anchor === 'function' ? anchor() : anchor;
    return element ? watching(element) : undefined;
  };
  return { options, anchor: watch === true ? resolve : undefined };
}
