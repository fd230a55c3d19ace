import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

export const CONTROL_ROLES = [
  ...['button', 'link', 'textbox', 'searchbox', 'combobox', 'listbox', 'option', 'checkbox', 'radio', 'switch', 'slider', 'spinbutton'],
  ...[
    'tab',
    'treeitem',
    'menuitem',
    'menuitemcheckbox',
    'menuitemradio',
    'ColorWell',
    'Date',
    'DateTime',
    'InputTime',
    'DisclosureTriangle',
  ],
];

const [lookups] = buildSync({
  stdin: {
    contents: ['find', 'subtree', 'names', 'drawn-name', 'roles'].map((file) => `export * from './${file}.js';`).join(''),
    resolveDir: fileURLToPath(new URL('../../src/dom/read', import.meta.url)),
  },
  bundle: true,
  write: false,
  globalName: 'lookups',
}).outputFiles;

/** Runs in the page, on an element. */
function lookUp(role, name) {
  const { Finder, Subtree, nameOf, drawnNameOf, rolesOf } = globalThis.lookups;
  const subtree = new Subtree(document);
  const found = new Finder([subtree]).locate({ role, names: name ? [[name]] : [] }).has(this);
  subtree.close();
  return { found, roles: rolesOf(this), names: [nameOf(this), drawnNameOf(this)], markup: this.outerHTML.slice(0, 200) };
}

/** Lists the ids of the page's own elements, which leaves out the parts of the browser's controls. */
const elementsIn = ({ nodeType, backendNodeId, children = [], shadowRoots = [] }) => [
  ...(nodeType === 1 ? [backendNodeId] : []),
  ...[...children, ...shadowRoots.filter(({ shadowRootType }) => shadowRootType === 'open')].flatMap(elementsIn),
];

/**
 * Looks each element of Chromium's accessibility tree up by the role and name that it has there, and says whether it was `found`.
 * @param {import('playwright-core').Page} page
 * @param {(role: string) => boolean} counts
 */
export async function compareWithChromium(page, counts) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Runtime.evaluate', { expression: lookups.text });
  const elements = new Set(elementsIn((await devtools.send('DOM.getDocument', { depth: -1, pierce: true })).root));
  const { nodes } = await devtools.send('Accessibility.getFullAXTree');
  const wanted = nodes.filter(({ ignored, role, backendDOMNodeId }) => !ignored && elements.has(backendDOMNodeId) && counts(role.value));
  const compared = await Promise.all(
    wanted.map(async (node) => {
      const [role, name] = [node.role.value, (node.name?.value ?? '').replace(/\s+/g, ' ').trim()];
      const { object } = await devtools.send('DOM.resolveNode', { backendNodeId: node.backendDOMNodeId });
      const { result } = await devtools.send('Runtime.callFunctionOn', {
        objectId: object.objectId,
        functionDeclaration: String(lookUp),
        arguments: [{ value: role }, { value: name }],
        returnByValue: true,
      });
      return { role, name, ...result.value };
    }),
  );
  await devtools.detach();
  return compared;
}
