// Compares the role and name of every control on the apps' pages with Chromium's accessibility tree. See docs/apps.md.
import { CONTROL_ROLES, compareWithChromium } from '../test/support/accessibility.mjs';
import { AppProxy } from './proxy.mjs';

/** Visits the page on which each task starts. Gives how many controls it saw, and those that no lookup found. */
export async function compareNames(app, browser) {
  const server = await app.start();
  const proxy = new AppProxy({ port: server.port, isWrite: app.isWrite });
  await proxy.start();
  const compared = [];
  try {
    const starts = new Map(app.tasks.map(({ start, signedOut }) => [`${start} ${signedOut}`, { start, signedOut }]));
    for (const { start, signedOut } of starts.values()) {
      const context = await browser.newContext({ baseURL: proxy.origin });
      if (!signedOut) await app.signIn(context.request);
      const page = await context.newPage();
      await page.goto(start, { waitUntil: 'networkidle' });
      await app.quiet?.(page);
      const controls = await compareWithChromium(page, (role) => CONTROL_ROLES.includes(role));
      if (controls.length === 0) throw new Error(`${app.name} shows no control at ${start}.`);
      compared.push(...controls.map((control) => ({ start, ...control })));
      await context.close();
    }
  } finally {
    proxy.stop();
    server.stop();
  }
  return { count: compared.length, missed: compared.filter(({ found }) => !found) };
}
