import { type OpenPort, openPort } from '../../src/api/port.js';
import type { InteractionSession } from '../../src/api/session/interaction.js';
import { scope } from '../../src/api/session/keys.js';
import type { WatchOptions } from '../../src/api/types/sensor.js';
import type { Scope } from '../../src/bridge/scope.js';
import type { Command, Query } from '../../src/dom/read/protocol.js';
import { createAdapter } from '../../src/host/adapter.js';
import { addressOn, sessionOptions } from '../../src/host/defaults.js';
import type { CheckedMap } from '../../src/host/map.js';
import { answerFor, followSession } from '../../src/ui/inspector/answers.js';
import type { ActionTarget, Question } from '../../src/ui/inspector/source.js';
import type { Description, Heard, Hearing, Report, ToPage } from '../messages.js';
import type { Shelf } from './mirror.js';

export interface VisitOptions {
  origin: string;
  map: CheckedMap;
  shelf: Shelf;
  revisited: boolean;
  post(message: ToPage): void;
  /** The session may have changed. */
  changed(): void;
}

interface Watcher {
  number: number;
  refresh(): void;
  setUnobserved(unobserved: boolean): void;
  land(): void;
}

/** What a call is about, so that Go can read ahead for it. */
export interface Intent {
  action?: unknown;
  instance?: unknown;
  input?: unknown;
  audit?: boolean;
}

/** Rejects what was still waiting for a document when that went. None of it had run. */
export class VisitOver extends Error {
  constructor() {
    super('The page went away before it could be read, so nothing was done.');
  }
}

/** A tab's session, for as long as one document and one worker last. The next visit resumes it from storage. */
export class Visit {
  readonly id = crypto.randomUUID();
  readonly session: InteractionSession;
  readonly relayPort: OpenPort;
  readonly #options: VisitOptions;
  readonly #core: Scope;
  readonly #watcher: Watcher;
  readonly #hearing: Partial<Hearing> = {};
  /** The page whose standing queries were last sent, or `undefined` if the content script is not up to date. */
  #toldOn: string | undefined;
  #listening = false;
  #hasHeld = false;
  /** Who waits for each description. Their ids are negative, apart from those of Go's commands. */
  readonly #describing = new Map<number, (description: Description) => void>();
  #lastDescription = 0;
  #outlines = 0;
  readonly #waiting = new Set<(over: VisitOver) => void>();

