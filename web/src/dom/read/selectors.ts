// Says which of a map's selectors an element matches, without trying each of them.

/** Selectors with no mark are first tried this many at a time. */
const BATCH = 24;

const STRING = /"[^"]*"|'[^']*'/g;
const BRACKETS = /\([^()]*\)|\[[^[\]]*\]/g;
const EXACT_ATTRIBUTE = /^\[\s*([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w-]+))\s*\]/;

export function parses(css: string): boolean {
  try {
    document.createDocumentFragment().querySelector(css);
    return true;
  } catch {
    return false;
  }
}

/** A browser closes what a selector leaves open, and that would swallow the selectors after it in a list. */
const isClosed = (css: string) => parses(`${css},#a:not(b)`) && !parses(`${css})`) && !parses(`${css}]`) && !parses(`${css}"]`);

/** Blanks out strings and brackets, but for a tick where an attribute test starts. Each character keeps its place. */
function blanked(css: string): string {
  let text = css.replace(STRING, (string) => '%'.repeat(string.length));
  for (let before = ''; text !== before; ) {
    before = text;
    text = text.replace(BRACKETS, (part) => (part[0] === '[' ? '`' : '%').padEnd(part.length, '%'));
  }
  return text;
}

/** Returns an attribute, and a value or class in lower case, that every match must have. It gives up on unusual syntax. */
function markOf(css: string): [attribute: string, value: string] | undefined {
  const text = blanked(css).trimEnd();
  if (css.includes('\\') || /[^\w\s#.:*>+~%`-]/.test(text)) return undefined;
  const start = text.search(/[^\s>+~]*$/);
  const subject = text.slice(start);
  const id = /#([\w-]+)/.exec(subject)?.[1];
  if (id) return ['id', id.toLowerCase()];
  const [, attribute, ...values] = (subject.includes('`') && EXACT_ATTRIBUTE.exec(css.slice(start + subject.lastIndexOf('`')))) || [];
  if (attribute && attribute.toLowerCase() !== 'class') return [attribute, values.join('').toLowerCase()];
  const className = /.*\.([\w-]+)/.exec(subject)?.[1];
  return className ? ['class', className.toLowerCase()] : undefined;
}

/** Returns a function that lists the selectors which an element matches. Those that do not parse match nothing. */
export function matcherFor(selectors: string[]): (element: Element) => string[] {
  const marked = new Map<string, Map<string, string[]>>();
  const rest: string[] = [];
  for (const css of selectors.filter(parses)) {
    const [attribute, value = ''] = markOf(css) ?? [];
    if (attribute) {
      const byValue = marked.get(attribute) ?? new Map<string, string[]>();
      marked.set(attribute, byValue.set(value, [...(byValue.get(value) ?? []), css]));
    } else rest.push(css);
  }
  const batches = Array.from({ length: Math.ceil(rest.length / BATCH) }, (_, at) => {
    const members = rest.slice(at * BATCH, (at + 1) * BATCH);
    return { members, any: members.every(isClosed) ? members.join(',') : '*' };
  });

  return (element) => {
    const likely: string[] = [];
    for (const [attribute, byValue] of marked) {
      const value = element.getAttribute(attribute)?.toLowerCase();
      if (value === undefined) continue;
      for (const mark of attribute === 'class' ? new Set(value.split(/\s+/)) : [value]) likely.push(...(byValue.get(mark) ?? []));
    }
    for (const { members, any } of batches) if (element.matches(any)) likely.push(...members);
    return likely.filter((css) => element.matches(css));
  };
}
