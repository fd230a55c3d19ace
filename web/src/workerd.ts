// The main entry under workerd, which imports WebAssembly as a compiled module.

import { coreFile } from './bridge/load/runtime.js';
import wasm from './footfall.wasm';

coreFile.imported = wasm;

export * from './index.js';
