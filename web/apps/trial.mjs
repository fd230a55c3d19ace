import { countTokens } from 'gpt-tokenizer';
import { FAULTS } from './faults.mjs';
import { personAt } from './person.mjs';
import { compareWithSnapshot } from './snapshot.mjs';

/** Runs one task once, from the app's first state in a new tab, and sets each claim beside the truth. */
export async function runTrial(run, { site, relay }) {
  const { task, fault } = run;
  const { proxy } = site;
  const result = { claims: [], pages: [], calls: 0, tokens: 0, transcript: [] };
  function record(tool, input, answer) {
    const call = `${tool} ${JSON.stringify(input)}`;
    result.calls++;
    result.tokens += countTokens(call) + countTokens(answer);
    result.transcript.push(`> ${call}`, answer);
  }

  const page = await site.context.newPage();
  const person = personAt(page, task.start);
  async function comparePage() {
    if (run.agent === 'exploring' && !fault) result.pages.push(await compareWithSnapshot(page, relay, await person.tab()));
  }
  try {
    page.on('console', (message) => result.transcript.push(`console: ${message.text()}`));
    const { agentFor } = await import(`./drivers/${run.agent}.mjs`);
    const agent = await agentFor(run, { relay, proxy, record, person, beforeUse: comparePage });
    result.steps = agent.steps.length;
    await site.begin(task, page, person);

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
  } catch (error) {
    result.claims.push({ said: 'stuck', reason: error.message, stored: 0 });
  } finally {
    await page.close();
    await proxy.idle();
  }
  return { ...result, answered: person.answered() };
}
