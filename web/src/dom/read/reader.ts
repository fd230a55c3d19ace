import { readDocument } from '../observe/document.js';
import type { Scene } from '../observe/scene.js';
import { readAddress } from './address.js';
import { coverOf } from './cover.js';
import { type Describer, describerFor, identify } from './describe.js';
import { draftIn } from './drafts.js';
import { enteredIn, segmentsOf } from './entered.js';
import { entryIn, fieldOf, isChecked, isEnabled, isToggle, textIn, valueIn } from './fields.js';
import { Finder } from './find.js';
import { defaultButton, formOf, isSubmitButton, readForm, sendersBeside, submitsOnEnter, textFieldsOf } from './forms.js';
import { readLinks, readVisit } from './links.js';
import { floatsBeside, measure, scrollerBeside, showsItems, windowOn } from './lists.js';
import { ownTextOf } from './own-text.js';
import type { Query } from './protocol.js';
import { reading } from './reading.js';
import { elementOf, refOf } from './refs.js';
import { editionOf } from './row-index.js';
import { isSecret } from './secrets.js';
import { parses } from './selectors.js';
import type { Subtree } from './subtree.js';
import { squash } from './text.js';
import { transcribe } from './transcript.js';
import { cameByPerson } from './traversal.js';
import { nearest, referredBy, viewOf } from './tree.js';
import { isBlocked, isRendered, isVisible, pointOn } from './visibility.js';
import { isCodeEditor, turnToWidgets } from './widgets.js';

/** Answers Go's queries, all as of one moment. */
export function readPage(queries: Query[], subtrees: Subtree[], departure: number, scene: Scene): object {
  if (!reading.inGesture && queries.some(({ find, scope, want }) => (find || scope.length > 0 || want.transcript) && !want.syntax)) {
    for (const subtree of subtrees) subtree.catchUp();
  }
  const finder = new Finder(subtrees);
  const location = reading.place?.address ?? finder.document.location;
  if (queries.some(({ want }) => want.fresh)) scene.catchUp();
  const results = queries.map((query) => {
    if (query.want.mark) return { mark: scene.mark(location?.href ?? ''), signedIn: scene.wasSignedIn };
    if (query.want.changes) return { scene: scene.changes(query.since ?? 0, location?.href ?? '') };
    if (query.want.transcript) return { transcript: transcribe(subtrees.map(({ root }) => root)) };
    if (query.want.syntax) return { faulty: !parses(query.find?.selector ?? '') };
    if (query.visit) return readVisit(finder.document, query.visit, elementOf(query.ref ?? 0));
    try {
      if (query.links) return readLinks(finder.document, [...finder.run(query).keys()]);
      return answer(query, finder, scene);
    } catch (error) {
      if ((error as Error).name === 'SyntaxError') return { faulty: true };
      throw error;
    }
  });
  const view = finder.document.defaultView;
  const title = queries.length === 0 ? finder.document.title : undefined;
  const address = location && { ...readAddress(location), byPerson: reading.place?.byPerson ?? (view && cameByPerson(view)) };
  return { address, document: view && readDocument(view), departure, results, title };
}

