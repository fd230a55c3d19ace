// An agent that follows a task's plan with Playwright MCP's tools. docs/versus.md says how it uses them.
import { fieldsLike, nodesLike, nodesOf } from './snapshot-text.mjs';

const LOOKS = 4;
const WRITE = /\[(?:POST|PUT|PATCH|DELETE)\] .*?=> \[(\w+)/g;

const consoleErrors = (answer) => Number(/- Console: (\d+) errors/.exec(answer)?.[1] ?? 0);
const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

class PeerAgent {
  #nodes = [];
  #page = '';
  /** The latest answer, and the file that holds the snapshot which came with it. */
  #answer = '';
  #file;

  constructor({ peer, task, steps, searches, record }) {
    Object.assign(this, { peer, task, steps, searches, record });
  }

  arrive = async () => {
    this.#answer = await this.peer.attach();
  };

  leave = () => this.peer.detach();

  attempt() {
    return this.#perform(this.steps);
  }

  retry() {
    return this.#perform(this.steps.slice(-1));
  }

  async read(text) {
    for (let looks = 0; looks < LOOKS && !this.#page.includes(text); looks++) await this.#look();
    return this.#page.includes(text);
  }

  async #timed(name, input, call) {
    const began = performance.now();
    const text = await call();
    this.record(name, input, text, performance.now() - began);
    return text;
  }

  async #call(name, input = {}) {
    this.#answer = await this.#timed(name, input, () => this.peer.call(name, input));
    this.#file = /\[Snapshot\]\((.+)\)/.exec(this.#answer)?.[1];
    if (this.#answer.includes('browser_handle_dialog')) await this.#call('browser_handle_dialog', { accept: true });
    return this.#answer;
  }

  /** The file of the last action is quicker to read than a new snapshot. */
  async #look() {
    const path = this.#file;
    this.#file = undefined;
    this.#page = path ? await this.#timed('read_file', { path }, () => this.peer.readFile(path)) : await this.#call('browser_snapshot');
    this.#nodes = nodesOf(this.#page);
  }

  /** Looks only while it lacks something. A search is of no use for a control that is known by its row. */
  async #locate(find, names) {
    if (!find() && this.searches && names) {
      const file = this.#file;
      this.#nodes = nodesOf(await this.#call('browser_find', { regex: `/${names.map(literal).join('|')}/i` }));
      this.#file = file;
    }
    for (let looks = 0; looks < LOOKS && !find(); looks++) await this.#look();
    return find();
  }

  /** Gives nothing unless the step's control and all its fields have been shown. Of like fields it takes the one nearest the control. */
  #targetsOf({ control, fields = {} }) {
    const [own] = nodesLike(this.#nodes, control);
    if (!own) return;
    const distance = (node) => Math.abs(this.#nodes.indexOf(node) - this.#nodes.indexOf(own));
    const refOf = (name) => fieldsLike(this.#nodes, name).sort((a, b) => distance(a) - distance(b))[0]?.ref;
    const filled = Object.entries(fields).map(([name, value]) => ({ target: refOf(name), name, type: 'textbox', value }));
    return filled.every(({ target }) => target) ? { target: own.ref, filled } : undefined;
  }

  async #perform(steps) {
    let errorsBefore = 0;
    let ticks = [];
    for (const step of steps) {
      const { control, fields = {}, value } = step;
      const names = control.row ? undefined : [control.name, ...(Object.keys(fields).length > 0 ? ['textbox'] : [])];
      const found = await this.#locate(() => this.#targetsOf(step), names);
      if (!found) return { said: 'stuck', reason: `${JSON.stringify(step)} is not in the snapshot` };
      const { target, filled } = found;
      if (value === true) {
        ticks.push({ target, name: control.row, type: 'checkbox', value: 'true' });
        continue;
      }
      if (ticks.length + filled.length > 0) await this.#call('browser_fill_form', { fields: [...ticks, ...filled] });
      ticks = [];
      errorsBefore = consoleErrors(this.#answer);
      await this.#use(target, step);
      if (this.#answer.startsWith('### Error')) return { said: 'unknown', reason: this.#answer };
    }
    return this.#judge(errorsBefore);
  }

  async #use(target, { control, value }) {
    if (control.role === 'textbox') {
      await this.#call('browser_type', { target, text: value, submit: true });
      return;
    }
    await this.#call('browser_click', { target });
    if (typeof value === 'object') {
      await this.#call('browser_file_upload', { paths: [this.peer.offerFile(value)] });
      return;
    }
    this.#nodes = [];
    if (value === undefined) return;
    const option = await this.#locate(() => nodesLike(this.#nodes, { role: ['option', 'link'], name: value })[0], [value]);
    await this.#use(option.ref, { control: {} });
  }

  /** The tools give no verdict, so it reads the page, waits out an offer to undo, and asks for the requests if anything looks amiss. */
  async #judge(errorsBefore) {
    let answer = this.#answer;
    await this.#look();
    const shows = (name) => nodesLike(this.#nodes, { role: ['button', 'link'], name }).length > 0;
    if (shows('Undo')) {
      answer = await this.#call('browser_wait_for', { textGone: 'Undo' });
      await this.#look();
    }
    if (answer.includes('chrome-error:')) return { said: 'unknown', reason: "the browser's error page" };
    if (answer.includes('- HTTP status:') || consoleErrors(answer) > errorsBefore) {
      const status = [...(await this.#call('browser_network_requests')).matchAll(WRITE)].at(-1)?.[1] ?? '200';
      if (status.startsWith('4')) return { said: 'refused', reason: status };
      if (!/^[23]/.test(status)) return { said: 'unknown', reason: status };
    }
    // A model would understand the app's own message, which a script cannot.
    if (this.task.rejected) return { said: 'refused', reason: 'the page says so' };
    if (shows('Log In') || shows('Sign in')) return { said: 'unknown', reason: 'signed out' };
    return { said: 'performed' };
  }
}

/** Gives the `agentFor` of each way to use the peer. */
export function peerDrivers(peer) {
  const driver =
    (searches) =>
    async ({ app, task }, { proxy, page, person, record }) => {
      const { plans } = await import(`../apps/${app.name}/plans.mjs`);
      // The page has no footfall, and the peer answers its dialogs.
      proxy.head = '<script>window.pairedTab = true</script>';
      person.leave();
      page.on('dialog', () => {});
      return new PeerAgent({ peer, task, steps: plans[task.name](task.input), searches, record });
    };
  return { peer: driver(false), 'peer-find': driver(true) };
}
