// The layers, lowest first. A folder imports only from itself and from rows above its own. docs/architecture.md gives their jobs.

export const MOST_CORE_FOLDERS = 14;

export const GO_LAYERS = [
  ['core/base'],
  ['core/value'],
  ['core/host'],
  ['core/store'],
  ['core/filter', 'core/input'],
  ['core/graph', 'core/world'],
  ['core/state'],
  ['core/policy'],
  ['core/gate'],
  ['core/session'],
  ['core/agent'],
  ['core/tools'],
  ['sensor/protocol'],
  ['sensor'],
  ['jsbridge'],
  ['wasm'],
];

/** `web/src` stands for the entry files, which are directly in it. */
export const TS_LAYERS = [
  ['web/src/generated'],
  ['web/src/bridge'],
  ['web/src/dom'],
  ['web/src/api'],
  ['web/src/transport'],
  ['web/src/ui'],
  ['web/src/host'],
  ['web/src/cli', 'web/src'],
  ['web/src/loader'],
  ['web/extension'],
];
