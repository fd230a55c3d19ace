// footfall-rest.js: all of the classic script that the loader lacks.

export * as core from '../host/serve.js';
export * as api from '../script-api.js';
