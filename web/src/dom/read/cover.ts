import { isSecret } from './secrets.js';
import { squash, takesText, textOf } from './text.js';
import { documentOf, isInside, nearest, referredBy, roleAttribute, viewOf } from './tree.js';
import { isRendered, whileScrolledTo } from './visibility.js';

const LONGEST_WORDS = 80;

const wordsIn = (element: Element) =>
  takesText(element) ? '' : textOf(element, LONGEST_WORDS, (part) => takesText(part) || isSecret(part));

function coverAt(element: Element): Element | undefined {
  const { left, top, width, height } = element.getBoundingClientRect();
  const hit = (element.getRootNode() as Document).elementFromPoint?.(left + width / 2, top + height / 2);
  if (!hit || isInside(element, hit)) return undefined;
  const floats = (at: Element) => /fixed|sticky/.test(viewOf(at)?.getComputedStyle(at).position ?? '');
  const layer = nearest(hit, floats);
  return layer && !isInside(element, layer) ? layer : hit;
}

/** Names what keeps a pointer from an element, such as `dialog#consent "Cookies"`. A bare backdrop stands for its dialog. */
export function coverOf(element: Element): string | undefined {
  const over = whileScrolledTo(element, () => coverAt(element));
  const dialogs = [...documentOf(element).querySelectorAll('dialog[open],[role=dialog],[role=alertdialog]')];
  const cover = over && wordsIn(over) ? over : (dialogs.findLast((at) => isRendered(at) && !isInside(element, at)) ?? over);
  if (!cover) return undefined;
  const words = squash(cover.getAttribute('aria-label')) || wordsIn(referredBy(cover, 'aria-labelledby')[0] ?? cover);
  const mark = cover.id ? `#${cover.id}` : cover.classList[0] && `.${cover.classList[0]}`;
  const kind = `${roleAttribute(cover) || cover.localName}${mark ?? ''}`.slice(0, LONGEST_WORDS);
  return words ? `${kind} "${words.slice(0, LONGEST_WORDS)}"` : kind;
}
