// Sets a page's outline beside Playwright's ARIA snapshot with refs, which is what Playwright MCP gives a model. See docs/apps.md.
import { setTimeout as delay } from 'node:timers/promises';
import { countTokens } from 'gpt-tokenizer';
import { lacking } from './lacking.mjs';
import { linesOf } from './outline-text.mjs';

const TRIES = 8;

async function readOn(relay, query) {
  const parts = [];
  let from;
  do {
    const answer = JSON.parse(await relay.call('read_page', { ...query, from }));
    if (answer.outline === undefined) throw new Error(`read_page answered ${JSON.stringify(answer)}`);
    parts.push(answer.outline);
    from = answer.next;
  } while (from);
  return parts.join('\n');
}

/** Adds the parts that are listed only when they are asked for, since the snapshot has them too. */
async function wholeOutline(relay, tab) {
  const parts = [await readOn(relay, { tab })];
  for (const { ref, text } of linesOf(parts[0])) {
    if (/read its ref for \d+ lines\)$/.test(text)) parts.push(await readOn(relay, { tab, ref }));
  }
  return parts.join('\n');
}

/** Reads both of a page that holds still, and gives their tokens and what the outline lacks. */
export async function compareWithSnapshot(page, relay, tab) {
  for (let tries = 0; tries < TRIES; tries++) {
    const snapshot = await page.ariaSnapshot({ mode: 'ai' });
    const outline = await wholeOutline(relay, tab);
    const tree = await page.ariaSnapshotJSON({ mode: 'ai' });
    if (snapshot === (await page.ariaSnapshot({ mode: 'ai' }))) {
      const tokens = { outline: countTokens(outline), snapshot: countTokens(snapshot) };
      return { address: page.url().replace(/^\w+:\/\/[^/]+/, ''), outline, snapshot, tokens, lacks: lacking(tree, outline) };
    }
    await delay(250);
  }
  throw new Error(`${page.url()} keeps changing, so its outline cannot be compared.`);
}