function answer(query: Query, finder: Finder, scene: Scene): object {
  const { want, limit, plan } = query;
  const located = finder.run(query);
  const widgets = query.asField && turnToWidgets(located, query);
  const matches = widgets?.matches ?? located;
  const listed = want.scrolling && limit > 0 ? query.scope.at(-1)?.rows : undefined;
  const edition = listed && editionOf(listed.node, matches);
  if (edition && edition === query.since) return { count: matches.size, mark: edition };
  const describe = plan && describerFor(plan);
  const visible = new Set(describe ? [...matches.keys()].filter(isVisible) : []);
  const found = [...new Set([...visible, ...matches.keys()])].slice(0, limit).map((element) => {
    const facts: Record<string, unknown> = { ref: refOf(element), row: matches.get(element) };
    if (want.rendered) facts.rendered = isRendered(element);
    const field = want.state || want.value || want.entry ? fieldOf(element) : element;
    if (want.state) Object.assign(facts, { enabled: isEnabled(element), checked: isChecked(field) });
    if (want.secret) facts.secret = isSecret(element) || isSecret(field);
    if (want.unsent) facts.draft = draftIn(element);
    if (want.text) facts.text = textIn(element);
    if (want.value) facts.value = valueIn(field);
    if (want.entry) facts.entry = entryIn(isToggle(field) ? element : field);
    if (want.entry && reading.inGesture) {
      const entered = enteredIn(field);
      if (entered !== undefined) facts.entry = entered ?? undefined;
      if (want.secret) facts.secret ||= segmentsOf(field).some(isSecret);
    }
    if (want.fresh) Object.assign(facts, scene.fresh(element));
    if (want.identity) facts.element = { ...identify(element, true), text: query.find?.text && ownTextOf(element) };
    if (widgets) facts.field = widgets.describe(element);
    if (widgets && want.identity && isCodeEditor(element)) Object.assign(facts.element as object, { editable: true });
    if (want.form) Object.assign(facts, readForm(element, finder, query));
    if (describe && visible.has(element)) facts.use = usability(element, describe, query);
    return facts;
  });
  return { count: matches.size, found, mark: edition, scroller: want.scrolling && scrollerFor(query, [...matches.keys()]) };
}

function scrollerFor({ scope, near = 0 }: Query, matches: Element[]): object | undefined {
  const known = elementOf(near);
  if (scope.length > 0) {
    const scroller = known ?? windowOn(matches);
    return scroller && { ref: refOf(scroller), ...measure(scroller, matches) };
  }
  const scroller = known && scrollerBeside(known, matches[0]);
  return scroller && { ref: refOf(scroller), ...measure(scroller) };
}

function usability(element: Element, describe: Describer, { focused, near = 0, plan }: Query): object {
  const pathOf = (at: Element) => describe(at, undefined).path;
  const labelled = (nearest(element, (at) => at.localName === 'label') as HTMLLabelElement | undefined)?.control;
  const pressed = [
    element,
    ...(labelled && labelled !== element && !element.matches('a[href],button,input,select,textarea') ? [labelled] : []),
  ];
  const button = pressed.map((at) => nearest(at, isSubmitButton)).find(Boolean);
  const form = button || submitsOnEnter(element) ? formOf(button ?? element) : null;
  const submitter = form && defaultButton(form);
  const [controlled] = referredBy(element, 'aria-controls');
  const blocked = !focused && isBlocked(element);
  const control = elementOf(near);
  const isPlain = !element.matches('input,select,textarea,button,[role=option]') && !focused;
  return {
    blocked,
    cover: blocked ? coverOf(element) : undefined,
    outOfView: !focused && !blocked && !pointOn(element),
    showsItems: isPlain && showsItems(element),
    clickable:
      isPlain &&
      (element.matches('[tabindex],[onclick],[aria-haspopup]') || viewOf(element)?.getComputedStyle(element).cursor === 'pointer'),
    floats: control && floatsBeside(element, control),
    readOnly: (element as HTMLInputElement).readOnly === true || element.getAttribute('aria-readonly') === 'true',
    expanded: element.getAttribute('aria-expanded') === 'true',
    controls: controlled && refOf(controlled),
    options: [...(element.localName === 'select' ? (element as HTMLSelectElement).options : [])].map((option) => ({
      name: squash(option.label),
      value: option.value,
      disabled: option.matches(':disabled'),
    })),
    paths: pressed.map(pathOf),
    sends: Boolean(button),
    senders: plan?.wary ? sendersBeside(button ?? element).map(pathOf) : [],
    submitter: submitter && !button ? pathOf(submitter) : [],
    peers: form && (!button || button === submitter) ? textFieldsOf(form).map(pathOf) : [],
  };
}
