// The header, the tabs and the panel that holds the chosen view.

import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Live, LiveContext, useRevision } from './live.js';
import { Badge, ICONS, Icon, Notice, Words } from './parts.js';
import type { Overview } from './shapes.js';
import { ask, type InspectorSource } from './source.js';
import { type Trial, trialsOf } from './trials.js';
import { type Edited, EditedBar } from './views/edited.js';
import { useLentFocus } from './views/focus.js';
import { ignoreRepeat, onEscape } from './views/keys.js';
import { type InspectorTab, ownTabs } from './views/tabs.js';
import { TrialBar } from './views/trial.js';
import { counted, messageOf } from './views/wording.js';

export interface FrameOptions {
  /** The host's own tabs, which come after the inspector's. They work even while the source cannot answer. */
  tabs?: InspectorTab[] | undefined;
  /** The id of the tab to begin on. */
  tab?: string | undefined;
  onTab?: ((id: string) => void) | undefined;
  /** Goes at the far end of the header. */
  tools?: ComponentChildren;
  /** Called at Escape, once nothing in it is left to close. */
  hide?: (() => void) | undefined;
}

const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const short = new Intl.NumberFormat('en', { notation: 'compact' });

function Tabs({ tabs, chosen, choose }: { tabs: InspectorTab[]; chosen: InspectorTab | undefined; choose(id: string): void }) {
  const list = useRef<HTMLDivElement>(null);
  function keyed(event: KeyboardEvent, at: number): void {
    const to = { Home: 0, End: tabs.length - 1 }[event.key] ?? (at + (STEPS[event.key] ?? Number.NaN) + tabs.length) % tabs.length;
    if (!tabs[to]) return;
    event.preventDefault();
    choose(tabs[to].id);
    (list.current?.children[to] as HTMLElement | undefined)?.focus();
  }
  return (
    <div class="tabs" role="tablist" aria-label="Views" ref={list}>
      {tabs.map((tab, at) => (
        <button
          key={tab.id}
          type="button"
          class="tab"
          role="tab"
          id={`tab-${tab.id}`}
          aria-selected={tab === chosen}
          aria-controls="view"
          tabIndex={tab === chosen ? 0 : -1}
          onClick={() => choose(tab.id)}
          onKeyDown={(event) => keyed(event, at)}
        >
          <Icon path={tab.icon ?? ICONS.dot} />
          {tab.live && <span class="pulse" />}
          {tab.label} {!!tab.count && <span class={tab.urgent ? 'count urgent' : 'count'}>{short.format(tab.count)}</span>}
        </button>
      ))}
    </div>
  );
}

