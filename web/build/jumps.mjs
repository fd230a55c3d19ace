// Go compiles every jump as "set the place, and go back to a table at the top of the function", since a goroutine may
// have to resume in the middle. That hides the flow of control from the engine. A jump forward can go straight there.

import { Op, opensBlock } from './instructions.mjs';

/** @import { Body, Instruction } from './instructions.mjs' */

/** The parameter that says where to go on. */
const PLACE = 0;

/**
 * Finds the loop that starts with the table, if nothing else reads the place.
 * @param {Instruction[]} code
 */
function dispatchOf(code) {
  const reads = code.flatMap(({ op, number }, at) => ((op === Op.localGet || op === Op.localTee) && number === PLACE ? [at] : []));
  const [read = 0] = reads;
  const loop = code.findLast(({ op }, at) => at < read && op !== Op.block);
  const table = code[read + 1];
  const isFirstTable = code.find(({ op }) => op === Op.brTable) === table;
  const found = isFirstTable && reads.length === 1 && code[read]?.op === Op.localGet && loop?.op === Op.loop && table?.op === Op.brTable;
  return found ? { loop, places: table.targets ?? [] } : undefined;
}

/** @param {Body} body */
export function jumpDirectly(body) {
  const { loop, places } = dispatchOf(body.code) ?? {};
  if (!places) return;
  const open = new Set();
  /** @type {Instruction[]} */
  const code = [];
  for (const instruction of body.code) {
    const { op, targets = [] } = instruction;
    const [place, set] = code.slice(-2);
    const isJump = op === Op.br && targets[0] === loop && set?.op === Op.localSet && set.number === PLACE && place?.op === Op.i32Const;
    const destination = isJump && places[Number(place.number)];
    if (opensBlock(op)) open.add(instruction);
    else if (op === Op.end) open.delete(targets[0]);

    if (destination && open.has(destination)) code.splice(-2, 2, { op: Op.br, targets: [destination] });
    else if (op === Op.end && place === targets[0] && place?.op === Op.if && set?.op === Op.br && set.targets?.[0] !== place) {
      code.splice(-2, 2, { ...set, op: Op.brIf });
    } else code.push(instruction);
  }

  // Nearly every call starts at the top, and with no jump back there is no loop for the engine to guard.
  const start = code.findIndex(({ op }) => op === Op.brTable) - 1;
  code.splice(start, 0, { op: Op.localGet, number: PLACE }, { op: Op.i32Eqz }, { op: Op.brIf, targets: places.slice(0, 1) });
  if (loop && !code.some(({ op, targets }) => op !== Op.end && targets?.includes(loop))) loop.op = Op.block;
  body.code = code;
}
