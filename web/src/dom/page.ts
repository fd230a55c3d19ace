import type { Command, Emit, Nearby, Question, Role } from './channel.js';
import { PageDriver } from './drive/page-driver.js';
import type { Signal } from './observe/facts.js';
import { Feed } from './observe/feed.js';
import { Scene } from './observe/scene.js';
import { followChanges } from './read/changes.js';
import type { Query } from './read/protocol.js';
import { readPage } from './read/reader.js';
import { reading } from './read/reading.js';
import { elementOf } from './read/refs.js';
import { secretValues } from './read/secrets.js';
import { Subtree } from './read/subtree.js';
import { whenDrained } from './read/task.js';
import { documentOf, type Root } from './read/tree.js';
import type { EarlyGestures } from './sense/early.js';
import { Listener } from './sense/listener.js';
import { addressOn } from './site.js';
import { type Orders, Recorder } from './teach/recorder.js';

export interface PageOptions {
  emit: Emit;
  /** The session is a message away. */
  late: boolean;
  /** Gestures from before the session, which are passed on when it says that it is ready. */
  early?: EarlyGestures | undefined;
}

type Member = { subtree: Subtree } & ({ listener: Listener; driver?: undefined } | { driver: PageDriver; listener?: undefined });

/** Has each event that can hold a page's text list the secrets that Go is to take out of it. */
const withSecrets =
  (emit: Emit): Emit =>
  (event) =>
    emit(event.type === 'changed' ? event : { ...event, secrets: secretValues() });

/** The page's end of a channel. It carries out a session's commands and tells it what happens, and decides nothing. */
export class Page {
  readonly #emit: Emit;
  readonly #late: boolean;
  #early: EarlyGestures | undefined;
  #feed: Feed | undefined;
  #recorder: Recorder | undefined;
  readonly #scene = new Scene(() => this.#late && this.#emit({ type: 'changed' }));
  readonly #members = new Map<number, Member>();
  /** Members with the same root share its subtree. */
  readonly #subtrees = new Map<Root, Subtree>();
  readonly #followed = new WeakSet<Subtree>();

  constructor({ emit, late, early }: PageOptions) {
    this.#emit = withSecrets(emit);
    this.#late = late;
    this.#early = early;
  }

  /** Any answer goes to `reply`. */
  handle(command: Command, reply?: Emit): void {
    switch (command.type) {
      case 'join':
        this.#join(command.member, command.role, command.nearby ?? { root: document });
        break;
      case 'leave':
        this.#leave(command.member);
        break;
      case 'follow':
        this.#follow();
        break;
      case 'begin':
        this.#begin();
        break;
      case 'teach':
        this.#teach(command.orders);
        break;
      case 'navigate':
        location.assign(addressOn(location.origin, command.href, document.baseURI));
        break;
      case 'read':
      case 'touch':
      case 'person':
      case 'drained':
      case 'claim':
        this.#answer(command, (answer) => (reply ? withSecrets(reply) : this.#emit)({ type: 'answer', id: command.id, answer }));
        break;
      default:
        this.#members.get(command.member)?.listener?.handle(command);
    }
  }

  close(): void {
    this.#early?.stop();
    for (const member of [...this.#members.keys()]) this.#leave(member);
  }

  #join(member: number, role: Role, nearby: Nearby): void {
    if (this.#members.has(member)) return;
    this.#feed ??= new Feed(documentOf(nearby.root), (signal) => this.#tell(signal));
    const subtree = this.#subtreeOf(nearby.root);
    if (role === 'drive') {
      this.#members.set(member, { subtree, driver: new PageDriver(subtree, () => this.#emit({ type: 'personIsBack' })) });
      return;
    }
    const read = (queries: Query[]) => this.#read(queries, 0);
    const listener = new Listener({ member, subtree, nearby, late: this.#late, emit: this.#emit, read });
    listener.paused = this.#early !== undefined;
    this.#members.set(member, { subtree, listener });
  }

  #tell(signal: Signal): void {
    const submission = signal.kind === 'loading' && this.#scene.lastSubmission();
    this.#emit({ type: 'signal', signal: submission ? { ...signal, submission } : signal });
  }

  #subtreeOf(root: Root): Subtree {
    let subtree = this.#subtrees.get(root);
    if (!subtree) {
      subtree = new Subtree(root);
      this.#subtrees.set(root, subtree);
      this.#scene.add(subtree);
    }
    return subtree;
  }

  #leave(number: number): void {
    const member = this.#members.get(number);
    if (!member) return;
    this.#members.delete(number);
    (member.listener ?? member.driver).stop();
    if (this.#members.size === 0) {
      this.#feed?.stop();
      this.#feed = undefined;
      this.#recorder?.stop();
      this.#recorder = undefined;
    }
    if ([...this.#members.values()].some(({ subtree }) => subtree === member.subtree)) return;
    this.#subtrees.delete(member.subtree.root);
    member.subtree.close();
    this.#scene.remove(member.subtree);
  }

  #teach(orders: Orders): void {
    const [subtree] = this.#subtrees.values();
    this.#recorder ??= subtree && new Recorder(subtree, (lesson) => this.#emit({ type: 'lesson', lesson }));
    this.#recorder?.handle(orders);
  }

  #follow(): void {
    for (const subtree of this.#subtrees.values()) {
      if (!this.#followed.has(subtree)) followChanges(subtree, () => this.#emit({ type: 'changed' }));
      this.#followed.add(subtree);
    }
  }

  #begin(): void {
    this.#feed?.open();
    const early = this.#early;
    this.#early = undefined;
    const listener = [...this.#members.values()].find((member) => member.listener)?.listener;
    if (!early || !listener) return;
    listener.paused = false;
    const changed = () => this.#emit({ type: 'changed' });
    early.replay(listener, changed);
    changed();
  }

  /** A late page answers even if it fails, since no throw can reach its session. */
  #answer(question: Question, answer: (data: unknown) => void): void {
    const driver = this.#members.get(question.member)?.driver;
    try {
      if (question.type === 'touch' && question.touch.move === 'visit') this.#recorder?.visit(elementOf(question.touch.ref));
      if (question.type === 'read') {
        // The answer may change the session, and a gesture that counts has to come first.
        if (this.#late) for (const { listener } of this.#members.values()) listener?.handle({ type: 'nudge', member: 0 });
        answer(this.#read(question.queries, question.member));
      } else if (question.type === 'drained') whenDrained(() => answer(true));
      else if (!driver) answer(undefined);
      else if (question.type === 'touch') driver.touch(question.touch, answer);
      else if (question.type === 'person') answer(driver.person.facts());
      else driver.claim(question.claim || undefined, answer);
    } catch (thrown) {
      if (!this.#late) throw thrown;
      console.error(thrown);
      answer(undefined);
    }
  }

  /** Until the early gestures have been passed on, the page is at the address of the first. */
  #read(queries: Query[], member: number): object {
    this.#feed?.flush();
    const own = this.#members.get(member)?.subtree;
    const outer = reading.place;
    reading.place ??= this.#early?.firstPlace;
    try {
      return readPage(queries, own ? [own] : [...this.#subtrees.values()], this.#feed?.departure ?? 0, this.#scene);
    } finally {
      reading.place = outer;
    }
  }
}
