// Rules elements out of a lookup by name without working their names out, which is slow on a long page.

const ATTRIBUTES = ['aria-label', 'title', 'placeholder', 'aria-placeholder'];
/** These bring words into a name from somewhere other than the text and the attributes above. */
const BORROWS =
  'slot,[label],[alt],[aria-labelledby],[aria-owns],[aria-valuenow],[aria-valuetext],' +
  'input:is([type=submit],[type=reset],[type=button],[type=image],[type=file])';
const BORROWS_AS_PART = `${BORROWS},${ATTRIBUTES.map((name) => `[${name}]`)}`;

/** Whether a text has all the characters of another, in order. */
export function hasInOrder(text: string, wanted: string): boolean {
  let at = 0;
  for (const character of wanted) {
    at = text.indexOf(character, at) + 1;
    if (at === 0) return false;
  }
  return true;
}

/** It remembers what it has read, so it must not outlast a change to the page. */
export class NameFilter {
  /** All the text that each element's name could be taken from, or null if that is not easily told. */
  readonly #sources = new Map<Element, string | null>();
  readonly #labels = new Map<Node, Map<Element | null, Element[]>>();

  /** Returns a test that every element passes whose name has these pieces in order. Some others pass too. */
  for(pieces: string[]): (element: Element) => boolean {
    const wanted = pieces.join('').replaceAll(' ', '');
    return (element) => {
      const source = this.#sourceOf(element);
      return source === null || hasInOrder(source, wanted);
    };
  }

  /** As `for`, where CSS may have added text or changed its case. Such a name still has the start of one of the element's words. */
  forDrawn(pieces: string[]): (element: Element) => boolean {
    const wanted = pieces.join(' ').toLowerCase();
    return (element) => {
      const words = this.#sourceOf(element)
        ?.toLowerCase()
        .match(/\p{L}+/gu);
      return !words || !/\p{L}/u.test(wanted) || words.some((word) => wanted.includes(word.slice(0, 3)));
    };
  }

  #sourceOf(element: Element): string | null {
    if (!this.#sources.has(element)) this.#sources.set(element, this.#read(element));
    return this.#sources.get(element) ?? null;
  }

  #read(element: Element): string | null {
    if (element.shadowRoot || element.matches(BORROWS)) return null;
    let source = '';
    for (const holder of 'labels' in element ? [...this.#labelsOf(element), element] : [element]) {
      if (holder !== element && holder.matches(BORROWS_AS_PART)) return null;
      for (const part of holder.firstElementChild ? holder.querySelectorAll('*') : []) {
        if (part !== element && (part.shadowRoot || part.matches(BORROWS_AS_PART))) return null;
      }
      source += holder.textContent;
    }
    for (const name of ATTRIBUTES) source += element.getAttribute(name) ?? '';
    return source.normalize();
  }

  /** Asking each field for its labels would search the whole tree each time. */
  #labelsOf(field: Element): Element[] {
    const tree = field.getRootNode() as Document;
    let byField = this.#labels.get(tree);
    if (!byField) {
      byField = new Map();
      for (const label of tree.querySelectorAll('label')) byField.set(label.control, [...(byField.get(label.control) ?? []), label]);
      this.#labels.set(tree, byField);
    }
    return byField.get(field) ?? [];
  }
}
