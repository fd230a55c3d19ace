import { readFileSync } from 'node:fs';
import { html, SCRIPT_TAG } from './pages.mjs';

/** It allows no inline style, and no markup made from a string. */
export const TIGHT_CSP = {
  'content-security-policy': "default-src 'self'; img-src data:; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'",
};

const body = `<link rel="stylesheet" href="/desk.css"><div id="holder"></div>
<main><button id="select">Select late</button><button>Print</button><button>Archive</button></main>${SCRIPT_TAG}<script src="/desk.js"></script>`;

/** The files of the order desk. The inspector's container fills the window, and the desk's controls are below it. */
export const deskPages = {
  '/': { body: html(body), headers: TIGHT_CSP },
  '/desk.js': readFileSync(new URL('desk.js', import.meta.url), 'utf8'),
  '/desk.css': { body: 'body { margin: 0 } #holder { height: 100vh } main { text-align: right }', headers: { 'content-type': 'text/css' } },
};

export const VIEWS = ['Map', 'Actions', 'Timeline', 'State', 'Gaps', 'Approvals'];
