// The schema entry under workerd, which imports WebAssembly as a compiled module.

import { schemaFile } from '../schema/validator.js';
import wasm from './footfall-schema.wasm';

schemaFile.imported = wasm;

export * from '../schema/index.js';
