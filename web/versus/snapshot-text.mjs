// Reads the text of Playwright's snapshots, as a model must.

const LINE = /^( *)- '?(\w+)(?: ("(?:[^"\\]|\\.)*"))?((?: \[[^\]]*\])*)'?(?:: (.*))?/;
const FIELD_ROLES = ['textbox', 'searchbox', 'spinbutton'];
const ROWS = ['row', 'listitem'];

/** Gives each node's `role`, `name`, `ref`, `text`, `parent` and `children`, in order. */
export function nodesOf(snapshot) {
  const nodes = [];
  for (const line of snapshot.split('\n')) {
    const [, indent, role, name = '""', marks, text = ''] = LINE.exec(line) ?? [];
    if (!role) continue;
    const parent = nodes.findLast(({ depth }) => depth < indent.length);
    const node = { depth: indent.length, role, name: JSON.parse(name), ref: /\[ref=(\w+)/.exec(marks)?.[1], text, parent, children: [] };
    // A disabled control has no ref, but the tools take a selector too.
    if (marks.includes('[disabled]')) node.ref ??= `role=${role}[name=${name}]`;
    node.isClickable = marks.includes('cursor=pointer');
    parent?.children.push(node);
    nodes.push(node);
  }
  return nodes;
}

const plain = (words) => words.toLowerCase().replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, '');
const wordsOf = (node) => [node.name, node.text, ...node.children.flatMap(wordsOf)].map(plain).filter(Boolean);
const rowOf = (node) => (!node || ROWS.includes(node.role) ? node : rowOf(node.parent));

/** A control goes by its name, by what it holds, or else by the start of either. */
export function nodesLike(nodes, { role, name, row }) {
  const hasRole = (node) => (role ? [role].flat().includes(node.role) : node.isClickable);
  const isInRow = (node) => rowOf(node) && wordsOf(rowOf(node)).includes(plain(row));
  const fitting = nodes.filter((node) => node.ref && hasRole(node) && (!row || isInRow(node)));
  if (name === undefined) return fitting;
  const named = fitting.filter((node) => wordsOf(node)[0] === plain(name));
  return named.length > 0 ? named : fitting.filter((node) => wordsOf(node)[0]?.startsWith(plain(name)));
}

/** Gives the text fields that have this label or, if there are none, those that have no words for a label. */
export function fieldsLike(nodes, name) {
  const labelled = nodesLike(nodes, { role: FIELD_ROLES, name });
  return labelled.length > 0 ? labelled : nodesLike(nodes, { role: FIELD_ROLES }).filter((node) => plain(node.name).length < 2);
}
