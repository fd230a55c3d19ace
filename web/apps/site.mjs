import { AppProxy } from './proxy.mjs';

/** A running copy of an app behind its proxy, and a browser context for it. */
export async function openSite(app, browser) {
  const server = await app.start();
  const proxy = new AppProxy({ port: server.port, isWrite: app.isWrite });
  await proxy.start();
  const context = await browser.newContext({ baseURL: proxy.origin });
  context.setDefaultTimeout(20_000);
  return {
    server,
    proxy,
    context,

    /** Puts the app in its first state, and shows a task's first page in a new document. */
    async begin(task, page, person) {
      const isNewTab = page.url() === 'about:blank';
      if (!isNewTab) {
        await page.evaluate(() => localStorage.clear());
        await page.goto('about:blank');
      }
      server.reset();
      proxy.setFault();
      // The context is kept for its HTTP cache alone.
      await context.clearCookies();
      const devtools = await context.newCDPSession(page);
      // To Chromium, local storage includes the tab's own, where the lessons are.
      const storageTypes = isNewTab ? 'local_storage,indexeddb' : 'indexeddb';
      await devtools.send('Storage.clearDataForOrigin', { origin: proxy.origin, storageTypes });
      await devtools.detach();
      if (!task.signedOut) await app.signIn(context.request);
      await page.goto(task.start);
      // The person hands over a page that has loaded.
      await person.tab();
      await this.settle(page);
      task.meanwhile?.({ server, input: task.input });
    },

    async settle(page) {
      await app.quiet?.(page);
      await proxy.idle();
    },

    /** Counts how many times the app has the task's result. */
    stored: async (task, page) =>
      Number(await task.truth({ server, input: task.input, url: new URL(page.url()), request: context.request })),

    stop() {
      proxy.stop();
      server.stop();
    },
  };
}
