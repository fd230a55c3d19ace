// How the scripted person follows a step of a plan: by sight, with the real mouse and keyboard.

const ROWS = 'tr, li, [role="row"]';
const FIELDS = ':is(input, textarea):visible';

const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
/** A label may have a star or a colon after it, and a link a count, an icon or its access key. */
const like = (words) => new RegExp(`^\\W*${escaped(words)}( \\[.\\])?[\\W\\d]*$`, 'i');

/** Leaves out what is not drawn, and footfall's own views, which stand outside the body. */
const inApp = (page) => page.locator('body');

function controlFor(page, { role, name, row }) {
  const words = row && page.getByText(row, { exact: true });
  const within = row ? inApp(page).locator(ROWS).filter({ has: words, visible: true }).last() : inApp(page);
  if (role === 'row') return within.getByText(row, { exact: true });
  if (!role) return within.getByText(name).first();
  if (name === undefined) return within.getByRole(role).first();
  const saying = within.getByRole(role).filter({ has: page.getByText(like(name)).filter({ visible: true }) });
  return within
    .getByRole(role, { name: like(name) })
    .or(saying)
    .first();
}

/** Of like fields it takes the one nearest the control. A field with no label goes by its name. */
async function fieldFor(page, label, control) {
  const app = inApp(page);
  const named = app
    .getByLabel(like(label))
    .or(app.getByPlaceholder(like(label)))
    .or(app.locator(`[name="${label}"]`));
  const fields = named.and(app.locator(FIELDS));
  await fields.first().waitFor();
  const { x, y } = await control.boundingBox();
  const all = await fields.all();
  const distances = (await Promise.all(all.map((field) => field.boundingBox()))).map((box) => Math.hypot(box.x - x, box.y - y));
  return all[distances.indexOf(Math.min(...distances))];
}

async function typeInto(field, text) {
  const { keyboard } = field.page();
  await field.click();
  await keyboard.press('ControlOrMeta+A');
  await (text === '' ? keyboard.press('Delete') : keyboard.type(text));
}

async function chooseFile(page, control, { name, base64 }) {
  const chooser = page.waitForEvent('filechooser');
  // The input that takes the click may lie unseen over the words.
  await control.click({ force: true });
  await (await chooser).setFiles({ name, mimeType: 'image/png', buffer: Buffer.from(base64, 'base64') });
}

async function pickOption(control, option) {
  await control.click();
  await control.getByText(option).click();
}

export async function doByHand(page, { control: described, fields = {}, value }) {
  const control = controlFor(page, described);
  for (const [label, text] of Object.entries(fields)) await typeInto(await fieldFor(page, label, control), text);
  if (value === undefined || value === true) await control.click();
  else if (typeof value === 'object') await chooseFile(page, control, value);
  else if (described.role === 'combobox') await pickOption(control, value);
  else await typeInto(control, value);
}
