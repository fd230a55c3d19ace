// Reads the text of an outline, as a model must.

const QUOTED = /"(?:[^"\\]|\\.)*"/g;
const CONTROL = /^\[(\w+)\] (\S+)/;

/** Gives each line's `depth`, all its quoted `words`, and the `parent` and `heading` that it stands under. A control also has `ref`, `role` and `name`. */
export function linesOf(outline) {
  const lines = [];
  for (const whole of outline.split('\n')) {
    const text = whole.trimStart();
    const depth = whole.length - text.length;
    const words = (text.match(QUOTED) ?? []).map((quoted) => JSON.parse(quoted));
    const [, ref, role = text.split(/[ "]/)[0]] = CONTROL.exec(text) ?? [];
    const parent = lines.findLast((line) => line.depth < depth);
    const heading = lines.findLast((line) => /^h\d$/.test(line.role) && line.parent === parent);
    lines.push({ text, depth, words, ref, role, name: words[0] ?? '', parent, heading });
  }
  return lines;
}

const plain = (name) => name.toLowerCase().replace(/[\s*:.…]+$/, '');

const cellsOf = (line) => line.words.flatMap((words) => words.split('|')).map((cell) => cell.trim());
const rowOf = (line) => (line?.role === 'row' || !line ? line : rowOf(line.parent));
const isInRow = (line, words) => cellsOf(rowOf(line) ?? line.heading ?? line).includes(words);

/** A control goes by its name, or else by the start of anything that its line says. */
export function controlsLike(lines, { role, name, row }) {
  const fitting = lines.filter((line) => line.ref && (!role || [role].flat().includes(line.role)) && (!row || isInRow(line, row)));
  if (name === undefined) return fitting;
  const named = fitting.filter((line) => plain(line.name) === plain(name));
  return named.length > 0 ? named : fitting.filter((line) => line.words.some((words) => plain(words).startsWith(plain(name))));
}
