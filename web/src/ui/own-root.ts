import { OWN_UI } from '../dom/read/tree.js';

/** Makes a shadow root that nothing senses or drives. A Content-Security-Policy allows its styles, as it would not a style element. */
export function ownRoot(name: string, styles: string): ShadowRoot {
  const host = document.createElement(name);
  host.setAttribute(OWN_UI, '');
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [sheet];
  return root;
}
