/** The scripted person at the browser, who says yes to whatever is asked, with real input. */
export function personAt(page, startUrl) {
  let answered = 0;
  page.on('dialog', (dialog) => {
    answered++;
    return dialog.accept();
  });
  return {
    /** Counts the cards and dialogs so far. Each costs the agent a call. */
    answered: () => answered,
    /** Gives the id of this tab, once it has been paired with the relay. */
    tab: async () => (await page.waitForFunction(() => window.pairedTab)).jsonValue(),
    async approve() {
      await page.getByRole('button', { name: 'Approve', exact: true }).click();
      answered++;
    },
    /** Leaves the browser's own error page, without sending anything again. */
    async reopenIfLost() {
      if (page.url().startsWith('chrome-error:')) await page.goto(startUrl);
    },
  };
}
