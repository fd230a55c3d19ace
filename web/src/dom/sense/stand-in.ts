// Reads plain objects that stand in for the DOM. Their roles and names are worked out in Go.

import { FARTHEST_LABEL, LONGEST_STAND_IN_TEXT, MOST_CLIMBED } from '../../generated/rules.js';
import type { SensorDocument, SensorElement, SensorEvent, SensorRoot, SensorWindow } from './shapes.js';

const FIELDS = ['input', 'select', 'textarea'];
const NAMED = ['a', 'button', 'dialog', ...FIELDS];
const CAPTIONED = ['submit', 'button', 'reset'];

function documentOf(root: SensorRoot): SensorDocument | undefined {
  return root.getElementById ? (root as SensorDocument) : (root.ownerDocument ?? undefined);
}

export function windowOf(root: SensorRoot): SensorWindow | undefined {
  return documentOf(root)?.defaultView ?? root.ownerDocument?.defaultView ?? undefined;
}

/** Tells real DOM objects from stand-ins, whichever frame they belong to. */
export const isNode = (thing: unknown): thing is Node => typeof (thing as Node | null)?.getRootNode === 'function';

const isElement = (thing: unknown): thing is SensorElement => typeof (thing as SensorElement | null)?.tagName === 'string';

/** Reads an event's target and its ancestors up to the root. */
export function readPath(event: SensorEvent, root: SensorRoot, declarations: WeakMap<object, number>): object[] {
  const path: object[] = [];
  for (let element: unknown = event.target; isElement(element) && path.length < MOST_CLIMBED; element = element.parentElement) {
    path.push({ ...readElement(element, root), depth: path.length, declaration: declarations.get(element) });
    if ((element as unknown) === root) break;
  }
  return path;
}

const textOf = (element: Pick<SensorElement, 'textContent'> | null | undefined) =>
  element?.textContent?.slice(0, LONGEST_STAND_IN_TEXT) ?? '';

/** Reads what decides an element's role and name. It never reads what a field holds. */
export function readElement(element: SensorElement, root: SensorRoot): object {
  const tag = element.tagName.toLowerCase();
  const role = element.getAttribute('role');
  if (!role && !NAMED.includes(tag)) return { tag };
  const type = element.getAttribute('type');
  const labelIds = element.getAttribute('aria-labelledby')?.match(/\S+/g) ?? [];
  return {
    tag,
    role,
    type,
    size: element.getAttribute('size'),
    hasHref: typeof element.getAttribute('href') === 'string',
    multiple: typeof element.getAttribute('multiple') === 'string',
    labelledBy: labelIds.map((id) => textOf(documentOf(root)?.getElementById(id))),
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

let turn = 0;
let turnOpen = false;

/** Returns a number that stays the same until the next microtask, which is as long as a stand-in's gesture lasts. */
export function microtaskTurn(): number {
  if (!turnOpen) {
    turnOpen = true;
    turn++;
    Promise.resolve().then(() => {
      turnOpen = false;
    });
  }
  return turn;
}
