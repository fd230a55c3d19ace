// The main entry under workerd, which imports WebAssembly as a compiled module.

import wasm from './footfall.wasm';
import { coreFile } from './runtime.js';

coreFile.imported = wasm;

export * from '../index.js';
