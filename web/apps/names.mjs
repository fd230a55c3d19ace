// Compares the role and name of every control on the apps' pages with Chromium's accessibility tree. See docs/apps.md.
import { CONTROL_ROLES, compareWithChromium } from '../test/support/accessibility.mjs';
import { openSite } from './site.mjs';

/** Chromium takes an anchor with no address for a link if it has a listener, which no script can see. */
const isLinkByListener = ({ role, markup }) => role === 'link' && /^<a(?![^>]* (href|role)=)/.test(markup);

const compare = async (page) =>
  (await compareWithChromium(page, (role) => CONTROL_ROLES.includes(role))).filter((control) => !isLinkByListener(control));

/** Visits the page on which each task starts. Gives how many controls it saw, and those that no lookup found. */
export async function compareNames(app, browser) {
  const site = await openSite(app, browser);
  const compared = [];
  try {
    const starts = new Map(app.tasks.map(({ start, signedOut }) => [`${start} ${signedOut}`, { start, signedOut }]));
    for (const { start, signedOut } of starts.values()) {
      const context = await browser.newContext({ baseURL: site.proxy.origin });
      if (!signedOut) await app.signIn(context.request);
      const page = await context.newPage();
      await page.goto(start, { waitUntil: 'networkidle' });
      await app.quiet?.(page);
      let controls = await compare(page);
      // A name may have changed between the reading of the tree and its lookup.
      if (controls.some(({ found }) => !found)) controls = await compare(page);
      if (controls.length === 0) throw new Error(`${app.name} shows no control at ${start}.`);
      compared.push(...controls.map((control) => ({ start, ...control })));
      await context.close();
    }
  } finally {
    site.stop();
  }
  return { count: compared.length, missed: compared.filter(({ found }) => !found) };
}
