// Checks the layering of the project in the current directory, and exits with 1 if it is broken.

import { readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { goImports, goPackages, tsImports } from './imports.mjs';
import { GO_LAYERS, MOST_CORE_FOLDERS, TS_LAYERS } from './layer-order.mjs';

/** @import { Imports } from './imports.mjs' */

/** Linking any of these would make the download larger and start-up slower. */
const TOO_HEAVY = ['fmt', 'encoding/json', 'regexp', 'net'];

/** A new folder in one of these needs a layer of its own. */
const SPLIT_INTO_LAYERS = ['core', 'web/src'];

function* impurePackages() {
  // The standard library is exempt: in this build even "time" reaches syscall/js.
  for (const { path, standard, imports } of goPackages('./core/...', './sensor/...')) {
    if (!standard && imports.includes('syscall/js')) {
      yield `${path} imports syscall/js, which core and sensor must not depend on. Go through the host interface.`;
    }
  }
}

function* heavyPackages() {
  const linked = goPackages('./wasm/footfall');
  for (const heavy of TOO_HEAVY) {
    const importers = linked.filter(({ imports }) => imports.includes(heavy)).map(({ path }) => path);
    if (importers.length > 0) yield `footfall.wasm must not link ${heavy}, but it is imported by ${importers.join(', ')}.`;
  }
}

function* tooManyFolders() {
  const count = readdirSync('core', { withFileTypes: true }).filter((entry) => entry.isDirectory()).length;
  if (count > MOST_CORE_FOLDERS) yield `core has ${count} folders, and may have ${MOST_CORE_FOLDERS}. Put a new package inside its layer.`;
}

/**
 * Finds the nearest folder around a package or file that is in the order.
 * @param {string} path
 * @param {string[][]} layers
 */
function layerOf(path, layers) {
  const own = /\.tsx?$/.test(path) ? posix.dirname(path) : path;
  for (let folder = own; folder !== '.'; folder = posix.dirname(folder)) {
    if (folder !== own && SPLIT_INTO_LAYERS.includes(folder)) break;
    const row = layers.findIndex((folders) => folders.includes(folder));
    if (row >= 0) return { folder, row };
  }
  return undefined;
}

/**
 * @param {Imports} imports
 * @param {string[][]} layers
 */
function* importsOutOfOrder(imports, layers) {
  for (const [path, imported] of imports) {
    const from = layerOf(path, layers);
    if (!from) {
      yield `${path} is in no layer. Move it into one, or add its folder to web/tools/layer-order.mjs.`;
      continue;
    }
    for (const other of imported) {
      const to = layerOf(other, layers);
      if (to && to.folder !== from.folder && to.row >= from.row) {
        yield `${path} imports ${other}, but ${to.folder} is not a lower layer than ${from.folder}. Move what they share down.`;
      }
    }
  }
}

/** @param {Imports} imports */
function* cycles(imports) {
  const visited = new Set();

  /**
   * @param {string} file
   * @param {string[]} trail The files that led here.
   * @returns {Generator<string>}
   */
  function* visit(file, trail) {
    if (trail.includes(file)) {
      yield `Import cycle: ${[...trail.slice(trail.indexOf(file)), file].join(' -> ')}. Move what they share into a file of its own.`;
    }
    if (visited.has(file)) return;
    visited.add(file);
    for (const other of imports.get(file) ?? []) yield* visit(other, [...trail, file]);
  }
  for (const file of imports.keys()) yield* visit(file, []);
}

const typescript = tsImports('web/src', 'web/extension');
const faults = [
  ...impurePackages(),
  ...heavyPackages(),
  ...tooManyFolders(),
  ...importsOutOfOrder(goImports('./core/...', './sensor/...', './jsbridge/...', './wasm/...'), GO_LAYERS),
  ...importsOutOfOrder(typescript, TS_LAYERS),
  ...cycles(typescript),
];

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
