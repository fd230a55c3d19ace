/** The scripted person at the browser, who says yes to whatever is asked, with real input. */
export function personAt(page, startUrl) {
  page.on('dialog', (dialog) => dialog.accept());
  return {
    /** Gives the id of this tab, once it has been paired with the relay. */
    tab: async () => (await page.waitForFunction(() => window.pairedTab)).jsonValue(),
    approve: () => page.getByRole('button', { name: 'Approve', exact: true }).click(),
    /** Leaves the browser's own error page, without sending anything again. */
    async reopenIfLost() {
      if (page.url().startsWith('chrome-error:')) await page.goto(startUrl);
    },
  };
}
