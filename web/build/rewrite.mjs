// Makes a module from Go's linker smaller and quicker: node rewrite.mjs FROM TO. docs/performance.md lists the steps.

import { readFileSync, writeFileSync } from 'node:fs';
import { returnInPlace, shareAddresses } from './calls.mjs';
import { dropConversions } from './conversions.mjs';
import { SIGNATURES, SmallCopies } from './copies.mjs';
import { withBodies } from './instructions.mjs';
import { jumpDirectly } from './jumps.mjs';
import { dropLineTables } from './line-tables.mjs';
import { readMemory, writeMemory } from './memory.mjs';
import { foldOffsets } from './offsets.mjs';
import { countOf, extended, Section, unsigned, withSections } from './wasm-file.mjs';

/** @param {Map<number, Buffer>} sections */
function rewrite(sections) {
  const section = (/** @type {number} */ id) => /** @type {Buffer} */ (sections.get(id));
  const memory = readMemory(section(Section.data));
  dropLineTables(memory);
  sections.set(Section.data, writeMemory(memory));
  sections.delete(Section.dataCount);
  sections.delete(Section.custom);
  // Go imports only functions.
  const copies = new SmallCopies(countOf(section(Section.import)) + countOf(section(Section.function)));
  const code = withBodies(section(Section.type), section(Section.function), section(Section.code), (body) => {
    for (const step of [jumpDirectly, returnInPlace, shareAddresses, dropConversions, foldOffsets]) step(body);
    copies.replace(body);
  });
  const types = copies.functions.map(({ signature }) => Buffer.from(unsigned(countOf(section(Section.type)) + signature)));
  sections.set(Section.type, extended(section(Section.type), SIGNATURES));
  sections.set(Section.function, extended(section(Section.function), types));
  sections.set(
    Section.code,
    extended(
      code,
      copies.functions.map(({ body }) => body),
    ),
  );
}

const [from = '', to = ''] = process.argv.slice(2);
writeFileSync(to, withSections(readFileSync(from), rewrite));
