// Numbers by which Go refers to elements, without keeping them alive.

const numbers = new WeakMap<Element, number>();
const elements = new Map<number, WeakRef<Element>>();
const collected = new FinalizationRegistry<number>((ref) => elements.delete(ref));
let lastRef = 0;

export function refOf(element: Element): number {
  let ref = numbers.get(element);
  if (!ref) {
    ref = ++lastRef;
    numbers.set(element, ref);
    elements.set(ref, new WeakRef(element));
    collected.register(element, ref);
  }
  return ref;
}

export const elementOf = (ref: number) => elements.get(ref)?.deref();

/** Returns an element's number only if it has been given one. */
export const knownRefOf = (element: Element) => numbers.get(element);
