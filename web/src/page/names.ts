import { computeAccessibleName } from 'dom-accessibility-api';
import { isEditable, squash, takesText, textOf } from './text.js';
import { isElement, referredBy, roleAttribute, viewOf } from './tree.js';

/** No locator's name is longer, and a container's text can be the whole page. */
const LONGEST_NAME = 1000;

const NAMED_BY_CONTENT = 'a[href]:not([role]),[role=button],[role=link],[role=menuitem],[role=option],[role=tab]';
/** The elements that add nothing to a name but their text. */
const PLAIN =
  ':is(span,div,p,b,i,em,strong,small,u,kbd,code,sup,sub)' +
  ':not([role],[title],[hidden],[contenteditable],[aria-hidden],[aria-label],[aria-labelledby],[aria-owns])';

const holdsEntry = (element: Element) => takesText(element) || element.localName === 'select';
const isLabelledByEntry = (element: Element) => referredBy(element, 'aria-labelledby').some(holdsEntry);
const ownText = (element: Element) =>
  holdsEntry(element) ? '' : textOf(element, LONGEST_NAME, (part) => holdsEntry(part) || part.getAttribute('aria-hidden') === 'true');

/** Returns the accessible name, whether or not the element is showing. What a person has typed is never part of it. */
export const nameOf = (element: Element): string => nameAround(element, undefined);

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
    // Most controls are plain text, and this spares the search of the whole document for their labels.
    const isButton = element.localName === 'button' && /^(|button)$/.test(roleAttribute(element));
    const namedByText = isButton || !('labels' in element);
    const text = namedByText && (!element.firstElementChild || isButton || element.matches(NAMED_BY_CONTENT)) && plainText(element, hit);
    if (text && squash(text)) return text;
  }
  const subject = asIfShown(element);
  return computeAccessibleName(subject, { getComputedStyle: stylesFor(element, subject), computedStyleSupportsPseudoElements: false });
}

/** Returns the text of an element if all that is in it is plain and showing, which is many times quicker than the full computation. */
function plainText(element: Element, hit: Element | undefined): string | undefined {
  if (element.shadowRoot) return undefined;
  const only = element.childElementCount === 1 && element.firstElementChild;
  // With no text beside it, it does not matter whether it is a block.
  if (
    only &&
    hit &&
    !hit.firstElementChild &&
    only.contains(hit) &&
    only.matches(PLAIN) &&
    squash(element.textContent) === squash(hit.textContent)
  ) {
    return plainText(only, hit);
  }
  let text = '';
  for (let child = element.firstChild; child; child = child.nextSibling) {
    if (child.nodeType === 3) text += (child as Text).data;
    if (!isElement(child) || child.getAttribute('aria-hidden') === 'true') continue;
    const { display = '', visibility } = (child.matches(PLAIN) && viewOf(child)?.getComputedStyle(child)) || {};
    const inner = visibility === 'visible' && display !== 'none' ? plainText(child, undefined) : undefined;
    if (inner === undefined) return undefined;
    text += display === 'inline' ? inner : ` ${inner} `;
  }
  return text;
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
