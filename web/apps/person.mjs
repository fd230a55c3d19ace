import { setTimeout as delay } from 'node:timers/promises';

const GLANCE_MS = 600;

/** The scripted person at the browser, who says yes to whatever is asked, with real input. */
export function personAt(page, startUrl) {
  let answered = 0;
  function accept(dialog) {
    answered++;
    return dialog.accept();
  }
  page.on('dialog', accept);
  return {
    /** Counts the cards and dialogs so far. Each costs the agent a call. */
    answered: () => answered,
    /** Gives the id of this tab if the page knows it, once it has been paired with the relay. */
    async tab() {
      const paired = await (await page.waitForFunction(() => window.pairedTab)).jsonValue();
      return paired === true ? undefined : paired;
    },
    async approve() {
      await page.getByRole('button', { name: 'Approve', exact: true }).click();
      answered++;
    },
    /** Gives the app time to answer a gesture, as one does before the next. */
    async waitForResult(site) {
      await delay(GLANCE_MS);
      await site.proxy.idle();
      await this.tab();
      await site.settle(page);
      await delay(GLANCE_MS);
    },
    leave: () => page.off('dialog', accept),
    /** Leaves the browser's own error page, without sending anything again. */
    async reopenIfLost() {
      if (page.url().startsWith('chrome-error:')) await page.goto(startUrl);
    },
  };
}
