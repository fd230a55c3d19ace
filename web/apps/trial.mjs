import { countTokens } from 'gpt-tokenizer';
import { FAULTS } from './faults.mjs';
import { personAt } from './person.mjs';

/** Runs one task once, from the app's first state in a new tab, and sets each claim beside the truth. */
export async function runTrial({ app, task, fault, checks }, { context, driver, server, proxy }) {
  const result = { claims: [], calls: 0, tokens: 0, transcript: [] };
  function record(tool, input, answer) {
    const call = `${tool} ${JSON.stringify(input)}`;
    result.calls++;
    result.tokens += countTokens(call) + countTokens(answer);
    result.transcript.push(`> ${call}`, answer);
  }

  server.reset();
  proxy.setFault();
  const page = await context.newPage();
  const person = personAt(page, task.start);
  try {
    // The context is kept for its HTTP cache alone.
    await context.clearCookies();
    const devtools = await context.newCDPSession(page);
    await devtools.send('Storage.clearDataForOrigin', { origin: proxy.origin, storageTypes: 'local_storage,indexeddb' });
    page.on('console', (message) => result.transcript.push(`console: ${message.text()}`));
    const agent = await driver.agentFor({ app, task, checks, proxy, record, person });
    if (!task.signedOut) await app.signIn(context.request);
    await page.goto(task.start);
    // The person hands over a page that has loaded.
    await person.tab();
    await app.quiet?.(page);
    await proxy.idle();
    task.meanwhile?.({ server, input: task.input });

    async function judge(claim) {
      await app.quiet?.(page);
      await proxy.idle();
      result.faulted ??= proxy.faulted;
      proxy.setFault();
      const hasAnswer = !task.answer || (await agent.read(task.answer)).includes(task.answer);
      const stored = Number(await task.truth({ server, input: task.input, url: new URL(page.url()), request: context.request }));
      result.claims.push({ ...claim, stored: hasAnswer ? stored : 0 });
    }

    proxy.setFault(FAULTS[fault]);
    await judge(await agent.attempt());
    // An agent that is told that nothing happened tries again, which is how a false refusal stores a thing twice.
    if (fault && !task.rejected && result.claims[0].said === 'refused') await judge(await agent.retry());
  } catch (error) {
    result.claims.push({ said: 'stuck', reason: error.message, stored: 0 });
  } finally {
    await page.close();
    await proxy.idle();
  }
  return { ...result, answered: person.answered() };
}
