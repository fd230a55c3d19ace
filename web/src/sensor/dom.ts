// Reads the DOM into plain data. Roles and names are worked out from that data in Go.

import type { SensorDocument, SensorElement, SensorEvent, SensorRoot, SensorWindow } from '../types/sensor.js';

/** As far as Go traces a gesture, and as far up as a field's label is looked for. */
const MOST_CLIMBED = 64;
const FARTHEST_LABEL = 32;
/** A container's text can be the whole page, and no locator's name is this long. */
const LONGEST_TEXT = 20_000;

const FIELDS = ['input', 'select', 'textarea'];
const NAMED = ['a', 'button', ...FIELDS];
const CAPTIONED = ['submit', 'button', 'reset'];

export function documentOf(root: SensorRoot): SensorDocument | undefined {
  return root.getElementById ? (root as SensorDocument) : (root.ownerDocument ?? undefined);
}

export function windowOf(root: SensorRoot): SensorWindow | undefined {
  return documentOf(root)?.defaultView ?? root.ownerDocument?.defaultView ?? undefined;
}

/** Tells real DOM objects from stand-ins, whichever frame they belong to. */
export const isNode = (thing: unknown): thing is Node => typeof (thing as Node | null)?.getRootNode === 'function';

const isElement = (thing: unknown): thing is SensorElement => typeof (thing as SensorElement | null)?.tagName === 'string';

/** Lists an event's target and its ancestors up to the root, or returns undefined if it happened outside the root. */
export function pathOf(event: SensorEvent, root: SensorRoot): SensorElement[] | undefined {
  if (isNode(event.target) && 'composedPath' in event) {
    const path: unknown[] = (event as unknown as Event).composedPath();
    const end = path.indexOf(root);
    return end < 0 ? undefined : path.slice(0, Math.min(end + 1, MOST_CLIMBED)).filter(isElement);
  }
  const path: SensorElement[] = [];
  for (let element: unknown = event.target; isElement(element) && path.length < MOST_CLIMBED; element = element.parentElement) {
    path.push(element);
    if ((element as unknown) === root) break;
  }
  return path;
}

const textOf = (element: Pick<SensorElement, 'textContent'> | null | undefined) => element?.textContent?.slice(0, LONGEST_TEXT) ?? '';

/** Reads what decides an element's role and name. It never reads what a field holds. */
export function readElement(element: SensorElement, root: SensorRoot, declaration: number | undefined): object {
  const tag = element.tagName.toLowerCase();
  const role = element.getAttribute('role');
  if (!role && !NAMED.includes(tag)) return { tag, declaration };
  const type = element.getAttribute('type');
  const ids = (isNode(element) && element.isConnected ? element.getRootNode() : documentOf(root)) as SensorDocument | undefined;
  const labelIds = element.getAttribute('aria-labelledby')?.match(/\S+/g) ?? [];
  return {
    tag,
    declaration,
    role,
    type,
    size: element.getAttribute('size'),
    hasHref: typeof element.getAttribute('href') === 'string',
    multiple: typeof element.getAttribute('multiple') === 'string',
    labelledBy: labelIds.map((id) => textOf(ids?.getElementById(id))),
    ariaLabel: element.getAttribute('aria-label'),
    labels: FIELDS.includes(tag) ? labelsOf(element).map(textOf) : undefined,
    caption: tag === 'input' && CAPTIONED.includes(type?.trim().toLowerCase() ?? '') ? element.value : undefined,
    text: textOf(element),
    title: element.getAttribute('title'),
  };
}

function labelsOf(field: SensorElement): Pick<SensorElement, 'textContent'>[] {
  if (field.labels?.length) return Array.from(field.labels);
  let ancestor = field.parentElement;
  for (let climbed = 0; ancestor && climbed < FARTHEST_LABEL; climbed++, ancestor = ancestor.parentElement) {
    if (ancestor.tagName.toLowerCase() === 'label') return [ancestor];
  }
  return [];
}
