// Fields that are drawn as several boxes, such as a code or a date.

import { LONGEST_SEGMENT } from '../../generated/rules.js';

const ENTRIES = 'input:not([type=hidden],[hidden],[aria-hidden=true]),textarea,select,[role=spinbutton]';
const MOST_LEVELS = 3;

export function isSegment(element: Element): boolean {
  if (element.localName !== 'input') return element.getAttribute('role') === 'spinbutton';
  const { maxLength } = element as HTMLInputElement;
  return maxLength > 0 && maxLength <= LONGEST_SEGMENT;
}

export const takesOneCharacter = (element: Element) => (element as HTMLInputElement).maxLength === 1;

/** Lists the boxes in an element, if it has several and no other field. */
export function segmentsIn(element: Element): Element[] {
  const entries = [...element.querySelectorAll(ENTRIES)];
  return entries.length > 1 && entries.every(isSegment) ? entries : [];
}

/** Lists a box and its fellows. It is empty for a field that stands alone. */
export function segmentsWith(box: Element): Element[] {
  let segments: Element[] = [];
  let around = isSegment(box) ? box.parentElement : null;
  for (let level = 0; around && level < MOST_LEVELS && segments.length === 0; level++, around = around.parentElement) {
    segments = segmentsIn(around);
  }
  return segments;
}
