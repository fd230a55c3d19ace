// Has footfall learn an app's map from a person or from an exploring agent, who does each task in one tab.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { doByHand } from './hands.mjs';
import { inspectorAt } from './inspector.mjs';
import { faultsOfMap } from './map-faults.mjs';
import { personAt } from './person.mjs';
import { runTrial } from './trial.mjs';

const fileOf = (folder, { app, pupil }, kind) => join(folder, `${app.name}-${pupil}.${kind}`);

/** Each lesson is stored under its number. */
async function storedLessons(page) {
  const stored = await page.evaluate(() => ({ ...sessionStorage }));
  const lessons = [];
  for (const [key, text] of Object.entries(stored)) {
    const place = /^footfall:lessons:(\d+)$/.exec(key)?.[1];
    if (place) lessons[place] = JSON.parse(text);
  }
  return lessons;
}

/** Gives what went wrong in the showing itself. */
async function showByHand({ app, runs }, page, { site, relay }) {
  const { plans } = await import(`./${app.name}/plans.mjs`);
  const inspector = inspectorAt(page);
  const faults = [];
  site.proxy.head = relay.head('data-explore="ask" data-inspect');
  for (const { task } of runs) {
    const person = personAt(page, task.start);
    await site.begin(task, page, person);
    if (task === runs[0].task) await inspector.startTeaching();
    for (const step of plans[task.name](task.input)) {
      await doByHand(page, step);
      await person.waitForResult(site);
    }
    if ((await site.stored(task, page)) !== (task.rejected ? 0 : 1)) faults.push(`the person did not get "${task.name}" done`);
    person.leave();
  }
  return faults;
}

/** Gives the lesson's `map` and its `faults`. With `maps` it is read from that folder, and with `keep` it is written to one. */
export async function runLesson(lesson, { site, relay, compares, report, maps, keep }) {
  if (maps) {
    const map = JSON.parse(readFileSync(fileOf(maps, lesson, 'json'), 'utf8'));
    return { map, faults: await faultsOfMap(map, lesson.app) };
  }
  const page = await site.context.newPage();
  try {
    const faults = lesson.teacher === 'person' ? await showByHand(lesson, page, { site, relay }) : [];
    for (const run of lesson.teacher === 'agent' ? lesson.runs : [])
      report(Object.assign(run, await runTrial(run, { site, relay, compares, page })));

    const inspector = inspectorAt(page);
    await inspector.bringUp(site.proxy);
    if (keep) {
      mkdirSync(keep, { recursive: true });
      writeFileSync(fileOf(keep, lesson, 'drafts.txt'), await inspector.readDrafts());
      writeFileSync(fileOf(keep, lesson, 'lessons.json'), JSON.stringify(await storedLessons(page), null, 2));
    }
    const map = await inspector.acceptDrafts();
    if (keep) writeFileSync(fileOf(keep, lesson, 'json'), JSON.stringify(map, null, 2));
    return { map, faults: [...faults, ...(await faultsOfMap(map, lesson.app))] };
  } catch (error) {
    return { faults: [error.message] };
  } finally {
    await page.close();
    await site.proxy.idle();
  }
}
