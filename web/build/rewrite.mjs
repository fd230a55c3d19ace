// Makes a module from Go's linker smaller and quicker: node rewrite.mjs FROM TO. docs/performance.md lists the steps.

import { readFileSync, writeFileSync } from 'node:fs';
import { returnInPlace, shareAddresses } from './calls.mjs';
import { withBodies } from './instructions.mjs';
import { jumpDirectly } from './jumps.mjs';
import { dropLineTables } from './line-tables.mjs';
import { readMemory, writeMemory } from './memory.mjs';
import { Section, withSections } from './wasm-file.mjs';

/** @param {Map<number, Buffer>} sections */
function rewrite(sections) {
  const section = (/** @type {number} */ id) => /** @type {Buffer} */ (sections.get(id));
  const memory = readMemory(section(Section.data));
  dropLineTables(memory);
  sections.set(Section.data, writeMemory(memory));
  sections.delete(Section.dataCount);
  sections.delete(Section.custom);
  const code = withBodies(section(Section.type), section(Section.function), section(Section.code), (body) => {
    for (const step of [jumpDirectly, returnInPlace, shareAddresses]) step(body);
  });
  sections.set(Section.code, code);
}

const [from = '', to = ''] = process.argv.slice(2);
writeFileSync(to, withSections(readFileSync(from), rewrite));
