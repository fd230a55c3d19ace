// Reads the style sheets, since no script can put a pointer over an element.

const HOVER = /(?<!\\):hover(?![\w-])/g;
const HIDING: Record<string, string> = { display: 'none', visibility: 'hidden', opacity: '0', 'pointer-events': 'none' };

type HoverRule = [selector: string, style: CSSStyleDeclaration];

/** Kept for one task, in which a long list asks about each of its rows. */
let cached: WeakMap<Node, HoverRule[]> | undefined;

function hoverRules(tree: Document | ShadowRoot): HoverRule[] {
  if (!cached) {
    cached = new WeakMap();
    queueMicrotask(() => {
      cached = undefined;
    });
  }
  const rules =
    cached.get(tree) ?? [...(tree.styleSheets ?? []), ...(tree.adoptedStyleSheets ?? [])].flatMap((sheet) => rulesIn(sheet, ''));
  cached.set(tree, rules);
  return rules;
}

function rulesIn(parent: CSSStyleSheet | CSSRule, outer: string): HoverRule[] {
  const { selectorText, style, styleSheet, media, disabled } = parent as CSSStyleRule & CSSImportRule & CSSStyleSheet;
  // Whether the device can hover is beside the point.
  if (disabled || (media?.mediaText && !/hover|pointer/.test(media.mediaText) && !matchMedia(media.mediaText).matches)) return [];
  const selector = selectorText?.replace(/(?<!\\)&/g, `:is(${outer})`) ?? outer;
  let nested: CSSRule[] = [];
  try {
    nested = [...(((styleSheet ?? parent) as CSSStyleSheet).cssRules ?? [])];
  } catch {
    // A sheet from another origin cannot be read.
  }
  const inner = nested.flatMap((rule) => rulesIn(rule, selector));
  return style && selector.includes(':hover') ? [[selector, style], ...inner] : inner;
}

function matches(element: Element, selector: string): boolean {
  try {
    return element.matches(selector);
  } catch {
    return false;
  }
}

/** Whether hovering would stop a property from hiding an element, by a rule that then applies or one that then no longer does. */
export function hoverChanges(element: Element, property: string): boolean {
  return hoverRules(element.getRootNode() as Document).some(([selector, style]) => {
    const setting = style.getPropertyValue(property);
    if (!setting) return false;
    const whenHovered = matches(element, selector.replace(HOVER, ':where(*)'));
    return setting === HIDING[property] ? !whenHovered && matches(element, selector) : whenHovered;
  });
}
