import { computeAccessibleName } from 'dom-accessibility-api';
import { LONGEST_NAME } from '../../generated/rules.js';
import { contentOf } from './content.js';
import { isEditable, squash, takesText, textOf } from './text.js';
import { referredBy, roleAttribute, viewOf } from './tree.js';

const CONTENT_ROLES = ['button', 'link', 'menuitem', 'menuitemcheckbox', 'menuitemradio', 'option', 'tab', 'checkbox', 'radio', 'switch'];
const NAMED_BY_CONTENT = `a[href]:not([role]),${CONTENT_ROLES.map((role) => `[role=${role}]`)}`;

const holdsEntry = (element: Element) => takesText(element) || element.localName === 'select';
const isLabelledByEntry = (element: Element) => referredBy(element, 'aria-labelledby').some(holdsEntry);
const ownText = (element: Element) =>
  holdsEntry(element) ? '' : textOf(element, LONGEST_NAME, (part) => holdsEntry(part) || part.getAttribute('aria-hidden') === 'true');

/** Returns the accessible name, whether or not the element is showing. What a person has typed is never part of it. */
export const nameOf = (element: Element): string => nameAround(element, undefined);

/** Returns the words of what an element says labels it, or else of the given labels. It is no part of its own label. */
export function labelOf(element: Element, labels: Element[]): string {
  const named = referredBy(element, 'aria-labelledby');
  const wordsOf = (part: Element) =>
    part === element && roleAttribute(element) === 'combobox' ? '' : squash(part.getAttribute('aria-label')) || ownText(part);
  return (named.length > 0 ? named : labels).map(wordsOf).join(' ');
}

/** As `nameOf`, given an element that a pointer has just hit. That is showing, which may spare the browser a pass over its styles. */
export function nameAround(element: Element, hit: Element | undefined): string {
  const attribute = (name: string) => squash(element.getAttribute(name));
  return (
    squash(standardName(element, attribute, hit)).slice(0, LONGEST_NAME) ||
    ownText(element) ||
    attribute('title') ||
    attribute('placeholder') ||
    attribute('aria-placeholder')
  );
}

function standardName(element: Element, attribute: (name: string) => string, hit: Element | undefined): string {
  const labelled = element.hasAttribute('aria-labelledby');
  if (labelled && (isLabelledByEntry(element) || isEditable(element))) {
    return referredBy(element, 'aria-labelledby').map(ownText).join(' ').trim() || attribute('aria-label');
  }
  if (!labelled) {
    if (isEditable(element) || attribute('aria-label')) return attribute('aria-label');
    // Most controls are named by their content, and this spares the search of the whole document for their labels.
    const isButton = element.localName === 'button' && /^(|button)$/.test(roleAttribute(element));
    const namedByText = isButton || !('labels' in element);
    const text = namedByText && (!element.firstElementChild || isButton || element.matches(NAMED_BY_CONTENT)) && contentOf(element, hit);
    if (text && squash(text)) return text;
  }
  const subject = asIfShown(element);
  return computeAccessibleName(subject, { getComputedStyle: stylesFor(element, subject), computedStyleSupportsPseudoElements: false });
}

/** An open popup hides the rest of the page from assistive technology, and a hidden control has a name all the same. */
function asIfShown(element: Element): Element {
  const plainButton = element.localName === 'button' && !roleAttribute(element) && ownText(element) !== '';
  if (!plainButton && !element.matches('[hidden],[aria-hidden]')) return element;
  const masked = (name: string) => name === 'hidden' || name === 'aria-hidden';
  const overrides: Record<PropertyKey, unknown> = {
    hasAttribute: (name: string) => !masked(name) && element.hasAttribute(name),
    getAttribute: (name: string) => (masked(name) ? null : element.getAttribute(name)),
    ...(plainButton && { labels: [] }), // A button that says what it does is not named by a label around it.
  };
  return new Proxy(element, {
    get(_, key) {
      const member: unknown = Object.hasOwn(overrides, key) ? overrides[key] : Reflect.get(element, key);
      return typeof member === 'function' ? member.bind(element) : member;
    },
  });
}

/** Shows the computation the element itself as displayed, and every other field as hidden. */
function stylesFor(element: Element, subject: Element): (part: Element) => CSSStyleDeclaration {
  const styleOf = (part: Element) => viewOf(part)?.getComputedStyle(part);
  const invisible = styleOf(element)?.visibility === 'hidden';
  return (part) => {
    const getPropertyValue = (property: string) => {
      if (part === subject) return '';
      if (property === 'display' && (part === element || holdsEntry(part) || isLabelledByEntry(part))) return 'none';
      if (property === 'display' && part.localName === 'br' && styleOf(part)?.display !== 'none') return 'block';
      return property === 'visibility' && invisible ? '' : (styleOf(part)?.getPropertyValue(property) ?? '');
    };
    return { getPropertyValue } as CSSStyleDeclaration;
  };
}
