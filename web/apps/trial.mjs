import { countTokens } from 'gpt-tokenizer';
import { FAULTS } from './faults.mjs';
import { inspectorAt } from './inspector.mjs';
import { faultsOfMap } from './map-faults.mjs';
import { personAt } from './person.mjs';
import { isDone } from './score.mjs';
import { compareWithSnapshot } from './snapshot.mjs';

const DRIVERS = { learnt: 'taught' };

/**
 * Runs one task once, from the app's first state, in the given tab or a new one, and sets each claim beside the truth.
 * `compares` sets outlines beside snapshots. `drivers` has an `agentFor` for each agent that is not in ./drivers.
 */
export async function runTrial(run, { site, relay, page: given, compares, drivers }) {
  const { task, fault } = run;
  const { proxy } = site;
  const result = { claims: [], pages: [], faults: [], calls: 0, fires: 0, tokens: 0, ms: 0, transcript: [] };
  function record(tool, input, answer, ms) {
    const call = `${tool} ${JSON.stringify(input)}`;
    result.calls++;
    result.ms += ms;
    if (tool === 'do_action') result.fires++;
    result.tokens += countTokens(call) + countTokens(answer);
    result.transcript.push(`> ${call} (${Math.round(ms)} ms)`, answer);
  }

  const page = given ?? (await site.context.newPage());
  const person = personAt(page, task.start);
  const inspector = inspectorAt(page);
  const isUntouched = async () => (await site.stored(task, page)) === 0;
  async function comparePage() {
    if (compares && run.agent === 'exploring' && !fault) result.pages.push(await compareWithSnapshot(page, relay, await person.tab()));
  }
  async function saveRoutine() {
    try {
      await inspector.bringUp(proxy);
      const map = await inspector.saveRoutine(task.name, task.goal);
      return { map, faults: await faultsOfMap(map, run.app) };
    } catch (error) {
      return { faults: [`no routine was saved: ${error.message}`] };
    }
  }
  const log = (message) => result.transcript.push(`console: ${message.text()}`);
  let agent;
  try {
    page.on('console', log);
    if (run.source && !run.source.map) throw new Error('no map was left for it');
    const agentFor = drivers?.[run.agent] ?? (await import(`./drivers/${DRIVERS[run.agent] ?? run.agent}.mjs`)).agentFor;
    agent = await agentFor(run, { relay, proxy, page, record, person, inspector, isUntouched, beforeUse: comparePage });
    result.steps = agent.steps.length;
    await site.begin(task, page, person);
    await agent.arrive?.();

    async function judge(claim) {
      await site.settle(page);
      result.faulted ??= proxy.faulted;
      proxy.setFault();
      const hasAnswer = !task.answer || (await agent.read(task.answer));
      const stored = await site.stored(task, page);
      result.claims.push({ ...claim, stored: hasAnswer ? stored : 0 });
    }

    proxy.setFault(FAULTS[fault]);
    await judge(await agent.attempt());
    // An agent that is told that nothing happened tries again, which is how a false refusal stores a thing twice.
    if (fault && !task.rejected && result.claims[0].said === 'refused') await judge(await agent.retry());
    await comparePage();
    if (run.savesRoutine && isDone({ task, ...result })) Object.assign(result, await saveRoutine());
  } catch (error) {
    result.claims.push({ said: 'stuck', reason: error.message, stored: 0 });
  } finally {
    await agent?.leave?.();
    page.off('console', log);
    person.leave();
    proxy.rename = undefined;
    if (!given) await page.close();
    await proxy.idle();
  }
  return { ...result, answered: person.answered() };
}