export function Frame({ source, tabs: further = [], tab = 'actions', onTab, tools, hide }: FrameOptions & { source: InspectorSource }) {
  const revision = useRevision(source);
  const [overview, setOverview] = useState<Overview>();
  const [problem, setProblem] = useState<string>();
  const failed = (error: unknown) => setProblem(error instanceof Error ? error.message : String(error));
  useEffect(() => {
    ask(source, { ask: 'overview' }).then((answer) => {
      setOverview(answer);
      setProblem(undefined);
    }, failed);
  }, [source, revision]);

  const panel = useRef<HTMLDivElement>(null);
  const [trial, setTrial] = useState<Trial>();
  const focus = useLentFocus(panel);
  const trials = trialsOf(source);
  useLayoutEffect(() => {
    trials.view = { show: setTrial, failed };
    return () => {
      trials.view = undefined;
    };
  }, [trials]);
  const attempt: Live['attempt'] = (does, question) => {
    focus.hold();
    trials.attempt(does, question);
  };
  function dismiss(): void {
    setTrial(undefined);
    leaveBars();
  }
  const bars = useRef<HTMLDivElement>(null);
  const leaveBars = () => bars.current?.matches(':focus-within') && focusPanel();
  const wantedRecord = useRef<string>(undefined);
  function showRecord(id: string): void {
    wantedRecord.current = id;
    setTrial(undefined);
    onTab?.('timeline');
    focusPanel();
  }
  // The focus goes to the panel. On a button, it would let the key that was just pressed answer too.
  function review(): void {
    onTab?.('approvals');
    panel.current?.focus();
  }

  const [edited, setEdited] = useState<Edited>();
  const [edits, setEdits] = useState(0);
  const queue = useRef(Promise.resolve(true));
  // Each edit starts from the map that the one before it made.
  const edit: Live['edit'] = (edit, says) => {
    queue.current = queue.current.then(async () => {
      const outcome: Edited = await ask(source, { ask: 'edit', edit }).then(
        (undo) => ({ says, undo }),
        (error) => ({ says: messageOf(error), failed: true }),
      );
      setEdited(outcome);
      setEdits((count) => count + 1);
      return !outcome.failed;
    });
    return queue.current;
  };
  const focusPanel = () => panel.current?.focus({ preventScroll: true });
  function dismissEdited(): void {
    setEdited(undefined);
    leaveBars();
  }
  const wanted = useRef<string>(undefined);
  function tryOut(id: string): void {
    wanted.current = id;
    onTab?.('actions');
    focusPanel();
  }

  const closeNext = (edited && dismissEdited) ?? (trial && dismiss) ?? hide;
  const own = overview ? ownTabs(overview) : [];
  const tabs = [...own, ...further];
  const chosen = tabs.find(({ id }) => id === tab) ?? tabs[0];
  // Each view has a panel of its own, which takes over the focus from the last.
  const hadFocus = panel.current?.matches(':focus-within');
  useLayoutEffect(() => {
    if (hadFocus && !panel.current?.matches(':focus-within')) focusPanel();
  }, [chosen?.id]);
  return (
    <LiveContext.Provider value={{ source, revision, failed, attempt, edit, edits, tryOut, wanted, wantedRecord }}>
      <section
        class="inspector"
        aria-label="footfall inspector"
        lang="en"
        dir="ltr"
        onClickCapture={ignoreRepeat}
        onKeyDownCapture={ignoreRepeat}
        onKeyDown={onEscape(closeNext, () => closeNext?.())}
      >
        <div class="frame">
          <div class="top line">
            <span class="logo">
              <Icon path={ICONS.steps} />
            </span>
            <h1>footfall</h1>
            <span class="grow clip faint">{overview && <Words>{overview.graphId}</Words>}</span>
            {overview?.local === 'unpublished' && <Badge tone="warn">not published</Badge>}
            {overview && (
              <span class="place">
                <Badge tone="accent">
                  <span class="spoken">Current page: </span>
                  <span class="clip">
                    <Words>{overview.page}</Words>
                  </span>
                </Badge>
              </span>
            )}
            {tools}
          </div>
          {chosen ? <Tabs tabs={tabs} chosen={chosen} choose={(id) => onTab?.(id)} /> : <div />}
          <div class="body">
            <div
              ref={panel}
              key={chosen?.id}
              class="panel"
              id="view"
              role="tabpanel"
              aria-labelledby={chosen && `tab-${chosen.id}`}
              // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else that takes the focus.
              tabIndex={0}
            >
              {problem && !further.includes(chosen as InspectorTab) && (
                <Notice tone="bad">
                  <Words>{problem}</Words>
                </Notice>
              )}
              {chosen?.view()}
            </div>
            <div role="status" ref={bars}>
              {edited && <EditedBar edited={edited} leave={focusPanel} dismiss={dismissEdited} />}
              {trial && <TrialBar trial={trial} dismiss={dismiss} over={focus.giveBack} showRecord={showRecord} />}
              {!!overview?.waiting && chosen?.id !== 'approvals' && (
                <div class="waiting accent line">
                  <Icon path={ICONS.approvals} />
                  <span class="grow">{counted(overview.waiting, 'request')} for your approval</span>
                  <button type="button" class="button primary" onClick={review}>
                    Review
                  </button>
                </div>
              )}
            </div>
          </div>
        </div>
      </section>
    </LiveContext.Provider>
  );
}
