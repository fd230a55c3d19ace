import { CONTROL_ROLES } from '../test/support/accessibility.mjs';
import { linesOf } from './outline-text.mjs';

/** The snapshot has what is typed for a password. */
const MASKED = '[REDACTED]';
/** What Chromium calls a file input that has no label. */
const BROWSERS_OWN = /^Choose Files?$/;

/** Spaces, case and punctuation depend on how text is split into lines, so only letters and digits are compared. */
const letters = (text = '') => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

const says = (line, text) => letters(line.words.join('')).includes(letters(text));

/** The snapshot gives no name to a control that is hidden from assistive technology. */
const wordsOf = ({ role, name, text }) => name ?? (role === 'button' || role === 'link' ? text : undefined);

function lineFor(control, lines) {
  const [role, name] = [control.role, wordsOf(control)];
  const ofRole = lines.filter((line) => line.role === role);
  const isFileInput = (line) => BROWSERS_OWN.test(name) && / file\b/.test(line.text);
  return ofRole.find((line) => letters(line.name) === letters(name)) ?? ofRole.find((line) => says(line, name) || isFileInput(line));
}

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
  for (const control of controls.sort((a, b) => letters(wordsOf(b)).length - letters(wordsOf(a)).length)) {
    const line = lineFor(control, [...unmatched]);
    if (!unmatched.delete(line)) lacks.push(`${control.role} "${wordsOf(control) ?? ''}"`);
    else if (!says(line, control.text) && !line.words.includes(MASKED)) lacks.push(`text "${control.text}"`);
  }
  for (const node of nodes.filter((node) => !controls.includes(node))) {
    // The name of an element with no role is a label, which is not drawn.
    const text = node.text ?? (node.children || node.role === 'generic' ? '' : node.name);
    if (!allText.includes(letters(text))) lacks.push(`text "${text}"`);
  }
  return lacks;
}
