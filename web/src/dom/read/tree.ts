// Moves about a page as it is drawn: through slots, open shadow roots and same-origin frames.

/** Marks the host of footfall's own controls, which nothing may sense or drive. */
export const OWN_UI = 'data-footfall-ui';
/** Marks UI of ours that lies over the page and leaves it usable. */
export const BESIDE = 'data-footfall-beside';

/** The name of the host that holds the inspector over the page. */
export const DOCK = 'footfall-dock';

export type Root = Element | Document | ShadowRoot;

// Elements of another frame are no instances of this one's classes.
export const isElement = (thing: unknown): thing is Element => (thing as Node | null | undefined)?.nodeType === 1;
export const isShadowRoot = (thing: unknown): thing is ShadowRoot => (thing as Node).nodeType === 11 && 'host' in (thing as Node);

export const viewOf = (node: Node) => ((node.ownerDocument ?? node) as Document).defaultView as (Window & typeof globalThis) | null;

export function parentOf(node: Node): Node | null {
  return (node as Element).assignedSlot ?? node.parentNode ?? (node as ShadowRoot).host ?? (node.nodeType === 9 ? frameOf(node) : null);
}

/** Returns the nodes that are drawn in an element: those of its shadow root, or for a slot those that are put in it. Our own UI has none. */
export function childrenOf(element: Element): Iterable<Node> {
  if (element.shadowRoot && element.hasAttribute(OWN_UI)) return [];
  const slotted = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes?.() : undefined;
  return slotted?.length ? slotted : (element.shadowRoot ?? element).childNodes;
}

export const isFrame = (element: Element) => element.localName === 'iframe' || element.localName === 'frame';

export const frameOf = (node: Node): Element | null => viewOf(node)?.frameElement ?? null;

/** Returns the nearest element at or above a node that passes a test. */
export function nearest(node: Node | null, test: (element: Element) => unknown): Element | undefined {
  for (; node; node = parentOf(node)) if (isElement(node) && test(node)) return node;
  return undefined;
}

/** As `nearest`, from an event's target. The browser has the path already. */
export const onPath = (event: Event, test: (element: Element) => unknown) =>
  event.composedPath().find((at): at is Element => isElement(at) && Boolean(test(at)));

/** Returns the control of the label that an event happened in. */
export const labelledBy = (event: Event) => (onPath(event, (at) => at.localName === 'label') as HTMLLabelElement | undefined)?.control;

export function isInside(node: Node | null, outer: Node): boolean {
  while (node && node !== outer) node = parentOf(node);
  return node !== null;
}

export const roleAttribute = (element: Element) => element.getAttribute('role')?.trim().split(/\s/, 1)[0]?.toLowerCase() ?? '';

/** Returns the elements that attributes such as `aria-controls` refer to. */
export function referredBy(element: Element, ...attributes: string[]): Element[] {
  const tree = element.getRootNode() as Partial<Document>;
  const ids = attributes.flatMap((name) => element.getAttribute(name)?.match(/\S+/g) ?? []);
  return ids.flatMap((id) => tree.getElementById?.(id) ?? []);
}

/** Returns the element that has the focus, however deep. */
export function focusedIn(tree: Document | ShadowRoot): Element | null {
  const active = tree.activeElement;
  const inner = active?.shadowRoot ?? (active as HTMLIFrameElement | null)?.contentDocument;
  return (inner && focusedIn(inner)) ?? active;
}

export const documentOf = (node: Node) => (node.ownerDocument ?? node) as Document;
