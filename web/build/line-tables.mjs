// Empties the parts of Go's function table that serve only to print a stack trace: names, files, lines and what was inlined.
// What the collector and `recover` need stays. The layout is that of Go's runtime/symtab.go, so it is tied to the release in go.mod.

const HEADER = Buffer.from([0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8]);
/** Where some addresses are in the runtime's moduledata. */
const MODULE = { buckets: 19 * 8, lowestPC: 20 * 8, highestPC: 21 * 8, functionData: 40 * 8 };
const BUCKET = { span: 4096, bytes: 20 };
/** The scheduler knows its own goroutines by this prefix, and one panic takes a name apart. So two names are left, each with every part. */
const RUNTIME = 'runtime.';
const NAMES = `\0${RUNTIME}(*wasm).function\0main.(*wasm).function\0`;

/** Where the fields of a function's record are. Its tables by PC follow, and then its data. */
const FIELD = { name: 4, frameSize: 16, file: 20, line: 24, tableCount: 28, unit: 32, startLine: 36, dataCount: 43, end: 44 };
/** The table of stack maps, and that of failed bounds checks. */
const KEPT_TABLES = [1, 4];
/** The pointer maps of arguments and locals, stack objects, and open-coded defers. */
const KEPT_DATA = [0, 1, 2, 4];
const NO_DATA = 0xffffffff;

/**
 * A table is pairs of numbers, up to a zero that starts any pair but the first.
 * @param {Buffer} tables
 * @param {number} start
 */
function tableAt(tables, start) {
  let at = start;
  do {
    for (let numbers = 0; numbers < 2; at++) numbers += Number(tables.readUInt8(at) < 0x80);
  } while (tables[at] !== 0);
  return tables.subarray(start, at + 1);
}

/** Packs the tables that are still used at the start of their place. */
class Tables {
  /** @type {Map<number, number>} */
  #moved = new Map([[0, 0]]);
  #end = 1;

  /** @param {Buffer} place */
  constructor(place) {
    this.old = Buffer.from(place);
    this.place = place.fill(0);
  }

  /** @param {number} offset */
  keep(offset) {
    if (!this.#moved.has(offset)) {
      this.#moved.set(offset, this.#end);
      this.#end += tableAt(this.old, offset).copy(this.place, this.#end);
    }
    return Number(this.#moved.get(offset));
  }
}

/** @param {Buffer} memory The initial memory of a Go program, which is changed in place. */
export function dropLineTables(memory) {
  const word = (/** @type {number} */ at) => Number(memory.readBigUInt64LE(at));
  const header = memory.indexOf(HEADER);
  const part = (/** @type {number} */ index) => header + word(header + 8 * index);
  const [names, tablesStart, records] = [part(4), part(7), part(8)];
  const moduleData = memory.indexOf(Buffer.from(new BigUint64Array([BigInt(header), BigInt(names)]).buffer));
  if (header < 0 || moduleData < 0) throw new Error("Go's function table was not found in the wasm.");

  const tables = new Tables(memory.subarray(tablesStart, records));
  /** @type {Map<number, boolean>} Whether each piece of function data is still used. */
  const data = new Map();
  for (let index = 0; index < word(header + 8); index++) {
    const record = memory.subarray(records + memory.readUInt32LE(records + 8 * index + 4));
    const name = names + record.readUInt32LE(FIELD.name);
    record.writeUInt32LE(NAMES.indexOf(memory.toString('latin1', name, name + RUNTIME.length) === RUNTIME ? RUNTIME : 'main.'), FIELD.name);
    slimRecord(record, tables, data);
  }
  memory.fill(0, names, tablesStart).write(NAMES, names);

  // The buckets only say where the search for a function may start. A stack is seldom walked, and they take 320 bytes a function.
  const buckets = word(moduleData + MODULE.buckets);
  const span = word(moduleData + MODULE.highestPC) - word(moduleData + MODULE.lowestPC);
  memory.fill(0, buckets, buckets + Math.floor(span / BUCKET.span) * BUCKET.bytes);

  const base = word(moduleData + MODULE.functionData);
  const offsets = [...data.keys()].filter((offset) => offset !== NO_DATA).sort((a, b) => a - b);
  offsets.reduce((offset, next) => {
    if (!data.get(offset)) memory.fill(0, base + offset, base + next);
    return next;
  });
}

/**
 * @param {Buffer} record
 * @param {Tables} tables
 * @param {Map<number, boolean>} data
 */
function slimRecord(record, tables, data) {
  for (const field of [FIELD.file, FIELD.line, FIELD.unit, FIELD.startLine]) record.writeUInt32LE(0, field);
  record.writeUInt32LE(tables.keep(record.readUInt32LE(FIELD.frameSize)), FIELD.frameSize);
  let at = FIELD.end;
  for (let index = 0; index < record.readUInt32LE(FIELD.tableCount); index++, at += 4) {
    record.writeUInt32LE(KEPT_TABLES.includes(index) ? tables.keep(record.readUInt32LE(at)) : 0, at);
  }
  for (let index = 0; index < record.readUInt8(FIELD.dataCount); index++, at += 4) {
    const offset = record.readUInt32LE(at);
    data.set(offset, data.get(offset) || KEPT_DATA.includes(index));
    if (!KEPT_DATA.includes(index)) record.writeUInt32LE(NO_DATA, at);
  }
}
