import { CONTROL_ROLES } from '../test/support/accessibility.mjs';
import { linesOf } from './outline-text.mjs';

/** Spaces, case and punctuation depend on how text is split into lines, so only letters and digits are compared. */
const letters = (text = '') => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function* nodesOf(tree) {
  for (const node of tree) {
    yield typeof node === 'string' ? { text: node } : node;
    yield* nodesOf(node.children ?? []);
  }
}

/** Lists the controls and the text that a snapshot's tree has and an outline lacks. Each control needs a line of its own. */
export function lacking(tree, outline) {
  const lines = linesOf(outline);
  const allText = letters(lines.flatMap(({ words }) => words).join(''));
  const unmatched = new Set(lines.filter(({ ref }) => ref));
  const nodes = [...nodesOf(tree)];
  const lacks = [];

  // Those with no name come last, since any line of their role will do for them.
  const controls = nodes.filter(({ ref, role }) => ref && CONTROL_ROLES.includes(role));
  for (const { role, name = '' } of controls.sort((a, b) => letters(b.name).length - letters(a.name).length)) {
    const ofRole = [...unmatched].filter((line) => line.role === role);
    const line =
      ofRole.find((line) => letters(line.name) === letters(name)) ??
      ofRole.find((line) => letters(line.words.join('')).includes(letters(name)));
    if (!unmatched.delete(line)) lacks.push(`${role} "${name}"`);
  }
  for (const node of nodes.filter((node) => !controls.includes(node) || node.text)) {
    const text = node.text ?? (node.children ? '' : node.name);
    if (!allText.includes(letters(text))) lacks.push(`text "${text}"`);
  }
  return lacks;
}
