import type { InteractionSession } from '../../src/api/session/interaction.js';
import { scope } from '../../src/api/session/keys.js';
import type { Teaching } from '../../src/api/teaching.js';
import { serveTools, type Tools } from '../../src/api/tools.js';
import type { ExploreLevel } from '../../src/api/types/index.js';
import type { Emit } from '../../src/dom/channel.js';
import { SECRET_MEMORY } from '../../src/host/link.js';
import type { CheckedMap } from '../../src/host/map.js';
import { runMap, type Site } from '../../src/host/run.js';
import { answerFor, followSession } from '../../src/ui/inspector/answers.js';
import type { MapHost } from '../../src/ui/inspector/editing.js';
import type { ActionTarget, Question } from '../../src/ui/inspector/source.js';
import type { ToPage } from '../messages.js';
import type { TabStore } from './mirror.js';
import { WebMCPCalls } from './webmcp.js';

export interface VisitOptions {
  origin: string;
  map: CheckedMap;
  store: TabStore;
  /** The person's setting, which overrules the map's. */
  explore: ExploreLevel;
  share: Site['share'];
  permissions: Site['permissions'];
  maps: Pick<MapHost, 'map' | 'save'>;
  revisited: boolean;
  post(message: ToPage): void;
  /** The session may have changed. */
  changed(): void;
}

/** A tab's session, for as long as one document and one worker last. The next visit resumes it from storage. */
export class Visit {
  readonly id = crypto.randomUUID();
  readonly session: InteractionSession;
  readonly teaching: Teaching;
  readonly tools: Tools;
  readonly webmcp: WebMCPCalls;
  readonly ready: Promise<void>;
  /** Takes an event from the content script. */
  receive!: Emit;
  readonly #post: VisitOptions['post'];
  readonly #host: MapHost;
  #over = false;
  #outlines = 0;

  constructor({ origin, map, explore, store, share, permissions, maps, revisited, post, changed }: VisitOptions) {
    const running = runMap(
      map,
      { explore },
      {
        origin,
        share,
        permissions,
        lessons: store,
        persist: { key: `footfall:${map.graph.id}`, store, revisited },
        memory: { read: () => store.getItem(SECRET_MEMORY), write: (text) => store.note(SECRET_MEMORY, text) },
        channel: (receive) => {
          this.receive = receive;
          return { late: true, send: (command) => this.#over || post({ type: 'command', visit: this.id, command }) };
        },
      },
    );
    this.#post = post;
    this.session = running.session;
    this.teaching = running.teaching;
    this.#host = { ...maps, teaching: this.teaching };
    this.ready = running.ready;
    this.tools = serveTools(this.session, undefined, 'relay');
    this.webmcp = new WebMCPCalls(this.session, (news) => this.#over || post(news));
    followSession(this.session, changed);
    this.teaching.onChange(changed);
  }

  /** Answers the inspector. Only a try waits for the page, so a frozen tab can still be looked into. */
  ask(question: Question): Promise<unknown> {
    return answerFor(this.session, question, { channel: 'extension', by: 'the person at the side panel', host: this.#host });
  }

  async outline(action: ActionTarget | undefined): Promise<void> {
    const turn = ++this.#outlines;
    const refs = action ? ((await this.ask({ ...action, ask: 'elements' })) as number[]) : [];
    if (turn === this.#outlines) this.#post({ type: 'outline', refs });
  }

  /** The session is closed before its driver stops, which would refuse the open fires. They stay in storage for the next visit to judge. */
  end(): void {
    this.#over = true;
    this.session[scope].call('closeSession');
    this.session.dispose();
  }
}
