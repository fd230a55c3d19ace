// What the scripted person does in the inspector, with the real mouse and keyboard.
import { readFileSync } from 'node:fs';

export function inspectorAt(page) {
  const root = page.getByRole('region', { name: 'footfall inspector' });
  const button = (name) => root.getByRole('button', { name, exact: true });

  async function turnTo(view) {
    const opener = page.getByRole('button', { name: 'Open the inspector' });
    await root.or(opener).waitFor();
    if (await opener.isVisible()) await opener.click();
    await root.getByRole('tab', { name: view }).click();
  }

  /** Presses a button that changes the map, and throws with what the inspector says unless that is `result`. */
  async function edit(control, result) {
    await control.click();
    const [done, failed] = [root.getByText(result), root.locator('.edited.bad')];
    await done.or(failed).first().waitFor();
    if ((await done.count()) === 0) throw new Error(await failed.first().innerText());
  }

  async function exportMap() {
    const [file] = await Promise.all([page.waitForEvent('download'), button('Export map').click()]);
    return JSON.parse(readFileSync(await file.path(), 'utf8'));
  }

  return {
    /** Has the site add the inspector, and loads the page again to get it. */
    async bringUp(proxy) {
      if (proxy.head.includes('data-inspect')) return;
      proxy.head = proxy.head.replace('<script ', '<script data-inspect ');
      const address = page.url();
      // A reload would send a form again.
      await page.goto('about:blank');
      await page.goto(address);
    },

    async startTeaching() {
      await turnTo('Teach');
      await button('Start teaching').click();
      await button('Stop teaching').waitFor();
      await button('Hide the inspector').click();
    },

    /** Gives the words of the view that lists the drafts, and of the gestures that gave none. */
    async readDrafts() {
      await turnTo('Teach');
      await button('New routine').waitFor();
      return root.getByRole('tabpanel').innerText();
    },

    /** Accepts every draft as it is, and gives the exported map. */
    async acceptDrafts() {
      await turnTo('Teach');
      await edit(button('Accept all'), /^Accepted \d+/);
      return exportMap();
    },

    /** Saves all that has worked in this tab as a routine, and gives the exported map. */
    async saveRoutine(name, does) {
      await turnTo('Teach');
      await button('New routine').click();
      const form = root.getByRole('form', { name: 'New routine' });
      await form.getByLabel('Name', { exact: true }).pressSequentially(name);
      await form.getByLabel('What it does').pressSequentially(does);
      await form.getByRole('checkbox').first().waitFor();
      for (const step of await form.getByRole('checkbox').all()) await step.click();
      await edit(button('Save routine'), /^Saved the routine/);
      return exportMap();
    },

    /** Takes the first repair that the backlog offers. */
    async repair() {
      await turnTo('Gaps');
      await edit(root.getByRole('button', { name: /^Repair / }).first(), / now uses /);
    },
  };
}