  constructor(options: VisitOptions) {
    const { origin, map, shelf, revisited, post } = options;
    const navigate = (href: string) => {
      addressOn(origin, href);
      post({ type: 'navigate', href });
    };
    const persist = { key: `footfall:${map.graph.id}`, store: shelf, revisited };
    this.#options = options;
    this.session = map.graph.createSession(sessionOptions(map, { persist }, { navigate }));
    this.#core = this.session[scope];
    this.#core.call('attachPage', this.#command);
    this.#core.call('configurePage', { routes: true });
    this.#watcher = this.#watch();
    this.#core.call('drivePage', this.#command);
    this.relayPort = openPort(this.session, { source: 'agent' }, 'relay');
    followSession(this.session, this.#changed);
  }

  get over(): boolean {
    return this.#core.disposed;
  }

  /** Reads the page for the first time, and then listens to it. It rejects if the browser cannot parse one of the map's selectors. */
  async begin(): Promise<void> {
    await this.readAhead({ audit: true }, () => this.#core.call('checkSelectors'));
    this.#listening = true;
    this.#changed();
  }

  #watch(): Watcher {
    const want = (part: Partial<Hearing>) => {
      Object.assign(this.#hearing, part);
      this.#toldOn = undefined;
      this.#changed();
    };
    const adapter = {
      ...createAdapter(this.session, { timers: globalThis } as unknown as WatchOptions),
      listen: (moments: string[]) => want({ moments }),
      prepare: (plan: Hearing['plan']) => want({ plan }),
      nudge() {}, // The content script lands what counts before it answers anything.
    };
    const watcher = this.#core.call<Watcher>('watch', adapter, { reportedElsewhere: [], real: true });
    watcher.setUnobserved(true);
    watcher.refresh();
    return watcher;
  }

  /** Go may be in mid-call, so the rest is left until it has returned. */
  readonly #changed = (): void => {
    queueMicrotask(() => {
      if (this.over) return;
      this.#options.changed();
      if (!this.#listening || this.#toldOn === this.session.node) return;
      this.#toldOn = this.session.node;
      const hearing = { moments: [], ...this.#hearing, standing: this.#core.call<Query[]>('standingQueries') } as Hearing;
      this.#options.post({ type: 'hear', hearing });
    });
  };

  /** A touch waits for storage, so that a later session never takes a fire that was begun for one that was not. */
  readonly #command = (command: Command): void => {
    const send = () => this.over || this.#options.post({ type: 'command', visit: this.id, command });
    if (command.touch) this.#options.shelf.flush().then(send, send);
    else send();
  };

  answer(id: number, answer: unknown): void {
    if (id < 0) this.#describing.get(id)?.(answer as Description);
    else this.#core.call('answerPage', id, answer);
    this.#describing.delete(id);
  }

  refresh(): void {
    this.#core.call('refreshPage');
    this.#changed(); // What a page shows can change with no event.
  }

  take(report: Report): void {
    if (report.type === 'gesture') this.#judge(report.heard);
    else if (report.type === 'personIsBack') this.#core.call('personIsBack');
    else if (report.type === 'land') {
      if (!this.#hasHeld) for (const heard of report.held) this.#judge(heard);
      this.#watcher.land();
    }
  }

  #judge({ gesture, queries, answer }: Heard): void {
    this.#hasHeld ||= gesture.held === true;
    const judge = () => this.#core.call('gesture', this.#watcher.number, gesture);
    if (answer) this.#core.call('withAnswers', queries, answer, judge);
    else judge();
  }

  /** Runs a call once the session is up to date, with what it needs from the page at hand. */
  readAhead<Result>(intent: Intent, call: () => Result): Promise<Result> {
    return this.until((resolve, reject) => {
      this.#core.call('readAhead', intent, () => {
        try {
          resolve(call());
        } catch (thrown) {
          reject(thrown);
        }
      });
    });
  }

  /** Answers the inspector. Only a try waits for the page, so a frozen tab can still be looked into. */
  ask(question: Question): Promise<unknown> {
    const answer = () => answerFor(this.session, question, { channel: 'extension', by: 'the person at the side panel' });
    if (question.ask !== 'try') return this.until((resolve, reject) => answer().then(resolve, reject));
    return this.readAhead({ action: question.id, instance: question.instance, input: question.input }, answer);
  }

  async outline(action: ActionTarget | undefined): Promise<void> {
    const turn = ++this.#outlines;
    const refs = action ? ((await this.ask({ ...action, ask: 'elements' })) as number[]) : [];
    if (turn === this.#outlines) this.#options.post({ type: 'outline', refs });
  }

  /** Asks the page itself, so a frozen one gives no answer. */
  describe(): Promise<Description> {
    return this.until((resolve) => {
      const id = --this.#lastDescription;
      this.#describing.set(id, resolve);
      this.#options.post({ type: 'describe', visit: this.id, id });
    });
  }

  /** Makes a promise that is rejected with `VisitOver` if the visit ends first. */
  until<Result>(start: (resolve: (result: Result) => void, reject: (thrown: unknown) => void) => void): Promise<Result> {
    if (this.over) return Promise.reject(new VisitOver());
    let giveUp: (over: VisitOver) => void;
    return new Promise<Result>((resolve, reject) => {
      giveUp = reject;
      this.#waiting.add(giveUp);
      start(resolve, reject);
    }).finally(() => this.#waiting.delete(giveUp));
  }

  /** The driver is not stopped first, which would refuse its fires. They stay open in storage for the next visit to judge. */
  end(): void {
    for (const giveUp of this.#waiting) giveUp(new VisitOver());
    this.session.dispose();
  }
}
